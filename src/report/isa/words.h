/* The wording that the views of `kernscope isa` share. None of it is escaped. */
#ifndef KS_REPORT_ISA_WORDS_H
#define KS_REPORT_ISA_WORDS_H

#include "analysis/isa/files.h"
#include "analysis/isa/pairs.h"
#include "report/text/term.h"

/* A table of a group's figures, mix and accesses: a value for each of its functions. */
struct ks_isa_line {
    const char *section; /* set where a new one starts */
    char label[40];
    double values[2];
};
typedef KS_VEC(struct ks_isa_line) ks_isa_lines;

/* Leaves out the lines that are zero or absent throughout. */
void ks_isa_tabulate(const struct ks_isa_group *group, ks_isa_lines *lines);

/* "line 12", or "0x1a0" for code that went through a disassembler; `bare` leaves "line" out. */
void ks_isa_put_place(struct ks_buf *out, const struct ks_isa_result *result, uint32_t instruction,
                      bool bare);
void ks_isa_put_block(struct ks_buf *out, const struct ks_function *code, uint32_t block);
/* "12 vector, 2 global, 1 branch". */
void ks_isa_put_mix(struct ks_buf *out, const struct ks_mix *mix);
/* Their names, with spaces between. */
void ks_isa_put_mismatches(struct ks_buf *out, unsigned mismatches);
/* Whole sentences; or nothing, if there is nothing to say. */
void ks_isa_put_occupancy(struct ks_buf *out, const struct ks_isa_result *result);
void ks_isa_put_finding(struct ks_buf *out, const struct ks_isa_result *result,
                        const struct ks_isa_finding *finding);
void ks_isa_put_peak(struct ks_buf *out, const struct ks_isa_result *result);
/* What stands beside an instruction: "reload; waits for line 7". Returns the style for it. */
enum ks_style ks_isa_put_remark(struct ks_buf *out, const struct ks_isa_result *result,
                                uint32_t instruction);
/* The colour of an instruction's class. */
enum ks_style ks_isa_style_of(const struct ks_instruction *instruction);
/* Whether a block starts at either of its instructions. */
bool ks_isa_starts_block(const struct ks_isa_group *group, const struct ks_isa_row *row);
/* The distinct unknown mnemonics, up to a few. */
void ks_isa_unknown_opcodes(const struct ks_function *code, struct ks_strset *found);

static inline const char *ks_isa_chip_name(const struct ks_isa_result *result)
{
    return result->arch ? result->arch : ks_isa_names[result->code->isa];
}

/* Side by side, the functions of a group are A and B. */
static inline const char *ks_isa_side_prefix(const struct ks_isa_group *group, size_t side)
{
    return group->count == 1 ? "" : side ? "B: " : "A: ";
}

static inline const char *ks_isa_code_heading(const struct ks_isa_group *group, size_t side)
{
    return group->count == 1 ? "Instruction" : side ? "B" : "A";
}

static inline const char *ks_isa_place_heading(const struct ks_isa_result *result)
{
    return result->disassembled ? "Address" : "Line";
}

static inline unsigned ks_isa_depth_of(const struct ks_function *code, uint32_t block)
{
    return code->blocks[block].loop == KS_NO_ID ? 0 : code->loops[code->blocks[block].loop].depth;
}

#endif
