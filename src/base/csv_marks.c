/*
 * Decimal marks, and marks between thousands. `16.384` and `16,384` can each be two numbers, so a
 * file is taken to have one decimal mark: the one that its first rows show in cells such as `0,25`
 * and `1.234.567`, which can be read only one way. A number that goes against that mark is refused,
 * and so is one that needs it when the rows show none.
 */
#include "base/csv_scan.h"

#include "base/text.h"

enum { LONGEST_NUMBER = 64, DECISIVE_LEAD = 32 };

/* What stands before every three digits of the whole part, as `,` does in 1,234,567.8; or 0. */
static char thousands_mark(struct ks_str text)
{
    size_t i = text.at[0] == '-';
    size_t first = i;

    while (i < text.size && ks_is_digit(text.at[i]))
        i++;
    if (i == first || i == text.size || i - first > 3 || text.at[first] == '0')
        return 0;

    char mark = text.at[i];
    for (; i < text.size && text.at[i] == mark; i += 4)
        if (i + 3 >= text.size || !ks_is_digit(text.at[i + 1]) || !ks_is_digit(text.at[i + 2]) ||
            !ks_is_digit(text.at[i + 3]))
            return 0;
    return (char)(i == text.size || !ks_is_digit(text.at[i]) ? mark : 0);
}

static bool parse_ascii(char decimal_mark, struct ks_str text, double *value)
{
    char other = decimal_mark == '.' ? ',' : '.';
    char thousands = thousands_mark(text);
    bool grouped = thousands == other || thousands == ' ';
    char plain[LONGEST_NUMBER];
    size_t size = 0;

    if (decimal_mark == '.' && !grouped)
        return ks_parse_double(text, value);
    if (text.size > sizeof plain)
        return false;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.at[i];

        grouped &= c != decimal_mark;
        if (grouped && c == thousands)
            continue;
        if (c == other)
            return false;
        plain[size++] = (char)(c == decimal_mark ? '.' : c);
    }
    return ks_parse_double((struct ks_str){plain, size}, value);
}

/* Spreadsheets in French and other regions put no-break spaces between thousands. */
static bool parse_with(char decimal_mark, struct ks_str text, double *value)
{
    char plain[LONGEST_NUMBER];

    if (parse_ascii(decimal_mark, text, value))
        return true;
    if (text.size > sizeof plain)
        return false;

    struct ks_str spaced = {plain, ks_text_unstyle(memcpy(plain, text.at, text.size), text.size)};
    return spaced.size && spaced.size < text.size && parse_ascii(decimal_mark, spaced, value);
}

/* What some text is with each decimal mark; KS_ABSENT where it is no number. */
struct readings {
    double point;
    double comma;
};

static struct readings read_both_ways(struct ks_str text)
{
    struct readings as;

    if (!parse_with('.', text, &as.point))
        as.point = KS_ABSENT;
    if (!parse_with(',', text, &as.comma))
        as.comma = KS_ABSENT;
    return as;
}

/* Tools write commas between fields and points in numbers, so there any point settles it. */
char ks_csv_find_decimal_mark(const struct ks_csv_index *index, const char *text, char separator)
{
    const uint32_t *starts = index->starts.at;
    struct ks_str last[2] = {{0}}; /* for each mark; a version on every row counts only once */
    int lead = 0;                  /* of the point over the comma */

    for (size_t i = 0; i + 1 < index->starts.count && abs(lead) < DECISIVE_LEAD; i++) {
        struct ks_str raw = {text + starts[i], starts[i + 1] - 1 - starts[i]};
        bool has_point = memchr(raw.at, '.', raw.size);

        if (!has_point && !memchr(raw.at, ',', raw.size))
            continue;

        struct ks_str cell = ks_csv_strip(raw);
        struct readings as = read_both_ways(cell);
        if (separator == ',' && has_point && !isnan(as.point))
            return '.';

        bool needs_point = isnan(as.comma);
        if (needs_point == !isnan(as.point) && !ks_str_equal(cell, last[needs_point])) {
            last[needs_point] = cell;
            lead += needs_point ? 1 : -1;
        }
    }
    if (lead < 0)
        return ',';
    return lead || separator == ',' ? '.' : '\0';
}

bool ks_csv_parse_number(const struct ks_csv *csv, struct ks_str text, double *value)
{
    char mark = ks_csv_decimal_mark(csv);

    if (!text.size || ks_is_letter(*text.at))
        return false;
    if (mark)
        return parse_with(mark, text, value);

    /* Spreadsheets turn to semicolons only because the comma is taken. */
    if (csv->header->separator == ';' && memchr(text.at, ',', text.size) &&
        parse_with(',', text, value))
        return true;

    struct readings as = read_both_ways(text);
    *value = isnan(as.point) ? as.comma : as.point;
    return !isnan(*value) && !islessgreater(as.point, as.comma);
}

int ks_csv_check_marks(const struct ks_csv *csv, struct ks_str text, const char *what,
                       struct ks_error *err)
{
    double value;

    if (!text.size || ks_csv_parse_number(csv, text, &value))
        return 0;

    struct readings as = read_both_ways(text);
    if (isnan(as.point) && isnan(as.comma))
        return 0;
    if (!ks_csv_decimal_mark(csv))
        return ks_csv_fail(err, csv,
                           "'%.*s' for %s may be %g or %g, and the first rows do not show the "
                           "decimal mark; save the file with commas between fields, decimal points "
                           "and no marks between thousands",
                           KS_STR_ARGS(text), what, KS_MIN(as.point, as.comma),
                           KS_MAX(as.point, as.comma));
    return ks_csv_fail(err, csv,
                       "'%.*s' for %s is not a number with the file's decimal %s, so a spreadsheet "
                       "may have changed it; use the original file, or one decimal mark throughout",
                       (int)KS_MIN(text.size, KS_CSV_QUOTED_IN_MESSAGES), text.at, what,
                       isnan(as.point) ? "point" : "comma");
}
