/* A finished sheet as one launch: counters for each core, and their means and sums. */
#include "import/ascend/sheet.h"

typedef KS_VEC(uint32_t) counter_ids;

struct emitter {
    struct ks_sheet *sheet;
    struct ks_batch *batch;
    struct ks_buf name;
    size_t stem; /* the size of `name` without any ending */
    bool has_gaps;

    /* Launches repeat thousands of names such as `aiv_ns[3]`, which are worth making only once. */
    struct ks_strset stems;
    KS_VEC(counter_ids) subscripted; /* by stem, then subscript; KS_NO_ID until it is needed */
};

static uint32_t counter_with(struct emitter *e, const char *ending)
{
    ks_buf_puts(&e->name, ending);

    uint32_t counter = ks_batch_counter(e->batch, ks_buf_view(&e->name));
    e->name.count = e->stem;
    return counter;
}

/* A name that two columns come to is the first one's. */
static void put(struct emitter *e, uint32_t counter, double value)
{
    if (!ks_batch_has(e->batch, counter))
        ks_batch_put(e->batch, counter, value);
}

static void emit(struct emitter *e, const char *ending, double value)
{
    if (isfinite(value))
        put(e, counter_with(e, ending), value);
}

static void start_name(struct emitter *e, enum ks_side side, const char *name, enum ks_form form)
{
    e->name.count = 0;
    ks_sheet_name(&e->name, side, name, form);
    e->stem = e->name.count;
}

static void emit_rows(struct emitter *e, const struct ks_sheet_column *column)
{
    bool in_pairs = column->side == KS_VECTOR || column->side == KS_VECTOR_CORE;
    uint32_t stem = ks_strset_add(&e->stems, ks_buf_view(&e->name));

    if (stem == e->subscripted.count)
        KS_PUSH(e->subscripted, {0});

    counter_ids *counters = &e->subscripted.at[stem];
    for (uint32_t row = 0; row < column->values.count; row++) {
        struct ks_sheet_site place = ks_sheet_site(e->sheet, column->side, row);
        uint32_t subscript = in_pairs ? 2 * place.block + place.sub : place.block;

        if (place.block >= KS_SHEET_LISTED_BLOCKS || !isfinite(column->values.at[row]))
            continue;
        while (counters->count <= subscript)
            KS_PUSH(*counters, KS_NO_ID);
        if (counters->at[subscript] == KS_NO_ID) {
            ks_buf_putc(&e->name, '[');
            ks_buf_uint(&e->name, subscript);
            counters->at[subscript] = counter_with(e, "]");
        }
        put(e, counters->at[subscript], column->values.at[row]);
    }
}

/* The mean over the cores that have a value; and the sum, if that is all of them. */
static void emit_column(struct emitter *e, const struct ks_sheet_column *column)
{
    const struct ks_sheet *sheet = e->sheet;
    uint32_t times =
        column->form == KS_PCT ? ks_sheet_find(sheet, column->side, KS_WHOLE, KS_NS) : KS_NO_ID;
    double sum = 0;
    double timed_sum = 0;
    double time = 0;
    double least = INFINITY;
    double most = -INFINITY;
    size_t count = 0;

    for (uint32_t row = 0; row < column->values.count; row++) {
        double value = column->values.at[row];

        if (isnan(value))
            continue;
        count++;
        sum += value;
        time += ks_sheet_get(sheet, times, row);
        timed_sum += value * ks_sheet_get(sheet, times, row);
        least = KS_MIN(least, value);
        most = KS_MAX(most, value);
    }

    bool complete = count == sheet->rows[column->side].count;
    start_name(e, column->side, column->name, column->form);
    emit(e, "", time > 0 ? timed_sum / time : sum / (double)count);
    if (column->side == KS_LAUNCH || !count)
        return;
    if (column->form <= KS_CYCLES && complete && ks_sheet_has_all_blocks(sheet))
        emit(e, "_sum", sum);
    if (!*column->name) {
        emit(e, "_min", least);
        emit(e, "_max", most);
    }
    e->has_gaps |= !complete;
    emit_rows(e, column);
}

