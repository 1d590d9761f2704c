/*
 * Whole-application profiles: op_summary_*.csv and kernel_details.csv. A row is a launch, and its
 * figures are for all its cores together, so they become the counters that have no subscript.
 */
#include "import/ascend/ascend.h"

const char *const ks_ascend_summary_marks[] = {"Accelerator Core", "Task Wait Time(us)",
                                               "Task Start Time(us)", "aicore_time(us)", NULL};

/* The numbers that every row is read for. Four counts in a row are parsed at once. */
enum { BLOCKS, MIX_BLOCKS, AIC_CYCLES, AIV_CYCLES, DURATION, WAIT, DEVICE, NUMBERS };

static const char *const number_headings[NUMBERS] = {
    [DURATION] = "Task Duration(us)|Duration(us)",
    [WAIT] = "Task Wait Time(us)|Wait Time(us)",
    [BLOCKS] = "Block Dim|Block Num",
    [MIX_BLOCKS] = "Mix Block Dim|Mix Block Num",
    [DEVICE] = "Device_id",
    [AIC_CYCLES] = "aic_total_cycles|total_cycles",
    [AIV_CYCLES] = "aiv_total_cycles",
};

/* A row stores these, then the cube side's counters if that side ran, then the vector side's. */
enum { WAIT_NS, COMMON_SLOTS };
/* If neither did, it tells whether the task is of one of these kinds instead. */
static const char *const coreless_types[] = {"communication", "ai_cpu"};
enum { CORES, CORE_NS, CYCLES_SUM, SIDE_SLOTS };

/* What a column is multiplied by, besides its scale. */
enum factor { BY_ONE, BY_SHARES_KNOWN, BY_RATES_KNOWN, BY_CORE_NS, BY_ALL_NS, FACTORS };

struct move {
    uint32_t from; /* in the side's `columns` */
    uint32_t to;   /* in its `counters` */
    enum factor factor;
    double scale;
};

struct side {
    KS_VEC(uint32_t) columns; /* the first is its time */
    KS_VEC(uint32_t) counters;
    KS_VEC(struct move) moves;
};

struct summary {
    const struct ks_import *import;
    struct ks_batch *batch;
    int name, operator_name, core_type, start;
    uint32_t numbers[NUMBERS];
    bool unified; /* one core holds both units, and has one count of cycles */
    struct side sides[KS_VECTOR + 1];
    uint32_t layouts[4]; /* by the set of sides that ran */
    double *parsed;
    double *values;
};

static uint32_t slot_for(struct summary *s, struct side *side, struct ks_str name)
{
    uint32_t counter = ks_batch_counter(s->batch, name);

    for (uint32_t i = 0; i < side->counters.count; i++)
        if (side->counters.at[i] == counter)
            return i;
    KS_PUSH(side->counters, counter);
    return (uint32_t)side->counters.count - 1;
}

static void plan_move(struct summary *s, uint32_t position, const struct ks_ascend_column *column,
                      enum ks_form form, enum factor factor, double scale)
{
    struct side *side = &s->sides[column->side == KS_VECTOR];
    bool is_total = form == KS_COUNT_OF || factor == BY_ALL_NS;
    struct ks_buf name = {0};

    ks_sheet_name(&name, column->side == KS_VECTOR ? KS_VECTOR : KS_CUBE, column->name, form);
    ks_buf_puts(&name, is_total ? "_sum" : "");
    if (factor == BY_SHARES_KNOWN || !s->import->wants ||
        s->import->wants(s->import->context, ks_buf_view(&name))) {
        if (!side->columns.count || side->columns.at[side->columns.count - 1] != position)
            KS_PUSH(side->columns, position);
        KS_PUSH(side->moves,
                {(uint32_t)side->columns.count - 1, slot_for(s, side, ks_buf_view(&name)), factor,
                 scale * column->scale});
    }
    ks_buf_free(&name);
}

