/* From what a sheet was told to counters: every form of each quantity, for each core and for all.
 */
#include "import/ascend/sheet.h"

static const double gib = 0x1p30;

static double first_known(double a, double b)
{
    return isfinite(a) ? a : b;
}

/* Cycles over time, in the sub-cores that have both. */
static double measured_mhz(const struct ks_sheet *sheet)
{
    double sums[2] = {0};

    for (enum ks_side side = KS_CUBE; side <= KS_VECTOR; side++) {
        uint32_t cycles = ks_sheet_find(sheet, side, KS_WHOLE, KS_CYCLES);
        uint32_t ns = ks_sheet_find(sheet, side, KS_WHOLE, KS_NS);

        for (uint32_t row = 0; row < sheet->rows[side].count; row++) {
            double a = ks_sheet_get(sheet, cycles, row);
            double b = ks_sheet_get(sheet, ns, row);

            sums[0] += isunordered(a, b) ? 0 : a;
            sums[1] += isunordered(a, b) ? 0 : b;
        }
    }
    return round(1000 * sums[0] / sums[1]);
}

static double find_clock(struct ks_sheet *sheet, double rated_mhz)
{
    double mhz = first_known(ks_sheet_number(sheet, "core_clk"), measured_mhz(sheet));

    if (mhz > 0)
        ks_device_set_number(&sheet->info, "core_clk", mhz, KS_SPEC_RECORDED);
    return mhz > 0 ? mhz : rated_mhz;
}

/*
 * A mix operator's ratios and bandwidths are of the task's time, except on the 950 and for a marked
 * region of code. No file says so; but a quantity that comes both `exact` and `relative` shows it.
 * Returns the time that they are of, in nanoseconds, or 0 for each core's own.
 */
static double find_base(const struct ks_sheet *sheet, const char *name, enum ks_form exact,
                        enum ks_form relative, double per_ns, double task_ns, bool likely_own)
{
    double own_error = 0;
    double task_error = 0;

    for (enum ks_side side = KS_CUBE; side <= KS_VECTOR; side++) {
        uint32_t exacts = ks_sheet_find(sheet, side, name, exact);
        uint32_t relatives = ks_sheet_find(sheet, side, name, relative);
        uint32_t times = ks_sheet_find(sheet, side, KS_WHOLE, KS_NS);

        for (uint32_t row = 0; row < sheet->rows[side].count; row++) {
            double known = ks_sheet_get(sheet, exacts, row);
            double rate = ks_sheet_get(sheet, relatives, row) * per_ns;
            double own = fabs(known - rate * ks_sheet_get(sheet, times, row));

            own_error += isnan(own) ? 0 : own;
            task_error += isnan(own) ? 0 : fabs(known - rate * task_ns);
        }
    }
    if (!ks_sheet_is(sheet, "mix") && !(sheet->rows[KS_CUBE].count && sheet->rows[KS_VECTOR].count))
        return 0;
    if (sheet->averaged ||
        (islessgreater(own_error, task_error) ? own_error < task_error : likely_own))
        return 0;
    return task_ns > 0 ? task_ns : KS_ABSENT;
}

static void derive_span(struct ks_sheet *sheet, enum ks_side side, const char *name, double ghz,
                        double base_ns)
{
    uint32_t cycles = ks_sheet_column(sheet, side, name, KS_CYCLES);
    uint32_t ns = ks_sheet_column(sheet, side, name, KS_NS);
    uint32_t pct = *name ? ks_sheet_column(sheet, side, name, KS_PCT) : KS_NO_ID;
    uint32_t ratio = ks_sheet_find(sheet, side, name, KS_RATIO);
    uint32_t rough = ks_sheet_find(sheet, side, name, KS_ROUGH_PCT);
    uint32_t all_cycles = ks_sheet_find(sheet, side, KS_WHOLE, KS_CYCLES);
    uint32_t all_ns = ks_sheet_find(sheet, side, KS_WHOLE, KS_NS);

    for (uint32_t row = 0; row < sheet->rows[side].count; row++) {
        double whole = ks_sheet_get(sheet, all_cycles, row);
        double whole_ns = ks_sheet_get(sheet, all_ns, row);
        double fraction = ks_sheet_get(sheet, ratio, row);
        double of = base_ns == 0 ? whole : base_ns * ghz;
        double time = ks_sheet_get(sheet, ns, row);
        double count = ks_sheet_get(sheet, cycles, row);

        count = first_known(count, round(first_known(fraction * of, time * ghz)));
        count = first_known(count, round(ks_sheet_get(sheet, pct, row) / 100 * whole));
        ks_sheet_set(sheet, cycles, row, count, false);
        ks_sheet_set(sheet, ns, row, count / ghz, false);
        if (pct != KS_NO_ID)
            ks_sheet_set(sheet, pct, row,
                         first_known(100 * first_known(count / whole, time / whole_ns),
                                     ks_sheet_get(sheet, rough, row)),
                         false);
    }
}

