#include "profile/batch.h"

/* Which positions of a layout have had a value. */
struct ks_batch_seen {
    bool all;
    bool *some; /* NULL until a row has a gap */
};

const struct ks_launch ks_blank_launch = {
    .shape = {0, 0, 0, KS_ABSENT, KS_ABSENT, KS_ABSENT, KS_ABSENT, KS_ABSENT, KS_ABSENT, KS_ABSENT},
    .duration_ns = KS_ABSENT,
};

void ks_batch_init(struct ks_batch *batch, struct ks_profile *profile)
{
    *batch = (struct ks_batch){.profile = profile, .writer = {.store = &profile->store}};
}

void ks_batch_free(struct ks_batch *batch)
{
    ks_strset_free(&batch->kernels);
    free(batch->labels.at);
    ks_strset_free(&batch->counter_names);
    free(batch->counters.at);
    ks_strset_free(&batch->shapes);
    ks_strset_free(&batch->layouts);
    KS_EACH (seen, batch->seen)
        free(seen->some);
    free(batch->seen.at);
    free(batch->records.at);
    ks_buf_free(&batch->writer.bytes);
    free(batch->ids.at);
    free(batch->values.at);
    *batch = (struct ks_batch){0};
}

uint32_t ks_batch_kernel(struct ks_batch *batch, struct ks_str raw_name)
{
    return ks_strset_add(&batch->kernels, raw_name);
}

static void set_label(struct ks_arena *arena, const char **label, struct ks_str text)
{
    if (text.size && !*label)
        *label = ks_arena_copy(arena, text.at, text.size);
}

void ks_batch_label(struct ks_batch *batch, uint32_t kernel, struct ks_str op_type,
                    struct ks_str operator_name)
{
    while (batch->labels.count <= kernel)
        KS_PUSH(batch->labels, {0});
    set_label(&batch->kernels.arena, &batch->labels.at[kernel].op_type, op_type);
    set_label(&batch->kernels.arena, &batch->labels.at[kernel].operator_name, operator_name);
}

uint32_t ks_batch_counter(struct ks_batch *batch, struct ks_str name)
{
    uint32_t id = ks_strset_add(&batch->counter_names, name);

    if (id == batch->counters.count)
        KS_PUSH(batch->counters, {0});
    return id;
}

static struct ks_str layout_key(const uint32_t *counters, size_t count)
{
    return (struct ks_str){count ? (const char *)counters : "", count * sizeof *counters};
}

uint32_t ks_batch_layout(struct ks_batch *batch, const uint32_t *counters, size_t count)
{
    uint32_t id = ks_strset_add(&batch->layouts, layout_key(counters, count));

    if (id == batch->seen.count)
        KS_PUSH(batch->seen, {0});
    return id;
}

static void mark_seen(bool *seen, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        seen[i] |= !isnan(values[i]);
}

void ks_batch_add(struct ks_batch *batch, const struct ks_launch *launch, uint32_t layout,
                  const double *values)
{
    size_t count = ks_layout_in(&batch->layouts, layout).count;
    struct ks_batch_seen *seen = &batch->seen.at[layout];
    bool any_absent;

    KS_PUSH(batch->records, {
                                .start_ns = launch->start_ns,
                                .duration_ns = launch->duration_ns,
                                .dispatch = launch->dispatch,
                                .shape = ks_strset_add(&batch->shapes, KS_KEY_OF(launch->shape)),
                                .layout = layout,
                                .row = ks_store_write(&batch->writer, values, count, &any_absent),
                            });
    seen->all |= !any_absent;
    if (seen->all)
        return;
    if (!seen->some)
        seen->some = KS_NEW(bool, count);
    mark_seen(seen->some, values, count);
}

static void close_launch(struct ks_batch *batch)
{
    if (!batch->open)
        return;

    uint32_t layout = ks_batch_layout(batch, batch->ids.at, batch->ids.count);
    while (!batch->values.count || batch->values.count % KS_ROW_GROUP)
        KS_PUSH(batch->values, 0);
    ks_batch_add(batch, &batch->launch, layout, batch->values.at);
    batch->ids.count = batch->values.count = 0;
}

void ks_batch_begin(struct ks_batch *batch, const struct ks_launch *launch)
{
    close_launch(batch);
    batch->launch = *launch;
    batch->open = true;
}

void ks_batch_put(struct ks_batch *batch, uint32_t counter, double value)
{
    struct ks_batch_counter *state = &batch->counters.at[counter];

    if (ks_batch_has(batch, counter)) {
        if (batch->adds_repeats) {
            batch->values.at[state->position] += value;
            return;
        }
        close_launch(batch);
    }
    state->put_in = batch->records.count + 1;
    state->position = (uint32_t)batch->ids.count;
    KS_PUSH(batch->ids, counter);
    KS_PUSH(batch->values, value);
}

