#include "analysis/job/round.h"

#include "base/pack.h"
#include "base/parallel.h"

/* Larger ranks take all threads in turn, so that only one is ever in memory. */
enum { SMALL_RANK_BYTES = 32 << 20 };

struct play {
    const struct ks_round *round;
    struct ks_merger *merger; /* the leader's */
    struct ks_rank_reader reader;
    struct ks_buf *digests; /* by worker */
    struct ks_buf inbox;
    struct ks_progress *progress;
};

void ks_round_announce(const struct ks_round *round)
{
    struct ks_buf order = {0};

    if (round->team->size == 1)
        return;
    ks_pack_size(&order, round->request);
    ks_pack_size(&order, round->extents.size);
    ks_buf_add(&order, round->extents.at, round->extents.size);
    ks_pack_size(&order, round->ranks.count);
    KS_EACH (rank, round->ranks) {
        ks_pack_size(&order, rank->number);
        ks_pack_text(&order, rank->path);
    }
    for (uint32_t i = 0; round->names && i < round->names->count; i++)
        ks_pack_text(&order, ks_strset_text(round->names, i));
    round->team->broadcast(&order);
    ks_buf_free(&order);
}

void ks_rounds_dismiss(const struct ks_team *team)
{
    struct ks_buf nothing = {0};

    if (team->size > 1)
        team->broadcast(&nothing);
    ks_buf_free(&nothing);
}

static size_t own_count(const struct ks_round *round)
{
    return (round->ranks.count + round->team->size - 1 - round->team->index) / round->team->size;
}

/* The leader has read its first rank already, and is spared doing so again. */
static int digest_task(void *context, size_t task, unsigned worker, struct ks_error *err)
{
    struct play *play = context;
    const struct ks_team *team = play->round->team;
    struct ks_profile *first = play->reader.run->profile;
    bool is_read = !task && play->merger && first->launch_count;

    (void)err;
    ks_rank_digest(&play->reader, &play->round->ranks.at[task * team->size + team->index],
                   is_read ? first : NULL, &play->digests[worker]);
    if (is_read)
        ks_profile_drop_launches(first);
    return 0;
}

/* After each of its own ranks, the leader takes one from each helper. */
static int commit_task(void *context, size_t task, unsigned worker, struct ks_error *err)
{
    struct play *play = context;
    const struct ks_team *team = play->round->team;
    const ks_rank_folders *ranks = &play->round->ranks;

    (void)err;
    if (team->index) {
        team->send(&play->digests[worker]);
        return 0;
    }
    for (unsigned from = 0; from < team->size && task * team->size + from < ranks->count; from++) {
        struct ks_buf *digest = from ? &play->inbox : &play->digests[worker];

        if (from)
            team->receive(digest, from);
        ks_merger_add(play->merger, &ranks->at[task * team->size + from], ks_buf_view(digest));
        ks_progress_advance(play->progress, 1);
    }
    return 0;
}

static void play_own_ranks(const struct ks_round *round, struct ks_run *run,
                           struct ks_merger *merger)
{
    unsigned threads = ks_thread_count();
    struct play play = {
        .round = round,
        .merger = merger,
        .digests = KS_NEW(struct ks_buf, threads),
        .progress = merger ? ks_progress_start("Reading ranks") : NULL,
    };
    struct ks_error none;

    ks_rank_reader_init(&play.reader, run, round->names);
    ks_progress_expect(play.progress, round->ranks.count);
    if (run->bytes <= SMALL_RANK_BYTES) {
        ks_parallel(own_count(round), digest_task, commit_task, &play, &none);
    } else {
        for (size_t task = 0; task < own_count(round); task++) {
            digest_task(&play, task, 0, &none);
            commit_task(&play, task, 0, &none);
        }
    }
    ks_progress_finish(play.progress);
    ks_rank_reader_free(&play.reader);
    for (unsigned i = 0; i < threads; i++)
        ks_buf_free(&play.digests[i]);
    free(play.digests);
    ks_buf_free(&play.inbox);
}

void ks_round_play(const struct ks_round *round, struct ks_merger *merger)
{
    play_own_ranks(round, merger->run, merger);
}

void ks_round_call_off(const struct ks_round *round)
{
    struct ks_buf unwanted = {0};

    for (size_t i = 0; i < round->ranks.count; i++)
        if (i % round->team->size)
            round->team->receive(&unwanted, (unsigned)(i % round->team->size));
    ks_buf_free(&unwanted);
}

/* The leader counts on a digest of each rank, whatever happens. */
static void send_failures(const struct ks_round *round, struct ks_error *err)
{
    struct ks_buf digest = {0};

    ks_error_prefix(err, "process %u, which must have the same options and files as process 0",
                    round->team->index);
    ks_digest_fail(&digest, KS_RANK_FAILED, err->text);
    for (size_t i = 0; i < own_count(round); i++)
        round->team->send(&digest);
    ks_buf_free(&digest);
}

static void help_with(const struct ks_round *round, const struct ks_request *requests, size_t count)
{
    struct ks_run *run = round->request < count ? ks_run_new(&requests[round->request]) : NULL;
    struct ks_error err = {.text = "it was given fewer paths"};

    if (run)
        run->extents = round->extents;
    if (run && !ks_run_read_device(run, round->ranks.at[0].path, &err))
        play_own_ranks(round, run, NULL);
    else
        send_failures(round, &err);
    ks_run_free(run);
}

void ks_rounds_help(const struct ks_team *team, const struct ks_request *requests, size_t count)
{
    struct ks_buf message = {0};

    for (team->broadcast(&message); message.count; team->broadcast(&message)) {
        struct ks_str order = ks_buf_view(&message);
        struct ks_round round = {.team = team, .request = ks_unpack_size(&order)};
        struct ks_strset names = {0};

        round.extents.size = ks_unpack_size(&order);
        round.extents.at = order.at;
        order = ks_str_skip(order, round.extents.size);
        for (size_t ranks = ks_unpack_size(&order); ranks; ranks--) {
            uint32_t number = (uint32_t)ks_unpack_size(&order);

            KS_PUSH(round.ranks, {number, ks_unpack_text(&order)});
        }
        while (order.size)
            ks_strset_add(&names, ks_unpack_str(&order));
        round.names = names.count ? &names : NULL;
        if (team->index < round.ranks.count)
            help_with(&round, requests, count);
        ks_strset_free(&names);
        free(round.ranks.at);
    }
    ks_buf_free(&message);
}
