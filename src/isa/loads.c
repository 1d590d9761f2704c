/* Two patterns of global loads that rules speak of: narrow loads side by side, and eager waits. */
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
static void mark_block(struct ks_function *function, const struct ks_basic_block *block)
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

void ks_function_find_load_patterns(struct ks_function *function)
{
    for (uint32_t b = 0; b < function->block_count; b++)
        mark_block(function, &function->blocks[b]);
}
