/* The CSV files of one launch: a row of base information, and tables with a row for each sub-core.
 */
#include "import/ascend/ascend.h"

#include <unistd.h>

const char *const ks_ascend_basic_marks[] = {"Op Name", NULL};
const char *const ks_ascend_metric_marks[] = {"sub_block_id", "aic_time(us)", "aic_total_cycles",
                                              "aic_l2_cache_hit_rate(%)", NULL};

static const struct {
    const char *field;
    const char *headings;
    bool is_number;
} base_fields[] = {
    {"name", "Op Name", false},
    {"op_type", "Op Type", false},
    {"soc", "Run Soc Version", false},
    {"duration_us", "Task Duration(us)", true},
    {"block_dim", "Block Dim|Block Num", true},
    {"mix_block_dim", "Mix Block Dim|Mix Block Num", true},
    {"device_id", "Device Id", true},
    {"pid", "Pid", true},
    {"core_clk", "Current Freq", true},
    {"rated_clk", "Rated Freq", true},
};

/* The collector ends each row with a comma and a line end, so a row with neither was cut. */
static int next_row(struct ks_csv *csv, struct ks_error *err)
{
    size_t whole = csv->header->count + csv->header->ends_in_separator;
    int status = ks_csv_next(csv, err);

    if (status > 0 && csv->unterminated && csv->count < whole)
        return ks_csv_fail(err, csv, "the file ends within this row; copy or record it again");
    return status;
}

static int fail_without_rows(const struct ks_csv *csv, struct ks_error *err)
{
    return ks_csv_fail(err, csv, "no row follows the header; copy or record the file again");
}

static int read_base_row(struct ks_sheet *sheet, struct ks_csv *csv, struct ks_error *err)
{
    struct ks_buf text = {0};
    int status =
        ks_csv_require(csv->header, "Task Duration(us)", err) < 0 ? -1 : next_row(csv, err);

    if (status <= 0)
        return status ? -1 : fail_without_rows(csv, err);
    status = 0;
    for (size_t i = 0; i < KS_COUNT(base_fields) && !status; i++) {
        int column = ks_csv_column(csv->header, base_fields[i].headings);
        double value = KS_ABSENT;

        text.count = 0;
        if (base_fields[i].is_number)
            status = ks_csv_number(csv, column, &value, err);
        if (!isnan(value))
            ks_buf_double(&text, value);
        ks_sheet_describe(sheet, base_fields[i].field,
                          base_fields[i].is_number ? ks_buf_view(&text) : ks_csv_text(csv, column));
    }
    ks_buf_free(&text);
    return status;
}

int ks_ascend_read_basic_info(struct ks_sheet *sheet, const char *path, struct ks_error *err)
{
    struct ks_csv csv;
    int status = ks_csv_open(&csv, path, ks_ascend_basic_marks, NULL, err) ||
                 read_base_row(sheet, &csv, err);

    ks_csv_close(&csv);
    return status ? -1 : 0;
}

int ks_ascend_read_dump(struct ks_sheet *sheet, struct ks_str folder, struct ks_error *err)
{
    enum { SIZE_LIMIT = 1 << 20 };
    char *path = ks_format("%.*s/dump/op_basic_info.txt", KS_STR_ARGS(folder));
    struct ks_buf text = {0};
    int status = access(path, F_OK) ? 0 : ks_file_read(path, SIZE_LIMIT, &text, err);

    for (struct ks_str rest = ks_buf_view(&text); rest.size;) {
        struct ks_str value = ks_str_cut(&rest, '\n');
        struct ks_str key = ks_str_trim(ks_str_cut(&value, '='));

        for (size_t i = 0; i < KS_COUNT(base_fields); i++) {
            struct ks_str headings = ks_str_of(base_fields[i].headings);

            if (ks_str_equal(key, ks_str_cut(&headings, '|')))
                ks_sheet_describe(sheet, base_fields[i].field, value);
        }
    }
    ks_buf_free(&text);
    free(path);
    return status;
}

struct field {
    struct ks_ascend_column is;
    uint32_t columns[KS_VECTOR + 1]; /* in the sheet, by side, from 1 */
    bool adds;
};

struct table {
    struct ks_sheet *sheet;
    int block;
    int sub_core;
    KS_VEC(struct field) fields;
    KS_VEC(uint32_t) positions; /* beside `fields` */
    double *values;
};