static uint32_t adopt_kernel(struct ks_profile *profile, struct ks_str raw)
{
    uint32_t id = ks_strset_add(&profile->raw_names, raw);

    if (id == profile->kernel_of_raw.count) {
        struct ks_buf name = {0};

        profile->tidy_name(&name, ks_str_of(raw.at)); /* no NUL, which no output could show */
        KS_PUSH(profile->kernel_of_raw, ks_strset_add(&profile->kernels, ks_buf_view(&name)));
        ks_buf_free(&name);
    }
    return profile->kernel_of_raw.at[id];
}

static void adopt_label(struct ks_profile *profile, const char **label, const char *text)
{
    if (text && !*label)
        *label = ks_arena_strdup(&profile->arena, text);
}

static void adopt_labels(const struct ks_batch *batch)
{
    struct ks_profile *profile = batch->profile;

    while (profile->labels.count < profile->kernels.count)
        KS_PUSH(profile->labels, {0});
    for (size_t i = 0; i < batch->labels.count; i++) {
        uint32_t kernel = adopt_kernel(profile, batch->kernels.at[i]);

        if (kernel >= profile->labels.count) /* no launch of it was kept */
            continue;
        adopt_label(profile, &profile->labels.at[kernel].op_type, batch->labels.at[i].op_type);
        adopt_label(profile, &profile->labels.at[kernel].operator_name,
                    batch->labels.at[i].operator_name);
    }
}

static uint32_t *adopt_shapes(const struct ks_batch *batch)
{
    uint32_t *ids = KS_NEW(uint32_t, batch->shapes.count);

    for (size_t i = 0; i < batch->shapes.count; i++) {
        struct ks_shape shape;

        memcpy(&shape, batch->shapes.at[i].at, sizeof shape);
        shape.kernel = adopt_kernel(batch->profile, batch->kernels.at[shape.kernel]);
        ids[i] = ks_strset_add(&batch->profile->shapes, KS_KEY_OF(shape));
    }
    return ids;
}

static uint32_t adopt_layout(struct ks_profile *profile, struct ks_layout layout)
{
    uint32_t id = ks_strset_add(&profile->layouts, layout_key(layout.at, layout.count));

    if (id == profile->seen.count)
        KS_PUSH(profile->seen, KS_ARENA_NEW(&profile->arena, bool, layout.count));
    return id;
}

static uint32_t *adopt_layouts(const struct ks_batch *batch)
{
    struct ks_profile *profile = batch->profile;
    uint32_t *ids = KS_NEW(uint32_t, batch->layouts.count);
    uint32_t *counters = KS_NEW(uint32_t, batch->counters.count);
    uint32_t *adopted = KS_NEW(uint32_t, batch->counters.count);

    for (size_t i = 0; i < batch->counters.count; i++) {
        counters[i] = ks_strset_add(&profile->counters, batch->counter_names.at[i]);
        if (counters[i] == profile->skipped.count)
            KS_PUSH(profile->skipped, batch->counters.at[i].skipped);
    }
    for (uint32_t i = 0; i < batch->layouts.count; i++) {
        struct ks_layout layout = ks_layout_in(&batch->layouts, i);
        const struct ks_batch_seen *seen = &batch->seen.at[i];

        for (size_t k = 0; k < layout.count; k++)
            adopted[k] = counters[layout.at[k]];
        ids[i] = adopt_layout(profile, (struct ks_layout){adopted, layout.count});
        for (size_t k = 0; k < layout.count; k++)
            profile->seen.at[ids[i]][k] |= seen->all || (seen->some && seen->some[k]);
    }
    free(counters);
    free(adopted);
    return ids;
}

void ks_batch_commit(struct ks_batch *batch)
{
    struct ks_profile *profile = batch->profile;

    close_launch(batch);
    ks_store_flush(&batch->writer);

    uint32_t *shapes = adopt_shapes(batch);
    uint32_t *layouts = adopt_layouts(batch);

    adopt_labels(batch);
    KS_EACH (record, batch->records) {
        record->shape = shapes[record->shape];
        record->layout = layouts[record->layout];
        KS_PUSH(profile->records, *record);
    }
    profile->sources.at[profile->sources.count - 1].record_count += batch->records.count;
    free(shapes);
    free(layouts);
    ks_batch_free(batch);
}

void ks_profile_store_row(struct ks_profile *profile, struct ks_store_writer *writer,
                          struct ks_layout layout, const double *values, struct ks_record *record)
{
    bool any_absent;

    record->layout = adopt_layout(profile, layout);
    record->row = ks_store_write(writer, values, layout.count, &any_absent);
    mark_seen(profile->seen.at[record->layout], values, layout.count);
}
