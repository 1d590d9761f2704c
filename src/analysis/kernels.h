/* Choosing launches as -k, -d and --gpu-id do, and ranking their kernels by time. */
#ifndef KS_ANALYSIS_KERNELS_H
#define KS_ANALYSIS_KERNELS_H

#include "analysis/details.h"
#include "analysis/evaluate.h"

/* The words that follow each option. An empty list takes in everything. */
struct ks_filter {
    ks_words kernels;  /* an index in the list by time, or part of a name */
    ks_words launches; /* N, N-M, N:M or >N, perhaps several with commas */
    ks_words devices;
};

/* Times are KS_ABSENT where no launch has one. */
struct ks_kernel {
    unsigned id; /* its place by total time, before -k narrows the list */
    const char *name;
    struct ks_labels labels;
    size_t count;
    double total_ns;
    double mean_ns;
    double median_ns;
    double min_ns;
    double max_ns;
    double pct;                        /* of the time of all kernels, before -k */
    struct ks_kernel_details *details; /* or NULL */
};

struct ks_selection {
    KS_VEC(struct ks_kernel) kernels; /* by total time */
    size_t *ends;                     /* by kernel: where its launches end in `by_kernel` */
    uint32_t *by_kernel;
    uint32_t *in_order; /* the same launches, in launch order */
    size_t launch_count;
    uint32_t *kernel_at; /* by the profile's kernel id: its position in `kernels` */
    double total_ns;
};

/* A word that matches nothing is an error. Call ks_selection_free even then. */
int ks_select(struct ks_selection *selection, const struct ks_profile *profile,
              const struct ks_filter *filter, struct ks_error *err);
void ks_selection_free(struct ks_selection *selection);

/* A name without `void` and the list of parameters. */
struct ks_str ks_kernel_brief_name(const char *name);

bool ks_filter_takes_device(const struct ks_filter *filter, uint32_t device);

static inline struct ks_groups ks_groups_whole(const struct ks_selection *selection)
{
    return (struct ks_groups){selection->in_order, &selection->launch_count, 1};
}

static inline struct ks_groups ks_groups_by_kernel(const struct ks_selection *selection)
{
    return (struct ks_groups){selection->by_kernel, selection->ends, selection->kernels.count};
}

/* One group for each of these positions in `kernels`. */
struct ks_groups ks_groups_of_kernels(const struct ks_selection *selection, const size_t *positions,
                                      size_t count, struct ks_arena *arena);

static inline struct ks_groups ks_groups_by_launch(const struct ks_selection *selection)
{
    return (struct ks_groups){selection->in_order, NULL, selection->launch_count};
}

#endif
