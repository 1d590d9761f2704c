#include "analysis/diagnosis.h"

#include <pthread.h>

static const char cautions[] = "cautions";

/* One metric that a rule gives as evidence. They are in the order of their rules. */
struct ks_citation {
    const struct ks_rule *rule;
    uint32_t row;
};

static int cite_metrics(struct ks_diagnosis *diagnosis, struct ks_error *err)
{
    struct ks_facts *facts = &diagnosis->facts;

    KS_EACH (rule, facts->rules.rules) {
        KS_EACH (name, rule->evidence) {
            const struct ks_metric *metric = ks_chip_metric(facts->rules.chip, ks_str_of(*name));

            if (!metric)
                continue;

            uint32_t row = ks_facts_row(facts, *name, err);
            if (row == KS_NO_ID)
                return ks_yaml_within(err, rule->source);
            KS_PUSH(diagnosis->citations, {rule, row});
        }
    }
    return 0;
}

int ks_diagnosis_compile(struct ks_diagnosis *diagnosis, const struct ks_catalog *catalog,
                         const struct ks_chip *chip, const struct ks_device *device,
                         enum ks_answers answers, struct ks_error *err)
{
    struct ks_facts *facts = &diagnosis->facts;
    const char *const sections[] = {cautions, answers == KS_CAUTIONS_ONLY ? NULL : "rules", NULL};

    if (ks_facts_init(facts, chip, device, sections, err) ||
        (answers == KS_VERDICTS_AND_ROOFLINE &&
         ks_roofline_load(&diagnosis->roofline, &facts->rules, err)) ||
        (answers != KS_CAUTIONS_ONLY && ks_judge_load(&diagnosis->judge, facts, err)) ||
        ks_facts_compile(facts, catalog, err))
        return -1;
    diagnosis->answers = answers;
    diagnosis->compiled = answers != KS_CAUTIONS_ONLY || facts->rules.rules.count;
    return cite_metrics(diagnosis, err);
}

struct examination {
    struct ks_diagnosis *diagnosis;
    const struct ks_selection *selection;
    struct ks_profile *profile; /* for the notes of the first kernel, which alone adds any */
    pthread_mutex_t lock;       /* of `findings` and `blocks` */
};

/* Appends the rule's evidence and a NULL. False if some of it is impossible. */
static bool gather_evidence(const struct ks_diagnosis *diagnosis, const struct ks_case *c,
                            const struct ks_rule *rule, struct ks_buf *keys)
{
    const char *end = NULL;

    KS_EACH (citation, diagnosis->citations) {
        if (citation->rule != rule)
            continue;

        const struct ks_row *row = &diagnosis->facts.program.rows.at[citation->row];
        if (c->rows->flags[citation->row] & KS_UNUSABLE)
            return false;
        if (!isnan(c->rows->cells[row->first_cell]))
            ks_buf_add(keys, &row->key, sizeof row->key);
    }
    ks_buf_add(keys, &end, sizeof end);
    return true;
}

/* `block` is scratch, and becomes the evidence, the message and the advice. */
static void add_finding(struct examination *e, struct ks_case *c, const struct ks_kernel *kernel,
                        const struct ks_rule *rule, struct ks_buf *block)
{
    block->count = 0;
    if (!gather_evidence(e->diagnosis, c, rule, block))
        return;

    size_t message = block->count;
    ks_rules_say(block, rule->message, c->values, ks_case_text, c);
    ks_buf_putc(block, '\0');

    size_t advice = block->count;
    ks_rules_say(block, rule->advice, c->values, ks_case_text, c);

    char *kept = memcpy(KS_NEW(char, block->count + 1), block->at, block->count);
    double saves = ks_rule_saves(rule, c->values);

    pthread_mutex_lock(&e->lock);
    KS_PUSH(e->diagnosis->blocks, kept);
    KS_PUSH(e->diagnosis->findings, {rule, kernel, kept + message, kept + advice, (void *)kept,
                                     saves, saves * kernel->total_ns});
    pthread_mutex_unlock(&e->lock);
}

