/*
 * The blocks of hot spots, by source line and by instruction. A spot weighs its cycles, which only
 * the simulator gives; or else its stall samples; or else how often it ran. Cores are added up.
 */
#include "import/ascend/json.h"

enum { COLUMN_LIMIT = 64 };
/* The codes in a block's "Dtype" map. */
enum { CODE_INTEGER = 1, CODE_FLOAT = 2, CODE_PERCENT = 4 };

static const char all_samples[] = "Stall Sampling(All Samples)";

static const struct weight {
    const char *key;
    const char *method;
    const char *unit;
} weights[] = {
    {"Cycles", "simulator", "cycles"},
    {all_samples, "stall sampling", "samples"},
    {"Instructions Executed", "instruction counts", "executions"},
};

struct table {
    struct ks_ascend_reader *r;
    struct ks_hotspots *hot;
    const struct ks_json_node *codes; /* by column; NULL in old files */
    double cores;
};

void ks_ascend_add_source(struct ks_ascend_sources *sources, struct ks_str path, struct ks_str text)
{
    if (ks_strset_add(&sources->paths, path) < sources->firsts.count)
        return;
    KS_PUSH(sources->firsts, sources->lines.count);
    while (text.size) {
        struct ks_str line = ks_str_trim(ks_str_cut(&text, '\n'));

        KS_PUSH(sources->lines,
                line.size ? ks_arena_copy(&sources->paths.arena, line.at, line.size) : "");
    }
}

void ks_ascend_sources_free(struct ks_ascend_sources *sources)
{
    ks_strset_free(&sources->paths);
    free(sources->firsts.at);
    free(sources->lines.at);
}

/* What the line at PATH:LINE says, or NULL. */
static const char *line_at(const struct ks_ascend_sources *sources, const char *place)
{
    const char *colon = strrchr(place, ':');
    uint32_t id = ks_strset_find(&sources->paths,
                                 (struct ks_str){place, colon ? (size_t)(colon - place) : 0});
    uint64_t line;

    if (!colon || id == KS_NO_ID || !ks_parse_uint(ks_str_of(colon + 1), &line) || !line)
        return NULL;

    size_t end = id + 1 < sources->firsts.count ? sources->firsts.at[id + 1] : sources->lines.count;
    return line <= end - sources->firsts.at[id]
               ? sources->lines.at[sources->firsts.at[id] + line - 1]
               : NULL;
}

/* A list has a value for each core, and a single value stands for them all. */
static double sum_cores(const struct table *t, const struct ks_json_node *member, double *cores)
{
    double sum = 0;

    *cores = t->cores;
    if (!member)
        return KS_ABSENT;
    if (member->type != KS_JSON_LIST)
        return t->cores * ks_ascend_value(t->r, member, member->key.at);
    *cores = 0;
    KS_EACH (item, *member) {
        double number = ks_ascend_value(t->r, item, member->key.at);

        sum += isnan(number) ? 0 : number;
        *cores += !isnan(number);
    }
    return *cores > 0 ? sum : KS_ABSENT;
}

/* Adds the samples to the spot's weight; and those that were stalled, to their reasons. */
static void add_samples(const struct table *t, struct ks_spot *spot,
                        const struct ks_json_node *sampling)
{
    const struct ks_json_node *reasons = ks_json_find(sampling, "Details");

    if (ks_json_is(sampling, KS_JSON_LIST))
        KS_EACH (of_core, *sampling)
            add_samples(t, spot, of_core);
    if (!ks_json_is(reasons, KS_JSON_OBJECT))
        return;
    KS_EACH (reason, *reasons) {
        double samples = ks_ascend_value(t->r, reason, reason->key.at);

        spot->weight += samples > 0 ? samples : 0;
        if (samples > 0 && !ks_str_is(reason->key, "Active") &&
            t->hot->columns.count < COLUMN_LIMIT)
            ks_spot_add(spot, ks_hotspots_column(t->hot, KS_SPOT_REASON, reason->key.at), samples,
                        1);
    }
}

/* A column's code: as declared, or for old files, as its first value looks. */
static uint64_t code_of(const struct table *t, const struct ks_json_node *member)
{
    uint64_t code;

    if (t->codes)
        return ks_parse_uint(ks_ascend_text(t->codes, member->key.at), &code) ? code : 0;
    return ks_json_is(member->type == KS_JSON_LIST ? member->at : member, KS_JSON_NUMBER)
               ? CODE_FLOAT
               : 0;
}

static void add_figure(const struct table *t, struct ks_spot *spot,
                       const struct ks_json_node *member)
{
    const char *key = member->key.at;
    uint64_t code = code_of(t, member);
    bool is_rate = strstr(key, "Hit Rate") != NULL; /* which some files declare as text */
    bool is_mean =
        is_rate || code == CODE_PERCENT || strstr(key, "Percentage") || !strcmp(key, "GPR Count");
    double cores;

    if ((!is_rate && code != CODE_INTEGER && code != CODE_FLOAT && code != CODE_PERCENT) ||
        !strcmp(key, "Line") || t->hot->columns.count == COLUMN_LIMIT)
        return;

    double sum = sum_cores(t, member, &cores);
    if (isnan(sum))
        return;

    uint32_t column = ks_hotspots_column(t->hot, is_mean ? KS_SPOT_MEAN : KS_SPOT_COUNT, key);
    ks_spot_add(spot, column, is_mean ? sum / cores : sum, is_mean ? cores : 1);
}

