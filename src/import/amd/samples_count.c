/* Counting the PC samples of one process as they stream by. */
#include "import/amd/samples.h"

enum { RECENT_SLOTS = 1 << 16, SLOTS_PER_INSTRUCTION = 8 };

const struct ks_pc_sample ks_blank_sample = {
    .kind = {.symbol = KS_UNKNOWN_ID, .code_object = KS_UNKNOWN_ID, .instruction = KS_UNKNOWN_ID},
    .reason = KS_NO_ID,
    .type = KS_NO_ID,
};

uint32_t ks_sampled_label(struct ks_sampled_process *process, struct ks_str name)
{
    static const char common[] = "ROCPROFILER_PC_SAMPLING_INSTRUCTION_";

    name = ks_str_skip(name, ks_str_starts(name, common) ? strlen(common) : 0);
    name =
        ks_str_skip(name, ks_str_starts(name, "NOT_ISSUED_REASON_") ? strlen("NOT_ISSUED_REASON_")
                          : ks_str_starts(name, "TYPE_")            ? strlen("TYPE_")
                                                                    : 0);
    return name.size ? ks_strset_add(&process->labels, name) : KS_NO_ID;
}

void ks_sampled_launch(struct ks_sampled_process *process, uint64_t dispatch,
                       const struct ks_sampled_launch *launch)
{
    if (ks_strset_add(&process->dispatches, KS_KEY_OF(dispatch)) < process->launches.count)
        return;
    KS_PUSH(process->launches, *launch);
    process->launches.at[process->launches.count - 1].launch.dispatch = (uint32_t)dispatch;
}

uint64_t ks_sampled_symbol_of(const struct ks_sampled_process *process, uint64_t dispatch)
{
    uint32_t launch = ks_strset_find(&process->dispatches, KS_KEY_OF(dispatch));

    return launch == KS_NO_ID ? KS_UNKNOWN_ID : process->launches.at[launch].symbol;
}

/* A lookup in `kinds` misses the processor's cache three times, so a guess is tried first. */
static struct ks_sample_count *count_of(struct ks_sampled_process *process,
                                        struct ks_sample_kind kind)
{
    if (!process->recent)
        process->recent = KS_NEW(uint32_t, RECENT_SLOTS);

    uint32_t *id =
        &process->recent[(kind.instruction * SLOTS_PER_INSTRUCTION + kind.label) % RECENT_SLOTS];
    if (*id >= process->counts.count ||
        memcmp(&process->counts.at[*id].kind, &kind, sizeof kind) != 0) {
        *id = ks_strset_add(&process->kinds, KS_KEY_OF(kind));
        if (*id == process->counts.count)
            KS_PUSH(process->counts, {.kind = kind});
    }
    return &process->counts.at[*id];
}

void ks_sampled_add(struct ks_sampled_process *process, const struct ks_sample_count *more)
{
    struct ks_sample_count *count = count_of(process, more->kind);

    count->samples += more->samples;
    count->masks += more->masks;
    count->lanes += more->lanes;
    count->loads += more->loads;
    count->waves += more->waves;
}

/* A wave that issued has a stall reason too, which means nothing. */
void ks_sampled_count(struct ks_sampled_process *process, const struct ks_pc_sample *sample)
{
    struct ks_sample_count one = {
        .kind = sample->kind,
        .samples = 1,
        .masks = sample->has_mask,
        .lanes = sample->has_mask ? (uint64_t)__builtin_popcountll(sample->mask) : 0,
        .loads = sample->has_waves,
        .waves = sample->has_waves ? sample->waves : 0,
    };

    one.kind.label = one.kind.issue == KS_ISSUED    ? sample->type
                     : one.kind.issue == KS_STALLED ? sample->reason
                                                    : KS_NO_ID;
    ks_sampled_add(process, &one);
}

void ks_sampled_forget_counts(struct ks_sampled_process *process)
{
    ks_strset_free(&process->kinds);
    process->counts.count = 0;
}

void ks_sampled_free(struct ks_sampled_process *process)
{
    free(process->instructions.at);
    free(process->comments.at);
    ks_amd_agents_free(&process->agents);
    free(process->agent_handles.at);
    free(process->code_objects.at);
    free(process->symbols.at);
    free(process->launches.at);
    ks_strset_free(&process->dispatches);
    ks_strset_free(&process->labels);
    ks_strset_free(&process->kinds);
    free(process->counts.at);
    free(process->recent);
    ks_arena_free(&process->arena);
    *process = (struct ks_sampled_process){0};
}
