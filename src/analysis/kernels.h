/* The launches that a filter selects, and their kernels ranked by time. */
#ifndef KS_ANALYSIS_KERNELS_H
#define KS_ANALYSIS_KERNELS_H

#include "analysis/details.h"
#include "analysis/evaluate.h"
#include "analysis/filter.h"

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
    struct ks_shape shape;             /* of its longest launch */
    uint32_t source;                   /* its id in the profile, or in the job */
    struct ks_kernel_details *details; /* or NULL */
};

typedef KS_VEC(struct ks_kernel) ks_kernel_vec;

/* The sets of tallies that a job keeps: the whole's, and then each kernel's by its source. */
enum { KS_WHOLE_SET, KS_FIRST_KERNEL_SET };

/*
 * A job's selection is `pooled`: it has no launches to list. Its groups, of kernels or of the
 * whole, evaluate as a profile's do; for launches, see ks_run_each_profile.
 */
struct ks_selection {
    ks_kernel_vec kernels; /* by total time */
    size_t *ends;          /* by kernel: where its launches end in `by_kernel` */
    uint32_t *by_kernel;
    uint32_t *in_order; /* the same launches, in launch order */
    size_t launch_count;
    uint32_t *kernel_at; /* by the profile's kernel id: its position in `kernels` */
    double total_ns;
    bool pooled;
};

/* A word that matches nothing is an error. Call ks_selection_free even then. */
int ks_select(struct ks_selection *selection, const struct ks_profile *profile,
              const struct ks_filter *filter, struct ks_error *err);
void ks_selection_free(struct ks_selection *selection);

/* The same for a job. It takes over `kernels`, whose sources are numbered from 0. */
int ks_select_pooled(struct ks_selection *selection, ks_kernel_vec kernels,
                     const struct ks_filter *filter, struct ks_error *err);

/* The position of the kernel with this id, which must be among those selected. */
size_t ks_selection_position(const struct ks_selection *selection, unsigned id);

/* Sets a kernel's times from its launches' known durations, which it reorders. */
void ks_kernel_set_times(struct ks_kernel *kernel, double *durations, size_t count);

/* A name without `void` and the list of parameters. */
struct ks_str ks_kernel_brief_name(const char *name);

bool ks_filter_takes_kernel(const struct ks_filter *filter, const struct ks_kernel *kernel);

static inline struct ks_groups ks_groups_whole(const struct ks_selection *selection)
{
    return (struct ks_groups){selection->in_order,
                              selection->pooled ? NULL : &selection->launch_count, 1};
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
