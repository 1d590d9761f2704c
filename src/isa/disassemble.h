/*
 * Loading a file of code. Code objects go through llvm-objdump and cubins through nvdisasm; a
 * listing of macros or raw words goes through llvm-mc first. Text needs no tool.
 */
#ifndef KS_ISA_DISASSEMBLE_H
#define KS_ISA_DISASSEMBLE_H

#include "base/buf.h"
#include "isa/listing.h"

struct ks_code_file {
    const char *path;
    struct ks_buf text; /* what the listing points into; the caller frees it */
    bool disassembled;  /* so line numbers are not those of the file */
};

/*
 * Reads `file->path` into `listing`. `amd_arch`, if not NULL, is for assembling text that names no
 * target. Fails, saying what would help, unless there is at least one function to report on.
 */
int ks_listing_load(struct ks_listing *listing, struct ks_code_file *file, const char *amd_arch,
                    struct ks_error *err);

#endif
