/*
 * A progress bar on standard error. It shows only on a terminal, and only once the work has taken
 * long enough to need one. Any thread may call these, and all accept NULL.
 */
#ifndef KS_BASE_PROGRESS_H
#define KS_BASE_PROGRESS_H

#include <stdint.h>

struct ks_progress;

/* NULL if standard error is not a terminal. `label` must outlive the bar. */
struct ks_progress *ks_progress_start(const char *label);
/* Adds to the amount of work that there is, and to the amount done. */
void ks_progress_expect(struct ks_progress *progress, uint64_t amount);
void ks_progress_advance(struct ks_progress *progress, uint64_t amount);
/* Erases the bar and frees it. */
void ks_progress_finish(struct ks_progress *progress);

/* Seconds on a clock that only goes forward. */
double ks_now(void);

#endif
