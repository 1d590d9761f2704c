/* Which memory operation an instruction has to wait for. The function must have been studied. */
#ifndef KS_ISA_WAITS_H
#define KS_ISA_WAITS_H

#include "isa/code.h"

/*
 * For an AMD wait, the latest operation that must finish to satisfy it: `vmcnt(2)` lets two later
 * ones stay outstanding. For a SASS instruction, the latest load whose result it is the first to
 * read. Vector memory, being slowest, goes before LDS and constants.
 *
 * It searches backwards through at most `reach` instructions, across blocks, and tries the way
 * round a loop before the way in. KS_NO_ID if it finds none.
 */
uint32_t ks_wait_cause(const struct ks_function *function, uint32_t instruction, unsigned reach);

#endif
