/* Counter tables. A wide one has a row for each launch; a long one, for each launch and counter. */
#include "import/amd/amd.h"

const char *const ks_amd_table_marks[] = {"Kernel_Name",  "KernelName", "Dispatch_ID",
                                          "Counter_Name", "Index",      NULL};

static const char level_sum[] = "SQ_ACCUM_PREV_HIRES";

static bool is_wanted(const struct ks_import *import, struct ks_str counter)
{
    return !import->wants || import->wants(import->context, counter);
}

/*
 * The name of a wide file's counter; empty for any other column. Old collectors call a level's sum
 * over cycles by one name whatever the level, which only the name of the file gives.
 */
static struct ks_str counter_name(const char *column, const char *file, struct ks_buf *scratch)
{
    scratch->count = 0;
    if (strncasecmp(column, level_sum, strlen(level_sum)) != 0)
        return ks_str_of(ks_amd_describes_launch(column) ? "" : column);
    if (!strncasecmp(file, "SQ", 2) && !column[strlen(level_sum)])
        ks_buf_printf(scratch, "%.*s_ACCUM", (int)strcspn(file, "."), file);
    return ks_buf_view(scratch);
}

static int fail_cut_short(const struct ks_csv *csv, struct ks_error *err)
{
    return ks_csv_fail(err, csv,
                       "the file ends in the middle of a launch, so it is truncated; "
                       "copy or record it again");
}

/*
 * With no line end after it, a last number that is shorter than the one above it has probably lost
 * digits. `above` keeps that one's size from row to row.
 */
static int check_last_cell(const struct ks_csv *csv, size_t *above, struct ks_error *err)
{
    struct ks_str cell = ks_csv_raw(csv, csv->count - 1, csv->count - 1);

    if (csv->unterminated && cell.size && ks_is_digit(cell.at[cell.size - 1]) && cell.size < *above)
        return ks_csv_fail_last_cell(csv, err);
    *above = cell.size - (cell.size && cell.at[cell.size - 1] == '\r');
    return 0;
}

static int read_wide(const struct ks_import *import, const struct ks_csv_file *file,
                     struct ks_csv *csv, const struct ks_amd_columns *columns,
                     struct ks_batch *batch, struct ks_error *err)
{
    const struct ks_csv_header *header = csv->header;
    uint32_t *fields = KS_NEW(uint32_t, header->count);
    uint32_t *counters = KS_NEW(uint32_t, header->count);
    double *values = KS_NEW(double, ks_row_padded(header->count));
    struct ks_buf scratch = {0};
    size_t count = 0;
    size_t above = 0;
    int status;

    for (uint32_t i = 0; i < header->count; i++) {
        struct ks_str name = counter_name(header->names[i], file->file->name, &scratch);

        /* Of two columns with one name, the first counts. */
        if (name.size && is_wanted(import, name) &&
            (counters[count] = ks_batch_counter(batch, name)) == count)
            fields[count++] = i;
    }

    uint32_t layout = ks_batch_layout(batch, counters, count);
    while ((status = ks_csv_next(csv, err)) > 0) {
        struct ks_launch launch;

        if (check_last_cell(csv, &above, err) ||
            ks_amd_read_launch(csv, columns, batch, &launch, err) ||
            ks_csv_numbers(csv, fields, count, values, err)) {
            status = -1;
            break;
        }
        ks_batch_add(batch, &launch, layout, values);
    }
    free(fields);
    free(counters);
    free(values);
    ks_buf_free(&scratch);
    return status;
}

/* Neighbouring columns other than the counter's name and value. */
struct span {
    size_t first;
    size_t last;
    struct ks_buf previous; /* its text in the row before */
};

struct long_reader {
    const struct ks_import *import;
    int name;
    uint32_t value;
    struct span spans[3];
    size_t span_count;
    KS_VEC(uint32_t) follower; /* by counter: the one that came after it last time */
    uint32_t last;
};

static void find_spans(struct long_reader *r, size_t columns)
{
    for (size_t i = 0; i < columns; i++) {
        if (i == (size_t)r->name || i == r->value)
            continue;
        if (r->span_count && r->spans[r->span_count - 1].last == i - 1)
            r->spans[r->span_count - 1].last = i;
        else
            r->spans[r->span_count++] = (struct span){.first = i, .last = i};
    }
}

