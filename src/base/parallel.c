#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>

#include "base/mem.h"
#include "base/number.h"

enum { DEFAULT_THREAD_LIMIT = 16, THREAD_LIMIT = 256 };

struct job {
    ks_task_fn *work;
    ks_task_fn *commit;
    void *context;
    struct ks_error *err;

    pthread_mutex_t lock; /* guards `err` and what follows */
    pthread_cond_t turn_changed;
    size_t next;      /* the first task not yet started */
    size_t committed; /* the first task not yet committed */
    size_t end;       /* the task count, lowered to a task that fails */
};

struct worker {
    struct job *job;
    unsigned index;
    pthread_t thread;
};

static _Thread_local bool in_task;

unsigned ks_thread_count(void)
{
    const char *wanted = getenv("KERNSCOPE_THREADS");
    uint64_t count;
    cpu_set_t cpus;

    if (wanted && ks_parse_uint(ks_str_of(wanted), &count) && count)
        return (unsigned)KS_MIN(count, THREAD_LIMIT);
    if (sched_getaffinity(0, sizeof cpus, &cpus))
        return DEFAULT_THREAD_LIMIT; /* more processors than a cpu_set_t holds */
    return (unsigned)KS_MIN(CPU_COUNT(&cpus), DEFAULT_THREAD_LIMIT);
}

/* Runs one step of a task with the lock released. */
static bool run_step(struct job *job, ks_task_fn *step, size_t task, unsigned worker)
{
    struct ks_error err;

    pthread_mutex_unlock(&job->lock);
    int status = step(job->context, task, worker, &err);
    pthread_mutex_lock(&job->lock);
    if (status && task < job->end) {
        job->end = task;
        *job->err = err;
    }
    return !status;
}

static void *run_tasks(void *argument)
{
    const struct worker *worker = argument;
    struct job *job = worker->job;

    pthread_mutex_lock(&job->lock);
    while (job->next < job->end) {
        size_t task = job->next++;

        if (run_step(job, job->work, task, worker->index) && job->commit) {
            while (job->committed < task && task < job->end)
                pthread_cond_wait(&job->turn_changed, &job->lock);
            if (task < job->end && run_step(job, job->commit, task, worker->index))
                job->committed++;
        }
        pthread_cond_broadcast(&job->turn_changed);
    }
    pthread_mutex_unlock(&job->lock);
    return NULL;
}

static void *run_tasks_alongside(void *argument)
{
    in_task = true;
    run_tasks(argument);
    in_task = false;
    return NULL;
}

int ks_parallel(size_t count, ks_task_fn *work, ks_task_fn *commit, void *context,
                struct ks_error *err)
{
    struct job job = {.work = work,
                      .commit = commit,
                      .context = context,
                      .err = err,
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .turn_changed = PTHREAD_COND_INITIALIZER,
                      .end = count};
    size_t wanted = in_task ? 1 : KS_MIN(count, ks_thread_count());
    struct worker workers[THREAD_LIMIT];
    unsigned started = 1;

    /* If the system refuses a thread, the others take its share. */
    for (; started < wanted; started++) {
        workers[started] = (struct worker){.job = &job, .index = started};
        if (pthread_create(&workers[started].thread, NULL, run_tasks_alongside, &workers[started]))
            break;
    }
    workers[0] = (struct worker){.job = &job};
    (started > 1 ? run_tasks_alongside : run_tasks)(&workers[0]);
    while (--started)
        pthread_join(workers[started].thread, NULL);
    return job.end < count ? -1 : 0;
}
