/* A corpus for a terminal: a line of fixed columns for each pair as it comes, then the summary. */
#include "base/number.h"
#include "base/text.h"
#include "report/isa/isa.h"
#include "report/isa/words.h"
#include "report/text/table.h"

enum { HASH_WIDTH = 12, ROWS_SHOWN = 10 };

static void begin(struct ks_buf *out, const struct ks_isa_view *view)
{
    ks_term_put(out, &view->term, KS_BOLD,
                ks_str_of("                         Instructions        Registers    Occupancy %"));
    ks_buf_putc(out, '\n');
    ks_term_put(out, &view->term, KS_BOLD,
                ks_str_of("    Row  Function        SASS    RDNA     SASS    RDNA    SASS   RDNA"));
    ks_buf_putc(out, '\n');
}

static void put_cell(struct ks_buf *out, int width, double value)
{
    if (isnan(value))
        ks_buf_printf(out, "%*s", width, "-");
    else
        ks_buf_printf(out, "%*u", width, (unsigned)lround(value));
}

static void write_pair(struct ks_buf *out, const struct ks_pair *pair, const void *view)
{
    static const struct {
        enum ks_figure figure;
        int widths[KS_ISA_COUNT];
    } columns[] = {{KS_FIGURE_INSTRUCTIONS, {8, 8}},
                   {KS_FIGURE_VECTOR, {9, 8}},
                   {KS_FIGURE_OCCUPANCY_PCT, {8, 7}}};
    struct ks_str hash = ks_str_of(pair->function_hash ? pair->function_hash : "-");

    (void)view;
    hash.size = ks_text_head(hash, HASH_WIDTH);
    ks_buf_printf(out, "%7llu  ", (unsigned long long)pair->row);
    ks_buf_terminal(out, hash);
    ks_buf_repeat(out, " ", HASH_WIDTH - ks_text_width(hash));
    for (size_t c = 0; c < KS_COUNT(columns); c++)
        for (size_t i = 0; i < KS_ISA_COUNT; i++)
            put_cell(out, columns[c].widths[i],
                     pair->sides[ks_side_order[i]].figures[columns[c].figure]);
    ks_buf_puts(out, pair->truncated ? "  truncated" : "");
    for (size_t i = 0; i < KS_ISA_COUNT; i++) {
        enum ks_reading reading = pair->sides[i].code->reading;

        if (reading == KS_READ_EMPTY || reading == KS_READ_NOT_UNDERSTOOD)
            ks_buf_printf(out, "  %s %s", ks_side_names[i], ks_reading_name(reading));
    }
    ks_buf_puts(out, pair->mismatches ? "  mismatched\n" : "\n");
}

static void put_ratios(struct ks_buf *out, const struct ks_pairs_summary *summary,
                       const struct ks_term_info *term)
{
    static const char *const headings[] = {"Pairs", "Pooled", "Min", "Q1", "Median", "Q3", "Max"};
    struct ks_text_table table = {0};

    ks_table_column(&table, "RDNA / SASS", KS_LEFT);
    for (size_t i = 0; i < KS_COUNT(headings); i++)
        ks_table_column(&table, headings[i], KS_RIGHT);
    for (size_t r = 0; r < KS_RATIOS; r++) {
        const struct ks_distribution *s = &summary->ratios[r];
        double values[] = {(double)s->count, s->pooled, s->min, s->q1, s->median, s->q3, s->max};

        ks_table_text(&table, KS_PLAIN,
                      r == KS_RATIO_INSTRUCTIONS ? "Instructions" : "Vector registers");
        for (size_t i = 0; i < KS_COUNT(values); i++)
            ks_table_number(&table, KS_PLAIN, values[i], i ? 2 : 0);
    }
    ks_buf_putc(out, '\n');
    ks_table_write(&table, out, term, 0);
}

static void put_row(struct ks_text_table *table, const char *prefix, const char *label, double sass,
                    double rdna, int decimals)
{
    if (!(sass > 0 || rdna > 0))
        return;
    ks_buf_printf(ks_table_cell(table, KS_PLAIN), "%s%s", prefix, label);
    ks_table_number(table, KS_PLAIN, sass, decimals);
    ks_table_number(table, KS_PLAIN, rdna, decimals);
}

