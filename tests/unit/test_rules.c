#include "catalog/rules.h"
#include "support.h"

struct fixture {
    struct ks_catalog catalog;
    struct ks_chip chip;
    struct ks_rules rules;
    struct ks_buf text;
    struct ks_error err;
};

static int load(struct fixture *f, const char *yaml)
{
    *f = (struct fixture){0};
    ks_catalog_init(&f->catalog);
    ks_catalog_add(&f->catalog, ks_yaml_parse(ks_str_of(yaml), "my.yaml", NULL, &f->err));
    assert_int_equal(ks_chip_load(&f->chip, &f->catalog, NULL, "gfx942", &f->err), 0);
    return ks_rules_load(&f->rules, &f->chip, (const char *const[]){"trial", NULL}, "trial_terms",
                         &f->err);
}

static void unload(struct fixture *f)
{
    ks_buf_free(&f->text);
    ks_rules_free(&f->rules);
    ks_chip_free(&f->chip);
    ks_catalog_free(&f->catalog);
}

static bool name_limiter(void *context, const char *name, struct ks_buf *out)
{
    if (strcmp(name, "limiter") != 0)
        return false;
    ks_buf_puts(out, context);
    return true;
}

/* What the rules say when `a` is this, its peak is 200, and any other input is unknown. */
static const char *run(struct fixture *f, double a)
{
    double *values = ks_rules_values(&f->rules);

    KS_EACH (input, f->rules.inputs)
        if (!strcmp(input->name, "a"))
            values[input->node] = input->peak ? 200 : a;
    ks_rules_run(&f->rules, values);
    f->text.count = 0;
    KS_EACH (rule, f->rules.rules) {
        if (!ks_rule_fired(rule, values))
            continue;
        ks_rules_say(&f->text, rule->message, values, name_limiter, "LDS");
        ks_rules_say(&f->text, rule->advice, values, NULL, NULL);
        if (!isnan(ks_rule_saves(rule, values)))
            ks_buf_printf(&f->text, "[%g]", ks_rule_saves(rule, values));
    }
    free(values);
    return ks_buf_text(&f->text);
}

TEST(a_rule_fires_only_when_known_to_be_true)
{
    struct fixture f;

    assert_int_equal(load(&f, "trial_terms: {pct: 100 * a / peak(a)}\n"
                              "trial:\n"
                              "  full: {when: pct > 80, message: F, advice: f, saves: a / 400}\n"
                              "  both: {when: a > 0 and b > 0, message: B}\n"
                              "  either: {when: a < 0 or b > 0, message: E}\n"),
                     0);
    assert_string_equal(run(&f, 180), "Ff[0.45]");
    assert_string_equal(run(&f, 800), "Ff[1]");
    assert_string_equal(run(&f, 160), "");
    assert_string_equal(run(&f, -1), "E");
    assert_string_equal(run(&f, KS_ABSENT), "");
    assert_int_equal(f.rules.rules.at[0].evidence.count, 1);
    assert_string_equal(f.rules.rules.at[0].evidence.at[0], "a");
    assert_int_equal(f.rules.rules.at[1].evidence.count, 2);
    unload(&f);
}

TEST(messages_are_filled_in)
{
    struct fixture f;

    assert_int_equal(load(&f, "trial: {r: {when: 1, message: '{a} wave{a != 1?s}, {a / 3:2} {b} "
                              "{limiter} {{x} {a > 1?{a * 1000} in all|one}'}}"),
                     0);
    assert_string_equal(run(&f, 1), "1 wave, 0.33 ? LDS {x} one");
    assert_string_equal(run(&f, 2), "2 waves, 0.67 ? LDS {x} 2,000 in all");
    unload(&f);
}

TEST(a_later_rule_replaces_an_earlier_one)
{
    struct fixture f;

    assert_int_equal(load(&f, "trial:\n"
                              "  x: {when: 1, message: old}\n"
                              "  y: {when: 1, message: Y}\n"
                              "  z: {when: 1, message: Z}\n"
                              "  x: {when: 1, message: {default: any, mi300: X}}\n"
                              "  y: {when: 0}\n"
                              "  z: {when: 0, chips: gfx90a}\n"),
                     0);
    assert_string_equal(run(&f, 1), "XZ");
    unload(&f);
}

TEST(faults_name_their_place)
{
    static const char *const cases[][2] = {
        {"trial:\n  r: {message: m}", "my.yaml:2: the rule r needs a `when`"},
        {"trial:\n  r: {when: a}", "my.yaml:2: the rule r needs a `message`"},
        {"trial:\n  r: {when: a >, message: m}", "my.yaml:2: expected"},
        {"trial:\n  r: {when: [a], message: m}", "my.yaml:2: expected a formula"},
        {"trial:\n  r: {when: a, message: 'x {a'}", "my.yaml:2: expected {FORMULA}"},
        {"trial:\n  r: {when: a, message: 'x {a?b|c|d}'}", "my.yaml:2: expected {FORMULA}"},
        {"trial:\n  r: {when: AVG(a), message: m}", "my.yaml:2: a rule reads values"},
        {"trial_terms: {t: t + 1}\ntrial:\n  r: {when: t, message: m}", "my.yaml:1: t is defined"},
    };

    for (size_t i = 0; i < KS_COUNT(cases); i++) {
        struct fixture f;

        assert_int_equal(load(&f, cases[i][0]), -1);
        assert_memory_equal(f.err.text, cases[i][1], strlen(cases[i][1]));
        unload(&f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rule_fires_only_when_known_to_be_true),
        cmocka_unit_test(messages_are_filled_in),
        cmocka_unit_test(a_later_rule_replaces_an_earlier_one),
        cmocka_unit_test(faults_name_their_place),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
