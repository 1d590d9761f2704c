/*
 * Reading a listing: the text that a compiler or a disassembler prints, AMDGPU or SASS, with or
 * without comments, addresses and metadata. It runs no tool (isa/disassemble.h does), and takes
 * time and memory in proportion to the text.
 *
 *     ks_opcodes_load(tables, catalog, err);
 *     struct ks_listing listing = {.opcodes = tables};
 *     ks_listing_parse(&listing, text, KS_ISA_COUNT);
 *     KS_EACH (function, listing.functions)
 *         ks_function_study(function, &listing.arena);
 *
 * Code that is already cut into instructions can be given in llvm-objdump's form, a line for each:
 * `s_waitcnt vmcnt(0) // 1A04:`, after `.amdgcn_target "gfx942"` and a `NAME:` line.
 */
#ifndef KS_ISA_LISTING_H
#define KS_ISA_LISTING_H

#include "isa/opcodes.h"

enum { KS_LISTING_LIMIT = 1 << 30 }; /* bytes */

struct ks_source_line {
    const char *file;
    uint32_t line;
};

struct ks_listing {
    struct ks_opcodes *opcodes; /* by instruction set; the listings of one thread may share them */

    KS_VEC(struct ks_function) functions;
    KS_VEC(struct ks_source_line) sources;
    bool needs_assembler; /* for macros, raw words, symbolic registers or bare offsets */
    bool truncated;
    struct ks_arena arena;

    struct ks_strset names;
    KS_VEC(struct ks_instruction) instructions;
    KS_VEC(struct ks_isa_operand) operands;
};

void ks_listing_free(struct ks_listing *listing);
/* Forgets the functions, and gives back the memory that a large text took. */
void ks_listing_clear(struct ks_listing *listing);

/*
 * Undoes in place what saving or pasting does to a listing: colour codes, no-break spaces, and lone
 * CRs for line ends. The result is followed by a NUL, for which there must be room.
 */
struct ks_str ks_listing_clean(char *text, size_t size);

/*
 * Replaces the functions with those of `text`, which must outlive them, be within KS_LISTING_LIMIT
 * and be followed by a NUL. `isa` is what to assume if the text does not show; unless it is
 * KS_ISA_COUNT, there is always at least one function, if only an empty one. A text that ends in
 * `...` was cut off: its last line is dropped, and its last function is KS_READ_TRUNCATED.
 */
void ks_listing_parse(struct ks_listing *listing, struct ks_str text, enum ks_isa isa);

#endif
