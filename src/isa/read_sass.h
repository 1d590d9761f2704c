/* The two halves of the SASS reader: lines and directives, and instructions. */
#ifndef KS_ISA_READ_SASS_H
#define KS_ISA_READ_SASS_H

#include "isa/reader.h"

enum { KS_PREDICATES = 16 }; /* P0 to PT, then UP0 to UPT */

struct ks_sass_state {
    uint32_t guards[KS_PREDICATES]; /* for each one's present value; 0 until it guards something */
    uint64_t address;
};

/* `p` is at the guard or the opcode. Lines that are not instructions are ignored. */
void ks_read_sass_instruction(struct ks_reader *r, struct ks_sass_state *state, const char *p,
                              const char *end);

#endif
