/* One profile, or the ranks of a job on one chip, analysed: everything that a report shows. */
#ifndef KS_ANALYSIS_RUN_H
#define KS_ANALYSIS_RUN_H

#include "analysis/diagnosis.h"
#include "analysis/hot_kernels.h"
#include "analysis/ranks.h"
#include "base/progress.h"
#include "catalog/chart.h"

struct ks_request {
    const struct ks_catalog *catalog;
    const char *path;
    struct ks_filter filter;
    ks_words ranks;  /* as --rank takes them */
    ks_words blocks; /* as -b takes them */
    enum ks_detail {
        KS_DETAIL_NONE,    /* kernels and times only */
        KS_DETAIL_SUMMARY, /* what the summary shows */
        KS_DETAIL_METRICS, /* those of `blocks`, or all */
    } detail;
    bool broken_down; /* by kernel or launch, for which a summary has the speed-of-light panel */
    bool panels_only; /* the view shows no verdicts beside the panels of `blocks` */
    /* In a job, `binding` can be evaluated for only the first so many kernels, to spare memory. */
    size_t detailed_kernels;
    bool skips_channels; /* tables with `each` get only the rows that `checked` names */
    ks_words checked;
    const char *unit;        /* as -n takes it */
    const char *corrections; /* as --specs-correction takes them, or NULL */
};

struct ks_run {
    struct ks_request request;
    /* For a job: the first rank's device and passes, all ranks' kernels and notes; no launches. */
    struct ks_profile *profile;
    struct ks_ranks *ranks;     /* NULL unless it is a job */
    const struct ks_rank *rank; /* NULL unless ks_run_each_profile made it of a job */
    struct ks_chip chip;
    struct ks_selection selection;
    struct ks_program program;
    struct ks_binding binding;
    struct ks_values values; /* over all the selected launches */
    struct ks_diagnosis diagnosis;
    struct ks_hot_kernels hot; /* empty unless the request takes in KS_PANEL_HOTSPOTS, or sums up */
    struct ks_chart chart;     /* empty unless the request takes in the memory chart's panel */

    struct ks_str extents;   /* packed, or empty: the least to compile for */
    struct ks_strset wanted; /* the canonical names of the counters that were read */
    uint64_t bytes;          /* of the profile's files */
    bool shows_counters;     /* raw */
    bool lacks_metrics;      /* the catalog has none for the chip */
    bool refused;            /* the request does not suit the chip */
};

/* What `request` points to must outlive the run. */
struct ks_run *ks_run_analyze(const struct ks_request *request, struct ks_error *err);
void ks_run_free(struct ks_run *run);

/*
 * Visits runs that have launches: this one, or each rank of a job, which is read again. A rank's
 * run serves only to list and evaluate its launches. Its kernels have the job's ids.
 */
typedef int ks_profile_fn(void *context, const struct ks_run *run, struct ks_error *err);
int ks_run_each_profile(const struct ks_run *run, ks_profile_fn *visit, void *context,
                        struct ks_error *err);

/* The aliases of the panels that have pictures. */
#define KS_CHART_PANEL "memchart"
#define KS_ROOFLINE_PANEL "roofline"

bool ks_panel_is(const struct ks_panel *panel, const char *alias);

/* Whether the request takes in KS_PANEL_KERNELS, KS_PANEL_SYSTEM or KS_PANEL_HOTSPOTS. */
bool ks_request_shows(const struct ks_request *request, unsigned panel);

/* The selected kernel that a launch belongs to. */
const struct ks_kernel *ks_run_kernel_of(const struct ks_run *run, size_t launch);

/*
 * The steps of ks_run_analyze, for a job to put its own between: read and compile; bind; and once
 * there is a selection, conclude. ks_run_read_device stops reading as soon as it can compile.
 */
struct ks_run *ks_run_new(const struct ks_request *request);
int ks_run_read(struct ks_run *run, const char *path, struct ks_error *err);
int ks_run_read_device(struct ks_run *run, const char *path, struct ks_error *err);
void ks_run_bind(struct ks_run *run);
int ks_run_conclude(struct ks_run *run, struct ks_error *err);

struct ks_run_source {
    const char *path;
    struct ks_profile *profile; /* new */
    /* Called before the counters are read, if the device is known by then, and again after. */
    int (*device_known)(void *context, struct ks_error *err);
    void *context;
    struct ks_progress *progress;
    uint64_t bytes; /* a result */
};

/* Reads a profile with the run's corrections, and only the counters that it needs. */
int ks_run_import(const struct ks_run *run, struct ks_run_source *source, struct ks_error *err);

/* A run has a program for the metrics that it shows, and may have one for its diagnosis. */
enum { KS_MAIN_BINDING, KS_DIAGNOSIS_BINDING, KS_RUN_BINDINGS };

static inline size_t ks_run_binding_count(const struct ks_run *run)
{
    return run->diagnosis.compiled ? KS_RUN_BINDINGS : KS_DIAGNOSIS_BINDING;
}

static inline struct ks_program *ks_run_program(struct ks_run *run, size_t index)
{
    return index == KS_MAIN_BINDING ? &run->program : &run->diagnosis.facts.program;
}

static inline struct ks_binding *ks_run_binding(struct ks_run *run, size_t index)
{
    return index == KS_MAIN_BINDING ? &run->binding : &run->diagnosis.facts.binding;
}

#endif
