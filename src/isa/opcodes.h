/*
 * What each opcode is, from the patterns under the catalog's `isa_opcodes`. A mnemonic is matched
 * against them once and remembered, so a table belongs to one thread.
 */
#ifndef KS_ISA_OPCODES_H
#define KS_ISA_OPCODES_H

#include "isa/code.h"

enum { KS_OPCODE_WIDTHS = 6, KS_OPCODE_UNSET = UINT8_MAX };

/* docs/isa.md describes the fields. */
struct ks_opcode {
    uint32_t traits;
    uint8_t kind;
    uint8_t bytes;
    uint8_t writes, sources;
    uint8_t tile;
    uint8_t widths[KS_OPCODE_WIDTHS];
};

struct ks_opcodes {
    char separator; /* between the parts of a mnemonic */
    KS_VEC(struct ks_opcode_row) rows;
    KS_VEC(struct ks_str) patterns;
    struct ks_strset mnemonics;
    KS_VEC(struct ks_opcode) known;
};

/* A table for each instruction set. The catalog must outlive them. Free them even if this fails. */
int ks_opcodes_load(struct ks_opcodes tables[KS_ISA_COUNT], const struct ks_catalog *catalog,
                    struct ks_error *err);
void ks_opcodes_free(struct ks_opcodes tables[KS_ISA_COUNT]);

/* Valid until the next call. An opcode that no pattern gives a class is KS_CLASS_UNKNOWN. */
const struct ks_opcode *ks_opcodes_find(struct ks_opcodes *opcodes, struct ks_str mnemonic);

#endif
