/* The functions of some files, analysed; and when there are two files, which go side by side. */
#ifndef KS_ANALYSIS_ISA_FILES_H
#define KS_ANALYSIS_ISA_FILES_H

#include "analysis/isa/result.h"
#include "isa/disassemble.h"

/* One function, or two to compare. */
struct ks_isa_group {
    const struct ks_isa_result *of[2];
    size_t count;
};

struct ks_isa_files {
    KS_VEC(struct ks_isa_result) results;
    KS_VEC(struct ks_isa_group) groups;

    KS_VEC(struct ks_isa_file *) files;
    struct ks_opcodes opcodes[KS_ISA_COUNT];
    struct ks_isa_analyser analyser;
};

/*
 * Set `analyser.catalog` and `analyser.options` first. If there are `names`, only functions whose
 * name contains one of them are taken. Call ks_isa_files_free even if this fails.
 */
int ks_isa_files_load(struct ks_isa_files *all, const char *const *paths, size_t path_count,
                      const char *const *names, size_t name_count, struct ks_error *err);
void ks_isa_files_free(struct ks_isa_files *all);

/* A line of a listing: an instruction of each function, or KS_NO_ID for a gap. */
struct ks_isa_row {
    uint32_t of[2];
};
typedef KS_VEC(struct ks_isa_row) ks_isa_rows;

/* Lines two functions up by opcode, or across vendors by class. One function just gets its rows. */
void ks_isa_align(const struct ks_isa_group *group, ks_isa_rows *rows);

#endif
