/*
 * Rules: conditions over named values, each with a message, advice and a saving. docs/catalog.md
 * gives their form. Any name that is not a rule term is an *input*, which the caller supplies.
 *
 *     ks_rules_load(&rules, chip, "isa_rules", "isa_rule_terms", err);
 *     double *values = ks_rules_values(&rules);                      one for each thread
 *     KS_EACH (input, rules.inputs)
 *         values[input->node] = ...;                                 KS_ABSENT if unknown
 *     ks_rules_run(&rules, values);
 *     KS_EACH (rule, rules.rules)
 *         if (ks_rule_fired(rule, values))
 *             ks_rules_say(&text, rule->message, values, NULL, NULL);
 *
 * Loading is single-threaded. After it, everything here may run on many threads.
 */
#ifndef KS_CATALOG_RULES_H
#define KS_CATALOG_RULES_H

#include "catalog/chip.h"
#include "formula/expand.h"

struct ks_rule_input {
    const char *name;
    bool peak; /* it is peak(name) */
    ks_node_id node;
    const struct ks_yaml *source; /* where it is first used, for messages */
};

/* Text with formulas in it, compiled. NULL is the empty text. */
struct ks_phrase;

struct ks_rule {
    const char *name;
    ks_node_id when;
    ks_node_id saves;
    const struct ks_phrase *message;
    const struct ks_phrase *advice;
    ks_words evidence; /* the rule's own list, or else the inputs that `when` reads */
    const struct ks_yaml *source;
    const char *section;
};

struct ks_rules {
    struct ks_expander expander;
    struct ks_graph graph;
    const struct ks_chip *chip;
    KS_VEC(struct ks_rule) rules; /* in the catalog's order */
    KS_VEC(struct ks_rule_input) inputs;

    struct ks_strset term_names;
    KS_VEC(struct ks_rule_term) terms;
    const struct ks_yaml *source; /* of the formula being expanded */
    bool error_placed;
    ks_node_list roots;
    ks_node_list order;
    struct ks_arena arena;
};

/*
 * Compiles a chip's `sections`, which end with NULL, with the named formulas of `term_section`. The
 * rules must not move, and the chip must outlive them. Call ks_rules_free even if this fails.
 */
int ks_rules_load(struct ks_rules *rules, const struct ks_chip *chip, const char *const *sections,
                  const char *term_section, struct ks_error *err);
void ks_rules_free(struct ks_rules *rules);

/*
 * Compiles one more formula, a scalar of the catalog, over the same terms and inputs. NULL is
 * absent. ks_rules_run does not compute it: order and evaluate it as graph.h says.
 */
ks_node_id ks_rules_formula(struct ks_rules *rules, const struct ks_yaml *formula,
                            struct ks_error *err);
/* The same for this chip's value of a member of `map`. */
ks_node_id ks_rules_field(struct ks_rules *rules, const struct ks_yaml *map, const char *key,
                          struct ks_error *err);

/* A place for each node's value, all absent. Release it with free(). */
double *ks_rules_values(const struct ks_rules *rules);
/* Works out every rule from the inputs in `values`. */
void ks_rules_run(const struct ks_rules *rules, double *values);

static inline bool ks_rule_fired(const struct ks_rule *rule, const double *values)
{
    return islessgreater(values[rule->when], 0);
}

/* An upper bound on the fraction of time saved, from 0 to 1; or KS_ABSENT. */
double ks_rule_saves(const struct ks_rule *rule, const double *values);

/* Appends the text for `{name}` and returns true; or returns false if that input is a number. */
typedef bool ks_rule_text_fn(void *context, const char *name, struct ks_buf *out);

/* Appends a message or advice with its values filled in. `text` may be NULL. */
void ks_rules_say(struct ks_buf *out, const struct ks_phrase *phrase, const double *values,
                  ks_rule_text_fn *text, void *context);

#endif
