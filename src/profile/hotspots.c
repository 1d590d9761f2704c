#include "profile/hotspots.h"

#include <assert.h>

#include "base/number.h"

static_assert(sizeof(struct ks_site) == 5 * sizeof(char *) + 32,
              "places are compared as bytes, so must have no padding");

void ks_hotspots_free(struct ks_hotspots *hot)
{
    KS_EACH (spot, hot->spots)
        free(spot->values.at);
    free(hot->spots.at);
    free(hot->columns.at);
    free(hot->functions.at);
    free(hot->code_objects.at);
    ks_strset_free(&hot->strings);
    ks_strset_free(&hot->column_keys);
    ks_strset_free(&hot->places);
    ks_arena_free(&hot->arena);
    *hot = (struct ks_hotspots){0};
}

const char *ks_hotspots_text(struct ks_hotspots *hot, const char *text)
{
    if (!text || !*text)
        return NULL;

    uint32_t id = ks_strset_add(&hot->strings, ks_str_of(text));
    return ks_strset_text(&hot->strings, id);
}

uint32_t ks_hotspots_column(struct ks_hotspots *hot, enum ks_spot_kind kind, const char *name)
{
    const char *kept = ks_hotspots_text(hot, name);
    uintptr_t key[] = {kind, (uintptr_t)kept};
    uint32_t id = ks_strset_add(&hot->column_keys, KS_KEY_OF(key));

    if (id == hot->columns.count)
        KS_PUSH(hot->columns, {kind, kept ? kept : ""});
    return id;
}

struct ks_spot *ks_hotspots_spot(struct ks_hotspots *hot, struct ks_site place)
{
    const char **texts[] = {&place.kernel, &place.text, &place.source, &place.inlined, &place.pipe};

    for (size_t i = 0; i < KS_COUNT(texts); i++)
        *texts[i] = ks_hotspots_text(hot, *texts[i]);
    place.kernel = place.kernel ? place.kernel : "";

    uint32_t id = ks_strset_add(&hot->places, KS_KEY_OF(place));
    if (id == hot->spots.count)
        KS_PUSH(hot->spots, {.place = place});
    return &hot->spots.at[id];
}

static void add_value(struct ks_spot *spot, struct ks_spot_value more)
{
    KS_EACH (value, spot->values) {
        if (value->column == more.column) {
            value->sum += more.sum;
            value->weight += more.weight;
            return;
        }
    }
    KS_PUSH(spot->values, more);
}

void ks_spot_add(struct ks_spot *spot, uint32_t column, double value, double weight)
{
    if (isfinite(value) && weight > 0)
        add_value(spot, (struct ks_spot_value){column, value * weight, weight});
}

void ks_spot_merge(struct ks_spot *into, const struct ks_spot *from)
{
    into->weight += from->weight;
    KS_EACH (value, from->values)
        add_value(into, *value);
}

double ks_spot_get(const struct ks_hotspots *hot, const struct ks_spot *spot, uint32_t column)
{
    KS_EACH (value, spot->values)
        if (value->column == column)
            return ks_spot_figure(hot, value);
    return KS_ABSENT;
}
