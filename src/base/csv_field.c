/* CSV fields as text and as numbers. */
#include "base/csv_scan.h"

#include "base/simd.h"

#if KS_HAVE_AVX2
#include <immintrin.h>
#endif

struct ks_str ks_csv_text(const struct ks_csv *csv, int column)
{
    if (column < 0 || (size_t)column >= csv->count)
        return ks_str_of("");

    struct ks_str text = ks_csv_strip(ks_csv_raw(csv, (size_t)column, (size_t)column));
    if (!memchr(text.at, '"', text.size))
        return text;

    char *copy = ks_arena_alloc(&csv->scanner->unquoted, text.size, 1);
    size_t size = 0;
    while (text.size) {
        const char *quote = memchr(text.at, '"', text.size);
        size_t run = quote ? (size_t)(quote + 1 - text.at) : text.size;

        memcpy(copy + size, text.at, run);
        size += run;
        text = ks_str_skip(text, run + (run < text.size && text.at[run] == '"'));
    }
    return (struct ks_str){copy, size};
}

int ks_csv_number(const struct ks_csv *csv, int column, double *value, struct ks_error *err)
{
    *value = KS_ABSENT;
    if (column < 0 || (size_t)column >= csv->count)
        return 0;

    struct ks_str text = ks_csv_strip(ks_csv_raw(csv, (size_t)column, (size_t)column));
    if (!text.size || ks_csv_parse_number(csv, text, value))
        return 0;
    *value = KS_ABSENT;
    if (ks_means_absent(text))
        return 0;

    const char *name = (size_t)column < csv->header->count ? csv->header->names[column] : "?";
    if (ks_csv_check_marks(csv, text, name, err))
        return -1;
    return ks_csv_fail(err, csv, "'%.*s' in the column %s is not a number; correct or empty it",
                       (int)KS_MIN(text.size, KS_CSV_QUOTED_IN_MESSAGES), text.at, name);
}

static int numbers_portable(const struct ks_csv *csv, const uint32_t *columns, size_t count,
                            double *values, struct ks_error *err)
{
    for (size_t i = 0; i < count; i++)
        if (ks_csv_number(csv, (int)columns[i], &values[i], err))
            return -1;
    return 0;
}

#if KS_HAVE_AVX2
/* The 16 bytes that end at `end`, as digit values, with all but the last `size` made zero. */
KS_INLINE KS_AVX2 __m128i load_digits(const char *end, size_t size)
{
    static const int8_t keep[32] = {[16 ... 31] = -1};
    __m128i bytes = _mm_loadu_si128((const void *)(end - 16));

    return _mm_and_si128(_mm_sub_epi8(bytes, _mm_set1_epi8('0')),
                         _mm_loadu_si128((const void *)(keep + size)));
}

KS_INLINE KS_AVX2 unsigned find_non_digits(__m128i digits)
{
    return (unsigned)_mm_movemask_epi8(_mm_adds_epu8(digits, _mm_set1_epi8(0x7f - 9)));
}

KS_INLINE KS_AVX2 int64_t join_digits(__m128i digits)
{
    __m128i twos = _mm_maddubs_epi16(digits, _mm_set1_epi16(1 << 8 | 10));
    __m128i fours = _mm_madd_epi16(twos, _mm_set1_epi32(1 << 16 | 100));
    __m128i eights =
        _mm_madd_epi16(_mm_packus_epi32(fours, fours), _mm_set1_epi32(1 << 16 | 10000));
    uint64_t halves = (uint64_t)_mm_cvtsi128_si64(eights);

    return (int64_t)((halves & UINT32_MAX) * 100000000 + (halves >> 32));
}

/* `digits[.digits]` in up to 16 bytes, with no loop. With a point, that is below 2^53: exact. */
KS_INLINE KS_AVX2 bool parse_avx2(struct ks_str field, char mark, double *value)
{
    static const double scale[16] = {1e15, 1e14, 1e13, 1e12, 1e11, 1e10, 1e9, 1e8,
                                     1e7,  1e6,  1e5,  1e4,  1e3,  1e2,  1e1, 1e0};
    const char *end = field.at + field.size;

    if (field.size - 1 >= 16)
        return false;

    __m128i digits = load_digits(end, field.size);
    unsigned others = find_non_digits(digits);
    if (!others) {
        *value = (double)join_digits(digits);
        return true;
    }

    int point = __builtin_ctz(others);
    if (others & (others - 1) || !mark || end[point - 16] != mark || field.size == 1)
        return false;

    /* Move the whole part one place right, over the point. */
    __m128i places = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    __m128i is_fraction = _mm_cmpgt_epi8(places, _mm_set1_epi8((char)point));
    digits = _mm_blendv_epi8(_mm_slli_si128(digits, 1), digits, is_fraction);
    *value = (double)join_digits(digits) / scale[point];
    return true;
}

