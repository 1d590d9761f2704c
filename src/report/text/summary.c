/*
 * The summary: the device, the top kernels, the findings that matter most, and where to look next.
 * The other parts have bounded lengths, and the findings take the lines that are left.
 */
#include "report/text/text.h"

#include "base/text.h"
#include "report/hotspots/hotspots.h"
#include "report/ranks.h"

enum {
    SUMMARY_LINES = 60,
    SUMMARY_WIDTH = 100,
    USUAL_KERNELS = 10, /* a user who asks for more gets that many more lines */
    NOTE_LINES = 7,
    MOST_FINDINGS = 5,
    NAMED_KERNELS = 6,
    SPREAD_KERNELS = 5,
    BAR_WIDTH = 8,
};

/* One rule's best finding stands for the rest. */
struct topic {
    const struct ks_finding *best;
    size_t kernels;
    double pct; /* the sum of ks_finding_pct */
};

struct summary {
    const struct ks_run *run;
    const struct ks_diagnosis *diagnosis;
    struct ks_view view;
    size_t kernels_shown;
    KS_VEC(struct topic) topics;
};

static size_t count_lines(const struct ks_buf *buf, size_t from)
{
    size_t lines = 0;

    for (size_t i = from; i < buf->count; i++)
        lines += buf->at[i] == '\n';
    return lines;
}

static void say(struct ks_buf *out, const struct summary *s, enum ks_style style,
                const char *prefix, struct ks_buf *text)
{
    ks_text_clipped(out, &s->view.term, style, prefix, ks_buf_text(text), 2 * s->view.term.width);
    ks_buf_free(text);
}

static void write_notes(struct ks_buf *out, const struct summary *s)
{
    const struct ks_profile *profile = s->run->profile;
    size_t start = out->count;

    for (size_t i = 0; i < profile->notes.count; i++) {
        size_t before = out->count;

        ks_text_clipped(out, &s->view.term, KS_YELLOW, "Note: ", profile->notes.at[i],
                        4 * s->view.term.width);
        if (count_lines(out, start) + (i + 1 < profile->notes.count) > NOTE_LINES) {
            out->count = before;
            ks_buf_printf(out, "Notes: %zu more, which -b 0 shows\n", profile->notes.count - i);
            return;
        }
    }
}

static void add_bar(struct ks_text_table *table, enum ks_style style, double pct)
{
    struct ks_buf *cell = ks_table_cell(table, isnan(pct) ? KS_DIM : style);

    if (isnan(pct)) {
        ks_buf_putc(cell, '-');
        return;
    }

    size_t full = (size_t)lround(pct * BAR_WIDTH / 100);
    ks_buf_repeat(cell, "█", full);
    ks_buf_repeat(cell, "░", BAR_WIDTH - full);
    ks_buf_printf(cell, "%3.0f%%", pct);
}

static void add_kernel(struct ks_text_table *table, const struct summary *s, size_t index,
                       const char *name)
{
    const struct ks_kernel *kernel = &s->run->selection.kernels.at[index];
    const struct ks_verdict *verdict = &s->diagnosis->verdicts[index];

    ks_buf_uint(ks_table_cell(table, KS_DIM), kernel->id);
    ks_table_text(table, KS_PLAIN, name);
    ks_table_text(table, KS_PLAIN, kernel->labels.op_type);
    if (isnan(kernel->pct))
        ks_table_text(table, KS_DIM, "-");
    else
        ks_text_percent(ks_table_cell(table, KS_PLAIN), kernel->pct);
    ks_table_number(table, KS_PLAIN, (double)kernel->count, 0);
    ks_table_time(table, &s->view, kernel->mean_ns);
    add_bar(table, verdict->bound == KS_BOUND_COMPUTE ? KS_GREEN : KS_PLAIN, verdict->compute_pct);
    add_bar(table, verdict->bound == KS_BOUND_MEMORY ? KS_BLUE : KS_PLAIN, verdict->memory_pct);
    ks_text_verdict(table, verdict);
}

static void write_kernels(struct ks_buf *out, const struct summary *s)
{
    const struct ks_selection *selection = &s->run->selection;
    struct ks_text_table table = {0};
    ks_kernel_list shown = {0};
    struct ks_arena arena = {0};

    for (size_t i = 0; i < s->kernels_shown; i++)
        KS_PUSH(shown, &selection->kernels.at[i]);

    const char **names = ks_text_brief_names(&shown, &arena);
    ks_table_column(&table, "#", KS_RIGHT);
    ks_table_column(&table, "Kernel", KS_NAMES);
    ks_table_column(&table, "Type", s->view.term.width < 90 ? KS_OPTIONAL : KS_LEFT);
    ks_table_column(&table, "Time", KS_RIGHT);
    ks_table_column(&table, "Count", KS_RIGHT | KS_OPTIONAL);
    ks_table_column(&table, "Mean", KS_RIGHT | KS_OPTIONAL);
    ks_table_column(&table, "Compute", s->view.term.width < 70 ? KS_OPTIONAL : KS_LEFT);
    ks_table_column(&table, "Memory", s->view.term.width < 70 ? KS_OPTIONAL : KS_LEFT);
    ks_table_column(&table, "Limited by", KS_FLEXIBLE);
    for (size_t i = 0; i < shown.count; i++)
        add_kernel(&table, s, i, names[i]);
    ks_buf_putc(out, '\n');
    ks_table_write(&table, out, &s->view.term, 2);
    ks_text_more(out, shown.count, selection->kernels.count);
    free(shown.at);
    ks_arena_free(&arena);
}

