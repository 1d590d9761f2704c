/*
 * One Ascend launch while its files are read. They overlap, and give one quantity in several
 * forms: a pipe's busy time may come as cycles, microseconds, a fraction or a percentage. Readers
 * put down what they find, the first value for a cell standing; ks_sheet_finish works out the other
 * forms, and ks_sheet_emit writes the counters that docs/ascend.md lists.
 */
#ifndef KS_IMPORT_ASCEND_SHEET_H
#define KS_IMPORT_ASCEND_SHEET_H

#include "profile/batch.h"

enum {
    KS_SHEET_BLOCK_LIMIT = 1 << 17, /* twice what the hardware can launch */
    KS_SHEET_COLUMN_LIMIT = 2000,
    KS_SHEET_LISTED_BLOCKS = 256, /* that get counters of their own */
};

enum ks_side {
    KS_CUBE,        /* a block's cube sub-core */
    KS_VECTOR,      /* one of its two vector sub-cores */
    KS_BLOCK,       /* all three together */
    KS_CUBE_CORE,   /* a physical core, which may have run several blocks */
    KS_VECTOR_CORE, /* the same */
    KS_LAUNCH,
    KS_SIDES
};

enum ks_form {
    KS_COUNT_OF, /* these four add up over cores */
    KS_REQUESTS,
    KS_BYTES,
    KS_CYCLES, /* this and the next two are a span of the core's time */
    KS_NS,
    KS_PCT,
    KS_RATE, /* any other percentage */
    KS_PEAK_PCT,
    KS_RAW, /* of unknown meaning */

    /* These only lead to the forms above. */
    KS_ROUGH_PCT, /* of a span, rounded or clamped */
    KS_RATIO,     /* of a span, as a fraction of a time that depends on the operator */
    KS_GIBS,      /* 2^30 bytes per second of such a time */
    KS_FORMS
};

/* The span that is all of a core's time. */
#define KS_WHOLE ""

struct ks_sheet_site {
    uint32_t side;
    uint32_t block;
    uint32_t sub; /* 0 or 1 */
};

struct ks_sheet_column {
    enum ks_side side;
    enum ks_form form;
    const char *name;
    KS_VEC(double) values; /* by row of its side; may stop short */
};

struct ks_sheet_advice {
    const char *topic;
    const char *text;
    KS_VEC(uint32_t) blocks;
};

struct ks_sheet {
    struct ks_device info; /* base information: name, soc, op_type, duration_us, block_dim... */
    bool own_time;         /* a mix operator's ratios are of each core's time, as on the 950 */
    bool averaged;         /* its one row is the mean of the cores, as on the 310P */
    bool skips_hotspots;
    bool overflowed; /* it passed a limit, and ignored values */

    struct ks_strset rows[KS_SIDES]; /* of struct ks_sheet_site */
    uint32_t last_rows[KS_SIDES];    /* that were asked for */
    struct ks_strset column_keys;
    KS_VEC(struct ks_sheet_column) columns;
    size_t cells;
    struct ks_strset advice_keys;
    KS_VEC(struct ks_sheet_advice) advice;
    struct ks_details details;
    struct ks_hotspots hotspots; /* with no kernel's name */
    ks_words notes;
};

void ks_sheet_free(struct ks_sheet *sheet);

/* Absent text changes nothing, and nor does a second value for a field. */
void ks_sheet_describe(struct ks_sheet *sheet, const char *field, struct ks_str text);
static inline double ks_sheet_number(const struct ks_sheet *sheet, const char *field)
{
    return ks_device_number(&sheet->info, field);
}

/* Whether it has a row for each block of the launch, so that sums over its rows are totals. */
static inline bool ks_sheet_has_all_blocks(const struct ks_sheet *sheet)
{
    return !sheet->averaged &&
           !((double)sheet->rows[KS_BLOCK].count < ks_sheet_number(sheet, "block_dim"));
}

/* `type` is vector, cube, mix or ai_core. */
bool ks_sheet_is(const struct ks_sheet *sheet, const char *type);
/* `block` is KS_NO_ID for advice about the whole launch. */
void ks_sheet_advise(struct ks_sheet *sheet, const char *topic, uint32_t block, struct ks_str text);
/* The place that a label such as `vector1` or `Cube0 Duration` names within a block. */
struct ks_sheet_site ks_sheet_sub_core(struct ks_str label, uint32_t block);

uint32_t ks_sheet_row(struct ks_sheet *sheet, struct ks_sheet_site place);
uint32_t ks_sheet_column(struct ks_sheet *sheet, enum ks_side side, const char *name,
                         enum ks_form form);
/* The same, but KS_NO_ID if nothing has made it. */
uint32_t ks_sheet_find(const struct ks_sheet *sheet, enum ks_side side, const char *name,
                       enum ks_form form);

static inline double ks_sheet_get(const struct ks_sheet *sheet, uint32_t column, uint32_t row)
{
    return column < sheet->columns.count && row < sheet->columns.at[column].values.count
               ? sheet->columns.at[column].values.at[row]
               : KS_ABSENT;
}

/* An absent value changes nothing. With `adds`, a second one is added to the first. */
void ks_sheet_set(struct ks_sheet *sheet, uint32_t column, uint32_t row, double value, bool adds);
void ks_sheet_put(struct ks_sheet *sheet, struct ks_sheet_site place, const char *name,
                  enum ks_form form, double value);

static inline struct ks_sheet_site ks_sheet_site(const struct ks_sheet *sheet, enum ks_side side,
                                                 uint32_t row)
{
    return *(const struct ks_sheet_site *)(const void *)sheet->rows[side].at[row].at;
}

/* Microseconds as nanoseconds, less the noise of a float printed as a double: 13.0600004196167. */
double ks_ascend_ns(double us);

/* Appends a counter's name, such as `aiv_mte2_pct`. */
void ks_sheet_name(struct ks_buf *out, enum ks_side side, const char *name, enum ks_form form);

/* derive.c. `rated_mhz`, which may be absent, stands in if the files give no clock. */
void ks_sheet_finish(struct ks_sheet *sheet, double rated_mhz);
/* emit.c. Adds a launch for each sheet. Vector sub-core s of block b has the subscript 2b + s. */
void ks_sheet_emit(struct ks_sheet *sheets, size_t count, struct ks_batch *batch);

#endif