/* The first entry of a launch decides what all are weighed by. */
static const struct weight *weight_of(struct ks_hotspots *hot, const struct ks_json_node *entry)
{
    const struct weight *weight = weights;

    while (weight + 1 < weights + KS_COUNT(weights) &&
           (hot->unit ? hot->unit != weight->unit : !ks_json_find(entry, weight->key)))
        weight++;
    hot->method = weight->method;
    hot->unit = weight->unit;
    return weight;
}

static struct ks_spot *add_spot(const struct table *t, struct ks_site site,
                                const struct ks_json_node *entry)
{
    struct ks_spot *spot = ks_hotspots_spot(t->hot, site);
    const char *key = weight_of(t->hot, entry)->key;
    double cores;

    if (!ks_json_is(entry, KS_JSON_OBJECT)) {
        ks_ascend_fault(t->r, "each line or instruction must be an object");
        return spot;
    }
    if (key == all_samples)
        add_samples(t, spot, ks_json_find(entry, key));
    else
        spot->weight += fmax(sum_cores(t, ks_json_find(entry, key), &cores), 0);
    KS_EACH (member, *entry)
        if (!ks_str_is(member->key, key))
            add_figure(t, spot, member);
    return spot;
}

static struct table open_table(struct ks_ascend_reader *r, const struct ks_json_node *root,
                               const char *types, const char *rows)
{
    size_t cores = ks_ascend_list(r, root, "Cores", false).count;

    return (struct table){r, &r->sheet->hotspots, ks_json_find(ks_json_find(root, types), rows),
                          (double)KS_MAX(cores, 1)};
}

void ks_ascend_read_lines(struct ks_ascend_reader *r, const struct ks_json_node *root)
{
    struct table t = open_table(r, root, "Files Dtype", "Lines");
    struct ks_ascend_list files = ks_ascend_list(r, root, "Files", true);

    KS_EACH (file, files) {
        struct ks_ascend_list lines = ks_ascend_list(r, file, "Lines", false);

        KS_EACH (line, lines) {
            char *place = ks_format("%.4096s:%.20s", ks_ascend_text(file, "Source").at,
                                    ks_ascend_text(line, "Line").at);

            add_spot(&t,
                     (struct ks_site){
                         .text = line_at(&r->sources, place), .source = place, .is_line = true},
                     line);
            free(place);
        }
    }
}

void ks_ascend_read_instructions(struct ks_ascend_reader *r, const struct ks_json_node *root)
{
    struct table t = open_table(r, root, "Instructions Dtype", "Instructions");
    struct ks_ascend_list instructions = ks_ascend_list(r, root, "Instructions", true);

    KS_EACH (entry, instructions) {
        const char *address = ks_ascend_text(entry, "Address").at;
        struct ks_str frames = ks_str_trim(ks_ascend_text(entry, "AscendC Inner Code"));
        struct ks_str outer = frames;
        struct ks_str innermost = ks_str_trim(ks_str_cut(&outer, '\n'));
        char *place = ks_format("%.*s", KS_STR_ARGS(innermost));
        char *end;
        struct ks_site site = {
            .text = ks_ascend_text(entry, "Source").at,
            .source = ks_means_absent(innermost) ? NULL : place,
            .inlined = outer.size ? frames.at : NULL,
            .pipe = ks_ascend_text(entry, "Pipe").at,
            .address = strtoull(address, &end, 16),
        };

        site.has_address = end > address && !*end;
        add_spot(&t, site, entry)->line_text = ks_hotspots_text(t.hot, line_at(&r->sources, place));
        free(place);
    }
}

void ks_ascend_merge_hotspots(struct ks_profile *profile, struct ks_hotspots *launch,
                              const char *kernel)
{
    struct ks_hotspots *hot = &profile->hotspots;

    if (!launch->spots.count)
        return;
    if (hot->unit && hot->unit != launch->unit) {
        ks_profile_note(
            profile, "Hot spots are in %s, so those of launches that have them in %s are left out.",
            hot->unit, launch->unit);
        return;
    }
    hot->method = launch->method;
    hot->unit = launch->unit;
    KS_EACH (spot, launch->spots) {
        struct ks_site site = spot->place;

        site.kernel = kernel;

        struct ks_spot *into = ks_hotspots_spot(hot, site);
        into->line_text = ks_hotspots_text(hot, spot->line_text);
        KS_EACH (value, spot->values) /* the launch is done with its own numbering */
            value->column = ks_hotspots_column(hot, launch->columns.at[value->column].kind,
                                               launch->columns.at[value->column].name);
        ks_spot_merge(into, spot);
    }
}
