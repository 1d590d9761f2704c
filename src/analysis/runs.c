/*
 * A job is analysed one chip at a time. The lowest rank that is left is read, and the programs are
 * compiled for it; a round then pools the ranks on the same chip, and sorts the rest into lists
 * that wait for rounds of their own. A round that meets larger extents is played again, for those.
 */
#include "analysis/runs.h"

#include "analysis/extents.h"
#include "analysis/job/round.h"

struct job {
    const struct ks_request *request;
    struct ks_job_folder folder;
    KS_VEC(ks_rank_folders) waiting;
    struct ks_round round;
    bool first_was_damaged;
    ks_run_list runs;
    ks_damaged_ranks damaged;
    ks_words notes;
    ks_words unmatched_notes;
    struct ks_error unmatched; /* why the filter first left a chip's ranks with nothing */
    struct ks_arena arena;
};

static int mark_range(const ks_rank_folders *ranks, struct ks_str range, bool *chosen,
                      struct ks_error *err)
{
    uint64_t first;
    uint64_t last;
    bool found = false;

    if (!ks_parse_range(range, &first, &last))
        return ks_fail(err, "--rank takes numbers such as 3, 0-7 or '>7', not '%.*s'",
                       KS_STR_ARGS(range));
    for (size_t i = 0; i < ranks->count; i++)
        if (first <= ranks->at[i].number && ranks->at[i].number <= last)
            found = chosen[i] = true;
    if (found)
        return 0;

    ks_rank_numbers numbers = {0};
    struct ks_buf list = {0};

    KS_EACH (rank, *ranks)
        KS_PUSH(numbers, rank->number);
    ks_buf_ranks(&list, &numbers);
    ks_error_set(err, "--rank %.*s: the job has %s", KS_STR_ARGS(range), ks_buf_text(&list));
    ks_buf_free(&list);
    free(numbers.at);
    return -1;
}

static int choose_ranks(struct job *job, struct ks_error *err)
{
    const ks_rank_folders *all = &job->folder.ranks;
    bool *chosen = KS_ARENA_NEW(&job->arena, bool, all->count);

    KS_EACH (word, job->request->ranks)
        for (struct ks_str rest = ks_str_of(*word); rest.size;)
            if (mark_range(all, ks_str_cut(&rest, ','), chosen, err))
                return ks_fail_within(err, "%s", job->request->path);
    for (size_t i = 0; i < all->count; i++)
        if (chosen[i] || !job->request->ranks.count)
            KS_PUSH(job->round.ranks, all->at[i]);
    return job->round.ranks.count ? 0 : ks_fail(err, "--rank needs a rank's number");
}

static void add_damage(struct job *job, uint32_t number, const char *path, const char *reason)
{
    KS_PUSH(job->damaged, {number, path, ks_arena_strdup(&job->arena, reason)});
}

/* Helpers begin while the leader reads the first rank, unless that has once wasted their work. */
static int read_first(struct job *job, struct ks_run *run, struct ks_error *err)
{
    const struct ks_rank_folder *first = job->round.ranks.at;
    bool early = !job->first_was_damaged;

    if (early)
        ks_round_announce(&job->round);
    run->profile->rank = first->number;
    run->extents = job->round.extents;

    int status = ks_run_read(run, first->path, err);
    if (status && early)
        ks_round_call_off(&job->round);
    if (!status && !early)
        ks_round_announce(&job->round);
    return status;
}

/* Plays a round again, for the kernels that the first try found the job to have selected. */
static int replay(const struct job *job, struct ks_round round, struct ks_merger *merger,
                  struct ks_error *err)
{
    struct ks_strset names = merger->ranks->selected;
    struct ks_run *run = merger->run;

    merger->ranks->selected = (struct ks_strset){0};
    ks_merger_free(merger);
    ks_merger_init(merger, run);
    round.names = &names;
    ks_round_announce(&round);
    ks_round_play(&round, merger);
    ks_strset_free(&names);
    if (!merger->failed && (ks_merger_select(merger, err) || !ks_merger_agreed(merger)))
        return ks_fail(err, "%s changed while it was being read", job->request->path);
    return 0;
}

/* What -k, -d or --gpu-id names may be on another chip. */
static void leave_chip_out(struct job *job, const struct ks_merger *merger,
                           const struct ks_error *why)
{
    struct ks_buf list = {0};

    ks_buf_pooled_ranks(&list, merger->ranks);
    KS_PUSH(job->unmatched_notes,
            ks_arena_format(&job->arena, "Nothing is shown of %s, on %s: %s", ks_buf_text(&list),
                            merger->run->chip.arch, why->text));
    if (!job->unmatched.text[0])
        job->unmatched = *why;
    ks_buf_free(&list);
}

