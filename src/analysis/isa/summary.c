#include "analysis/isa/summary.h"

#include "base/number.h"

/* An outlier is this many interquartile ranges out, in logarithms, and this far off the median. */
#define OUTLIER_RANGES 3.0
#define OUTLIER_FACTOR 2.0

/* The text between branches. Labels are left out, since their names differ between copies. */
static uint64_t hash_code(const struct ks_function *code, uint64_t hash)
{
    const struct ks_instruction *at = code->instructions;

    for (uint32_t b = 0; b < code->block_count; b++) {
        for (uint32_t i = code->blocks[b].first, end = code->blocks[b].end; i < end; i++) {
            uint32_t first = i;
            size_t size = 0;

            for (; i < end && at[i].kind != KS_CLASS_BRANCH; i++)
                size = (size_t)(at[i].text - at[first].text) + at[i].size;
            hash = hash * 31 + ks_hash((struct ks_str){at[first].text, size}) + 1;
        }
    }
    return hash;
}

struct ks_pair_digest ks_pair_digest(const struct ks_pair *pair, struct ks_arena *arena)
{
    struct ks_pair_digest digest = {
        .note = {.same_hash_as = KS_NO_ID,
                 .same_code_as = KS_NO_ID,
                 .mismatches = (uint8_t)pair->mismatches},
        .file_hash = pair->file_hash ? ks_arena_strdup(arena, pair->file_hash) : NULL,
        .complete = ks_isa_is_whole(&pair->sides[0]) && ks_isa_is_whole(&pair->sides[1]),
        .truncated = pair->truncated,
    };

    if (pair->function_hash)
        digest.note.function_hash = ks_arena_strdup(arena, pair->function_hash);
    memcpy(digest.note.ratios, pair->ratios, sizeof pair->ratios);
    for (size_t i = 0; i < KS_ISA_COUNT; i++) {
        const struct ks_isa_result *side = &pair->sides[i];

        digest.code_hash = hash_code(side->code, digest.code_hash);
        digest.sides[i].mix = side->code->mix;
        digest.sides[i].registers = side->figures[KS_FIGURE_VECTOR];
        digest.sides[i].occupancy_pct = side->figures[KS_FIGURE_OCCUPANCY_PCT];
        digest.sides[i].limiter = side->occupancy.limiter;
        digest.sides[i].upper_bound = side->occupancy.upper_bound;
        digest.sides[i].arch_assumed = side->notes >> KS_NOTE_ARCH_ASSUMED & 1;
    }
    return digest;
}

/* The means hold sums until the end. */
static void add_side(struct ks_side_summary *side, const struct ks_pair_digest *digest, size_t i)
{
    if (digest->complete) {
        side->instructions += digest->sides[i].mix.instructions;
        side->spilling += digest->sides[i].mix.of[KS_TALLY(SPILL_STORE)] > 0;
        for (size_t k = 0; k < KS_TALLY_SIZE; k++)
            side->mix[k] += digest->sides[i].mix.of[k];
    }
    if (!isnan(digest->sides[i].registers)) {
        side->with_registers++;
        side->mean_registers += digest->sides[i].registers;
    }
    if (!isnan(digest->sides[i].occupancy_pct)) {
        side->with_occupancy++;
        side->mean_occupancy_pct += digest->sides[i].occupancy_pct;
        side->limiters[digest->sides[i].limiter]++;
        side->upper_bound |= digest->sides[i].upper_bound;
        side->arch_assumed |= digest->sides[i].arch_assumed;
    }
}

static void find_duplicates(struct ks_summariser *s, const struct ks_pair_digest *digest,
                            struct ks_pair_note *note)
{
    struct ks_pairs_summary *summary = s->summary;
    uint32_t row = (uint32_t)summary->rows.count;

