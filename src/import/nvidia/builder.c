#include "import/nvidia/builder.h"

struct ks_nvidia_spelt {
    struct ks_nvidia_metric metric;
    uint32_t counter; /* KS_NO_ID until it has had a value that is not text */
    bool offered;     /* to the device, as a field */
    bool described;
};

static void end_launch(struct ks_nvidia_builder *b)
{
    struct ks_batch *batch = &b->batch;

    if (!b->copies)
        return;

    uint32_t layout = ks_batch_layout(batch, b->counters.at, b->counters.count);
    while (!b->values.count || b->values.count % KS_ROW_GROUP)
        KS_PUSH(b->values, 0);
    ks_nvidia_apply_facts(&b->launch, b->facts);
    ks_batch_add(batch, &b->launch, layout, b->values.at);
    while (--b->copies) { /* which share one row */
        KS_PUSH(batch->records, batch->records.at[batch->records.count - 1]);
        batch->records.at[batch->records.count - 1].dispatch++;
    }
    KS_EACH (counter, b->counters)
        b->positions.at[*counter] = 0;
    b->counters.count = b->values.count = 0;
}

void ks_nvidia_begin(struct ks_nvidia_builder *b)
{
    end_launch(b);
    b->copies = 1;
    b->launch = ks_blank_launch;
    for (size_t i = 0; i < KS_NVIDIA_FACTS; i++)
        b->facts[i] = KS_ABSENT;
}

uint32_t ks_nvidia_spelling_id(struct ks_nvidia_builder *b, const struct ks_nvidia_spelling *as,
                               struct ks_error *err)
{
    const struct ks_str parts[] = {as->section, as->item, as->name, as->unit};

    b->key.count = 0;
    for (size_t i = 0; i < KS_COUNT(parts); i++) {
        ks_buf_add(&b->key, parts[i].at, parts[i].size);
        ks_buf_putc(&b->key, '\n');
    }

    uint32_t id = ks_strset_add(&b->spellings, ks_buf_view(&b->key));
    if (id < b->spelt.count)
        return id;
    if (id >= KS_COUNTER_LIMIT) {
        (void)ks_csv_fail(err, &b->csv, "past the limit of %d metrics", KS_COUNTER_LIMIT);
        return KS_NO_ID;
    }
    KS_PUSH(b->spelt, {.counter = KS_NO_ID});
    return ks_nvidia_metric_of(b->nvidia, as, &b->csv, &b->spelt.at[id].metric, err) ? KS_NO_ID
                                                                                     : id;
}

/* Where the open launch keeps this metric's value. */
static double *place_of(struct ks_nvidia_builder *b, struct ks_nvidia_spelt *spelt)
{
    if (spelt->counter == KS_NO_ID)
        spelt->counter = ks_batch_counter(&b->batch, ks_str_of(spelt->metric.name));
    if (spelt->counter == b->positions.count)
        KS_PUSH(b->positions, 0);

    uint32_t *position = &b->positions.at[spelt->counter];
    if (!*position) {
        KS_PUSH(b->counters, spelt->counter);
        KS_PUSH(b->values, KS_ABSENT);
        *position = (uint32_t)b->values.count;
    }
    return &b->values.at[*position - 1];
}

int ks_nvidia_put(struct ks_nvidia_builder *b, uint32_t spelling, int column, bool adds,
                  struct ks_error *err)
{
    struct ks_nvidia_spelt *spelt = &b->spelt.at[spelling];
    const struct ks_nvidia_metric *metric = &spelt->metric;
    double value;
    int is_text = ks_nvidia_value(&b->csv, column, metric, &value, err);

    if (is_text < 0)
        return -1;
    if (!spelt->offered && ks_nvidia_wants_gpu(b->nvidia, b->launch.shape.device)) {
        ks_nvidia_keep_field(b->nvidia, metric, value, ks_csv_text(&b->csv, is_text ? column : -1));
        spelt->offered = true;
    }
    if (is_text)
        return 0;

    double *place = place_of(b, spelt);
    if (isnan(value))
        return 0;
    if (!spelt->described)
        ks_profile_describe_counter(b->batch.profile, metric->name, metric->label, metric->unit);
    spelt->described = true;
    *place = isnan(*place) ? value : adds ? *place + value : *place;
    if (metric->fact != KS_NVIDIA_FACTS && isnan(b->facts[metric->fact]))
        b->facts[metric->fact] = value;
    return 0;
}

double ks_nvidia_get(const struct ks_nvidia_builder *b, const char *name)
{
    uint32_t counter = ks_strset_find(&b->batch.counter_names, ks_str_of(name));
    uint32_t position = counter == KS_NO_ID ? 0 : b->positions.at[counter];

    return position ? b->values.at[position - 1] : KS_ABSENT;
}

/* A file that is cut between two rows shows it only by what its last launch lacks. */
static void note_short_launch(const struct ks_nvidia_builder *b)
{
    const struct ks_batch *batch = &b->batch;

    if (!batch->records.count || !b->counters.count)
        return;

    struct ks_layout before =
        ks_layout_in(&batch->layouts, batch->records.at[batch->records.count - 1].layout);
    if (b->counters.count < before.count &&
        !memcmp(b->counters.at, before.at, b->counters.count * sizeof *before.at))
        ks_profile_note(batch->profile,
                        "%s:%llu: the last launch stops after %zu of the %zu metrics that the one "
                        "before has. Was the file cut short?",
                        b->file->relative, (unsigned long long)b->csv.line, b->counters.count,
                        before.count);
}

int ks_nvidia_build(struct ks_nvidia *nvidia, const struct ks_file *file, const char *const *marks,
                    int (*read_rows)(struct ks_nvidia_builder *b, struct ks_error *err),
                    struct ks_error *err)
{
    const struct ks_import *import = nvidia->import;
    struct ks_nvidia_builder b = {.nvidia = nvidia, .file = file};

    ks_progress_expect(import->progress, file->size);
    ks_batch_init(&b.batch, import->profile);

    int status = ks_nvidia_open(&b.csv, file, marks, import->progress, err) || read_rows(&b, err);
    if (!status) {
        note_short_launch(&b);
        end_launch(&b);
        ks_profile_add_source(import->profile,
                              (struct ks_source){.name = file->relative, .one_pass = true});
        ks_batch_commit(&b.batch);
    }
    ks_csv_close(&b.csv);
    ks_batch_free(&b.batch);
    ks_strset_free(&b.spellings);
    ks_buf_free(&b.key);
    free(b.spelt.at);
    free(b.counters.at);
    free(b.values.at);
    free(b.positions.at);
    return status ? -1 : 0;
}
