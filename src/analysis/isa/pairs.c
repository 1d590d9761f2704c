#include "analysis/isa/pairs.h"

#include "analysis/isa/summary.h"
#include "base/parallel.h"
#include "isa/corpus.h"

enum { TASK_BYTES = 128 << 10, TASK_ROWS = 64 };

const char *const ks_mismatch_names[KS_MISMATCH_COUNT] = {
    "wrong_language", "global_stores", "shared_memory", "barriers", "atomics", "matrix", "fp64",
};
const char *const ks_ratio_names[KS_RATIOS] = {"instruction_ratio", "register_ratio"};
const char *const ks_side_names[KS_ISA_COUNT] = {[KS_ISA_AMDGPU] = "rdna", [KS_ISA_SASS] = "sass"};
const enum ks_isa ks_side_order[KS_ISA_COUNT] = {KS_ISA_SASS, KS_ISA_AMDGPU};

struct worker {
    bool ready;
    struct ks_isa_analyser analyser;
    struct ks_opcodes opcodes[KS_ISA_COUNT];
    struct ks_listing listings[KS_ISA_COUNT];
};

/* Some rows of the batch, and what is made of them. It waits here, so that no worker has to. */
struct task {
    size_t first, end;
    struct ks_buf records;
    KS_VEC(struct ks_pair_digest) digests;
    struct ks_arena arena;
};

struct run {
    const struct ks_pairs_job *job;
    struct ks_corpus corpus;
    struct ks_corpus_batch batch, next_batch; /* one is read while the other is analysed */
    uint64_t earlier_rows;                    /* in the files before this one */
    KS_VEC(struct task) tasks;
    struct worker *workers;
    struct ks_summariser summariser;
};

static bool is_kernel(const struct ks_function *function)
{
    for (uint32_t i = function->count; i--;)
        if (function->instructions[i].traits & KS_TRAIT(END))
            return true;
    return false;
}

static int analyse_cell(struct worker *worker, enum ks_isa isa, struct ks_str text,
                        struct ks_isa_result *result, struct ks_error *err)
{
    struct ks_listing *listing = &worker->listings[isa];
    struct ks_function *chosen = NULL;

    listing->opcodes = worker->opcodes;
    ks_listing_parse(listing, text, isa);
    KS_EACH (function, listing->functions)
        if (!chosen && (listing->functions.count == 1 || is_kernel(function)))
            chosen = function;
    chosen = chosen ? chosen : listing->functions.at;
    if (chosen->reading == KS_READ_WHOLE && !chosen->has_end) /* cut off, with no `...` to say so */
        chosen->reading = KS_READ_TRUNCATED;
    if (ks_isa_analyse(&worker->analyser, listing, chosen, result, err))
        return -1;
    result->notes |= (unsigned)(listing->functions.count > 1) << KS_NOTE_MORE_FUNCTIONS;
    return 0;
}

static unsigned features_of(const struct ks_function *code)
{
    const uint32_t *of = code->mix.of;
    bool stores = of[KS_TALLY(ATOMIC)];

    for (uint32_t i = code->count; i-- && !stores;)
        stores =
            code->instructions[i].kind == KS_CLASS_GLOBAL &&
            (code->instructions[i].traits & (KS_TRAIT(LOAD) | KS_TRAIT(STORE))) == KS_TRAIT(STORE);
    return (unsigned)stores << KS_MISMATCH_STORES |
           (of[KS_CLASS_SHARED] > 0) << KS_MISMATCH_SHARED |
           (of[KS_CLASS_BARRIER] > 0) << KS_MISMATCH_BARRIERS |
           (of[KS_TALLY(ATOMIC)] > 0) << KS_MISMATCH_ATOMICS |
           (of[KS_CLASS_MATRIX] > 0) << KS_MISMATCH_MATRIX |
           (of[KS_TALLY(FP64)] > 0) << KS_MISMATCH_FP64;
}

static bool is_truncated(const struct ks_isa_result *side)
{
    return side->listing->truncated || side->code->reading == KS_READ_TRUNCATED;
}

static void compare_sides(struct ks_pair *pair)
{
    static const enum ks_figure compared[KS_RATIOS] = {KS_FIGURE_INSTRUCTIONS, KS_FIGURE_VECTOR};
    const struct ks_isa_result *rdna = &pair->sides[KS_ISA_AMDGPU],
                               *sass = &pair->sides[KS_ISA_SASS];
    bool swapped = rdna->code->isa != KS_ISA_AMDGPU || sass->code->isa != KS_ISA_SASS;

    pair->truncated = is_truncated(rdna) || is_truncated(sass);
    pair->mismatches = (unsigned)swapped << KS_MISMATCH_LANGUAGE;
    for (size_t i = 0; i < KS_RATIOS; i++) {
        double ratio = rdna->figures[compared[i]] / sass->figures[compared[i]];

        pair->ratios[i] = isfinite(ratio) ? ratio : KS_ABSENT;
    }
    /* What a callee does is in the SASS, but not in the RDNA. */
    if (ks_isa_is_whole(rdna) && ks_isa_is_whole(sass)) {
        unsigned excused = rdna->code->mix.of[KS_TALLY(CALL)] ? features_of(sass->code) : 0;

        pair->mismatches |= (features_of(rdna->code) ^ features_of(sass->code)) & ~excused;
    }
}

