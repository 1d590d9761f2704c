/* Corrections that need the whole of a function to have been read. */
#include "isa/reader.h"

/* SASS ends with a jump to itself, which nothing reaches, and then no-ops. */
static void drop_final_loop(struct ks_function *function)
{
    const struct ks_link *last = &function->links[function->link_count - 1];

    if (!last->from || last->to != last->from ||
        ks_falls_through(&function->instructions[last->from]))
        return;
    for (uint32_t i = last->from + 1; i < function->count; i++)
        if (!(function->instructions[i].traits & KS_TRAIT(PADDING)))
            return;
    function->count = last->from;
    function->link_count--;
}

static bool is_stranded(const struct ks_instruction *instruction)
{
    return instruction->traits & KS_TRAIT(PADDING) && !ks_falls_through(instruction - 1);
}

/* Drops the no-ops that nothing reaches: those that align a loop, or fill up the end. */
static void drop_padding(struct ks_function *function)
{
    struct ks_instruction *instructions = function->instructions;
    uint32_t first = 1, kept;

    while (first < function->count && !is_stranded(&instructions[first]))
        first++;
    if (first >= function->count)
        return;

    uint32_t *moved = KS_NEW(uint32_t, function->count + 1); /* at first, whether it is a target */
    for (uint32_t i = 0; i < function->link_count; i++)
        moved[KS_MIN(function->links[i].to, function->count)] = 1;
    for (uint32_t i = kept = first; i < function->count; i++) {
        bool is_target = moved[i];

        moved[i] = kept;
        instructions[kept] = instructions[i];
        kept += is_target || !is_stranded(&instructions[kept]);
    }
    moved[function->count] = kept;
    for (struct ks_link *l = function->links; l < function->links + function->link_count; l++) {
        l->from = l->from < first ? l->from : moved[l->from];
        l->to = l->to < first ? l->to : moved[KS_MIN(l->to, function->count)];
    }
    function->count = kept;
    free(moved);
}

/* SASS also writes a long jump as a call. Subroutines lie after the kernel's last exit. */
static void find_jumps_among_calls(struct ks_function *function)
{
    uint32_t last_exit = function->count;

    while (last_exit && !(function->instructions[last_exit - 1].traits & KS_TRAIT(END)))
        last_exit--;
    for (uint32_t i = 0; i < function->link_count; i++) {
        const struct ks_link *link = &function->links[i];
        struct ks_instruction *from = &function->instructions[link->from];

        if (from->traits & KS_TRAIT(CALL) && link->to &&
            (link->label ? link->label[0] == '.' : link->to < last_exit))
            from->traits ^= KS_TRAIT(CALL) | KS_TRAIT(JUMP);
    }
}

void ks_function_tidy(struct ks_function *function)
{
    if (function->isa == KS_ISA_SASS && function->link_count) {
        drop_final_loop(function);
        find_jumps_among_calls(function);
    }
    drop_padding(function);
}