static void explain_unknown(struct ks_buf *text, const struct summary *s,
                            const struct ks_verdict *verdict)
{
    const struct ks_judge *judge = &s->diagnosis->judge;
    size_t named = 0;

    for (size_t i = 0; i < judge->units.count; i++)
        if (isnan(verdict->loads[i]))
            ks_buf_printf(text, "%s%s", named++ ? ", " : "the profile does not tell the load on ",
                          judge->units.at[i].name);
    ks_buf_puts(text, named                ? "."
                      : judge->units.count ? "the profile does not tell enough."
                                           : "the catalog does not describe this chip's units.");

    const char *const *lacking = s->diagnosis->lacking.at;
    size_t count = s->diagnosis->lacking.count;
    if (named && count)
        ks_buf_printf(text, " It lacks %s%s%s%s.", lacking[0],
                      count > 2   ? ", "
                      : count > 1 ? " and "
                                  : "",
                      count > 1 ? lacking[1] : "", count > 2 ? " and more" : "");
}

/* What those verdicts mean that do not name a unit. */
static void write_legend(struct ks_buf *out, const struct summary *s)
{
    const struct ks_verdict *first[KS_BOUND_COUNT] = {0};
    bool impossible = false;
    struct ks_buf text = {0};

    for (size_t i = s->kernels_shown; i--;) {
        first[s->diagnosis->verdicts[i].bound] = &s->diagnosis->verdicts[i];
        impossible |= s->diagnosis->verdicts[i].impossible;
    }
    if (first[KS_BOUND_LATENCY])
        ks_term_paragraph(out, &s->view.term, KS_DIM, "  latency: ",
                          "no pipe or level of memory is near full, so the time goes on waiting.");
    if (first[KS_BOUND_LAUNCH])
        ks_term_paragraph(out, &s->view.term, KS_DIM,
                          "  launch: ", "so short that starting it costs more than its work.");
    if (first[KS_BOUND_UNKNOWN]) {
        explain_unknown(&text, s, first[KS_BOUND_UNKNOWN]);
        say(out, s, KS_DIM, "  unknown: ", &text);
    }
    if (impossible)
        ks_term_paragraph(out, &s->view.term, KS_YELLOW, "  ",
                          "Some counters give more than the chip can do, and are not used for "
                          "advice. -b 2 marks them.");
}

/* The speed of light in brief: the load on each unit, for the top kernel. */
static void write_loads(struct ks_buf *out, const struct summary *s)
{
    const struct ks_judge *judge = &s->diagnosis->judge;
    const struct ks_verdict *verdict = &s->diagnosis->verdicts[0];
    struct ks_text_table table = {.wraps = true};
    size_t start = out->count;

    ks_table_column(&table, "", KS_FLEXIBLE);
    ks_table_column(&table, "", KS_LEFT);
    for (size_t i = 0; i < judge->units.count && !verdict->impossible; i++) {
        const struct ks_unit *unit = &judge->units.at[i];

        if (isnan(verdict->loads[i]))
            continue;
        if (out->count == start)
            ks_text_heading(out, &s->view, "How busy #%u keeps each unit",
                            s->run->selection.kernels.at[0].id);
        ks_table_text(&table, unit == verdict->limiter ? KS_BOLD : KS_PLAIN, unit->name);
        add_bar(&table, unit == verdict->limiter ? KS_BOLD : KS_PLAIN, verdict->loads[i]);
    }
    ks_table_write(&table, out, &s->view.term, 2);
}

static int compare_topics(const void *left, const void *right, void *context)
{
    const struct topic *a = left, *b = right;
    bool minor_a = a->pct < KS_MINOR_PCT, minor_b = b->pct < KS_MINOR_PCT;

    (void)context;
    if (!a->best || !b->best)
        return KS_ORDER(!a->best, !b->best);
    return minor_a != minor_b ? KS_ORDER(minor_a, minor_b) : KS_ORDER(a->best, b->best);
}

