/* Basic blocks and the edges between them. A call ends a block in SASS, as nvdisasm has it. */
#include "isa/study.h"

static bool ends_block(const struct ks_function *function, const struct ks_instruction *instruction)
{
    return instruction->traits & (KS_ENDS_FLOW | (function->isa == KS_ISA_SASS) * KS_TRAIT(CALL));
}

/* Returns the block of each instruction. */
static uint32_t *cut_blocks(struct ks_function *function, struct ks_arena *arena)
{
    uint32_t *block_of = KS_NEW(uint32_t, function->count + 1);
    uint32_t count = 0;

    block_of[0] = 1;
    for (uint32_t i = 0; i < function->link_count; i++)
        block_of[KS_MIN(function->links[i].to, function->count)] = 1;
    for (uint32_t i = 0; i < function->count; i++) {
        block_of[i + 1] |= ends_block(function, &function->instructions[i]);
        count += block_of[i];
        block_of[i] = count - 1;
    }
    function->blocks = KS_ARENA_NEW(arena, struct ks_basic_block, count);
    function->block_count = count;
    for (uint32_t b = 0, i = 0; b < count; b++) {
        struct ks_basic_block *block = &function->blocks[b];

        *block = (struct ks_basic_block){.first = i, .loop = KS_NO_ID, .callee = KS_NO_ID};
        while (i < function->count && block_of[i] == b)
            i++;
        block->end = i;
    }
    return block_of;
}

/* `seen_from[b]` is 1 more than the last block found to lead to `b`. */
static void add_edge(struct ks_function *function, uint32_t *seen_from, uint32_t from, uint32_t to)
{
    if (seen_from[to] == from + 1)
        return;
    seen_from[to] = from + 1;
    function->blocks[from].next[function->blocks[from].next_count++] = to;
    function->blocks[to].previous_count++;
}

static void link_forward(struct ks_function *function, const uint32_t *block_of, uint32_t *edges)
{
    const struct ks_link *link = function->links, *links_end = link + function->link_count;
    uint32_t *seen_from = KS_NEW(uint32_t, function->block_count);

    for (uint32_t b = 0; b < function->block_count; b++) {
        struct ks_basic_block *block = &function->blocks[b];

        block->next = edges;
        if (ks_falls_through(&function->instructions[block->end - 1]) &&
            block->end < function->count)
            add_edge(function, seen_from, b, b + 1);
        for (; link < links_end && link->from < block->end; link++) {
            uint32_t traits = function->instructions[link->from].traits;

            if (link->to >= function->count)
                continue;
            function->blocks[block_of[link->to]].label = link->label;
            if (traits & KS_TRAIT(JUMP))
                add_edge(function, seen_from, b, block_of[link->to]);
            else if (traits & KS_TRAIT(CALL) && link->to)
                block->callee = block_of[link->to];
        }
        edges += block->next_count;
    }
    free(seen_from);
}

static void link_backward(struct ks_function *function, uint32_t *edges)
{
    struct ks_basic_block *blocks = function->blocks;

    for (uint32_t b = 0; b < function->block_count; b++) {
        blocks[b].previous = edges;
        edges += blocks[b].previous_count;
        blocks[b].previous_count = 0;
    }
    for (uint32_t b = 0; b < function->block_count; b++) {
        for (uint32_t e = 0; e < blocks[b].next_count; e++) {
            struct ks_basic_block *next = &blocks[blocks[b].next[e]];

            next->previous[next->previous_count++] = b;
        }
    }
}

void ks_function_find_blocks(struct ks_function *function, struct ks_arena *arena)
{
    uint32_t *block_of = cut_blocks(function, arena);
    size_t most_edges = (size_t)function->block_count + function->link_count;

    link_forward(function, block_of, KS_ARENA_NEW(arena, uint32_t, most_edges));
    link_backward(function, KS_ARENA_NEW(arena, uint32_t, most_edges));
    free(block_of);
}
