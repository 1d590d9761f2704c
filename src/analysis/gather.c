#include "analysis/gather.h"

struct move {
    uint32_t from; /* a position in the row, or a launch input */
    uint32_t to;   /* an offset from the lane */
};

/* The columns that one pass fills. */
struct ks_pass_columns {
    KS_VEC(uint32_t) counters; /* beside `counter_moves` */
    KS_VEC(struct move) counter_moves;
    KS_VEC(struct move) launch_moves;
    uint32_t layout; /* that `counter_moves` is set up for, from 1 */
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

        if (operand->input == KS_LAUNCH_INPUTS) {
            KS_PUSH(pass->counters, operand->counter);
            KS_PUSH(pass->counter_moves, {0, column * KS_COLUMN_STRIDE});
        } else {
            KS_PUSH(pass->launch_moves, {operand->input, column * KS_COLUMN_STRIDE});
        }
    }
}

void ks_gatherer_free(struct ks_gatherer *gatherer)
{
    for (size_t i = 0; gatherer->passes && i <= gatherer->binding->profile->passes.count; i++) {
        free(gatherer->passes[i].counters.at);
        free(gatherer->passes[i].counter_moves.at);
        free(gatherer->passes[i].launch_moves.at);
    }
    free(gatherer->passes);
    free(gatherer->position_of_counter);
    for (size_t i = 0; i < KS_GATHER_WIDTH; i++)
        ks_store_reader_free(&gatherer->readers[i]);
    *gatherer = (struct ks_gatherer){0};
}

/* A counter that the layout lacks is read from the absent value that follows every row. */
static void adapt(struct ks_gatherer *gatherer, struct ks_pass_columns *pass, uint32_t id)
{
    struct ks_layout layout = ks_layout_in(&gatherer->binding->profile->layouts, id);
    uint32_t *position = gatherer->position_of_counter;

    KS_EACH (counter, pass->counters)
        position[*counter] = (uint32_t)layout.count;
    for (uint32_t i = 0; i < layout.count; i++)
        position[layout.at[i]] = i;
    for (size_t i = 0; i < pass->counters.count; i++)
        pass->counter_moves.at[i].from = position[pass->counters.at[i]];
    pass->layout = id + 1;
}

/* Up to KS_GATHER_WIDTH records of one layout; a missing record is alone. */
static int gather_counters(struct ks_gatherer *gatherer, struct ks_pass_columns *pass,
                           const struct ks_record *const *records, size_t count, double *lanes,
                           struct ks_error *err)
{
    const double *rows[KS_GATHER_WIDTH];

    if (!records[0]) {
        KS_EACH (move, pass->counter_moves)
            lanes[move->to] = KS_ABSENT;
        return 0;
    }
    for (size_t i = 0; i < count; i++)
        if (!(rows[i] = ks_record_values(gatherer->binding->profile, records[i],
                                         &gatherer->readers[i], err)))
            return -1;
    if (pass->layout != records[0]->layout + 1)
        adapt(gatherer, pass, records[0]->layout);

    const struct move *end = pass->counter_moves.at + pass->counter_moves.count;
    for (const struct move *move = pass->counter_moves.at; count == KS_GATHER_WIDTH && move < end;
         move++) {
#pragma GCC unroll 8
        for (size_t i = 0; i < KS_GATHER_WIDTH; i++)
            lanes[move->to + i] = rows[i][move->from];
    }
    for (size_t i = 0; count < KS_GATHER_WIDTH && i < count; i++)
        for (const struct move *move = pass->counter_moves.at; move < end; move++)
            lanes[move->to + i] = rows[i][move->from];
    return 0;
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
    KS_EACH (move, pass->launch_moves)
        for (size_t i = 0; i < count; i++)
            lanes[move->to + i] =
                !records[i] ? KS_ABSENT
                : move->from == KS_DURATION
                    ? records[i]->duration_ns
                    : ks_shape_input(ks_record_shape(profile, records[i]), move->from);
    return 0;
}

int ks_gather(struct ks_gatherer *gatherer, const uint32_t *launches, size_t count, double *columns,
              struct ks_error *err)
{
    const struct ks_profile *profile = gatherer->binding->profile;
    const struct ks_record *records[KS_LANES];

    for (size_t pass = 0; pass <= profile->passes.count; pass++) {
        for (size_t i = 0; i < count; i++)
            records[i] = pass < profile->passes.count
                             ? ks_profile_record(profile, launches[i], pass)
                             : ks_profile_launch(profile, launches[i]);
        if (gather_pass(gatherer, &gatherer->passes[pass], records, count, columns, err))
            return -1;
    }
    return 0;
}
