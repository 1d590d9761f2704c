/* Private to the Ascend readers. docs/ascend.md describes the files. */
#ifndef KS_IMPORT_ASCEND_ASCEND_H
#define KS_IMPORT_ASCEND_ASCEND_H

#include "import/ascend/sheet.h"
#include "import/csv_files.h"

/* The collector's marks for a counter that it did not read are -1 and 2^64 - 1. */
static inline bool ks_ascend_is_missing(double value)
{
    return isnan(value) || value == -1 || value >= 0x1p64;
}

/* names.c: the vendor's names for things, and ours. */

enum { KS_ASCEND_NAME_SIZE = 96 };

/* Lower-case words joined by `_`, with `hbm` as `gm`. Cut to fit. */
void ks_ascend_words(char name[KS_ASCEND_NAME_SIZE], struct ks_str text);
/* Replaces a name made so with ours, where that differs. */
void ks_ascend_rename(char name[KS_ASCEND_NAME_SIZE]);

/* A path that data takes. */
struct ks_ascend_path {
    const char *name;
    enum ks_side side;    /* KS_SIDES for whichever sub-core the table is about */
    double request_bytes; /* on the 910B; 0 where that has varied */
    int ids[2];           /* in the memory graph, for each vector sub-core; or -1 */
    const char *aliases;  /* in the memory tables and the CSV files; `|` separates them */
};

/* These two give NULL for a path that is not known. */
const struct ks_ascend_path *ks_ascend_path_named(const char *name);
const struct ks_ascend_path *ks_ascend_path_numbered(double id, uint32_t *sub);

/* What a CSV column holds. */
struct ks_ascend_column {
    enum ks_side side; /* KS_SIDES if the heading does not say */
    enum ks_form form; /* KS_FORMS for a column that adds nothing to the others */
    double scale;
    char name[KS_ASCEND_NAME_SIZE];
};

struct ks_ascend_column ks_ascend_column(const char *heading);
/* Whether it is one of several columns that add up to a count of L2 hits or misses. */
bool ks_ascend_counts_l2(const struct ks_ascend_column *column);

/* blocks.c: visualize_data.bin, and its blocks as JSON files. */

bool ks_ascend_is_container(struct ks_str head);
bool ks_ascend_is_block(struct ks_str head);
/* Reads one launch from a container, or else from any number of JSON files. */
int ks_ascend_read_blocks(struct ks_sheet *sheet, const struct ks_file *const *files, size_t count,
                          bool is_container, struct ks_error *err);

/* hotspots.c. Adds a launch's hot spots to the profile's; they can then only be freed. */
void ks_ascend_merge_hotspots(struct ks_profile *profile, struct ks_hotspots *launch,
                              const char *kernel);

/* opprof.c: the CSV files that `msprof op` writes for one launch. */

extern const char *const ks_ascend_basic_marks[];
extern const char *const ks_ascend_metric_marks[];
int ks_ascend_read_basic_info(struct ks_sheet *sheet, const char *path, struct ks_error *err);
int ks_ascend_read_metrics(struct ks_sheet *sheet, const char *path, struct ks_error *err);
/* dump/op_basic_info.txt, if `folder` has it. */
int ks_ascend_read_dump(struct ks_sheet *sheet, struct ks_str folder, struct ks_error *err);

/* launches.c: profiles with files for each launch. */

typedef KS_VEC(const struct ks_file *) ks_ascend_files;

struct ks_ascend_launch {
    const struct ks_file *first; /* of its files, for messages */
    const struct ks_file *container;
    const struct ks_file *basic_info;
    ks_ascend_files blocks;
    ks_ascend_files metrics;
    uint64_t bytes; /* of all of them */
};

int ks_ascend_read_launches(const struct ks_import *import, const struct ks_ascend_launch *launches,
                            size_t count, struct ks_error *err);

/* chip.c */

/* Sets the device's vendor, architecture and model from its fields. */
void ks_ascend_identify(struct ks_device *device);
/* In MHz, from the fields that are `given` or else the catalog; or KS_ABSENT. */
double ks_ascend_rated_clock(const struct ks_catalog *catalog, const char *soc,
                             const struct ks_device *given);
/* Notes a chip that the user named and that cannot be right; or with `needs_name`, that none is. */
void ks_ascend_check_chip(const struct ks_import *import, bool needs_name);

/* summary.c: op_summary and kernel_details.csv, with a row for each launch. */

extern const char *const ks_ascend_summary_marks[];
int ks_ascend_read_summary(const struct ks_import *import, const struct ks_csv_file *file,
                           struct ks_csv *csv, struct ks_batch *batch, struct ks_error *err);

#endif
