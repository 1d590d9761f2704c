#include "base/progress.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "base/mem.h"

enum { BAR_WIDTH = 30 };
static const double first_draw_s = 0.4;
static const double redraw_s = 0.1;

struct ks_progress {
    pthread_mutex_t lock;
    const char *label;
    uint64_t total;
    uint64_t done;
    double started;
    double next_draw;
    bool drawn;
};

double ks_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

struct ks_progress *ks_progress_start(const char *label)
{
    if (!isatty(STDERR_FILENO))
        return NULL;

    struct ks_progress *progress = KS_NEW(struct ks_progress, 1);
    pthread_mutex_init(&progress->lock, NULL);
    progress->label = label;
    progress->started = ks_now();
    progress->next_draw = progress->started + first_draw_s;
    return progress;
}

void ks_progress_expect(struct ks_progress *progress, uint64_t amount)
{
    if (!progress)
        return;
    pthread_mutex_lock(&progress->lock);
    progress->total += amount;
    pthread_mutex_unlock(&progress->lock);
}

static void draw(struct ks_progress *progress, double now)
{
    double share = KS_MIN((double)progress->done / (double)progress->total, 1);
    int filled = (int)(share * BAR_WIDTH);

    fprintf(stderr, "\r%s [%.*s%*s] %3.0f%%, %.0f s left\033[K", progress->label, filled,
            "##############################", BAR_WIDTH - filled, "", 100 * share,
            (now - progress->started) * (1 - share) / share);
    progress->drawn = true;
    progress->next_draw = now + redraw_s;
}

void ks_progress_advance(struct ks_progress *progress, uint64_t amount)
{
    if (!progress || !amount)
        return;

    double now = ks_now();
    pthread_mutex_lock(&progress->lock);
    progress->done += amount;
    if (progress->total && now >= progress->next_draw)
        draw(progress, now);
    pthread_mutex_unlock(&progress->lock);
}

void ks_progress_finish(struct ks_progress *progress)
{
    if (progress && progress->drawn)
        fputs("\r\033[K", stderr);
    free(progress);
}