static void plan_column(struct summary *s, uint32_t position, const char *heading)
{
    struct ks_ascend_column column = ks_ascend_column(heading);
    const double bytes_per_ns = 0x1p30 / 1e9;

    if (column.form == KS_RATIO) {
        plan_move(s, position, &column, KS_PCT, BY_SHARES_KNOWN, 100);
    } else if (column.form == KS_GIBS) {
        plan_move(s, position, &column, KS_BYTES, BY_CORE_NS, bytes_per_ns);
        plan_move(s, position, &column, KS_BYTES, BY_ALL_NS, bytes_per_ns);
    } else if (column.form == KS_RATE || column.form == KS_COUNT_OF ||
               (column.form == KS_RAW &&
                (column.side != KS_SIDES || !strcmp(column.name, "memory_bound") ||
                 !strcmp(column.name, "cube_utilization")))) {
        plan_move(s, position, &column, column.form,
                  column.form == KS_RATE ? BY_RATES_KNOWN : BY_ONE, 1);
    }
}

static void plan_layouts(struct summary *s, size_t columns)
{
    KS_VEC(uint32_t) counters = {0};

    for (unsigned ran = 0; ran < KS_COUNT(s->layouts); ran++) {
        counters.count = 0;
        KS_PUSH(counters, ks_batch_counter(s->batch, ks_str_of("wait_ns")));
        for (unsigned side = 0; side < KS_COUNT(s->sides); side++)
            for (size_t i = 0; ran >> side & 1 && i < s->sides[side].counters.count; i++)
                KS_PUSH(counters, s->sides[side].counters.at[i]);
        for (size_t i = 0; !ran && i < KS_COUNT(coreless_types); i++)
            KS_PUSH(counters, ks_batch_counter(s->batch, ks_str_of(coreless_types[i])));
        s->layouts[ran] = ks_batch_layout(s->batch, counters.at, counters.count);
    }
    s->parsed = KS_NEW(double, columns + 1);
    s->values = KS_NEW(double, ks_row_padded(counters.count));
    free(counters.at);
}

static int plan(struct summary *s, const struct ks_csv_header *header, struct ks_error *err)
{
    static const char *const side_counters[][SIDE_SLOTS] = {
        {"aic_cores", "aic_ns", "aic_cycles_sum"}, {"aiv_cores", "aiv_ns", "aiv_cycles_sum"}};

    if ((s->name = ks_csv_require(header, "Name|Op Name", err)) < 0 ||
        ks_csv_require(header, number_headings[DURATION], err) < 0)
        return -1;
    s->operator_name = ks_csv_column(header, "OP Type|Type");
    s->core_type = ks_csv_column(header, "Task Type|Accelerator Core");
    s->start = ks_csv_column(header, "Task Start Time(us)|Start Time(us)");
    for (size_t i = 0; i < NUMBERS; i++)
        s->numbers[i] = (uint32_t)ks_csv_column(header, number_headings[i]);
    s->unified = s->numbers[AIV_CYCLES] == KS_NO_ID;

    for (size_t side = 0; side < KS_COUNT(s->sides); side++) {
        KS_PUSH(s->sides[side].columns,
                (uint32_t)ks_csv_column(header,
                                        side && !s->unified ? "aiv_time(us)" : "aicore_time(us)"));
        for (size_t i = 0; i < SIDE_SLOTS; i++)
            slot_for(s, &s->sides[side], ks_str_of(side_counters[side][i]));
    }
    for (uint32_t i = 0; i < header->count && i < KS_SHEET_COLUMN_LIMIT; i++)
        plan_column(s, i, header->names[i]);
    plan_layouts(s, header->count);
    return 0;
}

