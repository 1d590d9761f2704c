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

/* Most tallies of a job are of no launch, or of one and so of one value: they are packed shorter.
 */
enum form { EMPTY, UNIFORM, PLAIN, SAMPLED };

static const size_t form_bytes[] = {
    [UNIFORM] = offsetof(struct ks_tally, max),
    [PLAIN] = offsetof(struct ks_tally, sample),
    [SAMPLED] = offsetof(struct ks_tally, sample),
};

void ks_tallies_pack(struct ks_buf *out, const struct ks_tally *tallies, size_t count)
{
    for (const struct ks_tally *tally = tallies; tally < tallies + count; tally++) {
        enum form form = !tally->count       ? EMPTY
                         : tally->sample     ? SAMPLED
                         : tally->count == 1 ? UNIFORM
                                             : PLAIN;

        ks_buf_putc(out, (char)form);
        ks_buf_add(out, tally, form_bytes[form]);
        if (form != SAMPLED)
            continue;
        ks_pack_size(out, tally->sample->level);
        ks_pack_size(out, tally->sample->count);
        ks_buf_add(out, tally->sample->at, tally->sample->count * sizeof *tally->sample->at);
    }
}

void ks_tallies_merge_packed(struct ks_tally *into, size_t count, struct ks_str *from)
{
    struct ks_sample sample = {0};

    for (size_t i = 0; i < count; i++) {
        struct ks_tally tally = {0};
        uint8_t form;

        KS_UNPACK(from, form);
        ks_unpack(from, &tally, form_bytes[form]);
        if (form == UNIFORM)
            tally.max = tally.min;
        if (form == SAMPLED) {
            sample.level = (unsigned)ks_unpack_size(from);
            sample.count = ks_unpack_size(from);
            KS_RESERVE(sample, sample.count);
            ks_unpack(from, sample.at, sample.count * sizeof *sample.at);
            tally.sample = &sample;
        }
        ks_tally_merge(&into[i], &tally);
    }
    free(sample.at);
}
