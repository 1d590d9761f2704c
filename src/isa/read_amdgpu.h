/* The two halves of the AMDGPU reader: lines and directives, and instructions. */
#ifndef KS_ISA_READ_AMDGPU_H
#define KS_ISA_READ_AMDGPU_H

#include "isa/reader.h"

/* What one instruction leaves behind for the next. All zero at a function's start. */
struct ks_amdgpu_state {
    uint32_t guard;
    unsigned banks;  /* the operand of the last s_set_vgpr_msb */
    unsigned marked; /* how many more instructions a clause's spill comment covers */

    /* A long jump reads the program counter, adds to it, and sets it. */
    unsigned since_pc; /* instructions, from 1; 0 if there is none in sight */
    struct ks_str far_label;
    uint64_t far_address;
};

void ks_read_amdgpu_instruction(struct ks_reader *r, struct ks_amdgpu_state *state,
                                struct ks_str mnemonic, const struct ks_opcode *opcode,
                                const char *end);

#endif