/* Microseconds since 1970, with three decimals: more digits than a double holds. */
static int read_start(const struct ks_csv *csv, int column, uint64_t *ns, struct ks_error *err)
{
    struct ks_str decimals = ks_str_trim(ks_csv_text(csv, column));
    /* A tab after them keeps a spreadsheet from changing them, or their mark. */
    bool is_long = decimals.size > strlen("999.999");
    struct ks_str digits = ks_str_cut(&decimals, (char)(is_long ? '.' : csv->header->decimal_mark));
    uint64_t fraction;
    double us;

    if (decimals.size == 3 && digits.size <= 16 && ks_parse_uint(digits, ns) &&
        ks_parse_uint(decimals, &fraction)) {
        *ns = *ns * 1000 + fraction;
        return 0;
    }
    if (ks_csv_number(csv, column, &us, err))
        return -1;
    *ns = us > 0 && us < 1e16 ? (uint64_t)us * 1000 + (uint64_t)((us - floor(us)) * 1000) : 0;
    return 0;
}

static struct ks_str op_type_of(struct ks_str core_type, unsigned ran)
{
    static const char *const types[][2] = {
        {"AI_VECTOR_CORE", "vector"}, {"MIX_AIC", "mix"},        {"MIX_AIV", "mix"},
        {"AI_CPU", "ai_cpu"},         {"HCCL", "communication"}, {"COMMUNICATION", "communication"},
        {"DSA_SQE", "dsa"},
    };
    static const char *const by_sides[] = {"", "cube", "vector", "mix"};

    for (size_t i = 0; i < KS_COUNT(types); i++)
        if (ks_str_is_nocase(core_type, types[i][0]))
            return ks_str_of(types[i][1]);
    /* Old files say AI_CORE of vector operators too, and a direct launch has no type. */
    if (ks_str_is_nocase(core_type, "AI_CORE"))
        return ks_str_of(ran ? by_sides[ran] : "ai_core");
    return ks_means_absent(core_type) ? ks_str_of(by_sides[ran]) : core_type;
}

static uint32_t kernel_of(const struct summary *s, const struct ks_csv *csv, unsigned ran)
{
    size_t before = s->batch->kernels.count;
    struct ks_str name = ks_csv_text(csv, s->name);
    uint32_t kernel = ks_batch_kernel(s->batch, name.size ? name : ks_str_of("(unnamed)"));

    if (kernel == before) {
        struct ks_str operator_name = ks_csv_text(csv, s->operator_name);

        operator_name.size = ks_means_absent(operator_name) ? 0 : operator_name.size;
        ks_batch_label(s->batch, kernel,
                       op_type_of(ks_csv_text(csv, s->core_type), s->unified ? 0 : ran),
                       operator_name);
    }
    return kernel;
}

static double positive(double value)
{
    return value > 0 ? value : KS_ABSENT;
}

/* round() is a call into the library, and this runs several times a row. */
static double whole(double value)
{
    return value >= 0 && value < 0x1p52 ? (double)(int64_t)(value + 0.5)
                                        : KS_ABSENT; /* NOLINT(bugprone-incorrect-roundings) */
}

static int read_side(const struct summary *s, const struct side *side, const struct ks_csv *csv,
                     double cores, double cycles, double *slots, struct ks_error *err)
{
    double shares_known = KS_ABSENT; /* a kernel launched directly may have zeros for them all */

    if (ks_csv_numbers(csv, side->columns.at, side->columns.count, s->parsed, err))
        return -1;
    KS_EACH (move, side->moves)
        if (move->factor == BY_SHARES_KNOWN && s->parsed[move->from] > 0)
            shares_known = 1;

    /* If cores ran several blocks each, the cycles fit no real clock, and totals are unknown. */
    double core_ns = positive(whole(s->parsed[0] * 1000));
    double all_ns = core_ns * cores;
    const double factors[FACTORS] = {1, shares_known, shares_known, core_ns,
                                     cycles > all_ns && cycles < 2.5 * all_ns ? all_ns : KS_ABSENT};

    slots[CORES] = s->unified ? KS_ABSENT : positive(cores);
    slots[CORE_NS] = core_ns;
    slots[CYCLES_SUM] = cycles;
    memset(slots + SIDE_SLOTS, 0, (side->counters.count - SIDE_SLOTS) * sizeof *slots);
    KS_EACH (move, side->moves)
        slots[move->to] += s->parsed[move->from] * move->scale * factors[move->factor];
    return 0;
}

