#include "isa/code.h"

const char *const ks_class_names[] = {
    "matrix",  "vector", "scalar", "global",  "shared", "scratch", "constant", "texture",
    "shuffle", "branch", "wait",   "barrier", "hint",   "other",   "unknown",  NULL,
};

const char *const ks_trait_names[] = {
    "load",        "store",        "atomic",      "fp64",         "transcendental",
    "convert",     "divide",       "dual_issue",  "call",         "spill_store",
    "spill_load",  "stack_access", "narrow_load", "eager_wait",   "jump",
    "return",      "end",          "conditional", "names_label",  "padding",
    "accumulates", "masks",        "flips_mask",  "wide_address", "buffer",
    "last_use",    "reads_pc",     "sets_banks",  "clause",       "indexed",
    "marked",      NULL,
};

_Static_assert(KS_COUNT(ks_class_names) == KS_CLASS_COUNT + 1, "a name for each class");
_Static_assert(KS_COUNT(ks_trait_names) == KS_TRAIT_COUNT + 1, "a name for each trait");
_Static_assert(KS_TRAIT_COUNT <= 32, "traits are bits of a uint32_t");

struct ks_str ks_instruction_mnemonic(const struct ks_instruction *instruction)
{
    struct ks_str text = ks_instruction_text(instruction);
    size_t size = 0;

    if (ks_str_starts(text, "@"))
        ks_str_cut(&text, ' ');
    text = ks_str_trim(text);
    while (size < text.size && !ks_is_space(text.at[size]))
        size++;
    return (struct ks_str){text.at, size};
}

const char *ks_tally_name(unsigned index)
{
    return index < KS_CLASS_COUNT ? ks_class_names[index] : ks_trait_names[index - KS_CLASS_COUNT];
}

static int compare_address(const void *key, const void *item)
{
    return KS_ORDER(*(const uint64_t *)key, ((const struct ks_instruction *)item)->address);
}

uint32_t ks_function_find_address(const struct ks_function *function, uint64_t address)
{
    const struct ks_instruction *found = NULL;

    if (function->count)
        found = bsearch(&address, function->instructions, function->count, sizeof *found,
                        compare_address);
    return found ? (uint32_t)(found - function->instructions) : KS_NO_ID;
}

static int compare_block(const void *key, const void *item)
{
    const struct ks_basic_block *block = item;
    uint32_t instruction = *(const uint32_t *)key;

    return (instruction >= block->end) - (instruction < block->first);
}

uint32_t ks_function_find_block(const struct ks_function *function, uint32_t instruction)
{
    const struct ks_basic_block *found = NULL;

    if (function->block_count)
        found = bsearch(&instruction, function->blocks, function->block_count, sizeof *found,
                        compare_block);
    return found ? (uint32_t)(found - function->blocks) : KS_NO_ID;
}
