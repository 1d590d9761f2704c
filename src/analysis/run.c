#include "analysis/run.h"

#include "analysis/corrections.h"
#include "analysis/extents.h"
#include "analysis/hot_waits.h"
#include "analysis/notes.h"
#include "analysis/raw_counters.h"
#include "catalog/select.h"
#include "import/import.h"

enum { PANEL_SPEED_OF_LIGHT = 2 };

/* The panel with no formulas that a word of -b names, or -1. */
static int plain_panel(const char *word)
{
    static const struct {
        const char *word;
        int panel;
    } names[] = {
        {"0", KS_PANEL_KERNELS},         {"0.1", KS_PANEL_KERNELS},
        {"topstats", KS_PANEL_KERNELS},  {"1", KS_PANEL_SYSTEM},
        {"1.1", KS_PANEL_SYSTEM},        {"sysinfo", KS_PANEL_SYSTEM},
        {"21", KS_PANEL_HOTSPOTS},       {"21.1", KS_PANEL_HOTSPOTS},
        {"hotspots", KS_PANEL_HOTSPOTS}, {"pc_sampling", KS_PANEL_HOTSPOTS},
        {"99", KS_PANEL_COUNTERS},       {"counters", KS_PANEL_COUNTERS},
    };

    for (size_t i = 0; i < KS_COUNT(names); i++)
        if (!strcasecmp(word, names[i].word))
            return names[i].panel;
    return ks_names_counters(word) || ks_str_starts(ks_str_of(word), "99.") ? KS_PANEL_COUNTERS
                                                                            : -1;
}

static bool names_panel(const struct ks_request *request, int panel)
{
    KS_EACH (word, request->blocks)
        if (plain_panel(*word) == panel)
            return true;
    return false;
}

bool ks_request_shows(const struct ks_request *request, unsigned panel)
{
    if (request->blocks.count)
        return names_panel(request, (int)panel);
    return panel == KS_PANEL_KERNELS || request->detail == KS_DETAIL_METRICS;
}

static bool shows_raw_counters(const struct ks_run *run)
{
    return run->request.detail != KS_DETAIL_NONE &&
           (!run->chip.panels.count || names_panel(&run->request, KS_PANEL_COUNTERS));
}

static bool shows_hotspots(const struct ks_request *request)
{
    return request->detail == KS_DETAIL_SUMMARY || ks_request_shows(request, KS_PANEL_HOTSPOTS);
}

static bool any_selects(const ks_words *words, const struct ks_metric *metric, int instance)
{
    KS_EACH (word, *words)
        if (ks_selector_matches(*word, metric, instance))
            return true;
    return false;
}

static bool shows_metric(const struct ks_request *request, const struct ks_metric *metric,
                         int instance)
{
    unsigned panel = metric->table->panel->id;

    if (request->detail != KS_DETAIL_METRICS)
        return request->detail == KS_DETAIL_SUMMARY &&
               ((request->broken_down ? panel == PANEL_SPEED_OF_LIGHT
                                      : metric->table->in_summary) ||
                panel == KS_PANEL_COUNTERS);
    if (request->skips_channels && metric->table->each)
        return any_selects(&request->checked, metric, instance);
    return !request->blocks.count || any_selects(&request->blocks, metric, instance);
}

static int add_table(struct ks_run *run, const struct ks_table *table, struct ks_error *err)
{
    KS_EACH (metric, table->metrics) {
        if (!shows_metric(&run->request, *metric, KS_NO_INSTANCE))
            continue;

        int count = table->each ? ks_program_instances(&run->program, table, err) : 1;
        if (count < 0)
            return -1;
        for (int i = 0; i < count; i++) {
            int instance = table->each ? i : KS_NO_INSTANCE;

            if (shows_metric(&run->request, *metric, instance) &&
                ks_program_add_metric(&run->program, *metric, instance, err))
                return -1;
        }
    }
    return 0;
}

static void list_wanted_counters(struct ks_run *run, struct ks_program *program)
{
    ks_node_list inputs = {0};
    struct ks_buf name = {0};

    ks_program_inputs(program, NULL, &inputs);
    KS_EACH (input, inputs) {
        name.count = 0;
        ks_buf_puts(&name, ks_graph_name(&program->scope.graph, *input));
        ks_chip_canonical_counter(&run->chip, &name);
        ks_strset_add(&run->wanted, ks_buf_view(&name));
    }
    ks_buf_free(&name);
    free(inputs.at);
}

/* With every metric asked for, matching each counter through aliases costs more than it saves. */
static bool reads_all_counters(const struct ks_run *run)
{
    const struct ks_request *request = &run->request;

    return shows_raw_counters(run) ||
           (request->detail == KS_DETAIL_METRICS && !request->blocks.count &&
            !request->skips_channels && run->chip.aliases.count);
}

bool ks_panel_is(const struct ks_panel *panel, const char *alias)
{
    return panel->alias && !strcmp(panel->alias, alias);
}