static void emit_number(struct emitter *e, const char *name, double value)
{
    start_name(e, KS_LAUNCH, name, KS_RAW);
    emit(e, "", value > 0 ? value : KS_ABSENT);
}

static void emit_core_counts(struct emitter *e)
{
    const struct ks_sheet *sheet = e->sheet;
    double blocks = ks_sheet_number(sheet, "block_dim");
    bool is_vector = ks_sheet_is(sheet, "vector");

    emit_number(e, "aic_cores", is_vector || sheet->averaged ? 0 : blocks);
    emit_number(e, "aiv_cores",
                is_vector                   ? blocks
                : ks_sheet_is(sheet, "mix") ? ks_sheet_number(sheet, "mix_block_dim")
                                            : 0);
    emit_number(e, "clock_mhz", ks_sheet_number(sheet, "core_clk"));
    emit_number(e, "rated_mhz", ks_sheet_number(sheet, "rated_clk"));
}

static void write_notes(const struct emitter *e)
{
    struct ks_sheet *sheet = e->sheet;

    if (sheet->averaged)
        KS_PUSH(sheet->notes,
                "This chip records the mean of its cores, which is shown as block 0.");
    else if (e->has_gaps || (sheet->rows[KS_BLOCK].count && !ks_sheet_has_all_blocks(sheet)))
        KS_PUSH(sheet->notes, "Some blocks have no rows in some tables. That is not zero: means "
                              "leave those blocks out, and totals that need them are unknown.");
    if (!ks_device_text(&sheet->info, "duration_us") && sheet->hotspots.spots.count)
        KS_PUSH(sheet->notes, "There are hot spots but no base information, as from the simulator, "
                              "so the launch has no name or duration.");
    else if (!ks_device_text(&sheet->info, "duration_us"))
        KS_PUSH(sheet->notes,
                "There is no base information, which names and times the launch. Put "
                "base_info.json or OpBasicInfo.csv beside the other files, and name their folder.");
    KS_EACH (block, sheet->details.blocks) {
        if (block->duration_ns > 1100 * ks_sheet_number(sheet, "duration_us")) {
            KS_PUSH(sheet->notes,
                    "A block lasts longer than its task. They were timed in different "
                    "replays, so imbalance and launch overhead are unknown.");
            break;
        }
    }
    if (sheet->rows[KS_BLOCK].count > KS_SHEET_LISTED_BLOCKS)
        KS_PUSH(sheet->notes, "Tables by core list the first 256 blocks. Durations, means and "
                              "totals cover them all.");
}

static void emit_launch(struct emitter *e)
{
    const struct ks_sheet *sheet = e->sheet;
    struct ks_batch *batch = e->batch;
    const char *name = ks_device_text(&sheet->info, "name");
    const char *op_type = ks_device_text(&sheet->info, "op_type");
    double device = ks_sheet_number(sheet, "device_id");
    double duration_us = ks_sheet_number(sheet, "duration_us");
    struct ks_launch launch = ks_blank_launch;

    launch.shape.kernel = ks_batch_kernel(batch, ks_str_of(name ? name : "(unnamed)"));
    launch.shape.device = device >= 0 && device < UINT32_MAX ? (uint32_t)device : 0;
    launch.shape.grid_size = ks_sheet_number(sheet, "block_dim");
    launch.duration_ns = duration_us > 0 ? ks_ascend_ns(duration_us) : KS_ABSENT;
    if (op_type)
        ks_batch_label(batch, launch.shape.kernel, ks_str_of(op_type), ks_str_of(""));
    ks_batch_begin(batch, &launch);
    e->has_gaps = false;
    KS_EACH (column, sheet->columns)
        if (column->form <= KS_RAW)
            emit_column(e, column);
    emit_core_counts(e);
    write_notes(e);
}

void ks_sheet_emit(struct ks_sheet *sheets, size_t count, struct ks_batch *batch)
{
    struct emitter e = {.batch = batch};

    for (e.sheet = sheets; e.sheet < sheets + count; e.sheet++)
        emit_launch(&e);
    ks_buf_free(&e.name);
    ks_strset_free(&e.stems);
    KS_EACH (counters, e.subscripted)
        free(counters->at);
    free(e.subscripted.at);
}
