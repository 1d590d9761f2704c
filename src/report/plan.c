#include "report/plan.h"

#include <unistd.h>

#include "base/json.h"
#include "base/text.h"
#include "catalog/sets.h"
#include "report/csv_cells.h"
#include "report/text/term.h"

static void put_wrapped(struct ks_buf *out, struct ks_buf *words)
{
    struct ks_term_info term = ks_term_detect(STDOUT_FILENO);

    ks_term_paragraph(out, &term, KS_PLAIN, "    ", ks_buf_text(words));
}

static void put_split(struct ks_buf *out, const struct ks_plan *plan, bool too_big,
                      const char *heading)
{
    struct ks_buf keys = {0};

    KS_EACH (want, plan->wants)
        if (ks_plan_splits_metric(plan, want) && want->too_big == too_big)
            ks_buf_printf(&keys, "%s%s", keys.count ? " " : "", want->metric);
    if (keys.count) {
        ks_buf_printf(out, "\n%s\n", heading);
        put_wrapped(out, &keys);
    }
    ks_buf_free(&keys);
}

static void put_pass(struct ks_buf *out, const struct ks_plan *plan,
                     const struct ks_plan_pass *pass)
{
    struct ks_buf text = {0};

    ks_buf_printf(out, "Pass %zu\n", (size_t)(pass - plan->passes.at) + 1);
    ks_buf_counters(&text, &pass->counters);
    put_wrapped(out, &text);
    text.count = 0;
    ks_buf_puts(&text, "slots:");
    for (size_t i = 0; i < pass->slots.count; i++)
        if (pass->slots.at[i])
            ks_buf_printf(&text, " %s=%u/%u", plan->counters.blocks.at[i].name, pass->slots.at[i],
                          plan->counters.blocks.at[i].slots);
    put_wrapped(out, &text);
    ks_buf_free(&text);
}

static void plan_text(struct ks_buf *out, const struct ks_plan *plan)
{
    size_t count = plan->passes.count;

    KS_EACH (pass, plan->passes)
        put_pass(out, plan, pass);
    put_split(out, plan, true, "Split between passes, since they need more slots than one has:");
    put_split(out, plan, false, "Split between passes, to save passes:");
    ks_buf_printf(out, "\n%s: %zu pass%s. The lower bound is %zu", plan->counters.chip->arch, count,
                  count == 1 ? "" : "es", plan->lower_bound);
    if (plan->whole_bound > plan->lower_bound)
        ks_buf_printf(out, ", and %zu if all that fits one pass stays in one", plan->whole_bound);
    ks_buf_puts(out, ".\n");
}

static void plan_json(struct ks_buf *out, const struct ks_plan *plan)
{
    struct ks_json json = ks_json_begin(out);

    ks_plan_json(&json, plan);
    ks_json_finish(&json);
}

static void put_csv_row(struct ks_buf *out, const char *first, const char *second)
{
    ks_csv_put_text(out, first);
    ks_csv_put_text(out, second);
    ks_csv_end_line(out);
}

static void plan_csv(struct ks_buf *out, const struct ks_plan *plan)
{
    ks_buf_puts(out, "pass,block,counter\n");
    for (size_t i = 0; i < plan->passes.count; i++) {
        KS_EACH (counter, plan->passes.at[i].counters) {
            ks_buf_printf(out, "%zu,", i + 1);
            put_csv_row(out, plan->counters.blocks.at[(*counter)->block].name, (*counter)->name);
        }
    }
}

void ks_report_plan(struct ks_buf *out, const struct ks_plan *plan, enum ks_plan_format format)
{
    if (format == KS_PLAN_TEXT)
        plan_text(out, plan);
    else if (format == KS_PLAN_JSON)
        plan_json(out, plan);
    else
        plan_csv(out, plan);
}

void ks_report_plan_usage(struct ks_buf *out, const struct ks_plan *plan, const char *folder)
{
    struct ks_buf word = {0};

    ks_buf_shell_word(&word, folder);
    ks_buf_puts(out, "\nTo collect by yourself, and then `kernscope analyze out`:\n    plan=");
    ks_buf_terminal(out, ks_buf_view(&word));
    ks_buf_printf(out, "\n    for n in $(seq 0 %zu); do\n", plan->passes.count - 1);
    ks_buf_puts(out, plan->counters.all_numbered
                         ? "      ROCPROFILER_METRICS_PATH=$(realpath \"$plan\") rocprofv3 \\\n"
                         : "      defs=$plan/counter_def_$n.yaml; [ -f \"$defs\" ] || defs=\n"
                           "      rocprofv3 ${defs:+-E \"$defs\"} \\\n");
    ks_buf_puts(out, "        -i \"$plan/pmc_perf_$n.json\" --output-format csv -d \"out/pmc_$n\" "
                     "-- COMMAND\n    done\n");
    ks_buf_free(&word);
}

static void set_text(struct ks_buf *out, const struct ks_set *set)
{
    struct ks_buf text = {0};

    ks_buf_printf(&text, "%s: %s", set->name, set->about ? set->about : set->title);
    ks_buf_terminal(out, ks_buf_view(&text));
    ks_buf_putc(out, '\n');
    text.count = 0;
    KS_EACH (key, set->metrics)
        ks_buf_printf(&text, "%s%s", text.count ? " " : "", ks_set_selector(*key));
    put_wrapped(out, &text);
    ks_buf_free(&text);
}

static void sets_json(struct ks_buf *out, const struct ks_chip *chip, const ks_set_list *sets)
{
    struct ks_json json = ks_json_begin(out);

    ks_json_string(&json, "arch", chip->arch);
    ks_json_open(&json, "sets", '[');
    KS_EACH (set, *sets) {
        ks_json_open(&json, NULL, '{');
        ks_json_string(&json, "name", set->name);
        ks_json_string(&json, "title", set->title);
        ks_json_string(&json, "about", set->about);
        ks_json_open_flat(&json, "metrics", '[');
        KS_EACH (key, set->metrics)
            ks_json_string(&json, NULL, ks_set_selector(*key));
        ks_json_close(&json, ']');
        ks_json_close(&json, '}');
    }
    ks_json_close(&json, ']');
    ks_json_finish(&json);
}

void ks_report_sets(struct ks_buf *out, const struct ks_chip *chip, enum ks_plan_format format)
{
    ks_set_list sets;

    ks_sets_load(&sets, chip);
    if (format == KS_PLAN_TEXT) {
        KS_EACH (set, sets)
            set_text(out, set);
    } else if (format == KS_PLAN_JSON) {
        sets_json(out, chip, &sets);
    } else {
        put_csv_row(out, "set", "metric");
        KS_EACH (set, sets)
            KS_EACH (key, set->metrics)
                put_csv_row(out, set->name, ks_set_selector(*key));
    }
    ks_sets_free(&sets);
}