static void examine_kernel(void *context, const struct ks_group_result *result)
{
    struct examination *e = context;
    const struct ks_diagnosis *diagnosis = e->diagnosis;
    const struct ks_rules *rules = &diagnosis->facts.rules;
    struct ks_case c = ks_case_open(&diagnosis->facts, e->selection, result);
    const struct ks_kernel *kernel = &e->selection->kernels.at[result->group];
    struct ks_buf scratch = {0};

    if (diagnosis->verdicts) {
        struct ks_verdict *verdict = &diagnosis->verdicts[result->group];

        verdict->loads = diagnosis->loads + result->group * diagnosis->judge.units.count;
        ks_judge_kernel(&diagnosis->judge, &c, verdict);
        ks_roofline_place(&diagnosis->roofline, &c, result->group);
    }
    ks_rules_run(rules, c.values);
    KS_EACH (rule, rules->rules) {
        if (!ks_rule_fired(rule, c.values))
            continue;
        if (rule->section != cautions) {
            add_finding(e, &c, kernel, rule, &scratch);
        } else if (!result->group) {
            scratch.count = 0;
            ks_rules_say(&scratch, rule->message, c.values, ks_case_text, &c);
            ks_profile_note(e->profile, "Kernel #%u: %s", kernel->id, ks_buf_text(&scratch));
        }
    }
    ks_buf_free(&scratch);
    free(c.values);
}

static int compare_findings(const void *left, const void *right, void *context)
{
    const struct ks_finding *a = left, *b = right;
    double saved_a = isnan(a->saved_ns) ? -1 : a->saved_ns;
    double saved_b = isnan(b->saved_ns) ? -1 : b->saved_ns;

    (void)context;
    if (saved_a != saved_b)
        return KS_ORDER(saved_b, saved_a);
    return a->kernel != b->kernel ? KS_ORDER(a->kernel, b->kernel) : KS_ORDER(a->rule, b->rule);
}

static void find_lacking(struct ks_diagnosis *diagnosis, size_t kernels)
{
    const struct ks_verdict *verdict = diagnosis->verdicts;

    while (verdict < diagnosis->verdicts + kernels && verdict->bound != KS_BOUND_UNKNOWN)
        verdict++;
    for (size_t i = 0; verdict < diagnosis->verdicts + kernels && i < diagnosis->judge.units.count;
         i++)
        if (isnan(verdict->loads[i]))
            ks_facts_list_missing(&diagnosis->facts, diagnosis->judge.units.at[i].formula,
                                  &diagnosis->lacking);
}

int ks_diagnosis_run(struct ks_diagnosis *diagnosis, const struct ks_catalog *catalog,
                     struct ks_profile *profile, const struct ks_selection *selection,
                     struct ks_error *err)
{
    struct examination e = {diagnosis, selection, profile, PTHREAD_MUTEX_INITIALIZER};
    struct ks_groups groups = ks_groups_by_kernel(selection);
    size_t kernels = selection->kernels.count;

    ks_facts_note_unknown(&diagnosis->facts, catalog, profile);
    ks_facts_settle(&diagnosis->facts);
    if (diagnosis->answers == KS_CAUTIONS_ONLY) {
        groups.count = KS_MIN(groups.count, 1);
        return ks_evaluate(&diagnosis->facts.binding, groups, examine_kernel, &e, NULL, err);
    }
    ks_facts_prune(&diagnosis->facts, &diagnosis->judge.load_order);
    ks_facts_prune(&diagnosis->facts, &diagnosis->judge.condition_order);
    ks_facts_prune(&diagnosis->facts, &diagnosis->roofline.order);
    diagnosis->verdicts = KS_NEW(struct ks_verdict, kernels);
    diagnosis->loads = KS_NEW(double, kernels * diagnosis->judge.units.count);
    ks_roofline_start(&diagnosis->roofline, kernels);
    if (ks_evaluate(&diagnosis->facts.binding, groups, examine_kernel, &e, NULL, err))
        return -1;
    ks_roofline_finish(&diagnosis->roofline);
    find_lacking(diagnosis, kernels);
    KS_SORT(diagnosis->findings, compare_findings, NULL);
    return 0;
}

void ks_diagnosis_free(struct ks_diagnosis *diagnosis)
{
    KS_EACH (block, diagnosis->blocks)
        free(*block);
    free(diagnosis->blocks.at);
    free(diagnosis->findings.at);
    free(diagnosis->citations.at);
    free(diagnosis->verdicts);
    free(diagnosis->loads);
    free(diagnosis->lacking.at);
    ks_roofline_free(&diagnosis->roofline);
    ks_judge_free(&diagnosis->judge);
    ks_facts_free(&diagnosis->facts);
    *diagnosis = (struct ks_diagnosis){0};
}