    if (note->function_hash) {
        uint32_t id = ks_strset_add(&summary->hashes, ks_str_of(note->function_hash));

        note->function_hash = ks_strset_text(&summary->hashes, id);
        if (id < s->first_of_hash.count)
            note->same_hash_as = s->first_of_hash.at[id];
        else
            KS_PUSH(s->first_of_hash, row);
    }
    if (digest->complete) {
        uint32_t id = ks_strset_add(&s->code, KS_KEY_OF(digest->code_hash));

        if (id < s->first_of_code.count)
            note->same_code_as = s->first_of_code.at[id];
        else
            KS_PUSH(s->first_of_code, row);
    }
    summary->duplicate_hashes += note->same_hash_as != KS_NO_ID;
    summary->duplicate_code += note->same_code_as != KS_NO_ID;
}

void ks_summariser_add(struct ks_summariser *s, const struct ks_pair_digest *digest)
{
    struct ks_pairs_summary *summary = s->summary;
    struct ks_pair_note note = digest->note;

    summary->complete += digest->complete;
    summary->truncated += digest->truncated;
    summary->unread += !digest->complete && !digest->truncated;
    summary->mismatched += note.mismatches != 0;
    if (digest->file_hash)
        ks_strset_add(&s->files, ks_str_of(digest->file_hash));
    find_duplicates(s, digest, &note);
    for (size_t i = 0; i < KS_ISA_COUNT; i++) {
        add_side(&summary->sides[i], digest, i);
        if (!isnan(note.ratios[KS_RATIO_INSTRUCTIONS]))
            s->sums[KS_RATIO_INSTRUCTIONS][i] += digest->sides[i].mix.instructions;
        if (!isnan(note.ratios[KS_RATIO_REGISTERS]))
            s->sums[KS_RATIO_REGISTERS][i] += digest->sides[i].registers;
    }
    KS_PUSH(summary->rows, note);
}

static struct ks_distribution spread_of(const struct ks_summariser *s, size_t ratio)
{
    double *values = KS_NEW(double, s->summary->rows.count);
    struct ks_distribution spread = {0};
    double *quantiles[] = {&spread.min, &spread.q1, &spread.median, &spread.q3, &spread.max};

    KS_EACH (row, s->summary->rows)
        if (!isnan(row->ratios[ratio]))
            values[spread.count++] = row->ratios[ratio];
    for (size_t i = 0; i < KS_COUNT(quantiles); i++)
        *quantiles[i] = spread.count ? ks_quantile(values, spread.count, (double)i / 4) : KS_ABSENT;
    spread.pooled = s->sums[ratio][KS_ISA_AMDGPU] / s->sums[ratio][KS_ISA_SASS];
    free(values);
    return spread;
}

static bool lies_out(const struct ks_distribution *spread, double ratio)
{
    double fence = pow(spread->q3 / spread->q1, OUTLIER_RANGES);

    return ratio > fmax(spread->q3 * fence, spread->median * OUTLIER_FACTOR) ||
           ratio < fmin(spread->q1 / fence, spread->median / OUTLIER_FACTOR);
}

void ks_summariser_finish(struct ks_summariser *s)
{
    struct ks_pairs_summary *summary = s->summary;

    summary->files = s->files.count;
    for (size_t i = 0; i < KS_ISA_COUNT; i++) {
        summary->sides[i].mean_registers /= (double)summary->sides[i].with_registers;
        summary->sides[i].mean_occupancy_pct /= (double)summary->sides[i].with_occupancy;
    }
    for (size_t i = 0; i < KS_RATIOS; i++)
        summary->ratios[i] = spread_of(s, i);
    KS_EACH (row, summary->rows) {
        for (size_t i = 0; i < KS_RATIOS; i++)
            row->is_outlier |= lies_out(&summary->ratios[i], row->ratios[i]);
        summary->outliers += row->is_outlier;
    }
    ks_strset_free(&s->files);
    ks_strset_free(&s->code);
    free(s->first_of_hash.at);
    free(s->first_of_code.at);
}

void ks_pairs_summary_free(struct ks_pairs_summary *summary)
{
    free(summary->rows.at);
    ks_strset_free(&summary->hashes);
}
