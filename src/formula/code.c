#include "formula/code.h"

enum { CACHE_LINE = 64, WIDTH = 4 };

typedef double vector __attribute__((vector_size(WIDTH * sizeof(double)), aligned(8), may_alias));
typedef int64_t vector_mask __attribute__((vector_size(WIDTH * sizeof(double))));

/* KS_OP_POOL adds its operands, a value and its fraction, to tally `result`. */
struct ks_step {
    uint8_t op;
    bool spread;
    bool sampled;
    uint32_t result;
    uint32_t operands[3];
};

struct compiler {
    struct ks_code *code;
    const struct ks_graph *graph;
    uint32_t *column; /* by node; KS_NO_ID until it is computed */
    uint32_t *uses;   /* by node: reads still to come */
    size_t fixed_columns;
    KS_VEC(uint32_t) free_columns;
};

static uint32_t take_column(struct compiler *c)
{
    if (c->free_columns.count)
        return c->free_columns.at[--c->free_columns.count];
    return (uint32_t)c->code->column_count++;
}

static void compute(struct compiler *c, ks_node_id id);

/* Computes the operands, and emits the instruction that reads them. */
static void emit(struct compiler *c, struct ks_step instruction, const ks_node_id *operands,
                 unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        compute(c, operands[i]);
        instruction.operands[i] = c->column[operands[i]];
    }
    if (instruction.op != KS_OP_POOL)
        instruction.result = take_column(c); /* before any is freed, so that none overlap */
    for (unsigned i = 0; i < count; i++)
        if (!--c->uses[operands[i]] && c->column[operands[i]] >= c->fixed_columns)
            KS_PUSH(c->free_columns, c->column[operands[i]]);
    KS_PUSH(c->code->instructions, instruction);
}

static void compute(struct compiler *c, ks_node_id id)
{
    const struct ks_node *node = ks_graph_node(c->graph, id);

    if (c->column[id] != KS_NO_ID)
        return;
    emit(c, (struct ks_step){.op = (uint8_t)node->op}, node->operands, ks_ops[node->op].operands);
    c->column[id] = c->code->instructions.at[c->code->instructions.count - 1].result;
}

/* Gives inputs and constants their columns, and counts the reads of every node. */
static void survey(struct compiler *c, struct ks_graph *graph, const ks_node_list *roots)
{
    struct ks_code *code = c->code;
    ks_node_list order = {0};

    ks_graph_leaves(graph, roots->at, roots->count, false, &code->inputs);
    KS_EACH (input, code->inputs)
        c->column[*input] = (uint32_t)code->column_count++;
    KS_EACH (root, *roots)
        c->uses[*root]++;

    ks_graph_order(graph, roots->at, roots->count, &order);
    KS_EACH (id, order) {
        const struct ks_node *node = ks_graph_node(graph, *id);

        for (unsigned i = 0; i < ks_ops[node->op].operands; i++)
            c->uses[node->operands[i]]++;
        if (node->op == KS_OP_NUMBER || node->op == KS_OP_NONE) {
            c->column[*id] = (uint32_t)code->column_count++;
            KS_PUSH(code->constants, ks_graph_constant(graph, *id));
        }
    }
    c->fixed_columns = code->column_count;
    free(order.at);
}

void ks_code_compile(struct ks_code *code, struct ks_graph *graph, const struct ks_target *targets,
                     size_t count)
{
    size_t nodes = graph->nodes.count;
    struct compiler c = {code, graph, KS_NEW(uint32_t, nodes), KS_NEW(uint32_t, nodes), 0, {0}};
    ks_node_list roots = {0};

    *code = (struct ks_code){0};
    memset(c.column, 0xff, nodes * sizeof *c.column);
    for (size_t i = 0; i < count; i++) {
        KS_PUSH(roots, targets[i].value);
        KS_PUSH(roots, targets[i].fraction.numerator);
        KS_PUSH(roots, targets[i].fraction.denominator);
    }
    survey(&c, graph, &roots);
    for (size_t i = 0; i < count; i++) {
        struct ks_step tally = {
            KS_OP_POOL, targets[i].spread, targets[i].sampled, (uint32_t)i, {0}};

        if (ks_graph_node(graph, targets[i].value)->op != KS_OP_NONE)
            emit(&c, tally, &roots.at[3 * i], 3);
    }
    free(roots.at);
    free(c.free_columns.at);
    free(c.column);
    free(c.uses);
}

void ks_code_free(struct ks_code *code)
{
    free(code->instructions.at);
    free(code->inputs.at);
    free(code->constants.at);
    *code = (struct ks_code){0};
}

double *ks_code_columns(const struct ks_code *code)
{
    size_t size = KS_MAX(code->column_count, 1) * KS_COLUMN_STRIDE * sizeof(double);
    double *columns = aligned_alloc(CACHE_LINE, size);

    if (!columns) {
        ks_out_of_memory();
        abort();
    }
    memset(columns, 0, size);
    for (size_t i = 0; i < code->constants.count; i++)
        for (size_t lane = 0; lane < KS_LANES; lane++)
            columns[(code->inputs.count + i) * KS_COLUMN_STRIDE + lane] = code->constants.at[i];
    return columns;
}

