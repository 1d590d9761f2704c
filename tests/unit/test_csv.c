/* The CSV reader on random tables, with and without vector instructions, whole and in ranges. */
#include "support.h"

#include <stdio.h>
#include <unistd.h>

#include "base/csv.h"
#include "base/output.h"
#include "base/simd.h"

enum { COLUMNS = 11, ROWS = 3000 };

static const char *const marks[] = {"c0", NULL};

/* Column 0 is awkward text; the others are numbers. The same seed gives the same cell. */
static void make_cell(struct ks_buf *cell, size_t row, size_t column, bool line_ends)
{
    uint64_t seed = row * COLUMNS + column;
    uint64_t size = 1 + next_random(&seed) % (row % 2 ? 9 : 19);

    cell->count = 0;
    if (!column) {
        ks_buf_putc(cell, '<');
        for (size *= 5; size--;)
            ks_buf_putc(cell, "ab ,;\"\n"[next_random(&seed) % (line_ends ? 7 : 6)]);
        ks_buf_putc(cell, '>');
        return;
    }
    while (size--)
        ks_buf_putc(cell, (char)('0' + next_random(&seed) % 10));
    ks_buf_puts(cell, (const char *[]){"", ".0", "", ".0", ".25", ".000000", "e-3",
                                       ".0"}[next_random(&seed) % (row % 3 ? 2 : 8)]);
}

static void write_table(char *path, bool line_ends)
{
    struct ks_buf text = {0};
    struct ks_buf cell = {0};
    struct ks_error err;

    close(mkstemp(path));
    for (size_t column = 0; column < COLUMNS; column++)
        ks_buf_printf(&text, "c%zu%c", column, column + 1 < COLUMNS ? ',' : '\n');
    for (size_t row = 0; row < ROWS; row++) {
        make_cell(&cell, row, 0, line_ends);
        ks_buf_putc(&text, '"');
        KS_EACH (c, cell)
            ks_buf_add(&text, *c == '"' ? "\"\"" : c, *c == '"' ? 2 : 1);
        ks_buf_putc(&text, '"');
        for (size_t column = 1; column < COLUMNS; column++) {
            make_cell(&cell, row, column, line_ends);
            ks_buf_printf(&text, ",%s", ks_buf_text(&cell));
        }
        ks_buf_puts(&text, row % 5 ? "\n" : "\r\n");
    }
    assert_int_equal(ks_file_write(path, ks_buf_view(&text), &err), 0);
    ks_buf_free(&text);
    ks_buf_free(&cell);
}

/* Checks the rest of `csv`, which starts at `row`, and returns the row after its last. */
static size_t check_rows(struct ks_csv *csv, size_t row, bool line_ends)
{
    static const uint32_t columns[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    struct ks_buf cell = {0};
    struct ks_error err;
    int status;

    for (; (status = ks_csv_next(csv, &err)) > 0; row++) {
        double values[KS_COUNT(columns)];

        make_cell(&cell, row, 0, line_ends);
        assert_true(ks_str_equal(ks_csv_text(csv, 0), ks_buf_view(&cell)));
        assert_int_equal(ks_csv_numbers(csv, columns, KS_COUNT(columns), values, &err), 0);
        for (size_t i = 0; i < KS_COUNT(columns); i++) {
            make_cell(&cell, row, columns[i], line_ends);
            assert_true(values[i] == strtod(ks_buf_text(&cell), NULL));
        }
    }
    assert_int_equal(status, 0);
    ks_buf_free(&cell);
    return row;
}

TEST(both_instruction_sets_read_every_cell)
{
    char path[] = "/tmp/kernscope-test-XXXXXX";
    bool available = ks_use_avx2;

    write_table(path, true);
    for (int vector = 0; vector <= available; vector++) {
        struct ks_csv csv;
        struct ks_error err;

        ks_use_avx2 = vector;
        assert_int_equal(ks_csv_open(&csv, path, marks, NULL, &err), 0);
        assert_int_equal(check_rows(&csv, 0, true), ROWS);
        ks_csv_close(&csv);
    }
    unlink(path);
}

TEST(ranges_cover_each_row_once)
{
    char path[] = "/tmp/kernscope-test-XXXXXX";
    struct ks_csv whole;
    struct ks_error err;
    uint64_t seed = 3;
    size_t row = 0;

    write_table(path, false);
    assert_int_equal(ks_csv_open(&whole, path, marks, NULL, &err), 0);
    for (uint64_t begin = whole.header->data_offset, end; begin < whole.header->file_size;
         begin = end) {
        struct ks_csv range;

        end = begin + 1 + next_random(&seed) % (row % 2 ? 40 : 9000);
        assert_int_equal(ks_csv_open_range(&range, whole.header, begin, end, row + 2, NULL, &err),
                         0);
        row = check_rows(&range, row, false);
        assert_int_equal(ks_csv_next_line(&range), row + 2);
        ks_csv_close(&range);
    }
    assert_int_equal(row, ROWS);
    ks_csv_close(&whole);
    unlink(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_instruction_sets_read_every_cell),
        cmocka_unit_test(ranges_cover_each_row_once),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
