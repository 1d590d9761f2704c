/* One name and one unit for each metric, however an export spells and scales it. */
#include "import/nvidia/nvidia.h"

#include <ctype.h>

enum { QUOTED_IN_MESSAGES = 40 };

static const char *const fact_names[KS_NVIDIA_FACTS] = {
    [KS_NVIDIA_DURATION] = "gpu__time_duration.sum",
    [KS_NVIDIA_BLOCK] = "launch__block_size",
    [KS_NVIDIA_GRID] = "launch__grid_size",
    [KS_NVIDIA_REGISTERS] = "launch__registers_per_thread",
    [KS_NVIDIA_STATIC_SHARED] = "launch__shared_mem_per_block_static",
    [KS_NVIDIA_DYNAMIC_SHARED] = "launch__shared_mem_per_block_dynamic",
};

/* "section: item: name", without the parts that are empty. */
static void put_label(struct ks_buf *text, struct ks_str section, struct ks_str item,
                      struct ks_str name)
{
    const struct ks_str parts[] = {section, item, name};

    text->count = 0;
    for (size_t i = 0; i < KS_COUNT(parts); i++) {
        ks_buf_puts(text, text->count && parts[i].size ? ": " : "");
        ks_buf_add(text, parts[i].at, parts[i].size);
    }
}

static struct ks_str lower_case(struct ks_buf *text)
{
    KS_EACH (c, *text)
        *c = (char)tolower((unsigned char)*c);
    return ks_buf_view(text);
}

/* A later document's meaning of a label replaces an earlier one's. */
static void add_labels(struct ks_nvidia *nvidia, const struct ks_yaml *section, struct ks_buf *key)
{
    KS_YAML_EACH (label, section) {
        if (!ks_yaml_text(label))
            continue;
        put_label(key, ks_str_of(ks_yaml_key(section)), ks_str_of(""),
                  ks_str_of(ks_yaml_key(label)));

        uint32_t id = ks_strset_add(&nvidia->labels, lower_case(key));
        if (id == nvidia->meaning.count)
            KS_PUSH(nvidia->meaning, NULL);
        nvidia->meaning.at[id] = ks_yaml_text(label);
        ks_strset_add(&nvidia->labelled, ks_str_of(ks_yaml_text(label)));
    }
}

void ks_nvidia_load_labels(struct ks_nvidia *nvidia)
{
    struct ks_buf key = {0};

    if (!nvidia->import->catalog)
        return;
    KS_EACH (document, nvidia->import->catalog->documents)
        KS_YAML_EACH (section, ks_yaml_get(*document, "nvidia_labels"))
            add_labels(nvidia, section, &key);
    ks_buf_free(&key);
}

const char *ks_nvidia_meaning(const struct ks_nvidia *nvidia, const struct ks_nvidia_spelling *as)
{
    struct ks_buf key = {0};

    put_label(&key, as->section, as->item, as->name);

    uint32_t id = ks_strset_find(&nvidia->labels, lower_case(&key));
    if (id == KS_NO_ID) {
        put_label(&key, as->section, ks_str_of(""), as->name);
        id = ks_strset_find(&nvidia->labels, lower_case(&key));
    }
    ks_buf_free(&key);
    return id == KS_NO_ID ? NULL : nvidia->meaning.at[id];
}

/* The nanoseconds in a unit of time, or 0 if `word` is none. */
static double nanoseconds_in(struct ks_str word)
{
    static const struct {
        const char *brief, *full;
        double ns;
    } times[] = {
        {"ns", "nsecond", 1}, {"us", "usecond", 1e3}, {"ms", "msecond", 1e6}, {"s", "second", 1e9}};

    for (size_t i = 0; i < KS_COUNT(times); i++)
        if (ks_str_is_nocase(word, times[i].brief) || ks_str_is_nocase(word, times[i].full))
            return times[i].ns;
    return 0;
}

/* Appends one side of a unit's slash with no prefix, and returns the prefix's factor. */
static double put_base_word(struct ks_buf *unit, struct ks_str word, bool below)
{
    static const char prefixes[] = "KMGTP";
    static const double factors[] = {1e3, 1e6, 1e9, 1e12, 1e15};
    double factor = nanoseconds_in(word);

    if (factor) { /* times are in nanoseconds, but rates are per second */
        ks_buf_puts(unit, below ? "s" : "ns");
        return below ? factor / 1e9 : factor;
    }

    const char *prefix = word.size > 1 && *word.at ? strchr(prefixes, *word.at) : NULL;
    struct ks_str base = prefix ? ks_str_skip(word, 1) : word;
    if (!prefix || !(islower((unsigned char)*base.at) || ks_str_is(base, "Hz") ||
                     ks_str_is(base, "B"))) { /* as TPC is no prefix and a word */
        prefix = NULL;
        base = word;
    }
    if (ks_str_is_nocase(base, "hz"))
        base = ks_str_of("Hz");
    if (ks_str_is(base, "B"))
        base = ks_str_of("byte");
    ks_buf_add(unit, base.at, base.size);
    return prefix ? factors[prefix - prefixes] : 1;
}

