#include "base/number.h"

#include <endian.h>
#include <stdio.h>

typedef unsigned __int128 uint128;

enum {
    EXACT_POWERS = 23,
    MANTISSA_BITS = 53,
    DIGITS_THAT_FIT = 19,
    LONGEST_NUMBER = 400,
    MOST_DIGITS = 24
};

static const double powers_of_ten[EXACT_POWERS] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
};

/* `digits` / 10^`places`, rounded once: a remainder only has to break a tie, so one bit holds it.
 */
static double divide_exactly(uint64_t digits, int places)
{
    uint64_t power = (uint64_t)powers_of_ten[places];
    int up = __builtin_clzll(digits);
    int down = __builtin_clzll(power);
    uint128 dividend = (uint128)(digits << up) << 62;
    uint64_t quotient = (uint64_t)(dividend / (power << down));

    quotient |= (uint128)quotient * (power << down) != dividend;
    return (double)(int64_t)quotient * 0x1p-62 * (double)(1ULL << down) / (double)(1ULL << up);
}

/* Removes `digits[.digits]` from `*text`, and gives how many digits there are. */
static size_t take_digits(struct ks_str *text, uint64_t *digits, int *places)
{
    size_t point = SIZE_MAX;
    size_t i = 0;

    for (; i < text->size; i++) {
        if (ks_is_digit(text->at[i]))
            *digits = 10 * *digits + (uint64_t)(text->at[i] - '0');
        else if (text->at[i] == '.' && point == SIZE_MAX)
            point = i;
        else
            break;
    }
    *text = ks_str_skip(*text, i);
    *places = point == SIZE_MAX ? 0 : (int)(i - point - 1);
    return i - (point != SIZE_MAX);
}

/*
 * The forms that tools write, several times faster than strtod. An integer below 2^53 and an exact
 * power of ten round correctly in one operation (Clinger, 1990).
 */
static bool parse_usual(struct ks_str text, double *value)
{
    double sign = *text.at == '-' ? -1 : 1;
    uint64_t digits = 0;
    int places;

    text = ks_str_skip(text, sign < 0);

    size_t count = take_digits(&text, &digits, &places);
    if (!count || count > DIGITS_THAT_FIT)
        return false;
    if (text.size == strlen("e+00") && (text.at[0] | 0x20) == 'e' &&
        (text.at[1] == '+' || text.at[1] == '-') && ks_is_digit(text.at[2]) &&
        ks_is_digit(text.at[3]))
        places += (text.at[1] == '-' ? 1 : -1) * (10 * (text.at[2] - '0') + text.at[3] - '0');
    else if (text.size)
        return false;

    if (digits >> MANTISSA_BITS ? places < 0 || places > DIGITS_THAT_FIT
                                : abs(places) >= EXACT_POWERS)
        return false;
    *value = sign * (digits >> MANTISSA_BITS ? divide_exactly(digits, places)
                     : places < 0            ? (double)digits * powers_of_ten[-places]
                                             : (double)digits / powers_of_ten[places]);
    return true;
}

bool ks_parse_double(struct ks_str text, double *value)
{
    char copy[LONGEST_NUMBER];
    char *end;

    if (!text.size || text.size >= sizeof copy || ks_is_letter(*text.at))
        return false;
    if (parse_usual(text, value))
        return true;
    memcpy(copy, text.at, text.size);
    copy[text.size] = '\0';
    if (strspn(copy, "0123456789+-.eE") != text.size)
        return false;
    *value = strtod(copy, &end); /* the program never leaves the C locale */
    return !*end && isfinite(*value);
}

bool ks_parse_uint(struct ks_str text, uint64_t *value)
{
    uint64_t sum = 0;
    size_t i = 0;

    /* Timestamps are long, so their digits go eight at a time. */
    for (uint64_t word; i + sizeof word <= KS_MIN(text.size, DIGITS_THAT_FIT); i += sizeof word) {
        memcpy(&word, text.at + i, sizeof word);
        word = le64toh(word) ^ 0x3030303030303030;
        if ((word | (word + 0x0606060606060606)) & 0xf0f0f0f0f0f0f0f0)
            return false;
        word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
        word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
        sum = sum * 100000000 + ((word * 10000 + (word >> 32)) & UINT32_MAX);
    }
    for (; i < text.size; i++) {
        uint64_t digit = (uint64_t)(text.at[i] - '0');

        if (digit > 9 || (i >= DIGITS_THAT_FIT && sum > (UINT64_MAX - digit) / 10))
            return false;
        sum = 10 * sum + digit;
    }
    *value = sum;
    return text.size > 0;
}