static int analyse_row(const struct run *run, struct worker *worker, struct task *task,
                       const struct ks_corpus_row *row, struct ks_error *err)
{
    struct ks_corpus_cells cells;
    struct ks_pair pair = {.row = run->earlier_rows + row->number};
    int status = ks_corpus_cells(&run->corpus, &run->batch, row, &cells, err);

    for (enum ks_isa isa = 0; isa < KS_ISA_COUNT && !status; isa++)
        status = analyse_cell(worker, isa, cells.of[isa], &pair.sides[isa], err);
    if (!status) {
        pair.function_hash =
            cells.of[KS_CELL_FUNCTION_HASH].size ? cells.of[KS_CELL_FUNCTION_HASH].at : NULL;
        pair.file_hash = cells.of[KS_CELL_FILE_HASH].size ? cells.of[KS_CELL_FILE_HASH].at : NULL;
        compare_sides(&pair);
        run->job->write(&task->records, &pair, run->job->context);
        KS_PUSH(task->digests, ks_pair_digest(&pair, &task->arena));
    }
    for (enum ks_isa isa = 0; isa < KS_ISA_COUNT; isa++)
        ks_listing_clear(&worker->listings[isa]);
    ks_corpus_release(&cells);
    return status;
}

/* The first job of each round is to read the next batch, and the rest are the tasks. */
static int work(void *context, size_t job, unsigned number, struct ks_error *err)
{
    struct run *run = context;
    struct worker *worker = &run->workers[number];

    if (!job)
        return ks_corpus_next(&run->corpus, &run->next_batch, err);
    if (!worker->ready && ks_opcodes_load(worker->opcodes, run->job->catalog, err))
        return -1;
    worker->ready = true;

    struct task *task = &run->tasks.at[job - 1];
    for (size_t i = task->first; i < task->end; i++)
        if (analyse_row(run, worker, task, &run->batch.rows.at[i], err))
            return -1;
    return 0;
}

static void cut_tasks(struct run *run)
{
    const struct ks_corpus_row *rows = run->batch.rows.at;

    run->tasks.count = 0;
    for (size_t first = 0, end = 0; first < run->batch.rows.count; first = end) {
        while (end < run->batch.rows.count && end - first < TASK_ROWS &&
               rows[end].starts[0] - rows[first].starts[0] < TASK_BYTES)
            end++;
        KS_PUSH(run->tasks, {.first = first, .end = end});
    }
}

static int run_round(struct run *run, struct ks_error *err)
{
    cut_tasks(run);

    int status = ks_parallel(1 + run->tasks.count, work, NULL, run, err);
    KS_EACH (task, run->tasks) {
        if (!status)
            status = ks_output_write(run->job->output, ks_buf_view(&task->records), err);
        KS_EACH (digest, task->digests)
            ks_summariser_add(&run->summariser, digest);
        ks_buf_free(&task->records);
        free(task->digests.at);
        ks_arena_free(&task->arena);
    }

    struct ks_corpus_batch done = run->batch;
    run->batch = run->next_batch;
    run->next_batch = done;
    return status;
}

static int run_file(struct run *run, const char *path, struct ks_error *err)
{
    int status = ks_corpus_open(&run->corpus, path, run->job->progress, err);

    if (!status)
        status = ks_corpus_next(&run->corpus, &run->batch, err);
    while (!status && run->batch.rows.count)
        status = run_round(run, err);
    if (!status && !run->corpus.row_count)
        status = ks_fail(err, "%s has no rows", path);
    run->earlier_rows += run->corpus.row_count;
    ks_corpus_close(&run->corpus);
    return status;
}

int ks_pairs_run(const struct ks_pairs_job *job, struct ks_pairs_summary *summary,
                 struct ks_error *err)
{
    unsigned threads = ks_thread_count();
    struct run run = {job, .workers = KS_NEW(struct worker, threads),
                      .summariser.summary = summary};
    int status = 0;

    *summary = (struct ks_pairs_summary){0};
    for (unsigned i = 0; i < threads; i++)
        run.workers[i].analyser =
            (struct ks_isa_analyser){.catalog = job->catalog, .options = job->options};
    for (size_t i = 0; i < job->path_count && !status; i++)
        status = run_file(&run, job->paths[i], err);
    ks_summariser_finish(&run.summariser);
    for (struct worker *worker = run.workers; worker < run.workers + threads; worker++) {
        for (enum ks_isa isa = 0; isa < KS_ISA_COUNT; isa++)
            ks_listing_free(&worker->listings[isa]);
        ks_opcodes_free(worker->opcodes);
        ks_isa_analyser_free(&worker->analyser);
    }
    free(run.workers);
    free(run.tasks.at);
    ks_corpus_batch_free(&run.batch);
    ks_corpus_batch_free(&run.next_batch);
    return status;
}