static void set_unit(struct ks_nvidia_metric *metric, struct ks_str written, struct ks_arena *arena)
{
    struct ks_buf unit = {0};

    metric->scale = put_base_word(&unit, ks_str_cut(&written, '/'), false);
    while (written.size) {
        ks_buf_putc(&unit, '/');

        double factor = put_base_word(&unit, ks_str_cut(&written, '/'), true);
        metric->scale = factor < 1 ? metric->scale * round(1 / factor) : metric->scale / factor;
    }
    metric->unit =
        ks_str_is(ks_buf_view(&unit), "cycle/s") ? "Hz" : ks_arena_strdup(arena, unit.at);
    ks_buf_free(&unit);
}

/* Whether it is like `dram__bytes.sum`, and not like `DRAM Throughput`. */
static bool is_metric_name(struct ks_str name)
{
    return memchr(name.at, '_', name.size) && !memchr(name.at, ' ', name.size);
}

int ks_nvidia_metric_of(struct ks_nvidia *nvidia, const struct ks_nvidia_spelling *as,
                        const struct ks_csv *csv, struct ks_nvidia_metric *metric,
                        struct ks_error *err)
{
    bool named = is_metric_name(as->name);
    const char *meaning = as->section.size ? ks_nvidia_meaning(nvidia, as) : NULL;
    struct ks_buf label = {0};

    put_label(&label, named ? ks_str_of("") : as->section, named ? ks_str_of("") : as->item,
              as->name);
    metric->label = ks_arena_strdup(&nvidia->arena, ks_buf_text(&label));
    metric->name = meaning ? meaning
                   : named ? ks_arena_strdup(&nvidia->arena, lower_case(&label).at)
                           : metric->label;
    ks_buf_free(&label);

    set_unit(metric, as->unit, &nvidia->arena);
    metric->numeric = as->unit.size || (named && strchr(metric->name, '.')) ||
                      ks_strset_find(&nvidia->labelled, ks_str_of(metric->name)) != KS_NO_ID;
    for (metric->fact = 0; metric->fact < KS_NVIDIA_FACTS; metric->fact++)
        if (!strcmp(metric->name, fact_names[metric->fact]))
            break;
    if (metric->fact == KS_NVIDIA_DURATION && as->unit.size && strcmp(metric->unit, "ns") != 0)
        return ks_csv_fail(err, csv, "the duration is in '%.*s'; it must be in ns, us, ms or s",
                           KS_STR_ARGS(as->unit));
    return 0;
}

/* A total can be followed by the number of its instances, `75595 {888}`, or by them, `3 (1; 2)`. */
static struct ks_str without_instances(struct ks_str text)
{
    bool counted = ks_str_ends(text, "}");
    const char *open =
        counted || ks_str_ends(text, ")") ? memchr(text.at, counted ? '{' : '(', text.size) : NULL;

    return open ? ks_str_trim((struct ks_str){text.at, (size_t)(open - text.at)}) : text;
}

int ks_nvidia_value(const struct ks_csv *csv, int column, const struct ks_nvidia_metric *metric,
                    double *value, struct ks_error *err)
{
    struct ks_str text = without_instances(ks_csv_text(csv, column));

    if (ks_csv_parse_number(csv, text, value)) {
        *value = ks_nvidia_scaled(*value, metric->scale);
        if (metric->fact == KS_NVIDIA_DURATION && !*metric->unit)
            return ks_csv_fail(err, csv, "the duration has no unit; restore it, or export again");
        if (isfinite(*value))
            return 0;
    }
    *value = KS_ABSENT;
    if (ks_means_absent(text) || ks_str_is(text, "-"))
        return 0;
    if (!metric->numeric)
        return 1;
    if (csv->header->separator == ';' && ks_csv_check_marks(csv, text, metric->label, err))
        return -1;
    return ks_csv_fail(err, csv, "'%.*s' for %s is not a number; %s",
                       (int)KS_MIN(text.size, QUOTED_IN_MESSAGES), text.at, metric->label,
                       strspn(text.at, "0123456789.,") >= text.size
                           ? "commas may only separate thousands, so export again with LC_ALL=C"
                           : "correct it, or export again");
}