bool ks_means_absent(struct ks_str text)
{
    static const char words[][5] = {"na",   "n/a",  "#n/a", "nan", "-nan",
                                    "none", "null", "inf",  "-inf"};
    char lower[sizeof *words] = "";

    if (text.size >= sizeof lower)
        return false;
    for (size_t i = 0; i < text.size; i++)
        lower[i] = (char)(text.at[i] | (ks_is_letter(text.at[i]) ? 0x20 : 0));
    for (size_t i = 0; i < KS_COUNT(words); i++)
        if (!memcmp(lower, words[i], sizeof lower))
            return true;
    return !text.size;
}

/* Fills the `MOST_DIGITS` bytes before `end`, eight at a time, and returns the first that counts.
 */
static inline char *write_digits(char *end, uint64_t value)
{
    const uint64_t zeros = 0x3030303030303030;
    uint64_t word;

    memset(end - MOST_DIGITS, '0', MOST_DIGITS);
    do {
        uint64_t part = value % 100000000;
        uint64_t fours = part / 10000 | part % 10000 << 32;
        uint64_t hundreds = fours * 10486 >> 20 & 0x0000007f0000007f;
        uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
        uint64_t tens = twos * 103 >> 10 & 0x000f000f000f000f;

        word = tens | (twos - 10 * tens) << 8;
        end -= sizeof word;
        memcpy(end, &(uint64_t){htole64(word | zeros)}, sizeof word);
    } while (value /= 100000000);
    return end + __builtin_ctzll(word | 1ULL << 56) / 8;
}

/* Copies a fixed size, which is quicker than the true one, so `from` must have that much. */
static void add_digits(struct ks_buf *buf, const char *from, const char *end)
{
    memcpy(ks_buf_room(buf, MOST_DIGITS), from, MOST_DIGITS);
    buf->count += (size_t)(end - from);
}

/* Writes `digits` / 10^`places`, with no trailing zeros. */
static void put_decimal(struct ks_buf *buf, uint64_t digits, int places)
{
    char text[2 * MOST_DIGITS];
    char *end = text + MOST_DIGITS;
    char *point = end - places;
    char *first = write_digits(end, digits);

    add_digits(buf, KS_MIN(first, point - 1), point);
    while (end > point && end[-1] == '0')
        end--;
    if (end > point) {
        ks_buf_putc(buf, '.');
        add_digits(buf, point, end);
    }
}

void ks_buf_uint(struct ks_buf *buf, uint64_t value)
{
    if (value < 10)
        ks_buf_putc(buf, (char)('0' + value));
    else
        put_decimal(buf, value, 0);
}

/*
 * A fraction between 2^-13 and 2^52, which is mantissa / 2^shift. Times a power of ten it fits 128
 * bits, so each candidate's distance from it is exact. Reports hold millions of these, and printf
 * is ten times slower.
 */
static void put_fraction(struct ks_buf *buf, double value)
{
    const uint64_t leading_one = 1ULL << (MANTISSA_BITS - 1);
    uint64_t bits;

    memcpy(&bits, &value, sizeof bits);

    int exponent = (int)(bits / leading_one) - 1022; /* as frexp gives it */
    uint64_t mantissa = leading_one | bits % leading_one;
    int shift = MANTISSA_BITS - exponent;
    int whole_digits = (exponent * 1233 + 4096 * 8) / 4096 - 8 + 1; /* perhaps one too many */
    int places = KS_MIN(KS_MAX(15 - whole_digits, 0), 19);

    for (uint128 scale = (uint64_t)powers_of_ten[places];; scale *= 10, places++) {
        uint128 exact = mantissa * scale;
        uint64_t digits = (uint64_t)((exact + ((uint128)1 << (shift - 1))) >> shift);
        uint128 shown = (uint128)digits << shift;
        uint128 distance = shown > exact ? shown - exact : exact - shown;

        /* Neighbouring doubles are `scale` apart, but half that below a power of two. */
        if (distance * (mantissa == leading_one ? 4 : 2) < scale) {
            put_decimal(buf, digits, places);
            return;
        }
    }
}

void ks_buf_double(struct ks_buf *buf, double value)
{
    if (value < 0) {
        ks_buf_putc(buf, '-');
        value = -value;
    }
    if (value < 0x1p63 && value == (double)(int64_t)value)
        ks_buf_uint(buf, (uint64_t)value);
    else if (value > 0x1p-13 && value < 0x1p52)
        put_fraction(buf, value);
    else
        ks_buf_printf(buf, "%.17g", value);
}

