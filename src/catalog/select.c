#include "catalog/select.h"

#include "base/number.h"
#include "base/text.h"

enum { SUGGESTIONS = 3 };

/* Whether `selector` is the first one or more of these numbers, with dots between them. */
static bool matches_id(const char *selector, const unsigned *parts, size_t count, bool any_last)
{
    struct ks_str rest = ks_str_of(selector);

    for (size_t i = 0; i < count; i++) {
        uint64_t part;

        if (!ks_parse_uint(ks_str_cut(&rest, '.'), &part) ||
            (part != parts[i] && !(any_last && i == count - 1)))
            return false;
        if (!rest.size)
            return true;
    }
    return false;
}

static bool matches_table(const char *selector, const struct ks_table *table)
{
    const struct ks_panel *panel = table->panel;

    return matches_id(selector, (unsigned[]){panel->id, table->id}, 2, false) ||
           (panel->alias && !strcasecmp(selector, panel->alias));
}

static bool matches_key(const char *selector, const struct ks_metric *metric, int instance)
{
    struct ks_str rest = ks_str_of(selector);
    uint64_t wanted;

    if (!ks_str_is_nocase(ks_str_cut(&rest, '['), metric->key))
        return false;
    return !rest.size || (metric->table->each && ks_parse_uint(ks_str_cut(&rest, ']'), &wanted) &&
                          (instance < 0 || wanted == (uint64_t)instance));
}

bool ks_selector_matches(const char *selector, const struct ks_metric *metric, int instance)
{
    const struct ks_table *table = metric->table;
    unsigned id[] = {table->panel->id, table->id, table->each ? (unsigned)instance : metric->index};

    return matches_table(selector, table) || matches_key(selector, metric, instance) ||
           matches_id(selector, id, KS_COUNT(id), table->each && instance < 0);
}

struct candidate {
    const char *key;
    size_t distance;
};

static int by_distance(const void *a, const void *b, void *unused)
{
    const struct candidate *x = a;
    const struct candidate *y = b;

    (void)unused;
    return x->distance != y->distance ? KS_ORDER(x->distance, y->distance) : strcmp(x->key, y->key);
}

static void suggest(const struct ks_chip *const *chips, size_t count, const char *wrong,
                    struct ks_buf *text)
{
    KS_VEC(struct candidate) near = {0};
    struct ks_strset seen = {0};
    size_t reach = 1 + strlen(wrong) / 3;

    for (size_t i = 0; i < count; i++) {
        KS_EACH (metric, chips[i]->metrics) {
            const char *key = (*metric)->key;
            size_t before = seen.count;

            if (ks_strset_add(&seen, ks_str_of(key)) < before || !strcmp(key, wrong))
                continue;

            size_t distance = ks_text_distance(ks_str_of(wrong), ks_str_of(key));
            if (distance <= reach || strcasestr(key, wrong) || !strcasecmp((*metric)->name, wrong))
                KS_PUSH(near, {key, distance});
        }
    }
    ks_strset_free(&seen);
    KS_SORT(near, by_distance, NULL);
    for (size_t i = 0; i < KS_MIN(near.count, SUGGESTIONS); i++)
        ks_buf_printf(text, "%s%s", i ? ", " : " Did you mean ", near.at[i].key);
    ks_buf_puts(text, near.count ? "?" : "");
    free(near.at);
}

int ks_selector_fail(const struct ks_chip *const *chips, size_t count, const char *selector,
                     struct ks_error *err)
{
    struct ks_buf suggestions = {0};

    if (!ks_is_digit(*selector))
        suggest(chips, count, selector, &suggestions);
    if (!suggestions.count && *selector >= 'A' && *selector <= 'Z' && strchr(selector, '_'))
        ks_buf_printf(&suggestions, " With a profile, counter.%s is the raw counter.", selector);
    ks_error_set(err,
                 "%s has no panel, table or metric '%s'.%s `kernscope analyze --list-metrics "
                 "%s` lists them",
                 count == 1 ? chips[0]->arch : "the catalog", selector, ks_buf_text(&suggestions),
                 count == 1 ? chips[0]->arch : "ARCH");
    ks_buf_free(&suggestions);
    return -1;
}

int ks_selector_check(const struct ks_chip *chip, const char *selector, struct ks_error *err)
{
    KS_EACH (panel, chip->panels) {
        KS_EACH (table, (*panel)->tables) {
            if (matches_table(selector, *table))
                return 0;
            KS_EACH (metric, (*table)->metrics)
                if (ks_selector_matches(selector, *metric, -1))
                    return 0;
        }
    }
    return ks_selector_fail(&chip, 1, selector, err);
}