#define WHERE(mask, v) ((vector)((mask) & (vector_mask)(v)))
#define CHOOSE(mask, a, b) ((vector)(((mask) & (vector_mask)(a)) | (~(mask) & (vector_mask)(b))))
#define TOTAL(v) ((v)[0] + (v)[1] + ((v)[2] + (v)[3]))

/* A value and its fraction, for each lane. */
struct operands {
    const double *value;
    const double *numerator;
    const double *denominator;
};

/* The order of the additions is spelled out, so that every instruction set rounds alike. */
KS_INLINE struct ks_tally reduce_vectors(struct operands in, size_t begin, size_t end)
{
    vector_mask count = {0};
    vector top = {0};
    vector bottom = {0};
    vector min = top + INFINITY;
    vector max = top - INFINITY;

    for (size_t lane = begin; lane < end; lane += WIDTH) {
        vector x = *(const vector *)(in.value + lane);
        vector n = *(const vector *)(in.numerator + lane);
        vector_mask known = x + n >= -(double)INFINITY;

        count -= known;
        top += WHERE(known, n);
        bottom += WHERE(known, *(const vector *)(in.denominator + lane));
        min = CHOOSE(known & (x < min), x, min);
        max = CHOOSE(known & (x > max), x, max);
    }
    return (struct ks_tally){
        .count = (double)TOTAL(count),
        .numerator = TOTAL(top),
        .denominator = TOTAL(bottom),
        .min = KS_MIN(KS_MIN(min[0], min[1]), KS_MIN(min[2], min[3])),
        .max = KS_MAX(KS_MAX(max[0], max[1]), KS_MAX(max[2], max[3])),
    };
}

KS_INLINE struct ks_tally one_launch(struct operands in, size_t lane)
{
    double x = in.value[lane];

    return (struct ks_tally){.count = !isnan(x + in.numerator[lane]),
                             .numerator = in.numerator[lane],
                             .denominator = in.denominator[lane],
                             .min = x,
                             .max = x};
}

KS_INLINE void tally_segment(const struct ks_step *instruction, struct operands in,
                             const uint64_t *tags, size_t begin, size_t end, struct ks_tally *tally)
{
    size_t lane = begin;

    if (end - begin >= WIDTH && !instruction->spread && !instruction->sampled) {
        lane = end - (end - begin) % WIDTH;

        struct ks_tally part = reduce_vectors(in, begin, lane);
        if (part.count)
            ks_tally_add(tally, &part);
    }
    for (; lane < end; lane++) {
        struct ks_tally part = one_launch(in, lane);

        if (!part.count)
            continue;
        if (instruction->sampled)
            ks_tally_sample(tally, in.value[lane], tags[lane]);
        if (instruction->spread)
            ks_tally_merge(tally,
                           &(struct ks_tally){1, part.numerator, 1, part.min, part.max, 0, 0});
        else
            ks_tally_add(tally, &part);
    }
}

KS_INLINE void apply(enum ks_op op, double *restrict result, const double *restrict a,
                     const double *restrict b, const double *restrict c)
{
    for (size_t lane = 0; lane < KS_LANES; lane++)
        result[lane] = ks_op_apply(op, a[lane], b[lane], c[lane]);
}

#define APPLY_CASE(op, spelling, operands, precedence, value)                                 \
    case KS_OP_##op:                                                                          \
        apply(KS_OP_##op, columns + (size_t)instruction->result * KS_COLUMN_STRIDE, a, b, c); \
        break;

KS_INLINE void run(const struct ks_code *code, double *columns, const uint64_t *tags,
                   const struct ks_segment *segments, size_t segment_count)
{
    KS_EACH (instruction, code->instructions) {
        const double *a = columns + (size_t)instruction->operands[0] * KS_COLUMN_STRIDE;
        const double *b = columns + (size_t)instruction->operands[1] * KS_COLUMN_STRIDE;
        const double *c = columns + (size_t)instruction->operands[2] * KS_COLUMN_STRIDE;

        switch (instruction->op) {
            KS_ARITHMETIC(APPLY_CASE)
        default:
            for (size_t i = 0, begin = 0; i < segment_count; begin = segments[i++].end)
                tally_segment(instruction, (struct operands){a, b, c}, tags, begin, segments[i].end,
                              &segments[i].tallies[instruction->result]);
        }
    }
}

static KS_AVX2 void run_avx2(const struct ks_code *code, double *columns, const uint64_t *tags,
                             const struct ks_segment *segments, size_t segment_count)
{
    run(code, columns, tags, segments, segment_count);
}

void ks_code_run(const struct ks_code *code, double *columns, const uint64_t *tags,
                 const struct ks_segment *segments, size_t segment_count)
{
    if (ks_use_avx2)
        run_avx2(code, columns, tags, segments, segment_count);
    else
        run(code, columns, tags, segments, segment_count);
}