static void plan_fields(struct table *t, const struct ks_csv_header *header)
{
    struct ks_sheet *sheet = t->sheet;

    t->block = ks_csv_column(header, "block_id");
    t->sub_core = ks_csv_column(header, "sub_block_id");
    sheet->averaged |= t->block < 0 && t->sub_core < 0;
    sheet->own_time |= ks_csv_column(header, "aiv_vec_vf_ratio|aiv_vec_stu_cflt_ratio|"
                                             "aiv_read_close_hit|aiv_ub_read_bw_gm(GB/s)") >= 0;

    /* Only the 910B's file has this estimate, and it takes an L1 read for half its real size. */
    bool halves_l1 = ks_csv_column(header, "L1_to_GM_datas(KB)(estimate)") >= 0;

    for (int i = 0; i < (int)header->count; i++) {
        struct field field = {.is = ks_ascend_column(header->names[i])};

        if (i == t->block || i == t->sub_core || field.is.form == KS_FORMS || !*header->names[i])
            continue;
        field.is.scale *= halves_l1 && !strcmp(field.is.name, "from_l1") ? 2 : 1;
        field.adds = ks_ascend_counts_l2(&field.is);
        KS_PUSH(t->fields, field);
        KS_PUSH(t->positions, (uint32_t)i);
    }
    t->values = KS_NEW(double, t->fields.count);
}

static void put_field(struct table *t, struct field *field, struct ks_sheet_site place,
                      double value)
{
    if (!field->columns[place.side])
        field->columns[place.side] =
            1 + ks_sheet_column(t->sheet, place.side, field->is.name, field->is.form);
    ks_sheet_set(t->sheet, field->columns[place.side] - 1, ks_sheet_row(t->sheet, place),
                 value * field->is.scale, field->adds);
}

/* A column that is not about a core, and whose meaning is unknown, may be someone's remarks. */
static int read_values(struct table *t, const struct ks_csv *csv, struct ks_error *err)
{
    if (!ks_csv_numbers(csv, t->positions.at, t->positions.count, t->values, err))
        return 0;
    for (size_t i = 0; i < t->fields.count; i++) {
        const struct ks_ascend_column *is = &t->fields.at[i].is;

        if (ks_csv_number(csv, (int)t->positions.at[i], &t->values[i], err) &&
            (is->form != KS_RAW || is->side != KS_SIDES || t->sheet->averaged))
            return -1;
    }
    return 0;
}

static bool names_sub_core(struct ks_str label)
{
    static const char *const starts[] = {"cub", "aic", "vec", "aiv"};

    for (size_t i = 0; i < KS_COUNT(starts); i++)
        if (label.size >= 3 && !strncasecmp(label.at, starts[i], 3))
            return true;
    return false;
}

static int read_row(struct table *t, const struct ks_csv *csv, struct ks_error *err)
{
    double block = 0;

    if ((t->block >= 0 && ks_csv_number(csv, t->block, &block, err)) || read_values(t, csv, err))
        return -1;
    if (!(block >= 0 && block < KS_SHEET_BLOCK_LIMIT) || block != floor(block))
        return ks_csv_fail(err, csv, "block_id must be a whole number below %d",
                           KS_SHEET_BLOCK_LIMIT);

    struct ks_str label = ks_csv_text(csv, t->sub_core);
    if (t->sub_core >= 0 && !names_sub_core(label))
        return ks_csv_fail(err, csv, "sub_block_id must be cube0, vector0 or vector1");

    struct ks_sheet_site place = ks_sheet_sub_core(label, (uint32_t)block);
    for (size_t i = 0; i < t->fields.count; i++) {
        struct field *field = &t->fields.at[i];
        bool is_vector = field->is.side == KS_VECTOR;

        if (ks_ascend_is_missing(t->values[i]))
            continue;
        if (t->sheet->averaged && (is_vector || !*field->is.name))
            put_field(t, field, (struct ks_sheet_site){KS_VECTOR, 0, 0}, t->values[i]);
        if (field->is.side == KS_SIDES || field->is.side == place.side)
            put_field(t, field, place, t->values[i]);
    }
    return 0;
}

static int read_rows(struct table *t, struct ks_csv *csv, struct ks_error *err)
{
    int status = next_row(csv, err);

    if (!status)
        return fail_without_rows(csv, err);
    plan_fields(t, csv->header);
    if (!t->sheet->averaged && (ks_csv_require(csv->header, "block_id", err) < 0 ||
                                ks_csv_require(csv->header, "sub_block_id", err) < 0))
        return -1;
    while (status > 0)
        status = read_row(t, csv, err) ? -1 : next_row(csv, err);
    return status;
}

int ks_ascend_read_metrics(struct ks_sheet *sheet, const char *path, struct ks_error *err)
{
    struct table t = {.sheet = sheet};
    struct ks_csv csv;
    int status =
        ks_csv_open(&csv, path, ks_ascend_metric_marks, NULL, err) || read_rows(&t, &csv, err);

    ks_csv_close(&csv);
    free(t.fields.at);
    free(t.positions.at);
    free(t.values);
    return status ? -1 : 0;
}
