/*
 * What `kernscope isa` reports of one function: its figures, its occupancy, what the rules find and
 * what limits the answer. A figure that the listing does not show is absent, never zero.
 */
#ifndef KS_ANALYSIS_ISA_RESULT_H
#define KS_ANALYSIS_ISA_RESULT_H

#include "isa/listing.h"
#include "isa/occupancy.h"

struct ks_isa_options {
    const char *arch[KS_ISA_COUNT]; /* for code that names none; or NULL */
    unsigned group_size;            /* 0 if not given */
    int dynamic_shared;             /* bytes; KS_UNSTATED if not given */
};

enum ks_figure {
    KS_FIGURE_INSTRUCTIONS,
    KS_FIGURE_BLOCKS,
    KS_FIGURE_LOOPS,
    KS_FIGURE_LOOP_DEPTH,
    KS_FIGURE_VECTOR,
    KS_FIGURE_ACCUM,
    KS_FIGURE_SCALAR,
    KS_FIGURE_PEAK_VECTOR,
    KS_FIGURE_PEAK_SCALAR,
    KS_FIGURE_SPILLED_VECTOR,
    KS_FIGURE_SPILLED_SCALAR,
    KS_FIGURE_SPILL_STORE_BYTES,
    KS_FIGURE_SPILL_LOAD_BYTES,
    KS_FIGURE_SHARED_BYTES,
    KS_FIGURE_SCRATCH_BYTES,
    KS_FIGURE_NAMED_BARRIERS,
    KS_FIGURE_WAVES,
    KS_FIGURE_OCCUPANCY_PCT,
    KS_FIGURE_COUNT
};

/* The key is for JSON, CSV and rules. */
extern const struct ks_figure_name {
    const char *key, *label;
} ks_figure_names[KS_FIGURE_COUNT];

enum ks_isa_note {
    KS_NOTE_TRUNCATED,
    KS_NOTE_EMPTY,
    KS_NOTE_NOT_UNDERSTOOD,
    KS_NOTE_UNKNOWN_OPCODES,
    KS_NOTE_LOST_BRANCHES,
    KS_NOTE_NO_END,
    KS_NOTE_ARCH_ASSUMED,
    KS_NOTE_ARCH_KEPT,
    KS_NOTE_NO_ARCH,
    KS_NOTE_NO_LIMITS,
    KS_NOTE_SPILLS_INFERRED,
    KS_NOTE_OVER_ALLOCATED,
    KS_NOTE_CANNOT_LAUNCH,
    KS_NOTE_PAST_BOUNDS,
    KS_NOTE_MORE_FUNCTIONS,
    KS_NOTE_COUNT
};

extern const char *const ks_isa_notes[KS_NOTE_COUNT];
/* "complete", "truncated", "empty" or "not_understood". */
const char *ks_reading_name(enum ks_reading reading);

struct ks_isa_finding {
    const char *rule, *message, *advice;
    const char **evidence;
    size_t evidence_count;
    uint32_t instruction; /* the first that it speaks of, or KS_NO_ID */
};

struct ks_isa_result {
    const struct ks_function *code;
    const struct ks_listing *listing;
    const char *path;  /* NULL in a corpus */
    bool disassembled; /* line numbers are not those of the file */
    const char *arch;
    bool registers_declared; /* rather than counted from operands */
    double figures[KS_FIGURE_COUNT];
    struct ks_occupancy occupancy; /* if there is a KS_FIGURE_WAVES */
    const char *next_step;         /* or NULL */
    unsigned notes;                /* a bit for each */
    struct ks_isa_finding *findings;
    size_t finding_count;
};

/* Belongs to one thread. The catalog and the options must outlive it. */
struct ks_isa_analyser {
    const struct ks_catalog *catalog;
    const struct ks_isa_options *options;
    KS_VEC(struct ks_isa_chip) chips;
    struct ks_strset spellings;  /* of chips, as listings have them: sm_90 and sm_90a */
    KS_VEC(size_t) chip_indexes; /* by spelling */
};

void ks_isa_analyser_free(struct ks_isa_analyser *analyser);

/* Studies one of the listing's functions. The result lives as long as that does. */
int ks_isa_analyse(struct ks_isa_analyser *analyser, struct ks_listing *listing,
                   struct ks_function *function, struct ks_isa_result *result,
                   struct ks_error *err);

static inline bool ks_isa_is_whole(const struct ks_isa_result *result)
{
    return result->code->reading == KS_READ_WHOLE;
}

#endif
