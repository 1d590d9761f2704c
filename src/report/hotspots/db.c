/* The sampling tables of the database. Unlike the other views, they keep each process apart. */
#include "report/hotspots/hotspots.h"

#include "base/text.h"

struct writer {
    struct ks_db_samples *written;
    const struct ks_hotspots *hot;
    uint64_t workload;
    struct ks_db_insert objects, lines, states;
    struct ks_db_insert names[KS_SPOT_KINDS], counts[KS_SPOT_KINDS];
    struct ks_strset object_keys;
    struct ks_buf scratch;
};

static void put_known(struct ks_db_insert *insert, bool known, uint64_t value)
{
    if (known)
        ks_db_integer(insert, value);
    else
        ks_db_text(insert, NULL);
}

static uint64_t object_of(struct writer *w, const struct ks_site *place)
{
    uint64_t key[] = {place->process, place->code_object};
    size_t before = w->object_keys.count;
    uint32_t id = ks_strset_add(&w->object_keys, KS_KEY_OF(key));
    uint64_t load_base = 0;

    if (id == before) {
        KS_EACH (object, w->hot->code_objects)
            if (object->process == place->process && object->id == place->code_object)
                load_base = object->load_base;
        ks_db_integer(&w->objects, w->workload);
        put_known(&w->objects, place->process && place->process < KS_OPAQUE_PROCESS,
                  place->process);
        put_known(&w->objects, place->has_address, place->code_object);
        put_known(&w->objects, load_base, load_base);
    }
    return w->written->code_objects + id + 1;
}

static double count_named(const struct writer *w, const struct ks_spot *spot, const char *name)
{
    KS_EACH (value, spot->values)
        if (!strcmp(w->hot->columns.at[value->column].name, name))
            return value->sum;
    return KS_ABSENT;
}

static void write_parts(struct writer *w, const struct ks_spot *spot)
{
    KS_EACH (value, spot->values) {
        const struct ks_spot_column *column = &w->hot->columns.at[value->column];
        struct ks_strset *names = &w->written->names[column->kind];
        size_t before = names->count;

        if (column->kind < KS_SPOT_REASON)
            continue;
        w->scratch.count = 0;
        ks_buf_terminal(&w->scratch, ks_str_of(column->name));

        uint32_t id = ks_strset_add(names, ks_buf_view(&w->scratch));
        if (id == before)
            ks_db_text(&w->names[column->kind], ks_strset_text(names, id));
        ks_db_integer(&w->counts[column->kind], w->written->instructions);
        ks_db_integer(&w->counts[column->kind], id + 1);
        ks_db_number(&w->counts[column->kind], value->sum);
    }
}

/* An instruction and its state get the same key. `kernel` is 0 if it has none. */
static void write_spot(struct writer *w, const struct ks_spot *spot, uint64_t kernel)
{
    const struct ks_site *place = &spot->place;

    ks_db_integer(&w->lines, object_of(w, place));
    put_known(&w->lines, kernel, kernel);
    put_known(&w->lines, place->has_address, place->address);
    ks_db_text(&w->lines, place->inlined ? place->inlined : place->source);
    ks_db_text(&w->lines, place->text);

    ks_db_integer(&w->states, ++w->written->instructions);
    ks_db_number(&w->states, spot->weight);
    ks_db_number(&w->states, count_named(w, spot, KS_SPOT_ISSUED));
    ks_db_number(&w->states, count_named(w, spot, KS_SPOT_STALLED));
    write_parts(w, spot);
}

void ks_db_hotspots(struct ks_db *db, struct ks_db_samples *written, const struct ks_run *run,
                    uint64_t workload, uint64_t first_kernel)
{
    if (!run->hot.count)
        return;

    struct writer w = {
        written,
        run->hot.profile,
        workload,
        .objects = ks_db_insert_begin(db, "compute_code_object_store", 4),
        .lines = ks_db_insert_begin(db, "compute_instruction_line", 5),
        .states = ks_db_insert_begin(db, "compute_pc_sample_state", 4),
        .names[KS_SPOT_REASON] = ks_db_insert_begin(db, "compute_pc_sample_stall_reason_type", 1),
        .counts[KS_SPOT_REASON] = ks_db_insert_begin(db, "compute_pc_sample_stall_reason", 3),
        .names[KS_SPOT_TYPE] = ks_db_insert_begin(db, "compute_instruction_sample_type", 1),
        .counts[KS_SPOT_TYPE] = ks_db_insert_begin(db, "compute_instruction_sample", 3),
    };

    for (size_t i = 0; i < w.hot->spots.count; i++) {
        if (run->hot.of_spot[i] == KS_NO_ID || w.hot->spots.at[i].place.is_line)
            continue;

        const struct ks_kernel *kernel = run->hot.at[run->hot.of_spot[i]].kernel;
        write_spot(&w, &w.hot->spots.at[i],
                   kernel ? first_kernel + (uint64_t)(kernel - run->selection.kernels.at) : 0);
    }
    ks_db_insert_end(&w.objects);
    ks_db_insert_end(&w.lines);
    ks_db_insert_end(&w.states);
    for (enum ks_spot_kind kind = KS_SPOT_REASON; kind < KS_SPOT_KINDS; kind++) {
        ks_db_insert_end(&w.names[kind]);
        ks_db_insert_end(&w.counts[kind]);
    }
    written->code_objects += w.object_keys.count;
    ks_strset_free(&w.object_keys);
    ks_buf_free(&w.scratch);
}

void ks_db_samples_free(struct ks_db_samples *written)
{
    for (size_t kind = 0; kind < KS_SPOT_KINDS; kind++)
        ks_strset_free(&written->names[kind]);
}
