#include "formula/print.h"

#include <ctype.h>

struct printer {
    struct ks_buf *out;
    size_t end; /* the size at which to give up */
    const struct ks_graph *graph;
    ks_spell_fn *spell;
    void *context;
};

static void print(const struct printer *p, ks_node_id id, unsigned precedence);

static bool needs_quotes(struct ks_str name)
{
    static const char *const words[] = {"if", "else", "and", "or", "not", "None"};

    for (size_t i = 0; i < KS_COUNT(words); i++)
        if (ks_str_is(name, words[i]))
            return true;
    for (size_t i = 0; i < name.size; i++) {
        unsigned char c = (unsigned char)name.at[i];

        if (!(isalpha(c) || c == '_' || (i ? isdigit(c) || c == '.' : c == '$')))
            return true;
    }
    return !name.size;
}

/* The size of a name without its subscript, `[3]` or `[i]`. */
static size_t stem_size(const char *name)
{
    const char *open = strrchr(name, '[');
    bool has_subscript = open && !strcmp(open + 1 + strspn(open + 1, "0123456789i"), "]");

    return has_subscript ? (size_t)(open - name) : strlen(name);
}

static void print_name(const struct printer *p, const char *name)
{
    struct ks_str stem = {name, stem_size(name)};
    const char *quote = needs_quotes(stem) ? "`" : "";

    if (!p->spell || !p->spell(p->context, p->out, name))
        ks_buf_printf(p->out, "%s%.*s%s%s", quote, KS_STR_ARGS(stem), quote, name + stem.size);
}

static void print_call(const struct printer *p, enum ks_op op, ks_node_id first, ks_node_id second)
{
    ks_buf_printf(p->out, "%s(", ks_ops[op].spelling);
    print(p, first, 0);
    if (second != KS_NO_ID) {
        ks_buf_puts(p->out, ", ");
        print(p, second, 0);
    }
    ks_buf_putc(p->out, ')');
}

static void print_aggregate(const struct printer *p, const struct ks_node *node)
{
    print_call(p, node->op, node->operands[0], KS_NO_ID);
    if (node->op == KS_OP_QUANTILE) {
        p->out->count--;
        ks_buf_puts(p->out, ", ");
        ks_buf_double(p->out, node->number);
        ks_buf_putc(p->out, ')');
    }
}

static void print_operator(const struct printer *p, const struct ks_node *node)
{
    const struct ks_op_info *op = &ks_ops[node->op];
    bool compares = op->precedence == ks_ops[KS_OP_EQ].precedence; /* Python would chain them */

    if (node->op == KS_OP_IF) {
        print(p, node->operands[1], op->precedence + 1);
        ks_buf_puts(p->out, " if ");
        print(p, node->operands[0], op->precedence + 1);
        ks_buf_puts(p->out, " else ");
        print(p, node->operands[2], op->precedence);
    } else if (op->operands == 1) {
        ks_buf_puts(p->out, node->op == KS_OP_NOT ? "not " : "-");
        print(p, node->operands[0], op->precedence);
    } else {
        print(p, node->operands[0], op->precedence + compares);
        ks_buf_printf(p->out, " %s ", op->spelling);
        print(p, node->operands[1], op->precedence + 1);
    }
}

/* Brackets the formula unless it binds at least so tightly. */
static void print(const struct printer *p, ks_node_id id, unsigned precedence)
{
    const struct ks_node *node = ks_graph_node(p->graph, id);
    unsigned own = ks_ops[node->op].precedence;

    if (p->out->count > p->end)
        return;
    if (node->op == KS_OP_NUMBER) {
        ks_buf_double(p->out, node->number);
    } else if (node->op == KS_OP_NONE) {
        ks_buf_puts(p->out, "None");
    } else if (node->op == KS_OP_NAME) {
        print_name(p, ks_graph_name(p->graph, id));
    } else if (ks_op_is_aggregate(node->op)) {
        print_aggregate(p, node);
    } else if (ks_graph_is_either(p->graph, id)) {
        print_call(p, KS_OP_EITHER, node->operands[1], node->operands[2]);
    } else if (node->op == KS_OP_WEIGHTED && ks_graph_is_either(p->graph, node->operands[1])) {
        /* Expanding it makes the weight either(w, 1). */
        print_call(p, node->op, node->operands[0],
                   ks_graph_node(p->graph, node->operands[1])->operands[1]);
    } else if (!own) {
        print_call(p, node->op, node->operands[0], node->operands[1]);
    } else {
        ks_buf_puts(p->out, own < precedence ? "(" : "");
        print_operator(p, node);
        ks_buf_puts(p->out, own < precedence ? ")" : "");
    }
}

bool ks_formula_print(struct ks_buf *out, const struct ks_graph *graph, ks_node_id formula,
                      ks_spell_fn *spell, void *context)
{
    struct printer p = {out, out->count + KS_PRINT_LIMIT, graph, spell, context};

    print(&p, formula, 0);
    if (out->count <= p.end)
        return true;
    out->count = p.end;
    ks_buf_puts(out, "...");
    return false;
}