/* A picture comes with the whole of its panel, and not with a table or a metric of it. */
static bool shows_picture(const struct ks_run *run, const char *alias)
{
    if (run->request.detail != KS_DETAIL_METRICS)
        return false;
    KS_EACH (word, run->request.blocks)
        KS_EACH (row, run->program.rows)
            if (!strchr(*word, '.') && ks_panel_is(row->metric->table->panel, alias) &&
                ks_selector_matches(*word, row->metric, row->instance))
                return true;
    return !run->request.blocks.count;
}

static int compile_answers(struct ks_run *run, struct ks_error *err)
{
    const struct ks_request *request = &run->request;
    bool shows_verdicts = !request->panels_only || ks_request_shows(request, KS_PANEL_KERNELS);
    enum ks_answers answers = shows_picture(run, KS_ROOFLINE_PANEL) ? KS_VERDICTS_AND_ROOFLINE
                              : shows_verdicts                      ? KS_VERDICTS
                                                                    : KS_CAUTIONS_ONLY;

    if (shows_picture(run, KS_CHART_PANEL) && ks_chart_load(&run->chart, &run->chip, err))
        return -1;
    if (request->detail == KS_DETAIL_NONE)
        return 0;
    if (ks_diagnosis_compile(&run->diagnosis, request->catalog, &run->chip, &run->profile->device,
                             answers, err))
        return -1;
    if (!reads_all_counters(run))
        list_wanted_counters(run, &run->diagnosis.facts.program);
    return 0;
}

static int compile(struct ks_run *run, struct ks_error *err)
{
    struct ks_device *device = &run->profile->device;

    if (ks_chip_load(&run->chip, run->request.catalog, device->vendor, device->arch, err))
        return -1;
    KS_EACH (word, run->request.blocks)
        if (plain_panel(*word) < 0 && ks_selector_check(&run->chip, *word, err))
            return run->chip.metrics.count ? -1 : ks_fail_no_metrics(err, run->chip.arch, *word);
    if (ks_corrections_apply(run->profile, run->request.catalog, &run->chip, err))
        return -1;

    if (run->extents.size)
        ks_extents_raise(device, &run->extents);
    ks_program_init(&run->program, &run->chip, device, run->request.unit);
    KS_EACH (panel, run->chip.panels)
        KS_EACH (table, (*panel)->tables)
            if (add_table(run, *table, err))
                return -1;
    if (!reads_all_counters(run))
        list_wanted_counters(run, &run->program);
    return compile_answers(run, err);
}

/* Compiles the metrics as soon as the device is known, so that the reader can skip counters. */
static int compile_once(void *context, struct ks_error *err)
{
    struct ks_run *run = context;

    if (!run->chip.arch)
        run->refused = compile(run, err) != 0;
    return run->refused ? -1 : 0;
}

/* Raw counters are named by the profile; any other program needs just the device. */
static int compile_and_stop(void *context, struct ks_error *err)
{
    return compile_once(context, err) || !shows_raw_counters(context) ? -1 : 0;
}

struct reading {
    const struct ks_run *run;
    const struct ks_run_source *source;
};

static int device_known(void *context, struct ks_error *err)
{
    const struct ks_run_source *source = ((const struct reading *)context)->source;

    return source->device_known(source->context, err);
}

static bool wants_counter(const void *context, struct ks_str counter)
{
    const struct ks_run *run = ((const struct reading *)context)->run;
    struct ks_buf name = {0};

    if (!run->chip.arch || reads_all_counters(run))
        return true;
    ks_buf_add(&name, counter.at, counter.size);
    ks_chip_canonical_counter(&run->chip, &name);

    bool wanted = ks_strset_find(&run->wanted, ks_buf_view(&name)) != KS_NO_ID;
    ks_buf_free(&name);
    return wanted;
}

static bool wants_device(const void *context, uint32_t device)
{
    return ks_filter_takes_device(&((const struct reading *)context)->run->request.filter, device);
}

static int add_raw_counters(struct ks_run *run, struct ks_error *err)
{
    ks_metric_list chosen = {0};
    int status = ks_raw_counters_add(&run->chip, run->profile, &run->request.blocks, &chosen, err);
    for (size_t i = 0; i < chosen.count && !status; i++)
        status = ks_program_add_metric(&run->program, chosen.at[i], KS_NO_INSTANCE, err);
    free(chosen.at);
    return status;
}

int ks_run_import(const struct ks_run *run, struct ks_run_source *source, struct ks_error *err)
{
    const char *corrections = run->request.corrections;
    struct reading reading = {run, source};
    struct ks_import import = {
        .path = source->path,
        .profile = source->profile,
        .progress = source->progress,
        .catalog = run->request.catalog,
        .device_known = device_known,
        .wants = wants_counter,
        .wants_device = wants_device,
        .skips_hotspots = !shows_hotspots(&run->request),
        .context = &reading,
    };

    if (corrections && ks_device_correct(&source->profile->device, corrections, err))
        return -1;

    int status = ks_import(&import, err) || device_known(&reading, err) ? -1 : 0;
    source->bytes = import.bytes;
    if (!status)
        ks_note_launches(source->profile);
    return status;
}

