/* The panel of raw counters: every counter of a profile as a metric, with the profile's units. */
#ifndef KS_ANALYSIS_RAW_COUNTERS_H
#define KS_ANALYSIS_RAW_COUNTERS_H

#include "catalog/chip.h"
#include "profile/profile.h"

/* Whether a word of -b names counters: `counter.NAME`, or a bare name with `__` in it. */
bool ks_names_counters(const char *word);

/*
 * Adds the panel to `chip`, and appends to `chosen` the metrics that `words` select, or all if
 * there are no words. A name selects that counter; or if there is none, those whose name or label
 * holds it. One that selects nothing is an error. The profile must outlive the chip.
 */
typedef KS_VEC(const struct ks_metric *) ks_metric_list;
int ks_raw_counters_add(struct ks_chip *chip, const struct ks_profile *profile,
                        const ks_words *words, ks_metric_list *chosen, struct ks_error *err);

#endif
