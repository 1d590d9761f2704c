/* A task is either a run of small groups, or one slice of a large group. */
#include "analysis/evaluate.h"

#include "analysis/gather.h"
#include "base/parallel.h"

enum {
    TASK_LAUNCHES = 16 * KS_LANES,
    TASK_CELLS = 100000, /* bounds the output that a task holds, and its tallies */
};

struct task {
    size_t first_group;
    size_t begin; /* positions in the groups' launches */
    size_t end;
    bool is_slice;
};

/* Consecutive tallies that launches can add to. */
struct stretch {
    size_t first;
    size_t count;
};

struct worker {
    struct ks_gatherer gatherer;
    double *columns;
    struct ks_tally *tallies; /* for each of the groups in one block */
    struct ks_valuer valuer;
    struct ks_buf out;
};

struct evaluation {
    const struct ks_binding *binding;
    struct ks_groups groups;
    ks_group_fn *visit;
    void *context;
    struct ks_output *output;
    struct ks_buf *packed; /* for the tallies, in place of the three above */

    size_t tally_count;
    KS_VEC(struct stretch) filled;
    bool samples;        /* some tally does, and needs the launches' tags */
    size_t block_groups; /* the most in one block */
    KS_VEC(struct task) tasks;
    struct worker *workers;
    struct ks_tally *sliced; /* of the large group whose slices are being committed */
};

static size_t end_of(const struct ks_groups *groups, size_t group)
{
    return groups->ends ? groups->ends[group] : group + 1;
}

static void plan_tasks(struct evaluation *e)
{
    size_t most_groups = KS_MAX(TASK_CELLS / (e->binding->program->cells.count + 1), 1);

    e->block_groups = KS_MIN(KS_MIN(most_groups, KS_LANES), e->groups.count);
    for (size_t group = 0, begin = 0; group < e->groups.count;) {
        struct task task = {.first_group = group, .begin = begin, .end = begin};

        while (group < e->groups.count && group - task.first_group < most_groups &&
               end_of(&e->groups, group) - begin <= TASK_LAUNCHES)
            task.end = end_of(&e->groups, group++);
        if (task.end > begin) {
            KS_PUSH(e->tasks, task);
            begin = task.end;
            continue;
        }
        for (size_t end = end_of(&e->groups, group); begin < end; begin = task.end) {
            task = (struct task){group, begin, KS_MIN(begin + TASK_LAUNCHES, end), true};
            KS_PUSH(e->tasks, task);
        }
        group++;
    }
}

static void find_filled(struct evaluation *e)
{
    for (size_t first = 0, end; first < e->tally_count; first = end + 1) {
        for (end = first; end < e->tally_count && ks_binding_fills(e->binding, end);)
            end++;
        if (end > first)
            KS_PUSH(e->filled, {first, end - first});
    }
}

static void clear(const struct evaluation *e, struct ks_tally *tallies)
{
    KS_EACH (stretch, e->filled)
        ks_tallies_clear(tallies + stretch->first, stretch->count);
}

static void prepare(const struct evaluation *e, struct worker *w)
{
    if (w->columns)
        return;
    ks_gatherer_init(&w->gatherer, e->binding);
    w->columns = ks_code_columns(&e->binding->code);
    w->tallies = KS_NEW(struct ks_tally, e->block_groups * e->tally_count);
}

uint64_t ks_group_passes(const struct ks_profile *profile, const struct ks_groups *groups,
                         size_t group)
{
    uint64_t passes = 0;

    for (size_t at = group ? end_of(groups, group - 1) : 0; at < end_of(groups, group); at++)
        for (size_t pass = 0; pass < profile->passes.count; pass++)
            if (ks_profile_record(profile, groups->launches[at], pass))
                passes |= KS_PASS_BIT(pass);
    return passes;
}

/* A kernel can miss a multiplexed pass that others have; its blanks are then not collected. */
static void flag_missed_passes(const struct evaluation *e, size_t group, uint8_t *flags)
{
    const struct ks_binding *binding = e->binding;
    uint64_t present = binding->pooled ? binding->kept_passes[e->groups.launches[group]]
                                       : ks_group_passes(binding->profile, &e->groups, group);

    for (size_t row = 0; row < binding->program->rows.count; row++)
        if (flags[row] & KS_UNDEFINED && binding->rows[row].passes & ~present)
            flags[row] ^= KS_UNDEFINED | KS_NOT_COLLECTED;
}

static void visit_group(const struct evaluation *e, struct worker *w, size_t group,
                        const struct ks_tally *tallies)
{
    if (!w->valuer.binding)
        ks_valuer_init(&w->valuer, e->binding);
    ks_valuer_run(&w->valuer, tallies);
    if (e->binding->profile->multiplexed)
        flag_missed_passes(e, group, w->valuer.values.flags);
    e->visit(e->context, &(struct ks_group_result){group, &w->valuer.values, &w->out});
}

static void deliver(const struct evaluation *e, struct worker *w, size_t group,
                    struct ks_tally *tallies)
{
    if (e->packed)
        ks_tallies_pack(&w->out, tallies, e->tally_count);
    else
        visit_group(e, w, group, tallies);
    clear(e, tallies);
}