static void gather_topics(struct summary *s)
{
    const struct ks_rules *rules = &s->diagnosis->facts.rules;

    while (s->topics.count < rules->rules.count)
        KS_PUSH(s->topics, {0});
    KS_EACH (finding, s->diagnosis->findings) {
        struct topic *topic = &s->topics.at[finding->rule - rules->rules.at];

        topic->best = topic->best ? topic->best : finding;
        topic->kernels++;
        topic->pct += ks_finding_pct(finding);
    }
    KS_SORT(s->topics, compare_topics, NULL);
    while (s->topics.count && !s->topics.at[s->topics.count - 1].best)
        s->topics.count--;
}

static void write_topic(struct ks_buf *out, const struct summary *s, const struct topic *topic)
{
    struct ks_buf text = {0};
    size_t named = 0;

    ks_text_finding(out, s->run, &s->view, topic->best, (size_t)(topic - s->topics.at) + 1);
    if (topic->kernels == 1)
        return;
    for (const struct ks_finding *other = topic->best + 1;
         named < KS_MIN(topic->kernels - 1, NAMED_KERNELS); other++)
        if (other->rule == topic->best->rule)
            ks_buf_printf(&text, "%s#%u", named++ ? ", " : "Likewise ", other->kernel->id);
    if (named < topic->kernels - 1)
        ks_buf_printf(&text, " and %zu more", topic->kernels - 1 - named);
    ks_buf_putc(&text, '.');
    say(out, s, KS_DIM, "     ", &text);
}

/* By the top kernel's verdict. */
static const char *const without_findings[KS_BOUND_COUNT] = {
    [KS_BOUND_UNKNOWN] = "No findings, but too little is known to rule faults out.",
    [KS_BOUND_MEMORY] = "No findings. To make a memory-bound kernel faster, move fewer bytes.",
    [KS_BOUND_COMPUTE] = "No findings. To make a compute-bound kernel faster, do less arithmetic.",
    [KS_BOUND_LATENCY] = "No findings. To hide latency, keep more waves or more loads in flight.",
    [KS_BOUND_LAUNCH] = "No findings. To learn about the kernel itself, give it a larger problem.",
};

static void write_findings(struct ks_buf *out, const struct summary *s, size_t room)
{
    size_t start = out->count, left_out = s->diagnosis->findings.count;

    ks_text_heading(out, &s->view, "What to change");
    for (size_t i = 0; i < KS_MIN(s->topics.count, MOST_FINDINGS); i++) {
        size_t before = out->count, kernels = s->topics.at[i].kernels;

        write_topic(out, s, &s->topics.at[i]);
        if (count_lines(out, start) + (left_out > kernels) > room) {
            out->count = before;
            break;
        }
        left_out -= kernels;
    }
    if (left_out)
        ks_buf_printf(out, "  and %zu more (-b 0)\n", left_out);
    if (!s->topics.count)
        ks_term_paragraph(out, &s->view.term, KS_PLAIN, "  ",
                          without_findings[s->diagnosis->verdicts[0].bound]);
}

static void add_option(struct ks_buf *command, const char *option, const ks_words *words)
{
    ks_buf_puts(command, words->count ? option : "");
    KS_EACH (word, *words) {
        ks_buf_putc(command, ' ');
        ks_buf_shell_word(command, *word);
    }
}

/* The command so far, with the options that decide what the kernels' numbers and values are. */
static void add_command(struct ks_buf *command, const struct ks_request *request)
{
    const char *corrections = request->corrections;

    ks_buf_puts(command, "kernscope analyze ");
    ks_buf_shell_word(command, request->path);
    add_option(command, " --rank", &request->ranks);
    add_option(command, " -d", &request->filter.launches);
    add_option(command, " --gpu-id", &request->filter.devices);
    add_option(command, " --specs-correction", &(ks_words){&corrections, corrections != NULL, 0});
}

static void add_panel(struct ks_buf *options, struct ks_strset *added, const struct ks_panel *panel)
{
    size_t before = added->count;

    if (ks_strset_add(added, KS_KEY_OF(panel->id)) == before)
        ks_buf_printf(options, "%s %u", before ? "" : " -b", panel->id);
}

/* The panels of the finding's evidence, and the pictures; or with none, the raw counters. */
static void add_panels(struct ks_buf *options, const struct ks_chip *chip,
                       const struct ks_finding *finding)
{
    struct ks_strset added = {0};

    KS_EACH (panel, chip->panels)
        if (ks_panel_is(*panel, KS_CHART_PANEL) || ks_panel_is(*panel, KS_ROOFLINE_PANEL))
            add_panel(options, &added, *panel);
    if (finding && *finding->evidence) {
        const struct ks_metric *metric = ks_chip_metric(chip, ks_str_of(*finding->evidence));

        if (metric->same_as)
            metric = ks_chip_metric(chip, ks_str_of(metric->same_as));
        add_panel(options, &added, metric->table->panel);
    }
    ks_buf_puts(options, added.count ? "" : " --all");
    ks_strset_free(&added);
}

