/* Runs the analyses, looks for the patterns of loads that rules speak of, and counts everything. */
#include "isa/study.h"

enum {
    WIDEST_LOAD = 16,    /* bytes */
    NEIGHBOURHOOD = 32,  /* how many instructions apart two loads may be, to be merged */
    BATCH_DISTANCE = 16, /* loads with at most this much work between are in flight together */
    EAGER_DISTANCE = 2,  /* a wait is straight after a load with at most this much work between */
};

static bool is_global_load(const struct ks_instruction *instruction)
{
    return instruction->kind == KS_CLASS_GLOBAL && instruction->traits & KS_TRAIT(LOAD);
}

static const struct ks_isa_operand *next_address(const struct ks_isa_operand *o,
                                                 const struct ks_isa_operand *end)
{
    while (o < end && !(o->role & KS_ADDRESS))
        o++;
    return o;
}

static bool same_base(const struct ks_function *function, const struct ks_instruction *a,
                      const struct ks_instruction *b)
{
    const struct ks_isa_operand *x = &function->operands[a->first_operand],
                                *x_end = x + a->operand_count;
    const struct ks_isa_operand *y = &function->operands[b->first_operand],
                                *y_end = y + b->operand_count;

    for (;; x++, y++) {
        x = next_address(x, x_end);
        y = next_address(y, y_end);
        if (x == x_end || y == y_end)
            return x == x_end && y == y_end;
        if (x->first != y->first)
            return false;
    }
}

/* Whether `load` could not move up past `earlier`. */
static bool blocks_load(const struct ks_function *function, const struct ks_instruction *earlier,
                        const struct ks_instruction *load)
{
    if (earlier->kind == KS_CLASS_BARRIER)
        return true;
    KS_EACH_OPERAND (written, function, earlier) {
        if (!(written->role & KS_WRITE))
            continue;
        for (unsigned i = 0; i < load->operand_count; i++) {
            const struct ks_isa_operand *o = &function->operands[load->first_operand + i];

            if (o->role & KS_ADDRESS && ks_operands_overlap(written, o))
                return true;
        }
    }
    return false;
}

static bool are_adjacent(const struct ks_function *function, const struct ks_instruction *earlier,
                         const struct ks_instruction *load)
{
    return llabs((long long)earlier->offset - load->offset) == load->bytes &&
           is_global_load(earlier) && earlier->bytes == load->bytes &&
           earlier->guard == load->guard && same_base(function, earlier, load);
}

static void mark_if_narrow(struct ks_function *function, uint32_t first, uint32_t at)
{
    struct ks_instruction *load = &function->instructions[at];

    for (uint32_t i = at, clear = at; i-- > first && at - i <= NEIGHBOURHOOD;) {
        if (!are_adjacent(function, &function->instructions[i], load))
            continue;
        while (clear > i)
            if (blocks_load(function, &function->instructions[--clear], load))
                return;
        function->instructions[i].traits |= KS_TRAIT(NARROW_LOAD);
        load->traits |= KS_TRAIT(NARROW_LOAD);
    }
}

/* Whether `later` cannot issue until `load`, the last global load before it, has finished. */
static bool awaits(const struct ks_function *function, const struct ks_instruction *later,
                   const struct ks_instruction *load)
{
    const struct ks_isa_operand *result = &function->operands[load->first_operand];

    if (function->isa == KS_ISA_AMDGPU)
        return later->kind == KS_CLASS_WAIT &&
               ((later->waits[0].queues == KS_QUEUE_LOAD && !later->waits[0].count) ||
                (later->waits[1].queues == KS_QUEUE_LOAD && !later->waits[1].count));
    if (load->operand_count && result->role & KS_WRITE)
        KS_EACH_OPERAND (o, function, later)
            if (o->role & KS_READ && ks_operands_overlap(o, result))
                return true;
    return false;
}

/*
 * A wait is eager only for a lone load. After a batch of loads, there is nothing better to do than
 * wait. A load is lone if the one before it has been waited for, or is far back.
 */
