/* A formula's text as a syntax tree. docs/catalog.md describes the language. */
#ifndef KS_FORMULA_PARSE_H
#define KS_FORMULA_PARSE_H

#include "formula/op.h"

enum { KS_FORMULA_DEPTH_LIMIT = 400 };

/* A call with many arguments is nested pairs. The operands of `b if a else c` are a, b and c. */
struct ks_expr {
    enum ks_op op;
    unsigned depth;
    const struct ks_expr *operands[3]; /* a name's first is its subscript, if it has one */
    double number;
    const char *name;
};

/* The tree lives in `arena`. */
const struct ks_expr *ks_formula_parse(const char *text, struct ks_arena *arena,
                                       struct ks_error *err);

#endif
