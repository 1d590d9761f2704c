#include "profile/hotspots.h"

#include <assert.h>

#include "base/number.h"
#include "base/pack.h"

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

#define TEXTS_OF(site)                                                              \
    {                                                                               \
        &(site).kernel, &(site).text, &(site).source, &(site).inlined, &(site).pipe \
    }

static void keep_texts(struct ks_hotspots *hot, struct ks_site *site)
{
    const char **texts[] = TEXTS_OF(*site);

    for (size_t i = 0; i < KS_COUNT(texts); i++)
        *texts[i] = ks_hotspots_text(hot, *texts[i]);
}

struct ks_spot *ks_hotspots_spot(struct ks_hotspots *hot, struct ks_site place)
{
    keep_texts(hot, &place);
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
    ks_spot_add_sum(spot, column, value * weight, weight);
}

void ks_spot_add_sum(struct ks_spot *spot, uint32_t column, double sum, double count)
{
    if (isfinite(sum) && count > 0)
        add_value(spot, (struct ks_spot_value){column, sum, count});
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

static void pack_site(struct ks_buf *out, struct ks_site site)
{
    const char **texts[] = TEXTS_OF(site);

    site.process = 0;
    KS_PACK(out, site);
    for (size_t i = 0; i < KS_COUNT(texts); i++)
        ks_pack_text(out, *texts[i]);
}

static struct ks_site unpack_site(struct ks_str *from)
{
    struct ks_site site;
    const char **texts[] = TEXTS_OF(site);

    KS_UNPACK(from, site);
    for (size_t i = 0; i < KS_COUNT(texts); i++)
        *texts[i] = ks_unpack_text(from);
    return site;
}

void ks_hotspots_pack(struct ks_buf *out, const struct ks_hotspots *hot)
{
    ks_pack_text(out, hot->method);
    ks_pack_text(out, hot->unit);
    ks_pack_size(out, hot->columns.count);
    KS_EACH (column, hot->columns) {
        ks_pack_size(out, column->kind);
        ks_pack_text(out, column->name);
    }
    ks_pack_size(out, hot->spots.count);
    KS_EACH (spot, hot->spots) {
        pack_site(out, spot->place);
        pack_site(out, spot->cause);
        ks_pack_text(out, spot->line_text);
        KS_PACK(out, spot->weight);
        ks_pack_size(out, spot->values.count);
        ks_buf_add(out, spot->values.at, spot->values.count * sizeof *spot->values.at);
    }
}

/* `columns` gives the number in `into` of each of the packed columns. */
static void merge_spot(struct ks_hotspots *into, const uint32_t *columns, struct ks_str *from)
{
    struct ks_spot *spot = ks_hotspots_spot(into, unpack_site(from));
    struct ks_site cause = unpack_site(from);
    const char *line_text = ks_unpack_text(from);
    double weight;

    if (!spot->cause.text) {
        keep_texts(into, &cause);
        spot->cause = cause;
    }
    if (!spot->line_text)
        spot->line_text = ks_hotspots_text(into, line_text);
    KS_UNPACK(from, weight);
    spot->weight += weight;
    for (size_t count = ks_unpack_size(from); count; count--) {
        struct ks_spot_value value;

        KS_UNPACK(from, value);
        value.column = columns[value.column];
        add_value(spot, value);
    }
}

void ks_hotspots_merge_packed(struct ks_hotspots *into, struct ks_str *from)
{
    const char *method = ks_unpack_text(from);
    const char *unit = ks_unpack_text(from);
    size_t column_count = ks_unpack_size(from);
    uint32_t *columns = KS_NEW(uint32_t, column_count);

    if (!into->spots.count) {
        into->method = ks_hotspots_text(into, method);
        into->unit = ks_hotspots_text(into, unit);
    }
    for (size_t i = 0; i < column_count; i++) {
        enum ks_spot_kind kind = (enum ks_spot_kind)ks_unpack_size(from);

        columns[i] = ks_hotspots_column(into, kind, ks_unpack_text(from));
    }
    for (size_t count = ks_unpack_size(from); count; count--)
        merge_spot(into, columns, from);
    free(columns);
}