static void find_load_patterns(struct ks_function *function, const struct ks_basic_block *block)
{
    const struct ks_instruction *load = NULL; /* the last, while it is near and not waited for */
    unsigned work = 0;                        /* since then */
    bool lone = false;

    for (uint32_t i = block->first; i < block->end; i++) {
        struct ks_instruction *instruction = &function->instructions[i];

        if (load && (work > BATCH_DISTANCE || awaits(function, instruction, load))) {
            instruction->traits |= lone && work <= EAGER_DISTANCE ? KS_TRAIT(EAGER_WAIT) : 0;
            load = NULL;
        }
        work += instruction->kind != KS_CLASS_HINT && instruction->kind != KS_CLASS_WAIT;
        if (!is_global_load(instruction))
            continue;
        lone = !load;
        load = instruction;
        work = 0;
        if (instruction->bytes < WIDEST_LOAD)
            mark_if_narrow(function, block->first, i);
    }
}

static void count_access(struct ks_function *function, const struct ks_instruction *instruction)
{
    unsigned width = 0;

    while (width + 1 < KS_WIDTHS && ks_widths[width] < instruction->bytes)
        width++;
    function->accesses[instruction->kind - KS_CLASS_GLOBAL][!(instruction->traits & KS_TRAIT(LOAD))]
                      [width]++;
}

static inline void count(struct ks_mix *mix, uint32_t *first_of, unsigned index, uint32_t at)
{
    mix->of[index]++;
    first_of[index] = KS_MIN(first_of[index], at);
}

static void count_block(struct ks_function *function, const struct ks_basic_block *block)
{
    struct ks_loop *loop = block->loop == KS_NO_ID ? NULL : &function->loops[block->loop];
    struct ks_mix *mix = loop ? &loop->mix : &function->mix;
    uint32_t *first_of = function->first_of[loop != NULL], peak = 0;

    mix->instructions += block->end - block->first;
    for (uint32_t i = block->first; i < block->end; i++) {
        const struct ks_instruction *instruction = &function->instructions[i];
        uint32_t traits = instruction->traits & ((1U << KS_TALLIED_TRAITS) - 1);

        count(mix, first_of, instruction->kind, i);
        for (uint32_t rest = traits; rest; rest &= rest - 1)
            count(mix, first_of, KS_CLASS_COUNT + (unsigned)__builtin_ctz(rest), i);
        if (instruction->bytes && traits & (KS_TRAIT(LOAD) | KS_TRAIT(STORE)))
            count_access(function, instruction);
        peak = KS_MAX(peak, instruction->live_vector);
    }
    if (loop) {
        loop->blocks++;
        loop->peak_live_vector = KS_MAX(loop->peak_live_vector, peak);
    }
}

static void add_mix(struct ks_mix *sum, const struct ks_mix *part)
{
    sum->instructions += part->instructions;
    for (size_t i = 0; i < KS_TALLY_SIZE; i++)
        sum->of[i] += part->of[i];
}

/* Until now, each instruction is counted only in the innermost loop around it. */
static void count_outwards(struct ks_function *function)
{
    for (uint32_t i = function->loop_count; i--;) {
        const struct ks_loop *loop = &function->loops[i];
        struct ks_loop *parent = loop->parent == KS_NO_ID ? NULL : &function->loops[loop->parent];

        add_mix(parent ? &parent->mix : &function->looped, &loop->mix);
        if (parent) {
            parent->blocks += loop->blocks;
            parent->peak_live_vector = KS_MAX(parent->peak_live_vector, loop->peak_live_vector);
        }
    }
    add_mix(&function->mix, &function->looped);
    for (size_t i = 0; i < KS_TALLY_SIZE; i++)
        function->first_of[0][i] = KS_MIN(function->first_of[0][i], function->first_of[1][i]);
}

void ks_function_study(struct ks_function *function, struct ks_arena *arena)
{
    memset(function->first_of, 0xff, sizeof function->first_of);
    if (!function->count)
        return;
    ks_function_find_blocks(function, arena);
    ks_function_find_loops(function, arena);
    ks_function_find_live(function);
    ks_function_find_spills(function);
    for (uint32_t b = 0; b < function->block_count; b++) {
        find_load_patterns(function, &function->blocks[b]);
        count_block(function, &function->blocks[b]);
    }
    count_outwards(function);
}