static int finish_programs(struct ks_run *run, struct ks_error *err)
{
    run->shows_counters = shows_raw_counters(run);
    run->lacks_metrics = run->shows_counters && !run->chip.panels.count;
    run->refused = run->shows_counters && add_raw_counters(run, err);
    if (run->refused)
        return -1;
    for (size_t i = 0; i < ks_run_binding_count(run); i++)
        ks_program_finish(ks_run_program(run, i));
    return 0;
}

int ks_run_read(struct ks_run *run, const char *path, struct ks_error *err)
{
    struct ks_run_source source = {
        path, run->profile, compile_once, run, ks_progress_start("Reading"), 0};
    int status = ks_run_import(run, &source, err);

    ks_progress_finish(source.progress);
    run->bytes = source.bytes;
    return status ? -1 : finish_programs(run, err);
}

int ks_run_read_device(struct ks_run *run, const char *path, struct ks_error *err)
{
    struct ks_run_source source = {path, run->profile, compile_and_stop, run, NULL, 0};
    int status = ks_run_import(run, &source, err);
    bool stopped = run->chip.arch && !run->refused && !shows_raw_counters(run);

    run->bytes = source.bytes;
    ks_profile_drop_launches(run->profile);
    return status && !stopped ? -1 : finish_programs(run, err);
}

void ks_run_bind(struct ks_run *run)
{
    for (size_t i = 0; i < ks_run_binding_count(run); i++)
        ks_bind(ks_run_binding(run, i), ks_run_program(run, i), run->profile);
}

static void keep_values(void *context, const struct ks_group_result *result)
{
    struct ks_run *run = context;

    ks_values_copy(&run->values, result->values, &run->program);
}

static int rank_hotspots(struct ks_run *run, struct ks_error *err)
{
    if (ks_hotspots_find_causes(&run->profile->hotspots, run->request.catalog, run->chip.arch, err))
        return -1;
    ks_hot_kernels_rank(&run->hot, run->profile, &run->selection, &run->request.filter);
    return 0;
}

int ks_run_conclude(struct ks_run *run, struct ks_error *err)
{
    if (shows_hotspots(&run->request) && rank_hotspots(run, err))
        return -1;
    run->values = ks_values_new(&run->program, &run->program.arena);
    if (run->lacks_metrics)
        ks_note_no_metrics(run->profile, run->chip.arch);
    ks_note_specs(run->profile,
                  run->program.rows.count ? &run->program : &run->diagnosis.facts.program);
    ks_note_panel_files(run->profile, &run->chip);
    if (run->diagnosis.compiled &&
        ks_diagnosis_run(&run->diagnosis, run->request.catalog, run->profile, &run->selection, err))
        return -1;
    if (!run->program.rows.count && !run->ranks)
        return 0;
    return ks_evaluate(&run->binding, ks_groups_whole(&run->selection), keep_values, run, NULL,
                       err);
}

struct ks_run *ks_run_new(const struct ks_request *request)
{
    struct ks_run *run = KS_NEW(struct ks_run, 1);

    run->request = *request;
    run->profile = ks_profile_new();
    return run;
}

static int analyze(struct ks_run *run, struct ks_error *err)
{
    if (ks_run_read(run, run->request.path, err))
        return -1;
    if (ks_select(&run->selection, run->profile, &run->request.filter, err))
        return ks_fail_within(err, "%s", run->request.path);
    ks_run_bind(run);
    return ks_run_conclude(run, err);
}

struct ks_run *ks_run_analyze(const struct ks_request *request, struct ks_error *err)
{
    struct ks_run *run = ks_run_new(request);

    if (!analyze(run, err))
        return run;
    ks_run_free(run);
    return NULL;
}

void ks_run_free(struct ks_run *run)
{
    if (!run)
        return;
    ks_ranks_free(run->ranks);
    ks_strset_free(&run->wanted);
    ks_hot_kernels_free(&run->hot);
    ks_chart_free(&run->chart);
    ks_diagnosis_free(&run->diagnosis);
    ks_binding_free(&run->binding);
    ks_program_free(&run->program);
    ks_selection_free(&run->selection);
    ks_chip_free(&run->chip);
    ks_profile_free(run->profile);
    free(run);
}

const struct ks_kernel *ks_run_kernel_of(const struct ks_run *run, size_t launch)
{
    const struct ks_shape *shape =
        ks_record_shape(run->profile, ks_profile_launch(run->profile, launch));

    return &run->selection.kernels.at[run->selection.kernel_at[shape->kernel]];
}
