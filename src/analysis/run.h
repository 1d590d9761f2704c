/* One profile, analysed: everything that a report shows. */
#ifndef KS_ANALYSIS_RUN_H
#define KS_ANALYSIS_RUN_H

#include "analysis/diagnosis.h"
#include "analysis/hot_kernels.h"
#include "catalog/chart.h"

struct ks_request {
    const struct ks_catalog *catalog;
    const char *path;
    struct ks_filter filter;
    ks_words blocks; /* as -b takes them */
    enum ks_detail {
        KS_DETAIL_NONE,    /* kernels and times only */
        KS_DETAIL_SUMMARY, /* what the summary shows */
        KS_DETAIL_METRICS, /* those of `blocks`, or all */
    } detail;
    bool broken_down; /* by kernel or launch, for which a summary has the speed-of-light panel */
    bool panels_only; /* the view shows no verdicts beside the panels of `blocks` */
    const char *unit; /* as -n takes it */
    const char *corrections; /* as --specs-correction takes them, or NULL */
};

struct ks_run {
    struct ks_request request;
    struct ks_profile *profile;
    struct ks_chip chip;
    struct ks_selection selection;
    struct ks_program program;
    struct ks_binding binding;
    struct ks_values values; /* over all the selected launches */
    struct ks_diagnosis diagnosis;
    struct ks_hot_kernels hot; /* empty unless the request takes in KS_PANEL_HOTSPOTS, or sums up */
    struct ks_chart chart;     /* empty unless the request takes in the memory chart's panel */

    struct ks_strset wanted; /* the canonical names of the counters that were read */
};

/* What `request` points to must outlive the run. */
struct ks_run *ks_run_analyze(const struct ks_request *request, struct ks_error *err);
void ks_run_free(struct ks_run *run);

/* The aliases of the panels that have pictures. */
#define KS_CHART_PANEL "memchart"
#define KS_ROOFLINE_PANEL "roofline"

bool ks_panel_is(const struct ks_panel *panel, const char *alias);

/* Whether the request takes in KS_PANEL_KERNELS, KS_PANEL_SYSTEM or KS_PANEL_HOTSPOTS. */
bool ks_request_shows(const struct ks_request *request, unsigned panel);

/* The selected kernel that a launch belongs to. */
const struct ks_kernel *ks_run_kernel_of(const struct ks_run *run, size_t launch);

#endif
