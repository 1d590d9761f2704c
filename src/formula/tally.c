#include "formula/tally.h"

#include "base/pack.h"

static bool in_sample(const struct ks_sample *sample, uint64_t tag)
{
    return !(tag & ((1ULL << sample->level) - 1));
}

static void raise_level(struct ks_sample *sample, unsigned level)
{
    size_t kept = 0;

    sample->level = level;
    for (size_t i = 0; i < sample->count; i++)
        if (in_sample(sample, sample->at[i].tag))
            sample->at[kept++] = sample->at[i];
    sample->count = kept;
}

static struct ks_sample *sample_of(struct ks_tally *tally)
{
    if (!tally->sample)
        tally->sample = KS_NEW(struct ks_sample, 1);
    return tally->sample;
}

void ks_tally_sample(struct ks_tally *tally, double value, uint64_t tag)
{
    struct ks_sample *sample = sample_of(tally);

    if (in_sample(sample, tag))
        KS_PUSH(*sample, {value, tag});
    while (sample->count > KS_SAMPLE_LIMIT && sample->level < 63)
        raise_level(sample, sample->level + 1);
}

void ks_tally_merge(struct ks_tally *into, const struct ks_tally *from)
{
    if (!from->count)
        return;
    if (into->count) { /* Chan, Golub and LeVeque, 1979 */
        double gap = from->numerator / from->count - into->numerator / into->count;

        into->squares += gap * gap * into->count * from->count / (into->count + from->count);
    }
    into->squares += from->squares;
    ks_tally_add(into, from);
    if (!from->sample)
        return;
    if (sample_of(into)->level < from->sample->level)
        raise_level(into->sample, from->sample->level);
    KS_EACH (item, *from->sample)
        ks_tally_sample(into, item->value, item->tag);
}

static double quantile(const struct ks_sample *sample, double fraction)
{
    if (!sample || !sample->count)
        return KS_ABSENT;

    double *values = KS_NEW(double, sample->count);
    for (size_t i = 0; i < sample->count; i++)
        values[i] = sample->at[i].value;

    double value = ks_quantile(values, sample->count, fraction);
    free(values);
    return value;
}

/* A weighted mean lies between the extremes; rounding must not put it a hair outside. */
static double mean(const struct ks_tally *tally)
{
    const double rounding = 1e-9;

    if (tally->min == tally->max)
        return tally->min;

    double value = ks_op_apply(KS_OP_DIV, tally->numerator, tally->denominator, 0);
    double nearest = value < tally->min ? tally->min : value > tally->max ? tally->max : value;
    return fabs(value - nearest) <= rounding * fabs(value) ? nearest : value;
}

double ks_tally_value(const struct ks_tally *tally, enum ks_op op, double fraction)
{
    if (!tally->count)
        return KS_ABSENT;

    switch (op) {
    case KS_OP_SUM:
        return tally->numerator;
    case KS_OP_MIN:
        return tally->min;
    case KS_OP_MAX:
        return tally->max;
    case KS_OP_STD:
        return tally->count > 1 ? sqrt(tally->squares / (tally->count - 1)) : 0;
    case KS_OP_QUANTILE:
        return quantile(tally->sample, fraction);
    default:
        return mean(tally);
    }
}

void ks_tallies_clear(struct ks_tally *tallies, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (tallies[i].sample) {
            free(tallies[i].sample->at);
            free(tallies[i].sample);
        }
        tallies[i] = (struct ks_tally){0};
    }
}

/* A packed tally follows a word that has its index and its form. */
enum form { SINGLE, PLAIN, SAMPLED, END, FORMS };

static size_t form_bytes(enum form form)
{
    return form == SINGLE ? offsetof(struct ks_tally, max) : offsetof(struct ks_tally, sample);
}

void ks_tallies_pack(struct ks_buf *out, const struct ks_tally *tallies, size_t count)
{
    for (const struct ks_tally *tally = tallies; tally < tallies + count; tally++) {
        if (!tally->count)
            continue;

        enum form form = tally->sample ? SAMPLED : tally->count == 1 ? SINGLE : PLAIN;
        uint32_t word = (uint32_t)(tally - tallies) * FORMS + form;

        KS_PACK(out, word);
        ks_buf_add(out, tally, form_bytes(form));
        if (form != SAMPLED)
            continue;
        ks_pack_size(out, tally->sample->level);
        ks_pack_size(out, tally->sample->count);
        ks_buf_add(out, tally->sample->at, tally->sample->count * sizeof *tally->sample->at);
    }
    KS_PACK(out, (uint32_t){END});
}

static struct ks_tally unpack_tally(struct ks_str *from, enum form form, struct ks_sample *scratch)
{
    struct ks_tally tally = {0};

    ks_unpack(from, &tally, form_bytes(form));
    if (form == SINGLE)
        tally.max = tally.min;
    if (form == SAMPLED) {
        scratch->level = (unsigned)ks_unpack_size(from);
        scratch->count = ks_unpack_size(from);
        KS_RESERVE(*scratch, scratch->count);
        ks_unpack(from, scratch->at, scratch->count * sizeof *scratch->at);
        tally.sample = scratch;
    }
    return tally;
}

static struct ks_tally *place_in(struct ks_tally_shelf *shelf, ks_tally_set *set, uint32_t tally)
{
    while (shelf->place_of.count <= tally)
        KS_PUSH(shelf->place_of, 0);
    if (!shelf->place_of.at[tally]) {
        KS_PUSH(shelf->tally_at, tally);
        shelf->place_of.at[tally] = (uint32_t)shelf->tally_at.count;
    }

    size_t place = shelf->place_of.at[tally] - 1;
    if (place >= set->count) {
        set->capacity = shelf->tally_at.count; /* with no slack, since there are many sets */
        set->at = ks_realloc(set->at, set->capacity, sizeof *set->at);
        memset(set->at + set->count, 0, (set->capacity - set->count) * sizeof *set->at);
        set->count = set->capacity;
    }
    return &set->at[place];
}

void ks_shelf_merge(struct ks_tally_shelf *shelf, size_t set, struct ks_str *from)
{
    struct ks_sample scratch = {0};
    uint32_t word;

    while (shelf->sets.count <= set)
        KS_PUSH(shelf->sets, {0});
    for (KS_UNPACK(from, word); word != END; KS_UNPACK(from, word)) {
        struct ks_tally tally = unpack_tally(from, word % FORMS, &scratch);

        ks_tally_merge(place_in(shelf, &shelf->sets.at[set], word / FORMS), &tally);
    }
    free(scratch.at);
}

void ks_shelf_get(const struct ks_tally_shelf *shelf, size_t set, struct ks_tally *tallies)
{
    size_t count = set < shelf->sets.count ? shelf->sets.at[set].count : 0;

    for (size_t place = 0; place < shelf->tally_at.count; place++)
        tallies[shelf->tally_at.at[place]] =
            place < count ? shelf->sets.at[set].at[place] : (struct ks_tally){0};
}

void ks_shelf_free(struct ks_tally_shelf *shelf)
{
    KS_EACH (set, shelf->sets) {
        ks_tallies_clear(set->at, set->count);
        free(set->at);
    }
    free(shelf->sets.at);
    free(shelf->tally_at.at);
    free(shelf->place_of.at);
    *shelf = (struct ks_tally_shelf){0};
}
