/*
 * One report is often exported several times: a page or a section to a file. Records are the same
 * launch if their process, ID, kernel, device and grid agree, and their durations do not differ.
 * They become one record, in the place of the first, with the first known value of each metric.
 */
#include "import/nvidia/nvidia.h"

#include "profile/row_sum.h"

/* How many earlier launches with one identity a record is compared with. */
enum { LOOK_BACK = 64 };

struct link {
    uint32_t next;   /* piece of the same launch, or 0 */
    uint32_t last;   /* for a launch's first piece; KS_NO_ID for the others */
    uint32_t before; /* the first piece of the previous launch of this identity, or KS_NO_ID */
    uint32_t source;
};

struct merger {
    struct ks_profile *profile;
    struct link *links; /* by record */
    struct ks_row_sum row;
};

/* A scaled duration keeps two decimals of its unit. Absent ones do not differ. */
static bool durations_differ(double a, double b)
{
    return fabs(a - b) > 0.00501 * pow(1000, floor(log10(fmax(a, b)) / 3));
}

static bool is_piece_of(const struct merger *m, uint32_t piece, uint32_t launch)
{
    const struct ks_record *records = m->profile->records.at;
    uint32_t last = m->links[launch].last;
    bool is_repeat = m->links[last].source == m->links[piece].source &&
                     records[last].layout == records[piece].layout &&
                     ks_layout_in(&m->profile->layouts, records[piece].layout).count > 1;

    return !is_repeat && !durations_differ(records[launch].duration_ns, records[piece].duration_ns);
}

/* `*latest` is the first piece of the latest launch with this record's identity. */
static void link_record(struct merger *m, uint32_t id, uint32_t *latest)
{
    struct ks_record *records = m->profile->records.at;
    uint32_t launch = *latest;

    for (unsigned steps = 1; launch != KS_NO_ID && !is_piece_of(m, id, launch); steps++)
        launch = steps < LOOK_BACK ? m->links[launch].before : KS_NO_ID;
    if (launch == KS_NO_ID) {
        m->links[id].last = id;
        m->links[id].before = *latest;
        *latest = id;
        return;
    }
    m->links[id].last = KS_NO_ID;
    m->links[m->links[launch].last].next = id;
    m->links[launch].last = id;
    if (isnan(records[launch].duration_ns))
        records[launch].duration_ns = records[id].duration_ns;
}

static void link_records(struct merger *m)
{
    const struct ks_profile *profile = m->profile;
    struct ks_strset identities = {0};
    uint32_t *latest = KS_NEW(uint32_t, profile->records.count); /* by identity */

    for (uint32_t s = 0, id = 0; s < profile->sources.count; s++) {
        for (size_t left = profile->sources.at[s].record_count; left; left--, id++) {
            const struct ks_record *record = &profile->records.at[id];
            const struct ks_shape *shape = ks_record_shape(profile, record);
            double key[] = {(double)shape->process, record->dispatch, shape->kernel, shape->device,
                            shape->grid_size};
            size_t known = identities.count;
            uint32_t identity = ks_strset_add(&identities, KS_KEY_OF(key));

            if (identity == known)
                latest[identity] = KS_NO_ID;
            m->links[id].source = s;
            link_record(m, id, &latest[identity]);
        }
    }
    free(latest);
    ks_strset_free(&identities);
}

static int merge_pieces(struct merger *m, uint32_t first, struct ks_error *err)
{
    struct ks_profile *profile = m->profile;
    struct ks_record *record = &profile->records.at[first];
    struct ks_shape shape = *ks_record_shape(profile, record);
    uint32_t id = first;

    do {
        const struct ks_shape *other = ks_record_shape(profile, &profile->records.at[id]);

        shape.vector_regs = isnan(shape.vector_regs) ? other->vector_regs : shape.vector_regs;
        shape.shared_bytes = isnan(shape.shared_bytes) ? other->shared_bytes : shape.shared_bytes;
        if (ks_row_sum_add(&m->row, &profile->records.at[id], err))
            return -1;
    } while ((id = m->links[id].next));

    record->shape = ks_strset_add(&profile->shapes, KS_KEY_OF(shape));
    ks_row_sum_store(&m->row, false, record);
    return 0;
}

int ks_nvidia_merge(struct ks_profile *profile, struct ks_error *err)
{
    struct merger m = {
        .profile = profile,
        .links = KS_NEW(struct link, profile->records.count),
        .row = {.profile = profile, .keeps_first = true},
    };
    size_t kept = 0;
    int status = 0;

    link_records(&m);
    for (uint32_t id = 0; id < profile->records.count && !status; id++) {
        if (m.links[id].last == KS_NO_ID)
            continue;
        status = m.links[id].next ? merge_pieces(&m, id, err) : 0;
        profile->records.at[kept++] = profile->records.at[id];
    }
    /* The files are now one source. */
    profile->records.count = profile->sources.at->record_count = kept;
    profile->sources.count = 1;

    ks_row_sum_finish(&m.row);
    free(m.links);
    return status;
}
