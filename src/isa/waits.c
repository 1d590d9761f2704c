#include "isa/waits.h"

enum { FORK_LIMIT = 16, PATH_BLOCK_LIMIT = 32 };

/* How far one backward path has come. */
struct path {
    uint32_t block, at; /* the next instruction to look at is the one before `at` */
    uint32_t blocks;
    unsigned outstanding; /* AMD: how many more operations the wait lets be */
    uint64_t wanted;      /* SASS: a bit for each operand whose writer is still unknown */
};

struct query {
    const struct ks_function *function;
    const struct ks_instruction *wait;
    unsigned queues;       /* AMD: those that the counter counts */
    bool stores_are_loads; /* gfx9 has one counter for both */
    uint64_t read_bits;    /* SASS: the registers that it reads, modulo 64 */
    uint32_t quick_load;   /* SASS: the first one found that is from shared or constant memory */
};

enum verdict { GO_ON, FOUND, DEAD_END };

static unsigned queue_of(const struct query *q, const struct ks_instruction *instruction)
{
    const struct ks_isa_operand *first = &q->function->operands[instruction->first_operand];
    bool returns = instruction->traits & KS_TRAIT(LOAD) ||
                   (instruction->operand_count && first->role & KS_WRITE);

    switch (instruction->kind) {
    case KS_CLASS_GLOBAL:
    case KS_CLASS_SCRATCH:
    case KS_CLASS_TEXTURE:
        return returns || q->stores_are_loads ? KS_QUEUE_LOAD : KS_QUEUE_STORE;
    case KS_CLASS_SHARED:
    case KS_CLASS_SHUFFLE:
        return KS_QUEUE_SHARED;
    case KS_CLASS_CONSTANT:
        return KS_QUEUE_CONSTANT;
    default:
        return 0;
    }
}

static enum verdict judge_by_counter(const struct query *q, struct path *path,
                                     const struct ks_instruction *instruction)
{
    if (instruction->kind == KS_CLASS_WAIT) {
        for (size_t i = 0; i < KS_COUNT(instruction->waits); i++)
            if (instruction->waits[i].queues == q->queues &&
                instruction->waits[i].count <= path->outstanding)
                return DEAD_END;
        return GO_ON;
    }
    return queue_of(q, instruction) & q->queues && !path->outstanding-- ? FOUND : GO_ON;
}

static enum verdict judge_by_register(struct query *q, struct path *path,
                                      const struct ks_instruction *instruction)
{
    const struct ks_isa_operand *reads = &q->function->operands[q->wait->first_operand];

    KS_EACH_OPERAND (o, q->function, instruction) {
        if (!(ks_operand_bits(o) & q->read_bits))
            continue;

        unsigned queue = o->role & KS_WRITE ? queue_of(q, instruction) : 0;
        for (uint64_t rest = path->wanted; rest; rest &= rest - 1) {
            const struct ks_isa_operand *read = &reads[__builtin_ctzll(rest)];

            if (!ks_operands_overlap(o, read))
                continue;
            if (queue == KS_QUEUE_LOAD)
                return FOUND;
            if (queue & (KS_QUEUE_SHARED | KS_QUEUE_CONSTANT) && q->quick_load == KS_NO_ID)
                q->quick_load = path->at;
            if (o->first <= read->first && o->first + o->count >= read->first + read->count)
                path->wanted ^= rest & -rest;
        }
    }
    return path->wanted ? GO_ON : DEAD_END;
}

static uint32_t search(struct query *q, struct path start, unsigned reach)
{
    const struct ks_function *function = q->function;
    struct path paths[FORK_LIMIT];
    size_t count = 0;

    for (paths[count++] = start; count && reach;) {
        struct path path = paths[--count];
        const struct ks_basic_block *block = &function->blocks[path.block];
        enum verdict verdict = GO_ON;

        for (; verdict == GO_ON && path.at > block->first && reach; reach--) {
            const struct ks_instruction *instruction = &function->instructions[--path.at];

            verdict = function->isa == KS_ISA_SASS ? judge_by_register(q, &path, instruction)
                                                   : judge_by_counter(q, &path, instruction);
            if (verdict == FOUND)
                return path.at;
        }
        if (verdict == DEAD_END || ++path.blocks > PATH_BLOCK_LIMIT)
            continue;
        for (uint32_t e = 0; e < block->previous_count && count < FORK_LIMIT; e++) {
            path.block = block->previous[e];
            path.at = function->blocks[path.block].end;
            paths[count++] = path;
        }
    }
    return KS_NO_ID;
}

static uint32_t cause_by_register(struct query *q, struct path start, unsigned reach)
{
    const struct ks_isa_operand *operands = &q->function->operands[q->wait->first_operand];

    for (unsigned i = 0; i < q->wait->operand_count; i++) {
        if (operands[i].role & KS_READ) {
            start.wanted |= UINT64_C(1) << i;
            q->read_bits |= ks_operand_bits(&operands[i]);
        }
    }

    uint32_t cause = search(q, start, reach);
    return cause != KS_NO_ID ? cause : q->quick_load;
}

static uint32_t cause_by_counter(struct query *q, struct path start, unsigned reach)
{
    size_t first = q->wait->waits[1].queues == KS_QUEUE_LOAD;
    uint32_t cause = KS_NO_ID;

    q->stores_are_loads = q->function->arch && !strncmp(q->function->arch, "gfx9", 4);
    for (size_t i = 0; i < KS_COUNT(q->wait->waits) && cause == KS_NO_ID; i++) {
        q->queues = q->wait->waits[i ^ first].queues;
        start.outstanding = q->wait->waits[i ^ first].count;
        if (q->queues)
            cause = search(q, start, reach);
    }
    return cause;
}

uint32_t ks_wait_cause(const struct ks_function *function, uint32_t instruction, unsigned reach)
{
    struct query q = {function, &function->instructions[instruction], .quick_load = KS_NO_ID};
    bool is_sass = function->isa == KS_ISA_SASS;

    if (!is_sass && q.wait->kind != KS_CLASS_WAIT)
        return KS_NO_ID;

    struct path start = {.block = ks_function_find_block(function, instruction), .at = instruction};
    return (is_sass ? cause_by_register : cause_by_counter)(&q, start, reach);
}
