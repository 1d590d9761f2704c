/*
 * A profile, whoever made the hardware: a device, kernels, launches, passes and counters.
 *
 * A reader adds *sources*, and fills them with *records* through batches (batch.h). A record is
 * what one run of the application says about one launch. ks_profile_join then works out the passes,
 * and which records are the same launch. After that the profile is read-only, and safe on any
 * thread.
 */
#ifndef KS_PROFILE_PROFILE_H
#define KS_PROFILE_PROFILE_H

#include "base/strset.h"
#include "profile/details.h"
#include "profile/device.h"
#include "profile/hotspots.h"
#include "profile/store.h"

enum { KS_PASS_LIMIT = 1024, KS_COUNTER_LIMIT = 100000 };

/* Set in a process's id that tells it from others, but not the order in which they started. */
#define KS_OPAQUE_PROCESS (1ULL << 63)

/* What a profile says of a kernel besides its name. Either may be NULL. */
struct ks_labels {
    const char *op_type;       /* which cores run it, such as "vector" */
    const char *operator_name; /* what it implements, such as "MatMul" */
};

/* What many launches have in common. Sizes are KS_ABSENT where the profile does not give them. */
struct ks_shape {
    uint32_t kernel;
    uint32_t device;  /* as the profile numbers it */
    uint64_t process; /* its pid, or 0 if unknown */
    double grid_size; /* work-items */
    double group_size;
    double shared_bytes;
    double scratch_bytes;
    double vector_regs;
    double accum_regs;
    double scalar_regs;
};

struct ks_record {
    uint64_t start_ns;  /* 0 if unknown */
    double duration_ns; /* KS_ABSENT if unknown */
    uint32_t dispatch;  /* the profile's number for the launch, unique within one process's run */
    uint32_t shape;
    uint32_t layout; /* which counters `row` holds */
    struct ks_row_ref row;
};

/* What a profile says of a counter besides its name. */
struct ks_counter_info {
    const char *label;
    const char *unit;
};

/* Usually one file. */
struct ks_source {
    const char *name;
    /* Sources with different labels are different runs; NULL leaves that to their counters. */
    const char *run;
    bool adds_repeats;  /* a counter repeats for each hardware instance, and is their sum */
    bool order_by_time; /* its dispatch numbers need not follow launch order */
    bool merged;        /* the collector has already joined several runs into it */
    bool one_pass;      /* each record is a whole launch; set it on all sources, or on none */
    size_t first_record;
    size_t record_count;
};

/* Counters that were read together. */
struct ks_pass {
    const char *name;
    bool merged;
    bool timed; /* some launch has a duration */
    bool *has;  /* by counter: some launch has a value */
};

struct ks_profile {
    const char *layout_name; /* for people, such as "rocprofv3 CSV" */
    struct ks_device device;
    uint32_t rank;   /* in its job; 0 if it has none */
    bool has_blocks; /* its launches are made of blocks, whether or not their times are known */
    KS_VEC(const char *) notes; /* what the user should know about the data */
    const char *why_untimed;    /* why a launch can lack a duration, if not for its timestamps */
    bool partial;               /* its collection was cut short */

    struct ks_strset kernels;
    KS_VEC(struct ks_labels) labels; /* by kernel, from its first launch */
    struct ks_strset counters;
    KS_VEC(bool) skipped;       /* by counter: nobody wanted it, so its values were not read */
    struct ks_strset shapes;    /* of struct ks_shape */
    struct ks_strset layouts;   /* of arrays of counter ids */
    KS_VEC(bool *) seen;        /* by layout and position: some record has a value there */
    struct ks_strset described; /* names of counters */
    KS_VEC(struct ks_counter_info) descriptions;
    KS_VEC(struct ks_source) sources;
    KS_VEC(struct ks_record) records;
    KS_VEC(struct ks_details) details; /* in the order of their records */
    struct ks_store store;
    struct ks_hotspots hotspots;

    /* After the join. Launches are numbered in launch order. */
    KS_VEC(struct ks_pass) passes;
    size_t launch_count;
    uint32_t *launches; /* by launch: the record that gives its shape and time */
    uint32_t *joined;   /* by launch, then pass: a record, or KS_NO_ID */
    double *idle_ns;    /* by record: for how long its device had run nothing; NULL if unknown */
    size_t unmatched;   /* launches that some run lacks, and that are left out */
    bool multiplexed;

    /* Makes a kernel's name from what a file calls it; by default it only demangles. */
    void (*tidy_name)(struct ks_buf *name, struct ks_str raw);
    struct ks_strset raw_names;
    KS_VEC(uint32_t) kernel_of_raw;
    struct ks_arena arena;
};

struct ks_profile *ks_profile_new(void);
void ks_profile_free(struct ks_profile *profile);
/* Frees launches, values and hot spots. The device, passes, counters' names and notes remain. */
void ks_profile_drop_launches(struct ks_profile *profile);

/* Later batches go to this source. Its strings are copied. */
void ks_profile_add_source(struct ks_profile *profile, struct ks_source source);
/* The first description of a counter stands. Its strings are copied. */
void ks_profile_describe_counter(struct ks_profile *profile, const char *name, const char *label,
                                 const char *unit);
/* Adds a note, unless it is there already. */
void ks_profile_note(struct ks_profile *profile, const char *format, ...) KS_PRINTF(2, 3);

/* Joins runs by process, device, kernel, grid and occurrence. Earlier sources' passes come first.
 */
int ks_profile_join(struct ks_profile *profile, struct ks_error *err);

/* A launch's details, or NULL. */
const struct ks_details *ks_profile_details(const struct ks_profile *profile, size_t launch);

struct ks_layout {
    const uint32_t *at; /* counter ids */
    size_t count;
};

static inline struct ks_layout ks_layout_in(const struct ks_strset *layouts, uint32_t id)
{
    return (struct ks_layout){(const void *)layouts->at[id].at,
                              layouts->at[id].size / sizeof(uint32_t)};
}

static inline const struct ks_shape *ks_record_shape(const struct ks_profile *profile,
                                                     const struct ks_record *record)
{
    return (const void *)profile->shapes.at[record->shape].at;
}

static inline const struct ks_record *ks_profile_launch(const struct ks_profile *profile,
                                                        size_t launch)
{
    return &profile->records.at[profile->launches[launch]];
}

/* A launch's record in one pass, or NULL. */
static inline const struct ks_record *ks_profile_record(const struct ks_profile *profile,
                                                        size_t launch, size_t pass)
{
    uint32_t record = profile->joined[launch * profile->passes.count + pass];

    return record == KS_NO_ID ? NULL : &profile->records.at[record];
}

/* A record's values, in the order of its layout, as ks_store_read gives them. */
static inline const double *ks_record_values(const struct ks_profile *profile,
                                             const struct ks_record *record,
                                             struct ks_store_reader *reader, struct ks_error *err)
{
    return ks_store_read(&profile->store, reader, record->row,
                         ks_layout_in(&profile->layouts, record->layout).count, err);
}

#endif
