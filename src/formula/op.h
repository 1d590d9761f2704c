/* The operations of the formula language: what each is called, and what it computes. */
#ifndef KS_FORMULA_OP_H
#define KS_FORMULA_OP_H

#include <math.h>
#include <stdbool.h>

#include "base/number.h"
#include "base/simd.h"

/* X(OP, spelling, operands, precedence or 0 for a function, value from a, b and c) */
/* clang-format off */
#define KS_ARITHMETIC(X)                                                                        \
    X(IF,    "if",     3, 1, isnan(a) ? a : a != 0 ? b : c)                                     \
    X(OR,    "or",     2, 2, islessgreater(a, 0) || islessgreater(b, 0) ? 1 : ks_truth(a, b, 0)) \
    X(AND,   "and",    2, 3, a == 0 || b == 0 ? 0 : ks_truth(a, b, 1))                          \
    X(NOT,   "not",    1, 4, ks_truth(a, a, a == 0))                                            \
    X(LE,    "<=",     2, 5, ks_truth(a, b, a <= b))                                            \
    X(GE,    ">=",     2, 5, ks_truth(a, b, a >= b))                                            \
    X(EQ,    "==",     2, 5, ks_truth(a, b, a == b))                                            \
    X(NE,    "!=",     2, 5, ks_truth(a, b, a != b))                                            \
    X(LT,    "<",      2, 5, ks_truth(a, b, a < b))                                             \
    X(GT,    ">",      2, 5, ks_truth(a, b, a > b))                                             \
    X(ADD,   "+",      2, 6, a + b)                                                             \
    X(SUB,   "-",      2, 6, a - b)                                                             \
    X(MUL,   "*",      2, 7, a * b)                                                             \
    X(DIV,   "/",      2, 7, a / (b == 0 ? KS_ABSENT : b))                                      \
    X(NEG,   "-",      1, 8, -a)                                                                \
    X(MOD,   "MOD",    2, 0, a - b * floor(a / b))                                              \
    X(LEAST, "MIN",    2, 0, a < b || isnan(a) ? a : b)                                         \
    X(MOST,  "MAX",    2, 0, a > b || isnan(a) ? a : b)                                         \
    X(ROUND, "ROUND",  2, 0, nearbyint(a * pow(10, b)) / pow(10, b))                            \
    X(TRUNC, "TO_INT", 1, 0, trunc(a))                                                          \
    X(FLOOR, "floor",  1, 0, floor(a))                                                          \
    X(CEIL,  "ceil",   1, 0, ceil(a))                                                           \
    X(ABS,   "abs",    1, 0, fabs(a))                                                           \
    X(SQRT,  "sqrt",   1, 0, sqrt(a))                                                           \
    X(WEIGHTED, "weighted", 2, 0, a)                                                            \
    X(KNOWN, "known",  1, 0, isnan(a) ? 0 : 1)

/* Reductions over launches. POOL is a formula's pooled value, and has no spelling in formulas. */
#define KS_AGGREGATES(X)             \
    X(POOL,     "pooled",   1, 0, 0) \
    X(SUM,      "SUM",      1, 0, 0) \
    X(AVG,      "AVG",      1, 0, 0) \
    X(MIN,      "MIN",      1, 0, 0) \
    X(MAX,      "MAX",      1, 0, 0) \
    X(STD,      "STD",      1, 0, 0) \
    X(QUANTILE, "QUANTILE", 2, 0, 0)

/* Functions that are rewritten in terms of the others as a formula is expanded. */
#define KS_SHORTHANDS(X)                \
    X(SUM_OF,   "sum_of",      2, 0, 0) \
    X(MEAN_OF,  "mean_of",     2, 0, 0) \
    X(MIN_OF,   "min_of",      2, 0, 0) \
    X(MAX_OF,   "max_of",      2, 0, 0) \
    X(COUNT_OF, "count_of",    2, 0, 0) \
    X(EITHER,   "either",      2, 0, 0) \
    X(MEDIAN,   "MEDIAN",      1, 0, 0) \
    X(CLAMP,    "NOISE_CLAMP", 2, 0, 0) \
    X(PEAK,     "peak",        1, 0, 0)
/* clang-format on */

#define KS_OP_ENUMERATOR(op, spelling, operands, precedence, value) KS_OP_##op,

enum ks_op {
    KS_OP_NUMBER,
    KS_OP_NONE,
    KS_OP_NAME,
    KS_ARITHMETIC(KS_OP_ENUMERATOR) KS_AGGREGATES(KS_OP_ENUMERATOR) KS_SHORTHANDS(KS_OP_ENUMERATOR)
        KS_OP_COUNT
};

struct ks_op_info {
    const char *spelling;
    unsigned operands;
    unsigned precedence;
};

extern const struct ks_op_info ks_ops[KS_OP_COUNT];

static inline bool ks_op_is_aggregate(enum ks_op op)
{
    return op >= KS_OP_POOL && op <= KS_OP_QUANTILE;
}

KS_INLINE double ks_truth(double a, double b, bool truth)
{
    return isunordered(a, b) ? KS_ABSENT : truth ? 1 : 0;
}

/* The value of an arithmetic operation. With a constant `op` it compiles to just that. */
KS_INLINE double ks_op_apply(enum ks_op op, double a, double b, double c)
{
#define KS_OP_CASE(op, spelling, operands, precedence, value) \
    case KS_OP_##op:                                          \
        return value;

    switch (op) {
        KS_ARITHMETIC(KS_OP_CASE)
    default:
        return KS_ABSENT;
    }
}

#endif