/* Cells after a missing one are out of place, so such a row gives no more than a duration. */
static int check_length(const struct summary *s, const struct ks_csv *csv, double *numbers,
                        struct ks_error *err)
{
    size_t wanted = csv->header->count;
    bool is_short = csv->count < wanted;

    if (csv->count == wanted)
        return 0;
    if (!is_short || csv->unterminated || csv->count + 1 < wanted)
        return ks_csv_check_fields(csv, err);
    if (!s->batch->short_rows++)
        s->batch->first_short_line = csv->line;
    for (size_t i = 0; i < NUMBERS; i++)
        numbers[i] = KS_ABSENT;
    return ks_csv_number(csv, (int)s->numbers[DURATION], &numbers[DURATION], err) ||
                   ks_csv_number(csv, (int)s->numbers[DEVICE], &numbers[DEVICE], err)
               ? -1
               : 1;
}

static int read_row(const struct summary *s, const struct ks_csv *csv, struct ks_error *err)
{
    struct ks_launch launch = ks_blank_launch;
    double n[NUMBERS] = {[DEVICE] = 0};
    size_t present = s->numbers[DEVICE] == KS_NO_ID ? DEVICE : NUMBERS;
    int is_short = check_length(s, csv, n, err);

    if (is_short < 0 || (!is_short && ks_csv_numbers(csv, s->numbers, present, n, err)) ||
        read_start(csv, s->start, &launch.start_ns, err))
        return -1;

    if (!ks_csv_text(csv, s->name).size && !ks_csv_text(csv, s->core_type).size)
        return ks_csv_fail(err, csv,
                           "this row has no name and no task type; if it is a total, delete it");

    /* The side that did not run has zeros. */
    unsigned ran = (n[AIC_CYCLES] > 0) | (n[s->unified ? AIC_CYCLES : AIV_CYCLES] > 0) << 1;
    bool led_by_vector =
        ran == 2 || (ran == 3 && ks_str_is_nocase(ks_csv_text(csv, s->core_type), "MIX_AIV"));
    size_t count = COMMON_SLOTS;

    s->values[WAIT_NS] = whole(n[WAIT] * 1000);
    for (unsigned side = 0; side < KS_COUNT(s->sides); side++) {
        if (!(ran >> side & 1))
            continue;
        if (read_side(s, &s->sides[side], csv,
                      n[s->unified || side == led_by_vector ? BLOCKS : MIX_BLOCKS],
                      n[side && !s->unified ? AIV_CYCLES : AIC_CYCLES], s->values + count, err))
            return -1;
        count += s->sides[side].counters.count;
    }
    for (size_t i = 0; !ran && i < KS_COUNT(coreless_types); i++)
        s->values[count++] =
            ks_str_is(op_type_of(ks_csv_text(csv, s->core_type), 0), coreless_types[i]);
    memset(s->values + count, 0, (ks_row_padded(count) - count) * sizeof(double));

    launch.shape.kernel = kernel_of(s, csv, ran);
    launch.shape.device = n[DEVICE] >= 0 && n[DEVICE] < UINT32_MAX ? (uint32_t)n[DEVICE] : 0;
    launch.shape.grid_size = positive(n[BLOCKS]);
    launch.duration_ns = whole(n[DURATION] * 1e6) / 1e3;
    ks_batch_add(s->batch, &launch, s->layouts[ran], s->values);
    return 0;
}

int ks_ascend_read_summary(const struct ks_import *import, const struct ks_csv_file *file,
                           struct ks_csv *csv, struct ks_batch *batch, struct ks_error *err)
{
    struct summary s = {.import = import, .batch = batch};
    int status = plan(&s, csv->header, err);

    (void)file;
    csv->ragged = true;
    while (!status && (status = ks_csv_next(csv, err)) > 0)
        status = read_row(&s, csv, err);
    for (size_t side = 0; side < KS_COUNT(s.sides); side++) {
        free(s.sides[side].columns.at);
        free(s.sides[side].counters.at);
        free(s.sides[side].moves.at);
    }
    free(s.parsed);
    free(s.values);
    return status;
}
