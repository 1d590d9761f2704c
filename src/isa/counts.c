#include "isa/counts.h"

const char *const ks_access_names[KS_ACCESS_KINDS] = {
    "global_load",  "global_store",  "shared_load",   "shared_store",
    "scratch_load", "scratch_store", "constant_load", "constant_store",
};

const unsigned ks_widths[KS_WIDTHS] = {1, 2, 4, 8, 12, 16, 32, 64};

/* A bit for each entry of a mix that counts the instruction. */
static uint32_t tallies_of(const struct ks_instruction *instruction)
{
    uint32_t traits = instruction->traits & ((1U << KS_TALLIED_TRAITS) - 1);

    _Static_assert(KS_TALLY_SIZE <= 32, "tallies are bits of a uint32_t");
    return 1U << instruction->kind | traits << KS_CLASS_COUNT;
}

static void add_mix(struct ks_mix *sum, const struct ks_mix *part)
{
    sum->instructions += part->instructions;
    for (size_t i = 0; i < KS_TALLY_SIZE; i++)
        sum->of[i] += part->of[i];
}

/* Counts it in the innermost loop around it, or else in the function. */
static void count_block(struct ks_function *function, const struct ks_basic_block *block)
{
    struct ks_loop *loop = block->loop == KS_NO_ID ? NULL : &function->loops[block->loop];
    struct ks_mix *mix = loop ? &loop->mix : &function->mix;
    uint32_t peak = 0;

    mix->instructions += block->end - block->first;
    for (uint32_t i = block->first; i < block->end; i++) {
        for (uint32_t rest = tallies_of(&function->instructions[i]); rest; rest &= rest - 1)
            mix->of[__builtin_ctz(rest)]++;
        peak = KS_MAX(peak, function->instructions[i].live_vector);
    }
    if (loop) {
        loop->blocks++;
        loop->peak_live_vector = KS_MAX(loop->peak_live_vector, peak);
    }
}

void ks_function_count(struct ks_function *function)
{
    for (uint32_t b = 0; b < function->block_count; b++)
        count_block(function, &function->blocks[b]);
    for (uint32_t i = function->loop_count; i--;) {
        const struct ks_loop *loop = &function->loops[i];
        struct ks_loop *parent = loop->parent == KS_NO_ID ? NULL : &function->loops[loop->parent];

        add_mix(parent ? &parent->mix : &function->mix, &loop->mix);
        if (parent) {
            parent->blocks += loop->blocks;
            parent->peak_live_vector = KS_MAX(parent->peak_live_vector, loop->peak_live_vector);
        }
    }
}

struct ks_mix ks_function_looped(const struct ks_function *function)
{
    struct ks_mix looped = {0};

    for (uint32_t i = 0; i < function->loop_count; i++)
        if (function->loops[i].parent == KS_NO_ID)
            add_mix(&looped, &function->loops[i].mix);
    return looped;
}

uint32_t ks_function_first_of(const struct ks_function *function, unsigned index, bool in_loops)
{
    for (uint32_t b = 0; function->mix.of[index] && b < function->block_count; b++) {
        const struct ks_basic_block *block = &function->blocks[b];

        if (in_loops && block->loop == KS_NO_ID)
            continue;
        for (uint32_t i = block->first; i < block->end; i++)
            if (tallies_of(&function->instructions[i]) >> index & 1)
                return i;
    }
    return KS_NO_ID;
}

struct ks_accesses ks_function_accesses(const struct ks_function *function)
{
    struct ks_accesses accesses = {0};

    for (uint32_t i = 0; i < function->count; i++) {
        const struct ks_instruction *at = &function->instructions[i];
        unsigned width = 0;

        if (!at->bytes || !(at->traits & (KS_TRAIT(LOAD) | KS_TRAIT(STORE))))
            continue;
        while (width + 1 < KS_WIDTHS && ks_widths[width] < at->bytes)
            width++;
        accesses.of[2 * (at->kind - KS_CLASS_GLOBAL) + !(at->traits & KS_TRAIT(LOAD))][width]++;
    }
    return accesses;
}
