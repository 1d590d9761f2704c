/* Reading the launches of an operator profile on all threads, and describing their device. */
#include "import/ascend/ascend.h"

#include "base/parallel.h"

/* Small launches are read several to a task, since a batch costs as much as a launch does. */
enum { TASK_BYTES = 256 << 10, TASK_LAUNCHES = 32 };

struct slot {
    struct ks_sheet sheets[TASK_LAUNCHES];
    struct ks_batch batch;
    char *soc; /* the last chip that was looked up in the catalog, and its clock */
    double rated_mhz;
};

struct loader {
    const struct ks_import *import;
    const struct ks_ascend_launch *launches;
    KS_VEC(size_t) firsts;   /* by task: its first launch; and then the count of launches */
    struct slot *slots;      /* by worker */
    uint32_t rows[KS_SIDES]; /* one past the highest id that is listed */
    bool has_second_vector;
    struct ks_device common; /* the base information on which all launches agree */
};

static double rated_clock(const struct ks_import *import, struct slot *slot,
                          const struct ks_sheet *sheet)
{
    const char *soc = ks_device_text(&import->profile->device, "soc");
    double mhz = ks_sheet_number(sheet, "rated_clk");

    if (mhz > 0 || !import->catalog || ks_device_text(&sheet->info, "core_clk"))
        return mhz;
    soc = soc ? soc : ks_device_text(&sheet->info, "soc");
    soc = soc ? soc : "unknown";
    if (!slot->soc || strcmp(soc, slot->soc) != 0) {
        free(slot->soc);
        slot->soc = ks_strdup(soc);
        slot->rated_mhz = ks_ascend_rated_clock(import->catalog, soc, &import->profile->device);
    }
    return slot->rated_mhz;
}

static int fill_sheet(struct ks_sheet *sheet, const struct ks_ascend_launch *launch,
                      struct ks_error *err)
{
    if (launch->container
            ? ks_ascend_read_blocks(sheet, &launch->container, 1, true, err)
            : launch->blocks.count &&
                  ks_ascend_read_blocks(sheet, launch->blocks.at, launch->blocks.count, false, err))
        return -1;
    if (launch->basic_info &&
        (ks_ascend_read_basic_info(sheet, launch->basic_info->path, err) ||
         ks_ascend_read_dump(sheet, ks_path_dir(launch->basic_info->path), err)))
        return -1;
    KS_EACH (file, launch->metrics)
        if (ks_ascend_read_metrics(sheet, (*file)->path, err))
            return -1;
    return 0;
}

static int read_launches(void *context, size_t task, unsigned worker, struct ks_error *err)
{
    const struct loader *loader = context;
    const struct ks_ascend_launch *launches = loader->launches + loader->firsts.at[task];
    size_t count = loader->firsts.at[task + 1] - loader->firsts.at[task];
    struct slot *slot = &loader->slots[worker];

    for (size_t i = 0; i < count; i++) {
        struct ks_sheet *sheet = &slot->sheets[i];

        ks_sheet_free(sheet);
        sheet->skips_hotspots = loader->import->skips_hotspots;
        if (fill_sheet(sheet, &launches[i], err))
            return -1;
        ks_sheet_finish(sheet, rated_clock(loader->import, slot, sheet));
        if (sheet->overflowed)
            return ks_fail(
                err,
                "%s: past the limit of %d kinds of figure, or of 64 million figures, in one launch",
                launches[i].first->path, KS_SHEET_COLUMN_LIMIT);
    }
    ks_batch_init(&slot->batch, loader->import->profile);
    ks_sheet_emit(slot->sheets, count, &slot->batch);
    return 0;
}

static void count_rows(struct loader *loader, const struct ks_sheet *sheet)
{
    for (enum ks_side side = 0; side < KS_SIDES; side++) {
        for (uint32_t row = 0; row < sheet->rows[side].count; row++) {
            struct ks_sheet_site place = ks_sheet_site(sheet, side, row);

            if (place.block < KS_SHEET_LISTED_BLOCKS)
                loader->rows[side] = KS_MAX(loader->rows[side], place.block + 1);
            loader->has_second_vector |= side == KS_VECTOR && place.sub;
        }
    }
}

/* A field on which two launches differ becomes absent, and stays so. */
static void merge_info(struct loader *loader, const struct ks_device *info)
{
    KS_EACH (spec, info->specs) {
        const struct ks_spec *known = ks_device_find(&loader->common, spec->name);
        bool agrees = !known || (known->text && spec->text && !strcmp(known->text, spec->text));

        if (!known || (!agrees && known->text))
            ks_device_set(&loader->common, spec->name,
                          ks_str_of(agrees && spec->text ? spec->text : ""), KS_SPEC_RECORDED);
    }
}

