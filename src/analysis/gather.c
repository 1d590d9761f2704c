#include "analysis/gather.h"

/* Kernels of different kinds take turns, each with its layout, so several stay looked up. */
enum { KNOWN_LAYOUTS = 16 };

/* `from` is a counter or a launch input, and `to` an offset from the lane. */
struct move {
    uint32_t from;
    uint32_t to;
};

/* The columns that one pass fills. */
struct ks_pass_columns {
    KS_VEC(struct move) counters;
    KS_VEC(struct move) launch_inputs;
    uint32_t layouts[KNOWN_LAYOUTS];    /* from 1 */
    uint32_t *positions[KNOWN_LAYOUTS]; /* of each of `counters` in a row of that layout */
};

void ks_gatherer_init(struct ks_gatherer *gatherer, const struct ks_binding *binding)
{
    const struct ks_profile *profile = binding->profile;

    *gatherer = (struct ks_gatherer){
        .binding = binding,
        .passes = KS_NEW(struct ks_pass_columns, profile->passes.count + 1),
        .position_of_counter = KS_NEW(uint32_t, profile->counters.count),
    };
    for (uint32_t column = 0; column < binding->code.inputs.count; column++) {
        const struct ks_operand *operand =
            ks_binding_operand(binding, binding->code.inputs.at[column]);
        struct ks_pass_columns *pass =
            &gatherer->passes[KS_MIN(operand->pass, profile->passes.count)];

        if (operand->input == KS_LAUNCH_INPUTS)
            KS_PUSH(pass->counters, {operand->counter, column * KS_COLUMN_STRIDE});
        else
            KS_PUSH(pass->launch_inputs, {operand->input, column * KS_COLUMN_STRIDE});
    }
}

void ks_gatherer_free(struct ks_gatherer *gatherer)
{
    for (size_t i = 0; gatherer->passes && i <= gatherer->binding->profile->passes.count; i++) {
        free(gatherer->passes[i].counters.at);
        free(gatherer->passes[i].launch_inputs.at);
        for (size_t k = 0; k < KNOWN_LAYOUTS; k++)
            free(gatherer->passes[i].positions[k]);
    }
    free(gatherer->passes);
    free(gatherer->position_of_counter);
    for (size_t i = 0; i < KS_GATHER_WIDTH; i++)
        ks_store_reader_free(&gatherer->readers[i]);
    *gatherer = (struct ks_gatherer){0};
}

/* A counter that the layout lacks is read from the absent value that follows every row. */
static const uint32_t *positions_in(struct ks_gatherer *gatherer, struct ks_pass_columns *pass,
                                    uint32_t id)
{
    uint32_t **positions = &pass->positions[id % KNOWN_LAYOUTS];

    if (pass->layouts[id % KNOWN_LAYOUTS] == id + 1)
        return *positions;

    struct ks_layout layout = ks_layout_in(&gatherer->binding->profile->layouts, id);
    uint32_t *of_counter = gatherer->position_of_counter;

    KS_EACH (counter, pass->counters)
        of_counter[counter->from] = (uint32_t)layout.count;
    for (uint32_t i = 0; i < layout.count; i++)
        of_counter[layout.at[i]] = i;
    if (!*positions)
        *positions = KS_NEW(uint32_t, pass->counters.count);
    for (size_t i = 0; i < pass->counters.count; i++)
        (*positions)[i] = of_counter[pass->counters.at[i].from];
    pass->layouts[id % KNOWN_LAYOUTS] = id + 1;
    return *positions;
}

/* Up to KS_GATHER_WIDTH records of one layout; a missing record is alone. */
static int gather_counters(struct ks_gatherer *gatherer, struct ks_pass_columns *pass,
                           const struct ks_record *const *records, size_t count, double *lanes,
                           struct ks_error *err)
{
    const double *rows[KS_GATHER_WIDTH];
    const struct move *moves = pass->counters.at;
    size_t move_count = pass->counters.count;

    if (!records[0]) {
        for (size_t k = 0; k < move_count; k++)
            lanes[moves[k].to] = KS_ABSENT;
        return 0;
    }
    for (size_t i = 0; i < count; i++)
        if (!(rows[i] = ks_record_values(gatherer->binding->profile, records[i],
                                         &gatherer->readers[i], err)))
            return -1;

    const uint32_t *positions = positions_in(gatherer, pass, records[0]->layout);
    for (size_t k = 0; count == KS_GATHER_WIDTH && k < move_count; k++) {
#pragma GCC unroll 8
        for (size_t i = 0; i < KS_GATHER_WIDTH; i++)
            lanes[moves[k].to + i] = rows[i][positions[k]];
    }
    for (size_t i = 0; count < KS_GATHER_WIDTH && i < count; i++)
        for (size_t k = 0; k < move_count; k++)
            lanes[moves[k].to + i] = rows[i][positions[k]];
    return 0;
}

static double launch_input(const struct ks_profile *profile, const struct ks_record *record,
                           enum ks_launch_input input)
{
    if (!record)
        return KS_ABSENT;
    if (input == KS_IDLE_BEFORE)
        return profile->idle_ns ? profile->idle_ns[record - profile->records.at] : KS_ABSENT;
    return input == KS_DURATION ? record->duration_ns
                                : ks_shape_input(ks_record_shape(profile, record), input);
}

static int gather_pass(struct ks_gatherer *gatherer, struct ks_pass_columns *pass,
                       const struct ks_record *const *records, size_t count, double *lanes,
                       struct ks_error *err)
{
    const struct ks_profile *profile = gatherer->binding->profile;

    /* A kernel's launches lie far apart, so all their rows are asked for before any is needed. */
    for (size_t i = 0; pass->counters.count && i < count; i++)
        if (records[i])
            ks_store_prefetch(&profile->store, records[i]->row);
    for (size_t begin = 0, end; pass->counters.count && begin < count; begin = end) {
        end = begin + 1;
        while (end < count && end - begin < KS_GATHER_WIDTH && records[begin] && records[end] &&
               records[end]->layout == records[begin]->layout)
            end++;
        if (gather_counters(gatherer, pass, records + begin, end - begin, lanes + begin, err))
            return -1;
    }
    KS_EACH (move, pass->launch_inputs)
        for (size_t i = 0; i < count; i++)
            lanes[move->to + i] = launch_input(profile, records[i], move->from);
    return 0;
}

void ks_gather_expect(const struct ks_profile *profile, const uint32_t *launches, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct ks_record *record = ks_profile_launch(profile, launches[i]);

        __builtin_prefetch(record);
        __builtin_prefetch(&record->row.size);
    }
}

int ks_gather(struct ks_gatherer *gatherer, const uint32_t *launches, size_t count, double *columns,
              struct ks_error *err)
{
    const struct ks_profile *profile = gatherer->binding->profile;
    const struct ks_record *records[KS_LANES];

    for (size_t pass = 0; pass <= profile->passes.count; pass++) {
        bool is_own = pass == profile->passes.count || profile->passes.count == 1;

        if (!gatherer->passes[pass].counters.count && !gatherer->passes[pass].launch_inputs.count)
            continue;
        for (size_t i = 0; i < count; i++)
            records[i] = is_own ? ks_profile_launch(profile, launches[i])
                                : ks_profile_record(profile, launches[i], pass);
        if (gather_pass(gatherer, &gatherer->passes[pass], records, count, columns, err))
            return -1;
    }
    return 0;
}