static void put_sides(struct ks_buf *out, const struct ks_pairs_summary *summary,
                      const struct ks_term_info *term)
{
    const struct ks_side_summary *a = &summary->sides[KS_ISA_SASS],
                                 *b = &summary->sides[KS_ISA_AMDGPU];
    struct ks_text_table table = {0};

    ks_table_column(&table, "", KS_LEFT);
    ks_table_column(&table, "SASS", KS_RIGHT);
    ks_table_column(&table, "RDNA", KS_RIGHT);
    put_row(&table, "", "Instructions in complete pairs", (double)a->instructions,
            (double)b->instructions, 0);
    for (size_t i = 0; i < KS_CLASS_COUNT; i++)
        put_row(&table, "  % ", ks_class_names[i],
                100.0 * (double)a->mix[i] / (double)a->instructions,
                100.0 * (double)b->mix[i] / (double)b->instructions, 1);
    put_row(&table, "", "Functions that spill", (double)a->spilling, (double)b->spilling, 0);
    put_row(&table, "", "Functions with known registers", (double)a->with_registers,
            (double)b->with_registers, 0);
    put_row(&table, "  ", "mean vector registers", a->mean_registers, b->mean_registers, 1);
    put_row(&table, "  mean occupancy %",
            a->upper_bound || b->upper_bound ? " (an upper bound)" : "", a->mean_occupancy_pct,
            b->mean_occupancy_pct, 1);
    for (enum ks_limiter i = 0; i < KS_LIMITER_COUNT; i++)
        put_row(&table, "  limited by ", ks_limiter_name(KS_ISA_SASS, i), (double)a->limiters[i],
                (double)b->limiters[i], 0);
    ks_buf_putc(out, '\n');
    ks_table_write(&table, out, term, 0);
    if (a->arch_assumed)
        ks_term_paragraph(out, term, KS_DIM, "SASS: ", ks_isa_notes[KS_NOTE_ARCH_ASSUMED]);
}

enum notable { MISMATCHED, OUTLIER, DUPLICATE, NOTABLE_COUNT };

/* Appends why a row is notable in this way, if it is. */
static void explain(struct ks_buf *why, const struct ks_pair_note *row, enum notable way)
{
    if (way == MISMATCHED) {
        ks_isa_put_mismatches(why, row->mismatches);
    } else if (way == OUTLIER) {
        for (size_t i = 0; row->is_outlier && i < KS_RATIOS; i++) {
            if (isnan(row->ratios[i]))
                continue;
            ks_buf_printf(why, "%s%s ", why->count ? ", " : "", ks_ratio_names[i]);
            ks_buf_rounded(why, row->ratios[i]);
        }
    } else if (row->same_code_as != KS_NO_ID) {
        ks_buf_printf(why, "the code of row %u", row->same_code_as);
    } else if (row->same_hash_as != KS_NO_ID) {
        ks_buf_printf(why, "the function_hash of row %u", row->same_hash_as);
    }
}

static void put_notable(struct ks_buf *out, const struct ks_pairs_summary *summary,
                        const struct ks_term_info *term, enum notable way)
{
    static const char *const headings[] = {"Mismatched: on one side only", "Outlier", "Repeats"};
    struct ks_text_table table = {0};
    struct ks_buf why = {0};
    size_t count = 0;

    for (size_t i = 0; i < summary->rows.count && count <= ROWS_SHOWN; i++, why.count = 0) {
        explain(&why, &summary->rows.at[i], way);
        if (!why.count)
            continue;
        if (!count++) {
            ks_table_column(&table, "Row", KS_RIGHT);
            ks_table_column(&table, "Function", KS_FLEXIBLE);
            ks_table_column(&table, headings[way], KS_FLEXIBLE);
        }
        if (count > ROWS_SHOWN)
            break;
        ks_buf_uint(ks_table_cell(&table, KS_PLAIN), i);
        ks_table_text(&table, KS_PLAIN,
                      summary->rows.at[i].function_hash ? summary->rows.at[i].function_hash : "");
        ks_table_text(&table, KS_PLAIN, ks_buf_text(&why));
    }
    if (count) {
        ks_buf_putc(out, '\n');
        ks_table_write(&table, out, term, 0);
    }
    if (count > ROWS_SHOWN)
        ks_term_paragraph(out, term, KS_DIM, "", "The rest are in --format json.");
    ks_buf_free(&why);
}

static void end(struct ks_buf *out, const struct ks_pairs_summary *summary,
                const struct ks_isa_view *view)
{
    const struct {
        const char *label;
        uint64_t count;
    } counts[] = {
        {"Pairs", summary->rows.count},
        {"Source files", summary->files},
        {"Complete", summary->complete},
        {"Truncated", summary->truncated},
        {"Empty or not understood", summary->unread},
        {"Repeating a function_hash", summary->duplicate_hashes},
        {"Repeating code", summary->duplicate_code},
        {"Outliers", summary->outliers},
        {"Mismatched", summary->mismatched},
    };
    struct ks_text_table table = {0};

    ks_table_column(&table, "Summary", KS_LEFT);
    ks_table_column(&table, "", KS_RIGHT);
    for (size_t i = 0; i < KS_COUNT(counts); i++) {
        ks_table_text(&table, KS_PLAIN, counts[i].label);
        ks_table_number(&table, KS_PLAIN, (double)counts[i].count, 0);
    }
    ks_buf_putc(out, '\n');
    ks_table_write(&table, out, &view->term, 0);
    put_ratios(out, summary, &view->term);
    put_sides(out, summary, &view->term);
    for (enum notable way = 0; way < NOTABLE_COUNT; way++)
        put_notable(out, summary, &view->term, way);
}

const struct ks_pairs_report ks_pairs_text = {begin, write_pair, end};
