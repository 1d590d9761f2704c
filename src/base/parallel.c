#include "base/parallel.h"

#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>

#include "base/mem.h"
#include "base/number.h"

enum { DEFAULT_THREAD_LIMIT = 16, THREAD_LIMIT = 256 };
/* Address space: a thread's stack, whatever `ulimit -s` says, and a heap of malloc's. */
enum { STACK_BYTES = 8 << 20, HEAP_BYTES = 64 << 20, SHARE_OF_ADDRESS_SPACE = 8 };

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
static unsigned thread_limit = THREAD_LIMIT;

void ks_threads_fit_address_space(void)
{
    struct rlimit limit;

    if (getrlimit(RLIMIT_AS, &limit) || limit.rlim_cur == RLIM_INFINITY)
        return;

    rlim_t share = limit.rlim_cur / SHARE_OF_ADDRESS_SPACE;
    thread_limit = (unsigned)KS_MIN(1 + share / STACK_BYTES, THREAD_LIMIT);
    mallopt(M_ARENA_MAX, (int)KS_MIN(1 + share / HEAP_BYTES, THREAD_LIMIT));
}

unsigned ks_thread_count(void)
{
    const char *wanted = getenv("KERNSCOPE_THREADS");
    uint64_t count;
    cpu_set_t cpus;

    if (wanted && ks_parse_uint(ks_str_of(wanted), &count) && count)
        return (unsigned)KS_MIN(count, thread_limit);
    /* This fails with more processors than a cpu_set_t holds. */
    count = sched_getaffinity(0, sizeof cpus, &cpus) ? CPU_SETSIZE : (uint64_t)CPU_COUNT(&cpus);
    return (unsigned)KS_MIN(count, KS_MIN(DEFAULT_THREAD_LIMIT, thread_limit));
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
    size_t wanted = KS_MIN(count, in_task ? 1 : ks_thread_count());
    pthread_attr_t attributes;
    struct worker workers[THREAD_LIMIT];
    unsigned started = 1;

    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    /* If the system refuses a thread, the others take its share. */
    for (; started < wanted; started++) {
        workers[started] = (struct worker){.job = &job, .index = started};
        if (pthread_create(&workers[started].thread, &attributes, run_tasks_alongside,
                           &workers[started]))
            break;
    }
    pthread_attr_destroy(&attributes);
    workers[0] = (struct worker){.job = &job};
    (started > 1 ? run_tasks_alongside : run_tasks)(&workers[0]);
    while (--started)
        pthread_join(workers[started].thread, NULL);
    return job.end < count ? -1 : 0;
}
