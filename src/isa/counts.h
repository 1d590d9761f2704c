/*
 * Counting a function's instructions. A listing may hold a great many functions, so each keeps only
 * its mix and those of its loops; the rest is counted when asked for, in at most one pass.
 */
#ifndef KS_ISA_COUNTS_H
#define KS_ISA_COUNTS_H

#include "isa/code.h"

/* The last step of ks_function_study: sets the mixes, and the loops' sizes and peaks. */
void ks_function_count(struct ks_function *function);

/* The mix of all that is inside loops. */
struct ks_mix ks_function_looped(const struct ks_function *function);
/* The first instruction that entry `index` of a mix counts, or KS_NO_ID. */
uint32_t ks_function_first_of(const struct ks_function *function, unsigned index, bool in_loops);

/* A kind is a load or a store in one of the four memory spaces. */
enum { KS_ACCESS_KINDS = 8, KS_WIDTHS = 8 };

/* "global_load", "global_store", "shared_load"... */
extern const char *const ks_access_names[KS_ACCESS_KINDS];
/* The sizes in bytes by which accesses are counted; the last stands for all above it too. */
extern const unsigned ks_widths[KS_WIDTHS];

struct ks_accesses {
    uint32_t of[KS_ACCESS_KINDS][KS_WIDTHS];
};

struct ks_accesses ks_function_accesses(const struct ks_function *function);

#endif
