/*
 * Running numbered tasks on all processors. Callers cut their work into tasks in a way that does
 * not depend on the number of threads, and combine the results in task order, so that the output
 * is the same on every machine.
 */
#ifndef KS_BASE_PARALLEL_H
#define KS_BASE_PARALLEL_H

#include <stddef.h>

#include "base/error.h"

/* `worker` is below ks_thread_count(), and no two running tasks share it: it indexes scratch. */
typedef int ks_task_fn(void *context, size_t task, unsigned worker, struct ks_error *err);

/* The processors that this process may use, up to 16, or $KERNSCOPE_THREADS. */
unsigned ks_thread_count(void);
/* Call it first. Under `ulimit -v`, it keeps threads from reserving what the data will need. */
void ks_threads_fit_address_space(void);

/*
 * Calls `work` for each task below `count`, on many threads. After each, the same worker calls
 * `commit`, if not NULL, once all earlier tasks are committed; commits never overlap. Stops at a
 * failure, and reports that of the lowest task. Called from within a task, it uses no new threads.
 */
int ks_parallel(size_t count, ks_task_fn *work, ks_task_fn *commit, void *context,
                struct ks_error *err);

#endif