/* The first whose kernel has a verdict, as one without has little more to show; or the first. */
static const struct ks_finding *finding_to_follow(const struct summary *s)
{
    KS_EACH (topic, s->topics)
        if (s->diagnosis->verdicts[topic->best->kernel - s->run->selection.kernels.at].bound !=
            KS_BOUND_UNKNOWN)
            return topic->best;
    return s->topics.count ? s->topics.at[0].best : NULL;
}

static void write_next_steps(struct ks_buf *out, const struct summary *s)
{
    const struct ks_finding *finding = finding_to_follow(s);
    const struct ks_kernel *kernel = finding ? finding->kernel : s->run->selection.kernels.at;
    const struct ks_catalog *catalog = s->run->request.catalog;
    struct ks_buf command = {0}, options = {0};

    if (s->run->profile->kernels.count > 1)
        ks_buf_printf(&options, " -k %u", kernel->id);
    if (s->run->hot.count && !s->run->profile->counters.count)
        ks_buf_printf(&options, " -b %d", KS_PANEL_HOTSPOTS);
    else
        add_panels(&options, &s->run->chip, finding);
    add_command(&command, &s->run->request);
    if (2 + ks_text_width(ks_buf_view(&command)) + options.count > s->view.term.width ||
        catalog->documents.count > catalog->builtin_count) { /* it would need --config-dir */
        command.count = 0;
        ks_buf_puts(&command, "To the same command, add:");
    }
    ks_buf_add(&command, options.at, options.count);
    ks_text_heading(out, &s->view, "Dig further");
    say(out, s, KS_PLAIN, "  ", &command);
    ks_term_paragraph(out, &s->view.term, KS_DIM, "  ",
                      "-k N alone sums up one kernel, --all shows every metric, and --format html "
                      "writes a page to share.");
    ks_buf_free(&options);
}

static void write_blocks(struct ks_buf *out, const struct summary *s)
{
    ks_text_blocks(out, s->run->selection.kernels.at, &s->view);
}

static void write_vendor_advice(struct ks_buf *out, const struct summary *s)
{
    ks_text_vendor_advice(out, s->run->selection.kernels.at, &s->view);
}

/* The tables that the catalog marks for the summary; or for a chip that it lacks, raw counters. */
static void write_tables(struct ks_buf *out, const struct summary *s)
{
    const struct ks_run *run = s->run;
    bool any_value = false;

    for (size_t row = 0; row < run->program.rows.count; row++)
        any_value |= !isnan(run->values.cells[run->program.rows.at[row].first_cell]);
    if (any_value && !run->request.broken_down &&
        (run->selection.kernels.count == 1 || !run->program.rows.at[0].metric->table->in_summary))
        ks_text_panels(out, run, &run->values, &s->view);
}

/* What follows the findings, as far as there is room. */
static void (*const extras[])(struct ks_buf *, const struct summary *) = {
    write_loads, write_blocks, write_vendor_advice, write_tables};

/* Appends `part` and frees it; or with too little room, just frees it. */
static void add_part(struct ks_buf *out, struct ks_buf *part, size_t room)
{
    if (count_lines(part, 0) <= room)
        ks_buf_add(out, part->at, part->count);
    ks_buf_free(part);
}

void ks_text_summary(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view)
{
    struct summary s = {.run = run, .diagnosis = &run->diagnosis, .view = *view};
    struct ks_buf ending = {0}, extra = {0};
    size_t start = out->count;

    s.view.term.width = KS_MIN(view->term.width, SUMMARY_WIDTH);
    s.kernels_shown = KS_MIN(run->selection.kernels.count, view->max_kernels);
    gather_topics(&s);
    write_next_steps(&ending, &s);

    size_t limit = SUMMARY_LINES + KS_MAX(s.kernels_shown, USUAL_KERNELS) - USUAL_KERNELS -
                   count_lines(&ending, 0);
    ks_text_overview(out, run, &s.view);
    write_notes(out, &s);
    write_kernels(out, &s);
    write_legend(out, &s);
    ks_text_ranks(out, run, &s.view, KS_MIN(s.kernels_shown, SPREAD_KERNELS), 0);
    write_findings(out, &s, limit - KS_MIN(count_lines(out, start), limit));
    ks_text_hottest(&extra, run, &s.view);
    add_part(out, &extra, limit - KS_MIN(count_lines(out, start), limit));

    for (size_t i = 0; i < KS_COUNT(extras); i++) {
        extras[i](&extra, &s);
        add_part(out, &extra, limit - KS_MIN(count_lines(out, start), limit));
    }
    add_part(out, &ending, SIZE_MAX);
    free(s.topics.at);
}
