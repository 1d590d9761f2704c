/* Private to the AMD readers. docs/formats.md describes the files. */
#ifndef KS_IMPORT_AMD_AMD_H
#define KS_IMPORT_AMD_AMD_H

#include "import/csv_files.h"

/* table.c: wide and long counter tables, and kernel traces. */
extern const char *const ks_amd_table_marks[];
int ks_amd_read_table(const struct ks_import *import, const struct ks_csv_file *file,
                      struct ks_csv *csv, struct ks_batch *batch, struct ks_error *err);

/* launch.c: the columns that describe a launch. */
enum ks_amd_column {
    KS_AMD_KERNEL,
    KS_AMD_DISPATCH,
    KS_AMD_DEVICE,
    KS_AMD_PID,
    KS_AMD_GUID,
    KS_AMD_START,
    KS_AMD_END,
    KS_AMD_GRID,
    KS_AMD_GROUP,
    KS_AMD_LDS,
    KS_AMD_SCRATCH,
    KS_AMD_VGPR,
    KS_AMD_AGPR,
    KS_AMD_SGPR,
    KS_AMD_GRID_Y, /* only traces have these */
    KS_AMD_GRID_Z,
    KS_AMD_GROUP_Y,
    KS_AMD_GROUP_Z,
    KS_AMD_COLUMNS
};

struct ks_amd_columns {
    int at[KS_AMD_COLUMNS]; /* -1 for those that the file lacks */
};

int ks_amd_find_columns(const struct ks_csv_header *header, struct ks_amd_columns *columns,
                        struct ks_error *err);
int ks_amd_read_launch(const struct ks_csv *csv, const struct ks_amd_columns *columns,
                       struct ks_batch *batch, struct ks_launch *launch, struct ks_error *err);
/* Whether a wide file's column is about the launch, or is a copy of one that is. */
bool ks_amd_describes_launch(const char *column);
void ks_amd_tidy_name(struct ks_buf *name, struct ks_str raw);

/* device.c: sysinfo.csv, roofline.csv and rocprofv3's agents. */
int ks_amd_read_sysinfo(struct ks_device *device, const char *path, struct ks_error *err);
int ks_amd_read_roofline(struct ks_device *device, const char *path, struct ks_error *err);

struct ks_amd_agent {
    uint32_t ids[2];         /* that launches may know it by, likeliest first */
    struct ks_device fields; /* as rocprofv3 names them */
};
typedef KS_VEC(struct ks_amd_agent) ks_amd_agents;

int ks_amd_read_agents(ks_amd_agents *agents, const char *path, struct ks_error *err);
/* Describes the device by the agents that the profile's launches ran on. */
int ks_amd_adopt_agent(const struct ks_import *import, const ks_amd_agents *agents,
                       struct ks_error *err);
void ks_amd_agents_free(ks_amd_agents *agents);
/* Sets the device's vendor, architecture and model from its fields. */
void ks_amd_identify(struct ks_device *device);

/* rocpd.c: adds the database as a source, and appends its GPUs to `agents`. */
int ks_amd_read_rocpd(const struct ks_import *import, const struct ks_file *file,
                      struct ks_source source, ks_amd_agents *agents, struct ks_error *err);

/* samples.c: PC samples. */
typedef KS_VEC(const struct ks_file *) ks_file_list;

struct ks_amd_sample_files {
    ks_file_list json;
    ks_file_list csv; /* read only if there is no JSON, which says more */
};

int ks_amd_find_samples(const struct ks_import *import, bool has_counters,
                        struct ks_amd_sample_files *found, struct ks_error *err);
/* Adds hot spots; and launches and agents too, unless other files have given some. */
int ks_amd_read_samples(struct ks_import *import, const struct ks_amd_sample_files *found,
                        const char *folder, ks_amd_agents *agents, struct ks_error *err);

#endif
