#include "formula/parse.h"

#include <ctype.h>

#define KS_OP_INFO(op, spelling, operands, precedence, value) \
    [KS_OP_##op] = {spelling, operands, precedence},

const struct ks_op_info ks_ops[KS_OP_COUNT] = {KS_ARITHMETIC(KS_OP_INFO) KS_AGGREGATES(KS_OP_INFO)
                                                   KS_SHORTHANDS(KS_OP_INFO)};

enum { ARGUMENT_LIMIT = 64, QUOTED_IN_MESSAGES = 24 };

/* After an error every function returns NULL. */
struct parser {
    const char *at;
    unsigned nesting;
    struct ks_arena *arena;
    struct ks_error *err;
};

static struct ks_expr *expected(struct parser *p, const char *what)
{
    if (*p->at)
        ks_error_set(p->err, "expected %s at '%.*s'", what, QUOTED_IN_MESSAGES, p->at);
    else
        ks_error_set(p->err, "expected %s at the end of the formula", what);
    return NULL;
}

static struct ks_expr *too_deep(struct parser *p)
{
    ks_error_set(p->err, "the formula passes the limit of %d levels; split it into terms",
                 KS_FORMULA_DEPTH_LIMIT);
    return NULL;
}

static bool in_name(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '.';
}

static void skip_spaces(struct parser *p)
{
    while (ks_is_space(*p->at))
        p->at++;
}

static bool accept(struct parser *p, const char *token)
{
    skip_spaces(p);
    if (*p->at != *token)
        return false;

    size_t size = strlen(token);
    if (strncmp(p->at, token, size) != 0 || (in_name(*token) && in_name(p->at[size])))
        return false;
    p->at += size;
    return true;
}

static struct ks_expr *make(struct parser *p, struct ks_expr expr)
{
    for (unsigned i = 0; i < KS_COUNT(expr.operands); i++) {
        if (expr.operands[i])
            expr.depth = KS_MAX(expr.depth, expr.operands[i]->depth + 1);
        else if (i < ks_ops[expr.op].operands)
            return NULL;
    }
    if (expr.depth > KS_FORMULA_DEPTH_LIMIT)
        return too_deep(p);

    struct ks_expr *made = KS_ARENA_NEW(p->arena, struct ks_expr, 1);
    *made = expr;
    return made;
}

static struct ks_expr *make_op(struct parser *p, enum ks_op op, const struct ks_expr *a,
                               const struct ks_expr *b)
{
    return make(p, (struct ks_expr){.op = op, .operands = {a, b}});
}

static struct ks_expr *parse_from(struct parser *p, unsigned precedence);

static struct ks_expr *parse_number(struct parser *p)
{
    char *end;
    struct ks_expr expr = {.op = KS_OP_NUMBER, .number = strtod(p->at, &end)};

    if (end == p->at || in_name(*end) || !isfinite(expr.number))
        return expected(p, "a number");
    p->at = end;
    return make(p, expr);
}

static struct ks_expr *make_call(struct parser *p, struct ks_str name, struct ks_expr **arguments,
                                 size_t count)
{
    bool name_known = false;

    for (enum ks_op op = KS_OP_MOD; op < KS_OP_COUNT; op++) {
        if (op == KS_OP_POOL || !ks_str_is_nocase(name, ks_ops[op].spelling))
            continue;
        name_known = true;
        if (op == KS_OP_ROUND && count == 1)
            arguments[count++] = make(p, (struct ks_expr){.op = KS_OP_NUMBER});
        if (op == KS_OP_LEAST || op == KS_OP_MOST || op == KS_OP_EITHER)
            for (; count > 2; count--)
                arguments[count - 2] = make_op(p, op, arguments[count - 2], arguments[count - 1]);
        if (count == ks_ops[op].operands)
            return make_op(p, op, arguments[0], count > 1 ? arguments[1] : NULL);
    }
    ks_error_set(p->err,
                 name_known ? "%.*s has the wrong number of arguments"
                            : "there is no function named %.*s",
                 KS_STR_ARGS(name));
    return NULL;
}

static struct ks_expr *parse_call(struct parser *p, struct ks_str name)
{
    struct ks_expr *arguments[ARGUMENT_LIMIT];
    size_t count = 0;

    do {
        if (!(arguments[count++] = parse_from(p, 1)))
            return NULL;
    } while (count < ARGUMENT_LIMIT && accept(p, ","));
    return accept(p, ")") ? make_call(p, name, arguments, count) : expected(p, "')'");
}

static struct ks_expr *parse_name(struct parser *p)
{
    struct ks_str name = {p->at, 1};
    struct ks_expr expr = {.op = KS_OP_NAME};

    if (*p->at == '`') {
        name = (struct ks_str){p->at + 1, strcspn(p->at + 1, "`")};
        p->at = name.at + name.size;
        if (!accept(p, "`"))
            return expected(p, "'`'");
    } else {
        while (in_name(name.at[name.size]))
            name.size++;
        p->at += name.size;
        if (accept(p, "("))
            return parse_call(p, name);
    }
    expr.name = ks_arena_copy(p->arena, name.at, name.size);
    if (accept(p, "[")) {
        if (!(expr.operands[0] = parse_from(p, 1)))
            return NULL;
        if (!accept(p, "]"))
            return expected(p, "']'");
    }
    return make(p, expr);
}

static struct ks_expr *parse_operand(struct parser *p)
{
    if (accept(p, "not"))
        return make_op(p, KS_OP_NOT, parse_from(p, ks_ops[KS_OP_NOT].precedence), NULL);
    if (accept(p, "-"))
        return make_op(p, KS_OP_NEG, parse_from(p, ks_ops[KS_OP_NEG].precedence), NULL);
    if (accept(p, "None"))
        return make_op(p, KS_OP_NONE, NULL, NULL);
    if (accept(p, "(")) {
        struct ks_expr *inner = parse_from(p, 1);

        return !inner || accept(p, ")") ? inner : expected(p, "')'");
    }
    if (ks_is_digit(*p->at) || *p->at == '.')
        return parse_number(p);
    if (in_name(*p->at) || *p->at == '$' || *p->at == '`')
        return parse_name(p);
    return expected(p, "a number, a name or '('");
}

/* Takes an infix operator that binds at least so tightly; else gives KS_OP_NONE. */
static enum ks_op accept_infix(struct parser *p, unsigned precedence)
{
    for (enum ks_op op = KS_OP_IF; op <= KS_OP_DIV; op++)
        if (op != KS_OP_NOT && ks_ops[op].precedence >= precedence &&
            accept(p, ks_ops[op].spelling))
            return op;
    /* rocprof-compute's conditions are on columns, which only these two can join. */
    if (ks_ops[KS_OP_AND].precedence >= precedence && accept(p, "&"))
        return KS_OP_AND;
    if (ks_ops[KS_OP_OR].precedence >= precedence && accept(p, "|"))
        return KS_OP_OR;
    return ks_ops[KS_OP_DIV].precedence >= precedence && accept(p, "%") ? KS_OP_MOD : KS_OP_NONE;
}

static struct ks_expr *parse_conditional(struct parser *p, const struct ks_expr *chosen)
{
    const struct ks_expr *condition = parse_from(p, ks_ops[KS_OP_OR].precedence);

    if (!condition)
        return NULL;
    if (!accept(p, "else"))
        return expected(p, "'else'");
    return make(
        p, (struct ks_expr){.op = KS_OP_IF, .operands = {condition, chosen, parse_from(p, 1)}});
}

/* An expression whose operators bind at least so tightly. */
static struct ks_expr *parse_from(struct parser *p, unsigned precedence)
{
    if (++p->nesting > KS_FORMULA_DEPTH_LIMIT)
        return too_deep(p);

    struct ks_expr *left = parse_operand(p);
    bool compared = false;

    for (enum ks_op op; left && (op = accept_infix(p, precedence)) != KS_OP_NONE;) {
        unsigned tighter = ks_ops[op == KS_OP_MOD ? KS_OP_DIV : op].precedence + 1;
        bool compares = ks_ops[op].precedence == ks_ops[KS_OP_LT].precedence;

        if (compared && compares) {
            ks_error_set(p->err, "comparisons do not chain; write a < b and b < c");
            return NULL;
        }
        if ((op == KS_OP_MUL || op == KS_OP_DIV) && *p->at == *ks_ops[op].spelling) {
            ks_error_set(p->err, "there is no ** or //; write a * a, sqrt(a) or floor(a / b)");
            return NULL;
        }
        compared = compares;
        left = op == KS_OP_IF ? parse_conditional(p, left)
                              : make_op(p, op, left, parse_from(p, tighter));
    }
    p->nesting--;
    return left;
}

const struct ks_expr *ks_formula_parse(const char *text, struct ks_arena *arena,
                                       struct ks_error *err)
{
    struct parser p = {.at = text, .arena = arena, .err = err};
    const struct ks_expr *expr = parse_from(&p, 1);

    return !expr || !*p.at ? expr : expected(&p, "an operator");
}
