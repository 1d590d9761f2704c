/*
 * Spills, as distinct from arrays on the stack. Compilers mark them, but the marks are comments and
 * attributes that many listings lack. Then a slot is taken for a spill if it is both stored and
 * loaded at a fixed offset, and nothing in the function indexes the stack, since an array that is
 * never indexed would have been kept in registers. Where something does, only a reload that SASS
 * flags as the last use tells.
 */
#include "isa/study.h"

enum { FRAME_WORDS = 1 << 16 }; /* slots further out are not told apart */
enum { STORED = 1, LOADED = 2, LAST_USED = 4 };

static bool touches(const struct ks_function *function, const struct ks_instruction *instruction,
                    unsigned role, unsigned reg)
{
    struct ks_isa_operand one = {(uint16_t)reg, 1, 0};

    KS_EACH_OPERAND (o, function, instruction)
        if (o->role & role && ks_operands_overlap(o, &one))
            return true;
    return false;
}

/*
 * Before gfx940 and gfx11, the stack is a buffer. Its descriptor arrives in s[0:3] and may be moved
 * elsewhere; its last word, which nothing else changes, shows where it is.
 */
static void find_stack_buffer(struct ks_function *function)
{
    unsigned last_word = KS_FIRST_SCALAR + 3;
    bool is_used = function->facts[KS_STATED_SCRATCH_BYTES] > 0;

    for (uint32_t i = 0; i < function->count; i++) {
        struct ks_instruction *instruction = &function->instructions[i];
        const struct ks_isa_operand *first = &function->operands[instruction->first_operand];

        if (instruction->traits & KS_TRAIT(BUFFER) && instruction->kind == KS_CLASS_GLOBAL) {
            bool on_stack = touches(function, instruction, KS_ADDRESS, last_word);

            is_used |= on_stack && !(instruction->traits & KS_TRAIT(INDEXED));
            if ((on_stack && is_used) || instruction->traits & KS_TRAIT(MARKED))
                instruction->kind = KS_CLASS_SCRATCH;
        } else if (touches(function, instruction, KS_WRITE, last_word)) {
            last_word = KS_REGISTER_COUNT;
        } else if (ks_str_starts(ks_instruction_text(instruction), "s_mov_b") &&
                   touches(function, instruction, KS_READ, last_word)) {
            last_word = first->first + first->count - 1U;
        }
    }
}

static bool is_fixed(const struct ks_instruction *instruction)
{
    return instruction->kind == KS_CLASS_SCRATCH && !(instruction->traits & KS_TRAIT(INDEXED));
}

static uint32_t slot_of(const struct ks_instruction *instruction)
{
    return (uint32_t)instruction->offset / 4 % FRAME_WORDS;
}

static void infer_marks(struct ks_function *function)
{
    struct ks_instruction *end = function->instructions + function->count;
    unsigned needed = STORED | LOADED, slots = 0;

    for (const struct ks_instruction *i = function->instructions; i < end; i++) {
        if (is_fixed(i))
            slots = KS_MAX(slots, slot_of(i) + i->bytes / 4 + 1);
        else if (i->kind == KS_CLASS_SCRATCH)
            needed |= LAST_USED;
    }

    uint8_t *uses = KS_NEW(uint8_t, slots);
    for (const struct ks_instruction *i = function->instructions; i < end; i++)
        for (unsigned word = 0; is_fixed(i) && word < i->bytes / 4U; word++)
            uses[slot_of(i) + word] |= (i->traits & KS_TRAIT(STORE) ? STORED : LOADED) |
                                       (i->traits & KS_TRAIT(LAST_USE) ? LAST_USED : 0);
    for (struct ks_instruction *i = function->instructions; i < end; i++)
        for (unsigned word = 0; is_fixed(i) && word < i->bytes / 4U; word++)
            if ((uses[slot_of(i) + word] & needed) == needed)
                i->traits |= KS_TRAIT(MARKED);
    free(uses);
}

void ks_function_find_spills(struct ks_function *function)
{
    uint32_t traits = 0, kinds = 0;

    for (uint32_t i = 0; i < function->count; i++) {
        traits |= function->instructions[i].traits;
        kinds |= 1U << function->instructions[i].kind;
    }
    if (!(kinds & 1U << KS_CLASS_SCRATCH)) {
        if (!(traits & KS_TRAIT(BUFFER)) || function->facts[KS_STATED_SCRATCH_BYTES] == 0)
            return;
        find_stack_buffer(function);
    }
    if (traits & KS_TRAIT(MARKED))
        function->facts[KS_STATED_SPILLS_MARKED] = 1;
    if (function->facts[KS_STATED_SPILLS_MARKED] != 1 &&
        function->facts[KS_STATED_SPILLED_VECTOR] != 0) /* or unstated */
        infer_marks(function);
    for (uint32_t i = 0; i < function->count; i++) {
        struct ks_instruction *instruction = &function->instructions[i];

        if (instruction->kind != KS_CLASS_SCRATCH)
            continue;
        if (!(instruction->traits & KS_TRAIT(MARKED))) {
            instruction->traits |= KS_TRAIT(STACK_ACCESS);
        } else if (instruction->traits & KS_TRAIT(STORE)) {
            instruction->traits |= KS_TRAIT(SPILL_STORE);
            function->spill_store_bytes += instruction->bytes;
        } else {
            instruction->traits |= KS_TRAIT(SPILL_LOAD);
            function->spill_load_bytes += instruction->bytes;
        }
    }
}