/* The digits of `size` rounded to `decimals` places, with no point and at least one before it. */
static struct ks_str fixed_digits(char *text, double size, int decimals)
{
    double scaled = size * powers_of_ten[decimals];
    uint64_t whole = scaled < 0x1p51 ? (uint64_t)scaled : 0;
    double over_half = scaled - (double)whole - 0.5;

    /* The product is rounded, which matters only next to a tie. */
    if (scaled < 0x1p51 && fabs(over_half) > scaled * 0x1p-52) {
        char *end = text + MOST_DIGITS;
        char *first = write_digits(end, whole + (over_half > 0));

        first = KS_MIN(first, end - decimals - 1);
        return (struct ks_str){first, (size_t)(end - first)};
    }

    size_t count = (size_t)snprintf(text, LONGEST_NUMBER, "%#.*f", decimals, size) - 1;
    memmove(text + count - decimals, text + count - decimals + 1, (size_t)decimals);
    return (struct ks_str){text, count};
}

void ks_buf_fixed(struct ks_buf *buf, double value, int decimals)
{
    char text[LONGEST_NUMBER];

    decimals = isfinite(value) ? KS_MIN(decimals, 20) : 0;

    struct ks_str digits = fixed_digits(text, fabs(value), decimals);
    size_t whole = digits.size - (size_t)decimals;
    char *out = ks_buf_room(buf, 2 * digits.size);
    bool signs = false;

    for (size_t i = 0; value < 0 && i < digits.size; i++)
        signs |= digits.at[i] != '0';
    if (signs)
        *out++ = '-';
    for (size_t i = 0; i < digits.size; i++) {
        if (i && i <= whole && (whole - i) % 3 == 0)
            *out++ = i == whole ? '.' : ',';
        *out++ = digits.at[i];
    }
    buf->count = (size_t)(out - buf->at);
}

void ks_buf_rounded(struct ks_buf *buf, double value)
{
    double size = fabs(value);

    if (size >= 99.95 || size == floor(size))
        ks_buf_fixed(buf, value, 0);
    else if (size >= 0.1)
        ks_buf_fixed(buf, value, size >= 9.995 ? 1 : 2);
    else
        ks_buf_printf(buf, "%.2g", value);
}

/* Hoare's selection: puts the `rank`th smallest in its sorted place, with nothing larger before. */
static void select_rank(double *values, ptrdiff_t count, ptrdiff_t rank)
{
    uint64_t random = 1;

    for (ptrdiff_t low = 0, high = count - 1; low < high;) {
        random = random * 6364136223846793005ULL + 1442695040888963407ULL;

        double pivot = values[low + (ptrdiff_t)((random >> 24) % (uint64_t)(high - low + 1))];
        ptrdiff_t i = low;
        ptrdiff_t j = high;

        while (i <= j) {
            while (values[i] < pivot)
                i++;
            while (values[j] > pivot)
                j--;
            if (i <= j) {
                double swapped = values[i];

                values[i++] = values[j];
                values[j--] = swapped;
            }
        }
        if (j < rank)
            low = i;
        if (rank < i)
            high = j;
    }
}

double ks_quantile(double *values, size_t count, double q)
{
    double position = q * (double)(count - 1);
    size_t rank = (size_t)position;

    select_rank(values, (ptrdiff_t)count, (ptrdiff_t)rank);
    if (position == (double)rank)
        return values[rank];

    double next = values[rank + 1];
    for (size_t i = rank + 2; i < count; i++)
        next = KS_MIN(next, values[i]);
    return values[rank] + (position - (double)rank) * (next - values[rank]);
}

void ks_buf_id_list(struct ks_buf *buf, const uint32_t *ids, size_t count)
{
    enum { MOST_ITEMS = 8, SHORTEST_RANGE = 3 };

    for (size_t at = 0, items = 0, end; at < count; at = end, items++) {
        if (items == MOST_ITEMS && count - at > 1) {
            ks_buf_printf(buf, " and %zu more", count - at);
            return;
        }
        for (end = at + 1; end < count && ids[end] == ids[end - 1] + 1;)
            end++;
        end = end - at < SHORTEST_RANGE ? at + 1 : end;
        ks_buf_printf(buf, "%s%u", !at ? "" : end == count ? " and " : ", ", ids[at]);
        if (end > at + 1)
            ks_buf_printf(buf, " to %u", ids[end - 1]);
    }
}
