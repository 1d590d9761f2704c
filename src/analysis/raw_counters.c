#include "analysis/raw_counters.h"

#include "catalog/panels.h"
#include "catalog/select.h"

static const char prefix[] = "counter.";

static const char *without_prefix(const char *word)
{
    return strncasecmp(word, prefix, strlen(prefix)) ? word : word + strlen(prefix);
}

bool ks_names_counters(const char *word)
{
    return without_prefix(word) != word || strstr(word, "__");
}

/* A share or a rate, as against a count or a size, is pooled by time. */
static bool is_ratio(const char *name, const char *unit)
{
    return *unit == '%' || !strcmp(unit, "Hz") || strstr(unit, "/s") || strstr(unit, "/cycle") ||
           strstr(name, ".ratio") || strstr(name, ".per_");
}

static void describe(struct ks_chip *chip, struct ks_metric *metric,
                     const struct ks_profile *profile)
{
    const char *name = without_prefix(metric->key);
    uint32_t id = ks_strset_find(&profile->described, ks_str_of(name));

    if (id == KS_NO_ID)
        return;
    metric->name = profile->descriptions.at[id].label;
    metric->unit = profile->descriptions.at[id].unit;
    if (is_ratio(name, metric->unit))
        metric->formula = ks_arena_format(&chip->arena, "weighted(%s, duration)", metric->formula);
}

static int by_label(const void *a, const void *b, void *unused)
{
    (void)unused;
    return strverscmp((*(struct ks_metric *const *)a)->name, (*(struct ks_metric *const *)b)->name);
}

static void sort_by_label(const struct ks_table *table)
{
    KS_SORT(table->metrics, by_label, NULL);
    for (unsigned i = 0; i < table->metrics.count; i++)
        table->metrics.at[i]->index = i;
}

/* Marks what `word` selects, and counts it. */
static size_t mark(const struct ks_table *table, const char *word, bool by_part, bool *marked)
{
    const char *wanted = without_prefix(word);
    size_t count = 0;

    for (size_t i = 0; i < table->metrics.count; i++) {
        const struct ks_metric *metric = table->metrics.at[i];
        const char *name = without_prefix(metric->key);
        bool matches = by_part ? strcasestr(name, wanted) || strcasestr(metric->name, wanted)
                               : !strcasecmp(name, wanted) || ks_selector_matches(word, metric, -1);

        marked[i] |= matches;
        count += matches;
    }
    return count;
}

int ks_raw_counters_add(struct ks_chip *chip, const struct ks_profile *profile,
                        const ks_words *words, ks_metric_list *chosen, struct ks_error *err)
{
    const struct ks_table *table = ks_panels_add_counters(chip, &profile->counters);
    bool *marked = KS_NEW(bool, table->metrics.count);
    int status = 0;

    KS_EACH (metric, table->metrics)
        describe(chip, *metric, profile);
    sort_by_label(table);
    KS_EACH (word, *words)
        if (!mark(table, *word, false, marked) && ks_names_counters(*word) &&
            !mark(table, *word, true, marked))
            status = ks_fail(err,
                             "no counter of this profile has '%s' in its name; `-b counters` "
                             "lists them all",
                             without_prefix(*word));
    for (size_t i = 0; i < table->metrics.count; i++)
        if (marked[i] || !words->count)
            KS_PUSH(*chosen, table->metrics.at[i]);
    free(marked);
    return status;
}
