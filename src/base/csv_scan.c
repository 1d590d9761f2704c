/*
 * Finding fields. Each block of 64 bytes gives one bit mask each for quotes, separators and line
 * ends; the running parity of the quotes hides what is inside them (Langdale and Lemire, "Parsing
 * Gigabytes of JSON per Second", 2019).
 */
#include "base/csv_scan.h"

#include "base/simd.h"

#if KS_HAVE_AVX2
#include <immintrin.h>
#endif

enum { BLOCK = 64 };

/* Bit i is set where `block[i] == c`. */
typedef uint64_t match_fn(const char *block, char c);

KS_INLINE uint64_t match_portable(const char *block, char c)
{
    const uint64_t ones = 0x0101010101010101;
    const uint64_t low7 = 0x7f * ones;
    uint64_t mask = 0;

    for (unsigned i = 0; i < BLOCK; i += 8) {
        uint64_t word;

        memcpy(&word, block + i, sizeof word);
        word ^= (unsigned char)c * ones;

        uint64_t zero_bytes = ~(((word & low7) + low7) | word | low7);
        mask |= ((zero_bytes >> 7) * 0x0102040810204080 >> 56) << i;
    }
    return mask;
}

/* Bit i is the parity of bits 0 to i. */
KS_INLINE uint64_t running_parity(uint64_t bits)
{
    for (unsigned shift = 1; shift < BLOCK; shift *= 2)
        bits ^= bits << shift;
    return bits;
}

KS_INLINE void scan(struct ks_csv_index *index, struct ks_str text, char separator, match_fn *match)
{
    uint64_t in_quotes = 0; /* all ones or all zeros */
    uint32_t lines = 0;
    size_t count = 1;

    index->rows.count = 0;
    KS_RESERVE(index->starts, 1);
    index->starts.at[0] = 0;
    for (size_t at = 0; at < text.size; at += BLOCK) {
        const char *block = text.at + at;
        uint64_t valid = text.size - at < BLOCK ? (1ULL << (text.size - at)) - 1 : UINT64_MAX;
        uint64_t quotes = match(block, '"');
        uint64_t line_ends = match(block, '\n') & valid;
        uint64_t quoted = quotes ? running_parity(quotes) ^ in_quotes : in_quotes;
        uint64_t field_ends = (match(block, separator) | line_ends) & valid & ~quoted;

        in_quotes = -(quoted >> 63);
        for (uint64_t rest = line_ends & ~quoted; rest; rest &= rest - 1) {
            uint64_t so_far = rest ^ (rest - 1);

            KS_PUSH(index->rows,
                    {(uint32_t)count - 1 + (uint32_t)__builtin_popcountll(field_ends & so_far),
                     lines + (uint32_t)__builtin_popcountll(line_ends & so_far)});
        }
        lines += (uint32_t)__builtin_popcountll(line_ends);

        /* Writing a fixed number of entries, some of them junk, beats a branch for each. */
        KS_RESERVE(index->starts, count + BLOCK + 6);
        uint32_t *out = index->starts.at + count;
        count += (size_t)__builtin_popcountll(field_ends);
        for (; field_ends; out += 6) {
#pragma GCC unroll 6
            for (unsigned i = 0; i < 6; i++, field_ends &= field_ends - 1)
                out[i] = (uint32_t)at + 1 + (uint32_t)__builtin_ctzll(field_ends | 1ULL << 63);
        }
    }
    index->starts.count = count;
}

#if KS_HAVE_AVX2
KS_INLINE KS_AVX2 uint64_t match_avx2(const char *block, char c)
{
    __m256i wanted = _mm256_set1_epi8(c);
    __m256i low = _mm256_cmpeq_epi8(_mm256_loadu_si256((const void *)block), wanted);
    __m256i high = _mm256_cmpeq_epi8(_mm256_loadu_si256((const void *)(block + 32)), wanted);

    return (uint32_t)_mm256_movemask_epi8(low) | (uint64_t)_mm256_movemask_epi8(high) << 32;
}

static KS_AVX2 void scan_avx2(struct ks_csv_index *index, struct ks_str text, char separator)
{
    scan(index, text, separator, match_avx2);
}
#endif

void ks_csv_scan(struct ks_csv_index *index, struct ks_str text, char separator)
{
#if KS_HAVE_AVX2
    if (ks_use_avx2) {
        scan_avx2(index, text, separator);
        return;
    }
#endif
    scan(index, text, separator, match_portable);
}

struct ks_str ks_csv_strip(struct ks_str field)
{
    field = ks_str_trim(field);
    if (field.size >= 2 && field.at[0] == '"' && field.at[field.size - 1] == '"')
        field = ks_str_trim((struct ks_str){field.at + 1, field.size - 2});
    return field;
}
