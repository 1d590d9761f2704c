/*
 * Where in its code each kernel spends its time, whoever measured it: instructions and source
 * lines, each with a weight such as samples or cycles, and any other figures by name. All zero is
 * empty.
 *
 *     hot->method = "simulator";
 *     hot->unit = "cycles";
 *     uint32_t executed = ks_hotspots_column(hot, KS_SPOT_COUNT, "Executed");
 *     struct ks_spot *spot = ks_hotspots_spot(hot, (struct ks_site){.kernel = name, .text = ...});
 *     spot->weight += cycles;
 *     ks_spot_add(spot, executed, count, 1);
 *
 * Memory follows distinct places, not samples. A kernel that is given no lines gets them from its
 * instructions.
 */
#ifndef KS_PROFILE_HOTSPOTS_H
#define KS_PROFILE_HOTSPOTS_H

#include "base/buf.h"
#include "base/strset.h"

enum ks_spot_kind {
    KS_SPOT_COUNT,  /* adds up */
    KS_SPOT_MEAN,   /* is averaged */
    KS_SPOT_REASON, /* the part of the weight that was stalled for this reason */
    KS_SPOT_TYPE,   /* the part of the weight that issued this type of instruction */
    KS_SPOT_KINDS
};

/* Two counts that the database has columns for. */
#define KS_SPOT_ISSUED "issued"
#define KS_SPOT_STALLED "stalled"

struct ks_spot_column {
    enum ks_spot_kind kind;
    const char *name;
};

/* Any string but `kernel` may be NULL. */
struct ks_site {
    const char *kernel;  /* named as in the profile's `kernels` */
    const char *text;    /* the instruction, or the line of source */
    const char *source;  /* PATH:LINE */
    const char *inlined; /* all the frames that lead to an instruction, if there are several */
    const char *pipe;
    uint64_t process;
    uint64_t code_object;
    uint64_t address; /* within that */
    uint32_t has_address;
    uint32_t is_line;
};

struct ks_spot_value {
    uint32_t column;
    double sum;
    double weight;
};

struct ks_spot {
    struct ks_site place;
    double weight;
    KS_VEC(struct ks_spot_value) values;
    const char *line_text; /* what an instruction's `source` says, if the profile has a copy */

    /* For a stalled wait: the instruction that it waits for, if `text` is not NULL. */
    struct ks_site cause;
};

struct ks_code_line {
    uint64_t address;
    const char *text;
    const char *source;
};

/* One function that has samples. */
struct ks_disassembly {
    uint64_t process;
    uint64_t code_object;
    struct ks_code_line *at; /* by address */
    size_t count;
};

struct ks_code_object {
    uint64_t process;
    uint64_t id;
    uint64_t load_base;
};

struct ks_hotspots {
    const char *method; /* for people, such as "stochastic sampling" */
    const char *unit;   /* of weights, such as "samples" */
    KS_VEC(struct ks_spot_column) columns;
    KS_VEC(struct ks_spot) spots;
    KS_VEC(struct ks_disassembly) functions;
    KS_VEC(struct ks_code_object) code_objects;

    struct ks_strset strings;
    struct ks_strset column_keys;
    struct ks_strset places;
    struct ks_arena arena;
};

void ks_hotspots_free(struct ks_hotspots *hot);

/* A copy that lasts as long as `hot`; NULL for NULL or "". Equal texts get equal pointers. */
const char *ks_hotspots_text(struct ks_hotspots *hot, const char *text);
/* These two find, or else add. They copy the strings. A spot may move when another is added. */
uint32_t ks_hotspots_column(struct ks_hotspots *hot, enum ks_spot_kind kind, const char *name);
struct ks_spot *ks_hotspots_spot(struct ks_hotspots *hot, struct ks_site place);

/* `weight` is what `value` counts for in a mean; give 1 for the other kinds. */
void ks_spot_add(struct ks_spot *spot, uint32_t column, double value, double weight);
/* The same for a mean, given the sum of `count` values. */
void ks_spot_add_sum(struct ks_spot *spot, uint32_t column, double sum, double count);
/* Adds the weight and values of `from`, whose columns are numbered alike. */
void ks_spot_merge(struct ks_spot *into, const struct ks_spot *from);

/*
 * For a job: pack each rank's spots, and merge them into one set. Processes are not kept apart, so
 * that memory follows places and not ranks; and the disassembly is left behind.
 */
void ks_hotspots_pack(struct ks_buf *out, const struct ks_hotspots *hot);
void ks_hotspots_merge_packed(struct ks_hotspots *into, struct ks_str *from);

static inline double ks_spot_figure(const struct ks_hotspots *hot,
                                    const struct ks_spot_value *value)
{
    return hot->columns.at[value->column].kind == KS_SPOT_MEAN ? value->sum / value->weight
                                                               : value->sum;
}

/* The figure in a column, or KS_ABSENT. */
double ks_spot_get(const struct ks_hotspots *hot, const struct ks_spot *spot, uint32_t column);

#endif