static void adopt_sheet(struct loader *loader, struct ks_sheet *sheet, size_t record)
{
    struct ks_profile *profile = loader->import->profile;
    const struct ks_shape *shape = ks_record_shape(profile, &profile->records.at[record]);

    count_rows(loader, sheet);
    merge_info(loader, &sheet->info);
    KS_EACH (note, sheet->notes)
        ks_profile_note(profile, "%s", *note);
    sheet->details.record = (uint32_t)record;
    KS_PUSH(profile->details, sheet->details);
    sheet->details = (struct ks_details){0};
    ks_ascend_merge_hotspots(profile, &sheet->hotspots,
                             ks_strset_text(&profile->kernels, shape->kernel));
}

static int commit_launches(void *context, size_t task, unsigned worker, struct ks_error *err)
{
    struct loader *loader = context;
    struct slot *slot = &loader->slots[worker];
    size_t first = loader->firsts.at[task];

    ks_batch_commit(&slot->batch);
    for (size_t record = first; record < loader->firsts.at[task + 1]; record++)
        adopt_sheet(loader, &slot->sheets[record - first], record);
    if (loader->import->profile->counters.count > 4 * KS_COUNTER_LIMIT)
        return ks_fail(err, "%s: past the limit of %d counters",
                       loader->launches[first].first->path, 4 * KS_COUNTER_LIMIT);
    return 0;
}

static void cut_into_tasks(struct loader *loader, size_t count)
{
    uint64_t bytes = 0;

    for (size_t i = 0; i < count; bytes += loader->launches[i++].bytes) {
        if (i && bytes < TASK_BYTES &&
            i - loader->firsts.at[loader->firsts.count - 1] < TASK_LAUNCHES)
            continue;
        KS_PUSH(loader->firsts, i);
        bytes = 0;
    }
    KS_PUSH(loader->firsts, count);
}

/* With one vector core to a block, its subscript is the block's id, and not twice that. */
static void halve_subscripts(struct ks_strset *counters)
{
    struct ks_strset renamed = {0};
    struct ks_buf name = {0};

    KS_EACH (counter, *counters) {
        const char *open = ks_str_starts(*counter, "aiv_") ? strchr(counter->at, '[') : NULL;

        name.count = 0;
        if (open)
            ks_buf_printf(&name, "%.*s[%lu]", (int)(open - counter->at), counter->at,
                          strtoul(open + 1, NULL, 10) / 2);
        ks_strset_add(&renamed, open ? ks_buf_view(&name) : *counter);
    }
    ks_buf_free(&name);
    ks_strset_free(counters);
    *counters = renamed;
}

static void describe_device(const struct loader *loader)
{
    static const char *const counts[KS_LAUNCH] = {"cube_count", "vector_count", "block_count",
                                                  "cube_core_count", "vector_core_count"};
    struct ks_device *device = &loader->import->profile->device;
    unsigned per_block = 1 + loader->has_second_vector;

    KS_EACH (spec, loader->common.specs)
        if (spec->text && !strstr(" name duration_us family ", spec->name))
            ks_device_set(device, spec->name, ks_str_of(spec->text), KS_SPEC_RECORDED);
    for (enum ks_side side = 0; side < KS_LAUNCH; side++)
        if (loader->rows[side])
            ks_device_set_number(device, counts[side],
                                 loader->rows[side] * (side == KS_VECTOR        ? per_block
                                                       : side == KS_VECTOR_CORE ? 2
                                                                                : 1),
                                 KS_SPEC_EXTENT);
    if (loader->rows[KS_VECTOR])
        ks_device_set_number(device, "vectors_per_block", per_block, KS_SPEC_RECORDED);
    ks_ascend_identify(device);
    ks_ascend_check_chip(loader->import, ks_device_find(&loader->common, "name"));
}

int ks_ascend_read_launches(const struct ks_import *import, const struct ks_ascend_launch *launches,
                            size_t count, struct ks_error *err)
{
    struct ks_profile *profile = import->profile;
    struct loader loader = {import, launches, .slots = KS_NEW(struct slot, ks_thread_count())};

    profile->layout_name = "Ascend operator profile";
    ks_profile_add_source(profile, (struct ks_source){.name = import->path, .one_pass = true});
    cut_into_tasks(&loader, count);

    int status = ks_parallel(loader.firsts.count - 1, read_launches, commit_launches, &loader, err);
    if (!loader.has_second_vector)
        halve_subscripts(&profile->counters);
    describe_device(&loader);

    for (unsigned i = 0; i < ks_thread_count(); i++) {
        for (size_t k = 0; k < TASK_LAUNCHES; k++)
            ks_sheet_free(&loader.slots[i].sheets[k]);
        free(loader.slots[i].soc);
        ks_batch_free(&loader.slots[i].batch);
    }
    free(loader.slots);
    free(loader.firsts.at);
    ks_device_free(&loader.common);
    return status;
}
