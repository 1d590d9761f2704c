/*
 * Loops and their nesting, by Tarjan's method ("Testing flow graph reducibility", 1974): take the
 * blocks in reverse order of a depth-first search; one that a descendant branches to heads a loop,
 * whose body is gathered backwards from those branches and merged into it. A loop with a second
 * entrance is headed by the block that the search reaches first. Nothing recurses.
 */
#include "isa/study.h"

#define UNNUMBERED (KS_NO_ID - 1)

struct node {
    uint32_t number, last; /* its place in the search from 1, and that of its last descendant */
    uint32_t edge;         /* the next to follow */
    uint32_t merged;       /* towards the outermost header found so far; itself if none */
    uint32_t header;       /* of the innermost loop around it, other than its own */
    uint32_t loop;         /* that it heads */
};

struct search {
    struct ks_function *function;
    struct node *nodes;
    uint32_t *order, *stack;
};

static void visit_from(struct search *s, uint32_t root, uint32_t *visited)
{
    uint32_t depth = 0;

    for (uint32_t b = root;;) {
        if (!s->nodes[b].number) {
            s->order[(*visited)++] = b;
            s->nodes[b] = (struct node){*visited, 0, 0, b, KS_NO_ID, KS_NO_ID};
            s->stack[depth++] = b;
        }

        const struct ks_basic_block *block = &s->function->blocks[b = s->stack[depth - 1]];
        if (s->nodes[b].edge < block->next_count) {
            b = block->next[s->nodes[b].edge++];
            continue;
        }
        s->nodes[b].last = *visited;
        if (!--depth)
            return;
    }
}

static bool descends(const struct node *from, const struct node *node)
{
    return from->number <= node->number && node->number <= from->last;
}

static uint32_t outermost(struct node *nodes, uint32_t b)
{
    for (; nodes[b].merged != b; b = nodes[b].merged)
        nodes[b].merged = nodes[nodes[b].merged].merged;
    return b;
}

/* Returns whether `header` heads a loop. */
static bool gather(struct search *s, uint32_t header)
{
    struct node *nodes = s->nodes;
    uint32_t pending = 0;
    bool is_loop = false;

    for (s->stack[pending++] = header; pending;) {
        const struct ks_basic_block *block = &s->function->blocks[s->stack[--pending]];

        for (uint32_t e = 0; e < block->previous_count; e++) {
            uint32_t b = outermost(nodes, block->previous[e]);

            if (!descends(&nodes[header], &nodes[b]))
                continue;
            is_loop = true;
            if (b != header) {
                nodes[b].merged = nodes[b].header = header;
                s->stack[pending++] = b;
            }
        }
    }
    return is_loop;
}

/* Numbers the loops in the listing's order, but each after those around it. */
static void number_loops(struct search *s)
{
    struct ks_function *function = s->function;
    struct node *nodes = s->nodes;

    for (uint32_t b = 0; b < function->block_count; b++) {
        uint32_t innermost = nodes[b].loop != KS_NO_ID ? b : nodes[b].header;
        uint32_t pending = 0;

        for (uint32_t h = innermost; h != KS_NO_ID && nodes[h].loop == UNNUMBERED;
             h = nodes[h].header)
            s->stack[pending++] = h;
        while (pending) {
            uint32_t h = s->stack[--pending];
            uint32_t parent = nodes[h].header == KS_NO_ID ? KS_NO_ID : nodes[nodes[h].header].loop;

            nodes[h].loop = function->loop_count++;
            function->loops[nodes[h].loop] = (struct ks_loop){
                h, parent, .depth = parent == KS_NO_ID ? 1 : function->loops[parent].depth + 1};
        }
        function->blocks[b].loop = innermost == KS_NO_ID ? KS_NO_ID : nodes[innermost].loop;
    }
}

void ks_function_find_loops(struct ks_function *function, struct ks_arena *arena)
{
    uint32_t count = function->block_count, visited = 0, loops = 0;
    struct search s = {function, KS_NEW(struct node, count), KS_NEW(uint32_t, count),
                       KS_NEW(uint32_t, count)};

    for (uint32_t b = 0; b < count; b++)
        if (!s.nodes[b].number)
            visit_from(&s, b, &visited);
    while (visited--) {
        if (gather(&s, s.order[visited])) {
            s.nodes[s.order[visited]].loop = UNNUMBERED;
            loops++;
        }
    }
    function->loops = KS_ARENA_NEW(arena, struct ks_loop, loops);
    number_loops(&s);
    free(s.nodes);
    free(s.order);
    free(s.stack);
}
