/* The catalog's `isa_rules`, applied to a function's figures and counts. */
#ifndef KS_ANALYSIS_ISA_FINDINGS_H
#define KS_ANALYSIS_ISA_FINDINGS_H

#include "analysis/isa/result.h"

/* The rules for one chip, for use on one thread. */
struct ks_isa_rules;

struct ks_isa_rules *ks_isa_rules_load(const struct ks_catalog *catalog, enum ks_isa isa,
                                       const char *arch, struct ks_error *err);
void ks_isa_rules_free(struct ks_isa_rules *rules);

/* Sets the result's findings. */
void ks_isa_rules_apply(struct ks_isa_rules *rules, struct ks_isa_result *result,
                        struct ks_arena *arena);

#endif