static void derive_bytes(struct ks_sheet *sheet, uint32_t column, double base_ns)
{
    enum ks_side side = sheet->columns.at[column].side;
    uint32_t bytes = ks_sheet_column(sheet, side, sheet->columns.at[column].name, KS_BYTES);
    uint32_t all_ns = ks_sheet_find(sheet, side, KS_WHOLE, KS_NS);

    for (uint32_t row = 0; row < sheet->rows[side].count; row++) {
        double ns = base_ns == 0 ? ks_sheet_get(sheet, all_ns, row) : base_ns;

        ks_sheet_set(sheet, bytes, row, round(ks_sheet_get(sheet, column, row) * gib * ns / 1e9),
                     false);
    }
}

static uint32_t block_row(struct ks_sheet *sheet, enum ks_side side, uint32_t row)
{
    return ks_sheet_row(sheet,
                        (struct ks_sheet_site){KS_BLOCK, ks_sheet_site(sheet, side, row).block, 0});
}

static int by_id(const void *a, const void *b, void *unused)
{
    (void)unused;
    return KS_ORDER(((const struct ks_block *)a)->id, ((const struct ks_block *)b)->id);
}

/* A block takes as long as its slowest sub-core. */
static void time_blocks(struct ks_sheet *sheet)
{
    uint32_t column = ks_sheet_column(sheet, KS_BLOCK, KS_WHOLE, KS_NS);

    for (enum ks_side side = KS_CUBE; side <= KS_VECTOR; side++) {
        uint32_t times = ks_sheet_find(sheet, side, KS_WHOLE, KS_NS);

        for (uint32_t row = 0; row < sheet->rows[side].count; row++) {
            uint32_t block = block_row(sheet, side, row);
            double ns = ks_sheet_get(sheet, times, row);

            if (ns > ks_sheet_get(sheet, column, block))
                sheet->columns.at[column].values.at[block] = ns;
            ks_sheet_set(sheet, column, block, ns, false);
        }
    }
    for (uint32_t row = 0; row < sheet->rows[KS_BLOCK].count && !sheet->averaged; row++)
        if (!isnan(ks_sheet_get(sheet, column, row)))
            KS_PUSH(sheet->details.blocks,
                    {ks_sheet_site(sheet, KS_BLOCK, row).block, ks_sheet_get(sheet, column, row)});
    KS_SORT(sheet->details.blocks, by_id, NULL);
}

/* The CSV files count L2 lookups by sub-core, and some misses show only in their hit rates. */
static void fold_l2(struct ks_sheet *sheet)
{
    static const char *const names[][3] = {
        {"l2_read_hits", "l2_read_misses", "l2_read_hit"},
        {"l2_write_hits", "l2_write_misses", "l2_write_hit"},
        {"l2_hits", "l2_misses"},
    };

    if (ks_sheet_find(sheet, KS_BLOCK, names[0][0], KS_COUNT_OF) != KS_NO_ID)
        return;
    for (enum ks_side side = KS_CUBE; side <= KS_VECTOR; side++) {
        for (size_t way = 0; way < 2; way++) {
            uint32_t of_hits = ks_sheet_find(sheet, side, names[way][0], KS_COUNT_OF);
            uint32_t of_misses = ks_sheet_find(sheet, side, names[way][1], KS_COUNT_OF);
            uint32_t of_rates = ks_sheet_find(sheet, side, names[way][2], KS_RATE);

            for (uint32_t row = 0; row < sheet->rows[side].count; row++) {
                double hits = ks_sheet_get(sheet, of_hits, row);
                double rate = ks_sheet_get(sheet, of_rates, row);
                double counts[] = {hits,
                                   fmax(ks_sheet_get(sheet, of_misses, row),
                                        rate > 0 ? round(hits * (100 / rate - 1)) : KS_ABSENT)};

                for (size_t i = 0; i < 4 && !isnan(hits); i++)
                    ks_sheet_set(sheet,
                                 ks_sheet_column(sheet, KS_BLOCK, names[i < 2 ? way : 2][i % 2],
                                                 KS_COUNT_OF),
                                 block_row(sheet, side, row), counts[i % 2], true);
            }
        }
    }
}

