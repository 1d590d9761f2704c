/* From a graph back to text, which parses to the same graph and so gives the same bits. */
#ifndef KS_FORMULA_PRINT_H
#define KS_FORMULA_PRINT_H

#include "formula/graph.h"

/* Shared terms are written out each time, so a small graph can make a very long text. */
enum { KS_PRINT_LIMIT = 256 << 10 };

/* Appends another spelling of an input, safe as an operand, and returns true; or returns false. */
typedef bool ks_spell_fn(void *context, struct ks_buf *out, const char *name);

/* `spell` may be NULL. Past KS_PRINT_LIMIT bytes, it ends the text with `...` and returns false. */
bool ks_formula_print(struct ks_buf *out, const struct ks_graph *graph, ks_node_id formula,
                      ks_spell_fn *spell, void *context);

#endif
