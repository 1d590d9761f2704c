/*
 * The analyses of one function, which are the same for both vendors. Each takes time in proportion
 * to the function's size. What they leave in the function is allocated from `arena`.
 */
#ifndef KS_ISA_STUDY_H
#define KS_ISA_STUDY_H

#include "isa/code.h"

/* Runs all of those below, in order, and counts what they found. Call it once. */
void ks_function_study(struct ks_function *function, struct ks_arena *arena);

void ks_function_find_blocks(struct ks_function *function, struct ks_arena *arena);
void ks_function_find_loops(struct ks_function *function, struct ks_arena *arena);
/* Sets each instruction's live counts, their peak, and the highest registers named. */
void ks_function_find_live(struct ks_function *function);
/* Tells spills from other uses of the stack, by the compiler's marks if it left any. */
void ks_function_find_spills(struct ks_function *function);
/* Sets KS_TRAIT_NARROW_LOAD and KS_TRAIT_EAGER_WAIT. */
void ks_function_find_load_patterns(struct ks_function *function);

#endif
