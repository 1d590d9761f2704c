/*
 * What is kept of one formula over many launches. Tallies merge, so blocks, threads, kernels and
 * ranks all combine in the same way. All zero is a tally of no launches.
 */
#ifndef KS_FORMULA_TALLY_H
#define KS_FORMULA_TALLY_H

#include <stdint.h>

#include "base/buf.h"
#include "formula/op.h"

/*
 * Quantiles are exact up to this many launches. Beyond, they come from a uniform sample of at least
 * about half as many, which puts a quartile within 2.2 points of its rank 19 times in 20.
 */
enum { KS_SAMPLE_LIMIT = 4096 };

struct ks_sampled {
    double value;
    uint64_t tag; /* a hash of the launch */
};

/* The launches whose tags have `level` low zero bits; so the order of merging does not matter. */
struct ks_sample {
    struct ks_sampled *at;
    size_t count;
    size_t capacity;
    unsigned level;
};

struct ks_tally {
    double count; /* of launches that had a value; the rest is about those */
    double numerator;
    double denominator;
    double min;
    double max;
    double squares;           /* of distances from the mean; kept only for STD */
    struct ks_sample *sample; /* kept only for QUANTILE */
};

/* Adds `from`, less its sample, to `into`. */
KS_INLINE void ks_tally_add(struct ks_tally *into, const struct ks_tally *from)
{
    into->min = into->count && into->min < from->min ? into->min : from->min;
    into->max = into->count && into->max > from->max ? into->max : from->max;
    into->count += from->count;
    into->numerator += from->numerator;
    into->denominator += from->denominator;
}

void ks_tally_merge(struct ks_tally *into, const struct ks_tally *from);
void ks_tally_sample(struct ks_tally *tally, double value, uint64_t tag);
/* The value of the aggregate `op`, or KS_ABSENT. */
double ks_tally_value(const struct ks_tally *tally, enum ks_op op, double fraction);
/* Frees the samples of `count` tallies and empties them. */
void ks_tallies_clear(struct ks_tally *tallies, size_t count);

/* Appends those of `count` tallies that are of some launch. */
void ks_tallies_pack(struct ks_buf *out, const struct ks_tally *tallies, size_t count);

typedef KS_VEC(struct ks_tally) ks_tally_set;

/*
 * Many numbered sets of one program's tallies. Most profiles lack most counters, so a set has
 * places only for the tallies that have been of some launch, in any set. All zero is empty.
 */
struct ks_tally_shelf {
    KS_VEC(ks_tally_set) sets;
    KS_VEC(uint32_t) tally_at; /* by place */
    KS_VEC(uint32_t) place_of; /* by tally, from 1; 0 if it has none */
};

/* Takes what one call of ks_tallies_pack wrote out of `*from`, and merges it into a set. */
void ks_shelf_merge(struct ks_tally_shelf *shelf, size_t set, struct ks_str *from);
/* Fills `tallies`, which are all zero or as the last call left them. The samples are only lent. */
void ks_shelf_get(const struct ks_tally_shelf *shelf, size_t set, struct ks_tally *tallies);
void ks_shelf_free(struct ks_tally_shelf *shelf);

#endif
