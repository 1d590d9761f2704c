/* Reading a job's ranks one at a time, with the programs that a run compiled for the first. */
#ifndef KS_ANALYSIS_JOB_READER_H
#define KS_ANALYSIS_JOB_READER_H

#include <pthread.h>

#include "analysis/run.h"
#include "import/rank_folders.h"

enum { KS_SHARED_BINDINGS = 8 };

/* Any number of threads may use one reader. */
struct ks_rank_reader {
    struct ks_run *run;
    struct ks_filter filter;
    struct ks_strset fields; /* of the specification, that formulas read */
    struct ks_buf chip;      /* what a rank must have in common with the first, as text */

    pthread_mutex_t lock;      /* of what follows, and of the run's programs */
    struct ks_strset outlines; /* of the profiles that `shared` was made for */
    struct ks_binding shared[KS_SHARED_BINDINGS][KS_RUN_BINDINGS];
};

/* `names`, if not NULL, selects the kernels in place of -k, and lists them by the job's time. */
void ks_rank_reader_init(struct ks_rank_reader *reader, struct ks_run *run,
                         const struct ks_strset *names);
void ks_rank_reader_free(struct ks_rank_reader *reader);

/* One rank while it is in memory. Set `reader`, and `profile` if the rank has been read already. */
struct ks_rank_visit {
    struct ks_rank_reader *reader;
    struct ks_profile *profile;
    struct ks_buf chip; /* as in the reader; empty until the device is known */
    bool other_chip;
    struct ks_selection selection; /* the caller's to make */
    struct ks_binding bindings[KS_RUN_BINDINGS];
    bool owns_profile;
    bool owns_bindings;
};

/* Fails too for a rank on another chip, as soon as that is known. End the visit even then. */
int ks_rank_read(struct ks_rank_visit *visit, const struct ks_rank_folder *rank,
                 struct ks_error *err);
void ks_rank_bind(struct ks_rank_visit *visit);
void ks_rank_end(struct ks_rank_visit *visit);

#endif
