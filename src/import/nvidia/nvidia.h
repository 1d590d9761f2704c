/*
 * Private to the reader of Nsight Compute's CSV exports, which docs/nvidia.md describes.
 *
 *   nvidia.c          finds the exports, and the profiler's messages above them
 *   metric.c   gives a metric its one name and its base unit, and reads its values
 *   launch.c   reads what identifies a launch and its GPU
 *   raw.c      the page with a row for each launch, read on all threads
 *   details.c, listing.c, source.c
 *                     the pages with many rows for each, which builder.c puts together
 *   merge.c    makes one record of a launch that several exports describe
 *
 * Every launch is one record of one pass: the profiler has already joined its own replays.
 */
#ifndef KS_IMPORT_NVIDIA_NVIDIA_H
#define KS_IMPORT_NVIDIA_NVIDIA_H

#include "import/csv_files.h"

struct ks_nvidia {
    struct ks_import *import;
    struct ks_strset labels;      /* the catalog's, as "section: label" in lower case */
    KS_VEC(const char *) meaning; /* by label: a metric's name */
    struct ks_strset labelled;    /* those names */

    /* The first GPU that the user's choice takes in. Its strings are NULL until known. */
    uint32_t gpu;
    const char *capability;
    const char *model;

    bool scattered; /* some launch may have more than one record */
    size_t copies;  /* launches that summaries stand for */
    struct ks_arena arena;
};

/* Metrics that also say something about the launch itself. */
enum ks_nvidia_fact {
    KS_NVIDIA_DURATION,
    KS_NVIDIA_BLOCK,
    KS_NVIDIA_GRID,
    KS_NVIDIA_REGISTERS,
    KS_NVIDIA_STATIC_SHARED,
    KS_NVIDIA_DYNAMIC_SHARED,
    KS_NVIDIA_FACTS
};

struct ks_nvidia_metric {
    const char *name;  /* the profiler's own, or "Section: Label" if the catalog lacks the label */
    const char *label; /* what the file calls it */
    const char *unit;  /* a base unit */
    double scale;      /* from the file's unit to that */
    enum ks_nvidia_fact fact; /* KS_NVIDIA_FACTS for none */
    bool numeric;             /* text in place of a number is damage */
};

/* How a file names a metric. The first two are empty except on the details and source pages. */
struct ks_nvidia_spelling {
    struct ks_str section, item, name, unit;
};

void ks_nvidia_load_labels(struct ks_nvidia *nvidia);
/* The metric's name that the catalog gives for a label, or NULL. */
const char *ks_nvidia_meaning(const struct ks_nvidia *nvidia, const struct ks_nvidia_spelling *as);
/* Its strings last as long as `nvidia`. `csv` places an error. */
int ks_nvidia_metric_of(struct ks_nvidia *nvidia, const struct ks_nvidia_spelling *as,
                        const struct ks_csv *csv, struct ks_nvidia_metric *metric,
                        struct ks_error *err);

/* 18.34 us is 18,340 ns exactly, which multiplying alone does not give. */
static inline double ks_nvidia_scaled(double value, double scale)
{
    if (scale == 1)
        return value;

    double product = value * scale;
    double whole = rint(product);
    return fabs(product - whole) <= 1e-15 * fabs(product) ? whole : product;
}

/* A cell in base units. Returns 0; 1 if it is text, which leaves the value absent; or -1. */
int ks_nvidia_value(const struct ks_csv *csv, int column, const struct ks_nvidia_metric *metric,
                    double *value, struct ks_error *err);

/* The columns that identify a launch; -1 for those that an export lacks. */
struct ks_nvidia_columns {
    int id, process, kernel, block, grid, device, capability;
};

int ks_nvidia_find_columns(const struct ks_csv_header *header, struct ks_nvidia_columns *columns,
                           struct ks_error *err);
/* Leaves the sizes in `facts`, and the other facts absent. */
int ks_nvidia_read_launch(const struct ks_csv *csv, const struct ks_nvidia_columns *columns,
                          struct ks_batch *batch, struct ks_launch *launch, double *facts,
                          struct ks_error *err);
/* The product of a size such as `(256, 1, 1)`; absent if the row lacks `column`. */
int ks_nvidia_read_size(const struct ks_csv *csv, int column, double *size, struct ks_error *err);
void ks_nvidia_apply_facts(struct ks_launch *launch, const double *facts);

bool ks_nvidia_wants_gpu(const struct ks_nvidia *nvidia, uint32_t gpu);
/* Fails if a GPU that the user wants is unlike the first. What is not known is empty. */
int ks_nvidia_check_gpu(const struct ks_nvidia *nvidia, const struct ks_csv *csv, uint32_t gpu,
                        struct ks_str capability, struct ks_str model, struct ks_error *err);
/* The same, but it also learns what was not known, so it is for one thread. */
int ks_nvidia_meet_gpu(struct ks_nvidia *nvidia, const struct ks_csv *csv, uint32_t gpu,
                       struct ks_str capability, struct ks_str model, struct ks_error *err);
/* Keeps a value as a field of the device, if it is one or is `text`, and is the first. */
void ks_nvidia_keep_field(struct ks_nvidia *nvidia, const struct ks_nvidia_metric *metric,
                          double value, struct ks_str text);
void ks_nvidia_identify(struct ks_nvidia *nvidia);

/* As ks_csv_open, for rows that may be ragged and numbers that have no decimal comma. */
int ks_nvidia_open(struct ks_csv *csv, const struct ks_file *file, const char *const *marks,
                   struct ks_progress *progress, struct ks_error *err);
/* As ks_csv_next, past any lines that the profiler or the application printed among the rows. */
int ks_nvidia_next(struct ks_csv *csv, struct ks_error *err);
/* Whether the file ends where this column's opening quote should be. */
bool ks_nvidia_ends_before(const struct ks_csv *csv, size_t column);
int ks_nvidia_fail_short_row(const struct ks_csv *csv, struct ks_error *err);

/* Each of these adds one source. */
typedef int ks_nvidia_page_fn(struct ks_nvidia *nvidia, const struct ks_file *file,
                              struct ks_error *err);
ks_nvidia_page_fn ks_nvidia_read_raw, ks_nvidia_read_details, ks_nvidia_read_listing,
    ks_nvidia_read_source;

int ks_nvidia_merge(struct ks_profile *profile, struct ks_error *err);

#endif