/* Groups take turns at the worker's tallies, so one that spans blocks keeps its own. */
static struct ks_tally *tallies_of(const struct evaluation *e, const struct worker *w, size_t group)
{
    return w->tallies + group % e->block_groups * e->tally_count;
}

static uint64_t tag_of(const struct ks_profile *profile, uint32_t launch)
{
    uint64_t identity[] = {(uint64_t)profile->rank << 32 | launch,
                           ks_profile_launch(profile, launch)->start_ns};

    return ks_hash(KS_KEY_OF(identity));
}

static int recall_task(void *context, size_t index, unsigned worker, struct ks_error *err)
{
    const struct evaluation *e = context;
    const struct task *task = &e->tasks.at[index];
    struct worker *w = &e->workers[worker];
    struct ks_tally *lent = KS_NEW(struct ks_tally, e->tally_count);

    (void)err;
    for (size_t group = task->begin; group < task->end; group++) {
        ks_shelf_get(&e->binding->kept, e->groups.launches[group], lent);
        visit_group(e, w, group, lent);
    }
    free(lent);
    return 0;
}

static int run_task(void *context, size_t index, unsigned worker, struct ks_error *err)
{
    const struct evaluation *e = context;
    const struct task *task = &e->tasks.at[index];
    struct worker *w = &e->workers[worker];
    size_t group = task->first_group;

    prepare(e, w);
    for (size_t at = task->begin; at < task->end;) {
        struct ks_segment segments[KS_LANES];
        uint64_t tags[KS_LANES];
        size_t count = 0;
        unsigned lanes = 0;

        for (; lanes < KS_LANES && at < task->end && count < e->block_groups; count++) {
            size_t end = KS_MIN(end_of(&e->groups, group + count), task->end);
            unsigned taken = (unsigned)KS_MIN(KS_LANES - lanes, end - at);

            lanes += taken;
            at += taken;
            segments[count] = (struct ks_segment){lanes, tallies_of(e, w, group + count)};
        }
        if (ks_gather(&w->gatherer, e->groups.launches + at - lanes, lanes, w->columns, err))
            return -1;
        ks_gather_expect(e->binding->profile, e->groups.launches + at,
                         KS_MIN(task->end - at, KS_LANES));
        for (unsigned lane = 0; e->samples && lane < lanes; lane++)
            tags[lane] = tag_of(e->binding->profile, e->groups.launches[at - lanes + lane]);
        ks_code_run(&e->binding->code, w->columns, tags, segments, count);
        for (; count-- && !task->is_slice && end_of(&e->groups, group) <= at; group++)
            deliver(e, w, group, tallies_of(e, w, group));
    }
    return 0;
}

static int commit_task(void *context, size_t index, unsigned worker, struct ks_error *err)
{
    const struct evaluation *e = context;
    const struct task *task = &e->tasks.at[index];
    struct worker *w = &e->workers[worker];

    if (task->is_slice) {
        struct ks_tally *slice = tallies_of(e, w, task->first_group);

        for (size_t i = 0; i < e->tally_count; i++)
            ks_tally_merge(&e->sliced[i], &slice[i]);
        clear(e, slice);
        if (task->end == end_of(&e->groups, task->first_group))
            deliver(e, w, task->first_group, e->sliced);
    }

    if (e->packed)
        ks_buf_add(e->packed, w->out.at, w->out.count);

    int status = e->output ? ks_output_write(e->output, ks_buf_view(&w->out), err) : 0;
    w->out.count = 0;
    return status;
}

static int evaluate(struct evaluation e, struct ks_error *err)
{
    unsigned threads = ks_thread_count();

    e.tally_count = e.binding->program->tallies.count;
    e.workers = KS_NEW(struct worker, threads);
    e.sliced = KS_NEW(struct ks_tally, e.tally_count);
    KS_EACH (plan, e.binding->program->tallies)
        e.samples |= plan->sampled;
    find_filled(&e);
    plan_tasks(&e);

    int status = ks_parallel(e.tasks.count, e.binding->pooled ? recall_task : run_task, commit_task,
                             &e, err);
    for (struct worker *w = e.workers; w < e.workers + threads; w++) {
        if (status && w->tallies)
            ks_tallies_clear(w->tallies, e.block_groups * e.tally_count);
        ks_gatherer_free(&w->gatherer);
        ks_valuer_free(&w->valuer);
        ks_buf_free(&w->out);
        free(w->columns);
        free(w->tallies);
    }
    if (status)
        ks_tallies_clear(e.sliced, e.tally_count);
    free(e.sliced);
    free(e.workers);
    free(e.tasks.at);
    free(e.filled.at);
    return status;
}

int ks_evaluate(const struct ks_binding *binding, struct ks_groups groups, ks_group_fn *visit,
                void *context, struct ks_output *output, struct ks_error *err)
{
    return evaluate((struct evaluation){.binding = binding,
                                        .groups = groups,
                                        .visit = visit,
                                        .context = context,
                                        .output = output},
                    err);
}

int ks_evaluate_tallies(const struct ks_binding *binding, struct ks_groups groups,
                        struct ks_buf *packed, struct ks_error *err)
{
    return evaluate((struct evaluation){.binding = binding, .groups = groups, .packed = packed},
                    err);
}