/* Nearly every row repeats the launch of the one before, which comparing bytes shows at once. */
static bool starts_launch(struct long_reader *r, const struct ks_csv *csv)
{
    bool changed = false;

    for (struct span *span = r->spans; span < r->spans + r->span_count; span++)
        changed |= !ks_csv_repeats(csv, span->first, span->last, &span->previous);
    return changed;
}

/* Launches list their counters in the same order, so the name is rarely looked up. */
static uint32_t counter_of(struct long_reader *r, const struct ks_csv *csv, struct ks_batch *batch)
{
    struct ks_str name = ks_csv_raw(csv, (size_t)r->name, (size_t)r->name);
    uint32_t counter = r->follower.count ? r->follower.at[r->last] : KS_NO_ID;

    if (name.size >= 2 && name.at[0] == '"')
        name = (struct ks_str){name.at + 1, name.size - 2};
    if (counter == KS_NO_ID || !ks_str_equal(name, batch->counter_names.at[counter])) {
        name = ks_csv_text(csv, r->name);
        counter = ks_batch_counter(batch, name);
        if (r->follower.count)
            r->follower.at[r->last] = counter;
        if (counter == r->follower.count) {
            batch->counters.at[counter].skipped = !is_wanted(r->import, name);
            KS_PUSH(r->follower, KS_NO_ID);
        }
    }
    return r->last = counter;
}

/* A last line with no line end is whole only if it has a value, and ends its launch. */
static bool is_cut_short(const struct long_reader *r, const struct ks_csv *csv,
                         const struct ks_batch *batch)
{
    if (!ks_csv_text(csv, (int)r->value).size)
        return true;
    if (!batch->records.count)
        return false;

    struct ks_layout before =
        ks_layout_in(&batch->layouts, batch->records.at[batch->records.count - 1].layout);
    return batch->ids.count < before.count && before.at[batch->ids.count - 1] == r->last;
}

static int read_long_rows(struct long_reader *r, struct ks_csv *csv,
                          const struct ks_amd_columns *columns, struct ks_batch *batch,
                          struct ks_error *err)
{
    /* A value says nothing about the size of the next, which is another counter's. */
    bool ends_with_launch = r->value + 1 < csv->header->count;
    size_t above = 0;
    int status;

    while ((status = ks_csv_next(csv, err)) > 0) {
        double value = 0;

        if (starts_launch(r, csv) || !batch->open) {
            struct ks_launch launch;

            if ((ends_with_launch && check_last_cell(csv, &above, err)) ||
                ks_amd_read_launch(csv, columns, batch, &launch, err))
                return -1;
            ks_batch_begin(batch, &launch);
        }

        uint32_t counter = counter_of(r, csv, batch);
        if (counter >= KS_COUNTER_LIMIT)
            return ks_csv_fail(err, csv, "past the limit of %d counters", KS_COUNTER_LIMIT);
        if (!batch->counters.at[counter].skipped && ks_csv_numbers(csv, &r->value, 1, &value, err))
            return -1;
        ks_batch_put(batch, counter, value);
        if (csv->unterminated && is_cut_short(r, csv, batch))
            return fail_cut_short(csv, err);
    }
    return status;
}

static int read_long(const struct ks_import *import, struct ks_csv *csv,
                     const struct ks_amd_columns *columns, struct ks_batch *batch,
                     struct ks_error *err)
{
    int name = ks_csv_require(csv->header, "Counter_Name", err);
    int value = name < 0 ? name : ks_csv_require(csv->header, "Counter_Value", err);
    struct long_reader r = {.import = import, .name = name, .value = (uint32_t)value};

    if (value < 0)
        return -1;
    find_spans(&r, csv->header->count);

    int status = read_long_rows(&r, csv, columns, batch, err);
    for (size_t i = 0; i < r.span_count; i++)
        ks_buf_free(&r.spans[i].previous);
    free(r.follower.at);
    return status;
}

int ks_amd_read_table(const struct ks_import *import, const struct ks_csv_file *file,
                      struct ks_csv *csv, struct ks_batch *batch, struct ks_error *err)
{
    struct ks_amd_columns columns;

    if (ks_amd_find_columns(csv->header, &columns, err))
        return -1;
    if (ks_csv_column(csv->header, "Counter_Name|Counter_Value") >= 0)
        return read_long(import, csv, &columns, batch, err);
    return read_wide(import, file, csv, &columns, batch, err);
}