/* Whether some rank has more rows than the run was compiled for; the round then gets its extents.
 */
static bool outgrows_run(struct job *job, const struct ks_merger *merger)
{
    struct ks_buf packed = {0};

    ks_extents_pack(&packed, &merger->extents);

    struct ks_str extents = {ks_arena_copy(&job->arena, packed.at, packed.count), packed.count};
    bool grew =
        ks_extents_raise(&merger->run->profile->device, &(struct ks_str){extents.at, extents.size});

    job->round.extents = grew ? extents : (struct ks_str){0};
    ks_buf_free(&packed);
    return grew;
}

/* On success the run has ranks, unless it was outgrown or the filter matches nothing in them. */
static int pool_ranks(struct job *job, struct ks_merger *merger, struct ks_error *err)
{
    struct ks_error why = {0};

    ks_round_play(&job->round, merger);

    struct ks_round played = job->round;
    if (!merger->failed && outgrows_run(job, merger))
        return 0;

    bool matched = !merger->failed && !ks_merger_select(merger, &why);
    if (matched && !ks_merger_agreed(merger) && replay(job, played, merger, err))
        return -1;
    if (merger->failed)
        return ks_fail(err, "%s", merger->failure.text);

    KS_EACH (rank, merger->ranks->damaged)
        add_damage(job, rank->number, rank->path, rank->reason);
    job->round.ranks.count = 0;
    KS_EACH (ranks, merger->other_chips)
        KS_PUSH(job->waiting, *ranks);
    merger->other_chips.count = 0;
    if (!matched) {
        leave_chip_out(job, merger, &why);
        return 0;
    }
    ks_merger_finish(merger);
    return ks_run_conclude(merger->run, err);
}

static int analyze_next_chip(struct job *job, struct ks_error *err)
{
    ks_rank_folders *left = &job->round.ranks;
    struct ks_run *run = ks_run_new(job->request);
    int status = read_first(job, run, err);

    if (!status) {
        struct ks_merger merger;

        ks_run_bind(run);
        ks_merger_init(&merger, run);
        status = pool_ranks(job, &merger, err);
        ks_merger_free(&merger);
    } else if (run->refused) {
        ks_error_prefix(err, "%s", left->at[0].path);
    } else {
        add_damage(job, left->at[0].number, left->at[0].path, err->text);
        memmove(left->at, left->at + 1, --left->count * sizeof *left->at);
        job->first_was_damaged = true;
        status = 0;
    }
    if (run->ranks)
        KS_PUSH(job->runs, run);
    else
        ks_run_free(run);
    return status;
}

/* Once the round has no ranks, gives it the list with the lowest. Returns whether it has any. */
static bool take_next_list(struct job *job)
{
    ks_rank_folders *lowest = job->waiting.at;

    if (job->round.ranks.count || !job->waiting.count)
        return job->round.ranks.count;
    KS_EACH (ranks, job->waiting)
        if (ranks->at[0].number < lowest->at[0].number)
            lowest = ranks;
    free(job->round.ranks.at);
    job->round.ranks = *lowest;
    *lowest = job->waiting.at[--job->waiting.count];
    return true;
}

static int by_number(const void *a, const void *b, void *unused)
{
    (void)unused;
    return KS_ORDER(((const struct ks_damaged_rank *)a)->number,
                    ((const struct ks_damaged_rank *)b)->number);
}

/* All are named first, since a summary has room for only the first few notes. */
static void note_damage(struct job *job)
{
    enum { MOST_REASONS = 8 };
    struct ks_buf all = {0};

    ks_buf_damaged_ranks(&all, &job->damaged);
    ks_buf_puts(&all,
                job->damaged.count > MOST_REASONS ? ". --format json gives every reason." : ".");
    if (job->damaged.count)
        KS_PUSH(job->notes, ks_arena_strdup(&job->arena, ks_buf_text(&all)));
    for (size_t i = 0; i < KS_MIN(job->damaged.count, MOST_REASONS); i++)
        KS_PUSH(job->notes, ks_arena_format(&job->arena, "In rank %u: %s",
                                            job->damaged.at[i].number, job->damaged.at[i].reason));
    ks_buf_free(&all);
}

/* Folders that are further apart than this are numbered by something else, such as process ids. */
enum { MOST_ABSENT_RANKS = 1 << 16 };

