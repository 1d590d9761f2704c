/*
 * Lining two functions up: the common subsequence of greatest weight, in which memory accesses and
 * barriers weigh most. For long functions the search keeps to a band around the diagonal, so that
 * time and memory stay in proportion to their length.
 */
#include "analysis/isa/files.h"

/* A band allows for the difference in length, and DRIFT more, unless that passes the budget. */
enum { DRIFT = 512, CELL_BUDGET = 16 << 20, NARROWEST_BAND = 64 };
enum move { SKIP_A, SKIP_B, MATCH }; /* as bits, MATCH goes before SKIP_B */

struct side {
    uint32_t *keys; /* equal for instructions that may stand beside each other */
    uint32_t count;
};

struct band {
    struct side a, b;
    size_t width;
    uint8_t *moves; /* the best last step to each cell */
};

static struct side side_of(const struct ks_function *function, struct ks_strset *mnemonics)
{
    struct side side = {KS_NEW(uint32_t, function->count), function->count};

    for (uint32_t i = 0; i < function->count; i++) {
        const struct ks_instruction *instruction = &function->instructions[i];

        side.keys[i] = mnemonics
                           ? ks_strset_add(mnemonics, ks_instruction_mnemonic(instruction))
                           : 2U * instruction->kind + !(instruction->traits & KS_TRAIT(STORE));
    }
    return side;
}

static uint32_t weight_of(const struct ks_instruction *instruction)
{
    static const uint8_t extra[KS_CLASS_COUNT] = {
        [KS_CLASS_GLOBAL] = 15, [KS_CLASS_BARRIER] = 15, [KS_CLASS_SHARED] = 7,
        [KS_CLASS_MATRIX] = 7,  [KS_CLASS_BRANCH] = 1,
    };

    return 1U + extra[instruction->kind];
}

/* Row `i` covers the first `band_start` to `band_start + width - 1` instructions of B. */
static size_t band_start(const struct band *band, size_t i)
{
    size_t diagonal = band->b.count * i / band->a.count;

    return KS_MIN(diagonal - KS_MIN(diagonal, band->width / 2), band->b.count + 1 - band->width);
}

/* The inner loop chooses by arithmetic, since its comparisons cannot be predicted. */
static void fill(struct band *band, const struct ks_function *first)
{
    const size_t width = band->width;
    const uint32_t *keys = band->b.keys;
    uint32_t *above = KS_NEW(uint32_t, width), *row = KS_NEW(uint32_t, width);

    for (size_t i = 1; i <= band->a.count; i++) {
        size_t start = band_start(band, i), shift = start - band_start(band, i - 1);
        uint32_t weight = weight_of(&first->instructions[i - 1]), *done = above;
        uint32_t key = band->a.keys[i - 1], best = 0;
        uint8_t *moves = band->moves + (i - 1) * width;

        for (size_t c = 0; c < width; c++) {
            uint32_t up = above[KS_MIN(c + shift, width - 1)];
            size_t before = c + shift; /* 1 more than the cell on the diagonal, in the row above */
            uint32_t same = before && key == keys[start + c - 1];
            uint32_t matched = (above[KS_MIN(before, width) - (before > 0)] + weight) & -same;
            unsigned skip = c && best >= up ? SKIP_B : SKIP_A;

            best = KS_MAX(best, up);
            moves[c] = (uint8_t)(skip | (matched > best) * MATCH);
            row[c] = best = KS_MAX(best, matched);
        }
        above = row;
        row = done;
    }
    free(above);
    free(row);
}

/* Appends the matches, last first. */
static void trace(const struct band *band, ks_isa_rows *matches)
{
    for (size_t i = band->a.count, j = band->b.count; i && j;) {
        size_t c = j - band_start(band, i);
        unsigned bits = c < band->width ? band->moves[(i - 1) * band->width + c] : SKIP_B;
        enum move move = KS_MIN(bits, MATCH);

        i -= move != SKIP_B;
        j -= move != SKIP_A;
        if (move == MATCH)
            KS_PUSH(*matches, {{(uint32_t)i, (uint32_t)j}});
    }
}

static void find_matches(const struct ks_function *a, const struct ks_function *b,
                         ks_isa_rows *matches)
{
    struct ks_strset mnemonics = {0}, *by_mnemonic = a->isa == b->isa ? &mnemonics : NULL;
    struct band band = {side_of(a, by_mnemonic), side_of(b, by_mnemonic), 0, NULL};
    size_t needed = 2 * (size_t)(DRIFT + KS_MAX(a->count, b->count) - KS_MIN(a->count, b->count));

    band.width =
        KS_MIN(KS_MIN(b->count + 1, needed), KS_MAX(CELL_BUDGET / a->count, NARROWEST_BAND));
    band.moves = ks_calloc(a->count, band.width);
    fill(&band, a);
    trace(&band, matches);
    ks_strset_free(&mnemonics);
    free(band.a.keys);
    free(band.b.keys);
    free(band.moves);
}

void ks_isa_align(const struct ks_isa_group *group, ks_isa_rows *rows)
{
    ks_isa_rows matches = {0};
    uint32_t i = 0, j = 0;

    KS_PUSH(matches,
            {{group->of[0]->code->count, group->count > 1 ? group->of[1]->code->count : 0}});
    if (matches.at[0].of[0] && matches.at[0].of[1])
        find_matches(group->of[0]->code, group->of[1]->code, &matches);
    while (matches.count--) {
        struct ks_isa_row match = matches.at[matches.count];

        while (i < match.of[0] || j < match.of[1])
            KS_PUSH(*rows, {{i < match.of[0] ? i++ : KS_NO_ID, j < match.of[1] ? j++ : KS_NO_ID}});
        if (matches.count)
            KS_PUSH(*rows, {{i++, j++}});
    }
    free(matches.at);
}
