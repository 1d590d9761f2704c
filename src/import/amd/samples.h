/* Private to the readers of rocprofv3's PC samples. docs/pc-sampling.md describes the files. */
#ifndef KS_IMPORT_AMD_SAMPLES_H
#define KS_IMPORT_AMD_SAMPLES_H

#include "import/amd/amd.h"

#define KS_UNKNOWN_ID UINT64_MAX

enum ks_issue { KS_NOT_TOLD, KS_STALLED, KS_ISSUED };

/* What samples must share to be counted together. It has no padding. */
struct ks_sample_kind {
    uint64_t symbol;      /* the kernel's id, or KS_UNKNOWN_ID if its launch is not recorded */
    uint64_t code_object; /* KS_UNKNOWN_ID if the file has no addresses */
    uint64_t offset;
    uint64_t instruction; /* an index in `instructions` and `comments` */
    uint32_t issue;       /* enum ks_issue; only stochastic samples tell */
    uint32_t label;       /* in `labels`: why it stalled, or what it issued; or KS_NO_ID */
};

struct ks_sample_count {
    struct ks_sample_kind kind;
    uint64_t samples;
    uint64_t masks, lanes; /* samples that have an execution mask, and the bits set in those */
    uint64_t loads, waves; /* the same for the count of waves on the compute unit */
};

struct ks_sampled_symbol {
    uint64_t id;
    uint64_t code_object;
    uint64_t address; /* of its code as loaded; or 0 */
    uint64_t entry_offset;
    const char *name;
    struct ks_shape shape; /* has its registers */
};

struct ks_sampled_launch {
    struct ks_launch launch; /* its shape lacks the kernel and the registers */
    uint64_t symbol;
    uint64_t agent; /* its handle, if the launch's device is not known yet */
};

/* One process. All zero is empty. Its size follows launches and instructions, not samples. */
struct ks_sampled_process {
    const struct ks_file *file;
    uint64_t pid;
    bool has_counters;
    bool has_rounded_masks; /* as a spreadsheet saves them, so they tell nothing of lanes */
    ks_words instructions, comments;
    ks_amd_agents agents;
    KS_VEC(uint64_t) agent_handles;
    KS_VEC(struct ks_code_object) code_objects;
    KS_VEC(struct ks_sampled_symbol) symbols;
    KS_VEC(struct ks_sampled_launch) launches;
    struct ks_strset dispatches; /* by launch: its id, in 64 bits */

    struct ks_strset labels;
    KS_VEC(struct ks_sample_count) counts;
    struct ks_strset kinds; /* by count */
    uint32_t *recent; /* a cache before `kinds`: guesses at a count, by instruction and label */
    struct ks_arena arena;
};

enum { KS_LABEL_LIMIT = 256 }; /* in one file */
#define KS_TOO_MANY_LABELS "past the limit of 256 stall reasons and instruction types"

struct ks_pc_sample {
    struct ks_sample_kind kind; /* less its label */
    uint64_t mask, waves;
    bool has_mask, has_waves;
    uint32_t reason, type;
};

/* A sample of which nothing is known. */
extern const struct ks_pc_sample ks_blank_sample;

/* samples_count.c. A label is KS_NO_ID if it is empty, and the caller keeps to KS_LABEL_LIMIT. */
uint32_t ks_sampled_label(struct ks_sampled_process *process, struct ks_str name);
void ks_sampled_launch(struct ks_sampled_process *process, uint64_t dispatch,
                       const struct ks_sampled_launch *launch);
/* The kernel of a launch, or KS_UNKNOWN_ID. */
uint64_t ks_sampled_symbol_of(const struct ks_sampled_process *process, uint64_t dispatch);
void ks_sampled_count(struct ks_sampled_process *process, const struct ks_pc_sample *sample);
void ks_sampled_add(struct ks_sampled_process *process, const struct ks_sample_count *more);
void ks_sampled_forget_counts(struct ks_sampled_process *process);
void ks_sampled_free(struct ks_sampled_process *process);

/* samples_json.c and samples_csv.c. They change nothing but `process`, on any thread. */
int ks_sampled_read_json(struct ks_sampled_process *process, const struct ks_import *import,
                         struct ks_error *err);
extern const char *const ks_sampled_csv_marks[];
int ks_sampled_read_csv(struct ks_sampled_process *process, const struct ks_import *import,
                        struct ks_error *err);

/* sampled_code.c: a sample's place in the source, the source itself, and the disassembly. */
void ks_sampled_locate(struct ks_hotspots *hot, struct ks_site *site, const char *comment);
void ks_sampled_read_source(struct ks_hotspots *hot, const char *folder);
int ks_sampled_read_disassembly(struct ks_hotspots *hot, const struct ks_sampled_process *process,
                                uint64_t process_id, const char *path, struct ks_error *err);

#endif