static void note_folders(struct job *job)
{
    const struct ks_job_folder *folder = &job->folder;
    ks_rank_numbers absent = {0};
    struct ks_buf list = {0};
    uint32_t next = 0;

    KS_EACH (rank, folder->ranks) {
        while (next < rank->number && absent.count <= MOST_ABSENT_RANKS)
            KS_PUSH(absent, next++);
        next = rank->number + 1;
    }
    ks_buf_ranks(&list, &absent);
    if (absent.count && absent.count <= MOST_ABSENT_RANKS)
        KS_PUSH(job->notes,
                ks_arena_format(&job->arena, "There is no folder for %s.", ks_buf_text(&list)));
    if (folder->others.count)
        KS_PUSH(job->notes,
                ks_arena_format(&job->arena, "Not named as a rank, and so left out: '%s'%s.",
                                folder->others.at[0],
                                folder->others.count > 1 ? " and other folders" : ""));
    ks_buf_free(&list);
    free(absent.at);
}

/* The notes on the whole job come before a run's own. */
static void annotate(const struct job *job, struct ks_run *run)
{
    struct ks_ranks *ranks = run->ranks;
    size_t own = run->profile->notes.count;
    const char **notes = ks_arena_copy(&ranks->arena, own ? run->profile->notes.at : (void *)"",
                                       own * sizeof *notes);

    ranks->chips = job->runs.count;
    ranks->damaged.count = 0;
    KS_EACH (rank, job->damaged)
        KS_PUSH(ranks->damaged, {rank->number, ks_arena_strdup(&ranks->arena, rank->path),
                                 ks_arena_strdup(&ranks->arena, rank->reason)});
    run->profile->notes.count = 0;
    if (job->runs.count > 1)
        ks_profile_note(run->profile,
                        "The job's ranks ran on %zu different chips or specifications, which are "
                        "reported apart.",
                        job->runs.count);
    KS_EACH (note, job->notes)
        ks_profile_note(run->profile, "%s", *note);
    for (size_t i = 0; i < own; i++)
        KS_PUSH(run->profile->notes, notes[i]);
}

static int analyze_job(struct job *job, struct ks_error *err)
{
    if (choose_ranks(job, err))
        return -1;
    while (take_next_list(job))
        if (analyze_next_chip(job, err))
            return -1;
    KS_SORT(job->damaged, by_number, NULL);
    if (!job->runs.count && job->unmatched.text[0]) {
        *err = job->unmatched;
        return ks_fail_within(err, "%s", job->request->path);
    }
    if (!job->runs.count)
        return ks_fail(err, "%s: no rank could be read. Rank %u: %s", job->request->path,
                       job->damaged.at[0].number, job->damaged.at[0].reason);
    note_damage(job);
    KS_EACH (note, job->unmatched_notes)
        KS_PUSH(job->notes, *note);
    if (!job->request->ranks.count)
        note_folders(job);
    KS_EACH (run, job->runs)
        annotate(job, *run);
    return 0;
}

static int analyze_profile(ks_run_list *runs, const struct ks_request *request,
                           struct ks_error *err)
{
    struct ks_run *run = ks_run_analyze(request, err);

    if (!run)
        return -1;
    KS_PUSH(*runs, run);
    return 0;
}

static int analyze_path(struct job *job, struct ks_error *err)
{
    struct ks_error ignored;

    if (ks_job_folder_find(&job->folder, job->request->path, err))
        return -1;
    if (!job->folder.ranks.count)
        return analyze_profile(&job->runs, job->request, err);
    if (!analyze_job(job, err))
        return 0;
    /* A profile may happen to have a folder with a number for its name. */
    return job->damaged.count == job->folder.ranks.count
               ? analyze_profile(&job->runs, job->request, &ignored)
               : -1;
}

static int check_rank_option(const ks_run_list *runs, struct ks_error *err)
{
    const struct ks_run *asked = NULL;

    KS_EACH (run, *runs) {
        if ((*run)->request.ranks.count && (*run)->ranks)
            return 0;
        if ((*run)->request.ranks.count)
            asked = *run;
    }
    return asked ? ks_fail(err, "--rank: %s is one profile, and not a folder of ranks' folders",
                           asked->request.path)
                 : 0;
}

int ks_analyze(ks_run_list *runs, const struct ks_request *requests, size_t count,
               const struct ks_team *team, struct ks_error *err)
{
    int status = 0;

    if (team->index) {
        ks_rounds_help(team, requests, count);
        return 0;
    }
    for (size_t i = 0; i < count && !status; i++) {
        struct job job = {.request = &requests[i], .round = {.team = team, .request = i}};

        status = analyze_path(&job, err);
        KS_EACH (run, job.runs)
            KS_PUSH(*runs, *run);
        free(job.runs.at);
        KS_EACH (ranks, job.waiting)
            free(ranks->at);
        free(job.waiting.at);
        free(job.round.ranks.at);
        free(job.damaged.at);
        free(job.notes.at);
        free(job.unmatched_notes.at);
        ks_job_folder_free(&job.folder);
        ks_arena_free(&job.arena);
    }
    ks_rounds_dismiss(team);
    return status ? -1 : check_rank_option(runs, err);
}