/* No file stores the number of cores, but a 910B's roof for L0A or UB is 256 bytes a cycle each. */
static void count_chip_cores(struct ks_sheet *sheet, double ghz)
{
    const char *soc = ks_device_text(&sheet->info, "soc");

    KS_EACH (roof, sheet->details.roofs) {
        double cores = roof->peak_gbs / (256 * ghz);

        if (soc && strstr(soc, "910") && cores >= 1 && fabs(cores - round(cores)) < 0.01 &&
            (!strcmp(roof->path, "Write to L0A") || !strcmp(roof->path, "Write to UB")))
            ks_device_set_number(&sheet->info, "cube_cores", round(cores), KS_SPEC_RECORDED);
    }
}

/* Absent unless every row has a value. */
static double total_of(const struct ks_sheet *sheet, enum ks_side side, const char *name,
                       enum ks_form form)
{
    uint32_t column = ks_sheet_find(sheet, side, name, form);
    double total = 0;

    for (uint32_t row = 0; row < sheet->rows[side].count; row++)
        total += ks_sheet_get(sheet, column, row);
    return total;
}

/* Files of 2024 give the cores' own requests, hits and all, as the traffic between L2 and GM. */
static void count_device_memory(struct ks_sheet *sheet)
{
    const struct ks_sheet_site launch = {KS_LAUNCH, 0, 0};
    double reads = total_of(sheet, KS_BLOCK, "gm_to_l2", KS_BYTES);

    if (!sheet->rows[KS_BLOCK].count || !ks_sheet_has_all_blocks(sheet))
        return;
    if (total_of(sheet, KS_BLOCK, "l2_read_hits", KS_COUNT_OF) > 0 &&
        reads == total_of(sheet, KS_CUBE, "gm_read", KS_BYTES) +
                     total_of(sheet, KS_VECTOR, "gm_read", KS_BYTES)) {
        KS_PUSH(sheet->notes, "The file's traffic between L2 and GM includes L2's hits, so GM's "
                              "own bandwidth is unknown.");
        return;
    }
    ks_sheet_put(sheet, launch, "hbm_read", KS_BYTES, reads);
    ks_sheet_put(sheet, launch, "hbm_write", KS_BYTES,
                 total_of(sheet, KS_BLOCK, "l2_to_gm", KS_BYTES));
}

static void list_advice(struct ks_sheet *sheet)
{
    struct ks_arena *arena = &sheet->details.arena;
    struct ks_buf topic = {0};

    KS_EACH (advice, sheet->advice) {
        topic.count = 0;
        ks_buf_puts(&topic, advice->topic);
        if (advice->blocks.count && advice->blocks.count < sheet->rows[KS_BLOCK].count) {
            ks_buf_puts(&topic, advice->blocks.count > 1 ? ", blocks " : ", block ");
            ks_buf_id_list(&topic, advice->blocks.at, advice->blocks.count);
        }
        KS_PUSH(sheet->details.advice, {ks_arena_strdup(arena, ks_buf_text(&topic)),
                                        ks_arena_strdup(arena, advice->text)});
    }
    ks_buf_free(&topic);
}

static bool is_span(enum ks_form form)
{
    return (form >= KS_CYCLES && form <= KS_PCT) || form == KS_ROUGH_PCT || form == KS_RATIO;
}

void ks_sheet_finish(struct ks_sheet *sheet, double rated_mhz)
{
    double ghz = find_clock(sheet, rated_mhz) / 1000;
    double task_us = ks_sheet_number(sheet, "duration_us");

    for (enum ks_side side = 0; side < KS_LAUNCH; side++)
        if (side != KS_BLOCK)
            derive_span(sheet, side, KS_WHOLE, ghz, 0);
    time_blocks(sheet);

    double ratio_base =
        find_base(sheet, "scalar", KS_NS, KS_RATIO, 1, 1000 * floor(task_us), sheet->own_time);
    double bandwidth_base =
        find_base(sheet, "gm_read", KS_BYTES, KS_GIBS, gib / 1e9, 1000 * task_us, false);

    for (uint32_t i = 0, given = (uint32_t)sheet->columns.count; i < given; i++) {
        struct ks_sheet_column column = sheet->columns.at[i];

        if (column.form == KS_GIBS)
            derive_bytes(sheet, i, bandwidth_base);
        else if (is_span(column.form) && *column.name)
            derive_span(sheet, column.side, column.name, ghz, ratio_base);
    }
    fold_l2(sheet);
    count_device_memory(sheet);
    count_chip_cores(sheet, ghz);
    if (bandwidth_base > 0)
        ks_sheet_put(sheet, (struct ks_sheet_site){KS_LAUNCH, 0, 0}, "bandwidth_ns", KS_RAW,
                     bandwidth_base);
    list_advice(sheet);
}