/* A field's digits, less any ".0" at its end. `*sizes` reaches 16 unless there are 1 to 15. */
KS_INLINE KS_AVX2 __m128i load_count(const struct ks_csv *row, uint32_t column, size_t *sizes)
{
    const char *end = row->text + row->starts[column + 1] - 1;
    size_t size = (size_t)(end - row->text) - row->starts[column];
    size_t fraction = memcmp(end - 2, ".0", 2) ? 0 : 2;

    *sizes |= (size - fraction) | (size - fraction - 1);
    return load_digits(end - fraction, (size - fraction) & 15);
}

/* Four whole numbers of up to 15 digits at once, which is what nearly all counters are. */
KS_INLINE KS_AVX2 bool parse_counts(const struct ks_csv *row, const uint32_t *columns,
                                    double *values)
{
    size_t sizes = 0;
    __m256i a =
        _mm256_set_m128i(load_count(row, columns[2], &sizes), load_count(row, columns[0], &sizes));
    __m256i b =
        _mm256_set_m128i(load_count(row, columns[3], &sizes), load_count(row, columns[1], &sizes));

    if (sizes >= 16 ||
        _mm256_movemask_epi8(_mm256_adds_epu8(_mm256_max_epu8(a, b), _mm256_set1_epi8(0x7f - 9))))
        return false;

    __m256i tens = _mm256_set1_epi16(1 << 8 | 10);
    __m256i hundreds = _mm256_set1_epi32(1 << 16 | 100);
    __m256i fours = _mm256_packus_epi32(_mm256_madd_epi16(_mm256_maddubs_epi16(a, tens), hundreds),
                                        _mm256_madd_epi16(_mm256_maddubs_epi16(b, tens), hundreds));
    __m256i eights = _mm256_madd_epi16(fours, _mm256_set1_epi32(1 << 16 | 10000));
    __m256i whole = _mm256_add_epi64(_mm256_mul_epu32(eights, _mm256_set1_epi64x(100000000)),
                                     _mm256_srli_epi64(eights, 32));
    __m256d shift = _mm256_set1_pd(0x1p52); /* whose low bits an integer below it can fill */

    _mm256_storeu_pd(values, _mm256_sub_pd(_mm256_or_pd(_mm256_castsi256_pd(whole), shift), shift));
    return true;
}

KS_INLINE struct ks_str unquoted(struct ks_str field)
{
    bool quoted = field.size >= 2 && field.at[0] == '"' && field.at[field.size - 1] == '"';

    return quoted ? (struct ks_str){field.at + 1, field.size - 2} : field;
}

/* How many fields it parsed before one of another form. It makes no call, so spills no constant. */
static KS_AVX2 __attribute__((noinline)) size_t
parse_run_of_counts(const struct ks_csv *csv, const uint32_t *columns, size_t count, double *values)
{
    const struct ks_csv row = *csv; /* which the stores cannot alias */
    size_t i = 0;

    while (i + 4 <= count && columns[i] < row.count && columns[i + 1] < row.count &&
           columns[i + 2] < row.count && columns[i + 3] < row.count &&
           parse_counts(&row, columns + i, values + i))
        i += 4;
    return i;
}

static KS_AVX2 int numbers_avx2(const struct ks_csv *csv, const uint32_t *columns, size_t count,
                                double *values, struct ks_error *err)
{
    char mark = ks_csv_decimal_mark(csv);

    /* The longer that runs fail to start, as in a table of fractions, the less often they try. */
    for (size_t i = 0, singly = 4; i < count;) {
        size_t run = count - i >= 4 && mark != ','
                         ? parse_run_of_counts(csv, columns + i, count - i, values + i)
                         : 0;

        i += run;
        singly = run ? 4 : KS_MIN(2 * singly, 64);
        for (size_t end = KS_MIN(i + singly, count); i < end; i++) {
            struct ks_str field = columns[i] < csv->count
                                      ? unquoted(ks_csv_raw(csv, columns[i], columns[i]))
                                      : ks_str_of("");
            bool parsed = parse_avx2(field, mark, &values[i]) ||
                          (mark == '.' && ks_parse_double(field, &values[i]));

            if (!parsed && ks_csv_number(csv, (int)columns[i], &values[i], err))
                return -1;
        }
    }
    return 0;
}
#endif

int ks_csv_numbers(const struct ks_csv *csv, const uint32_t *columns, size_t count, double *values,
                   struct ks_error *err)
{
#if KS_HAVE_AVX2
    if (ks_use_avx2)
        return numbers_avx2(csv, columns, count, values, err);
#endif
    return numbers_portable(csv, columns, count, values, err);
}
