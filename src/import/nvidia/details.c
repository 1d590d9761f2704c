/*
 * The details page: a row for each launch and metric, or in a summary, for each kernel and metric.
 * Its rule rows are the exporter's own conclusions, and are not read.
 */
#include "import/nvidia/builder.h"

enum { SUMMARY_LAUNCH_LIMIT = 10000000 };

/* Columns whose bytes, with all between them, can be compared in one go. */
struct span {
    size_t first, last;
};

/* Launches list their metrics in the same order, so a spelling is rarely looked up. */
struct guess {
    uint32_t spelling;
    struct ks_buf written; /* the naming span of its row */
};

struct details {
    struct ks_nvidia_builder *b;
    struct ks_nvidia_columns columns;
    int section, item, name, unit, value, invocations;
    int identity_columns[6];
    int spare; /* a column that is empty in a metric's row */

    struct span launch_span, naming_span;
    struct ks_buf launch_written; /* in the row before */
    KS_VEC(struct guess) guesses; /* by spelling: what came after it last time */
    uint32_t last_spelling;

    uint64_t identity;         /* of the open launch: the hash of its launch columns */
    uint32_t first_spelling;   /* of the open launch */
    struct ks_strset launches; /* each identity so far */
    struct ks_buf scratch;
};

static struct span span_of(const int *columns, size_t count)
{
    struct span span = {SIZE_MAX, 0};

    for (const int *column = columns; column < columns + count; column++)
        if (*column >= 0)
            span = (struct span){KS_MIN(span.first, (size_t)*column),
                                 KS_MAX(span.last, (size_t)*column)};
    return span;
}

/* As ks_csv_repeats, for a row that may stop short. */
static bool repeats(const struct ks_csv *csv, struct span span, struct ks_buf *written)
{
    return ks_csv_repeats(csv, span.first < csv->count ? span.first : 0,
                          KS_MIN(span.last, csv->count - 1), written);
}

static int find_columns(struct details *d, struct ks_error *err)
{
    const struct ks_csv_header *header = d->b->csv.header;

    d->section = ks_csv_column(header, "Section Name");
    d->item = ks_csv_column(header, "Body Item Label");
    d->name = ks_csv_column(header, "Metric Name");
    d->spare = ks_csv_column(header, "Rule Name");
    d->spare = d->spare < 0 ? (int)header->count : d->spare;
    d->invocations = ks_csv_column(header, "Invocations");
    if ((d->unit = ks_csv_require(header, "Metric Unit", err)) < 0 ||
        (d->value = ks_csv_require(header, "Metric Value|Average", err)) < 0)
        return -1;
    if (ks_nvidia_find_columns(header, &d->columns, err))
        return -1;

    const struct ks_nvidia_columns *c = &d->columns;
    const int identity[] = {c->id, c->process, c->kernel, c->block, c->grid, c->device};
    const int naming[] = {d->section, d->item, d->name, d->unit};

    memcpy(d->identity_columns, identity, sizeof identity);
    d->launch_span = span_of(identity, KS_COUNT(identity));
    d->naming_span = span_of(naming, KS_COUNT(naming));
    return 0;
}

/* Nearly every row repeats the launch of the one before, which comparing bytes shows at once. */
static bool changes_identity(struct details *d)
{
    const struct ks_csv *csv = &d->b->csv;

    if (repeats(csv, d->launch_span, &d->launch_written))
        return false;
    d->scratch.count = 0;
    for (size_t i = 0; i < KS_COUNT(d->identity_columns); i++) {
        struct ks_str field = ks_csv_text(csv, d->identity_columns[i]);

        ks_buf_add(&d->scratch, field.at, field.size);
        ks_buf_putc(&d->scratch, '\n');
    }

    uint64_t before = d->identity;
    d->identity = ks_hash(ks_buf_view(&d->scratch));
    return d->identity != before;
}

/* A summary gives the means over some launches, each of which is then taken to be the mean. */
static int read_invocations(struct details *d, struct ks_error *err)
{
    struct ks_nvidia_builder *b = d->b;
    double count;

    if (ks_csv_number(&b->csv, d->invocations, &count, err))
        return -1;
    if (!(count >= 1 && count + (double)b->nvidia->copies <= SUMMARY_LAUNCH_LIMIT))
        return ks_csv_fail(err, &b->csv, "Invocations must be from 1 up, and at most %d in all",
                           SUMMARY_LAUNCH_LIMIT);
    b->copies = (size_t)count;
    b->nvidia->copies += b->copies;
    if (b->copies > 1)
        ks_profile_note(b->batch.profile,
                        "A summary holds only means, so every launch of one kernel and size is "
                        "shown as their mean. For each launch, export without --print-summary.");
    return 0;
}

static int begin_launch(struct details *d, struct ks_error *err)
{
    struct ks_nvidia_builder *b = d->b;
    size_t before = d->launches.count;

    b->nvidia->scattered |= ks_strset_add(&d->launches, KS_KEY_OF(d->identity)) != before;
    ks_nvidia_begin(b);
    if (ks_nvidia_read_launch(&b->csv, &d->columns, &b->batch, &b->launch, b->facts, err) ||
        (d->invocations >= 0 && read_invocations(d, err)))
        return -1;
    return ks_nvidia_meet_gpu(b->nvidia, &b->csv, b->launch.shape.device,
                              ks_csv_text(&b->csv, d->columns.capability), ks_str_of(""), err);
}

/* A metric's row stops after its value, and a rule's row has every field. */
static int check_row(const struct details *d, bool of_metric, struct ks_error *err)
{
    const struct ks_csv *csv = &d->b->csv;
    size_t value = (size_t)d->value;

    if (csv->count <= value || ks_nvidia_ends_before(csv, value) ||
        (!of_metric && csv->unterminated && csv->count < csv->header->count))
        return ks_nvidia_fail_short_row(csv, err);
    if (of_metric && (size_t)d->spare < csv->count && ks_csv_text(csv, d->spare).size)
        return ks_csv_fail(err, csv,
                           "this row goes on after its value; put quotes around any field that "
                           "holds '%c', and keep exports with other columns in files of their own",
                           csv->header->separator);
    return 0;
}

static int find_spelling(struct details *d, uint32_t *spelling, struct ks_error *err)
{
    const struct ks_csv *csv = &d->b->csv;

    while (d->guesses.count <= d->last_spelling)
        KS_PUSH(d->guesses, {0});

    struct guess *guess = &d->guesses.at[d->last_spelling];
    if (!repeats(csv, d->naming_span, &guess->written)) {
        struct ks_nvidia_spelling as = {ks_csv_text(csv, d->section), ks_csv_text(csv, d->item),
                                        ks_csv_text(csv, d->name), ks_csv_text(csv, d->unit)};

        if ((guess->spelling = ks_nvidia_spelling_id(d->b, &as, err)) == KS_NO_ID)
            return -1;
    }
    *spelling = d->last_spelling = guess->spelling;
    return 0;
}

static int read_row(struct details *d, struct ks_error *err)
{
    struct ks_nvidia_builder *b = d->b;
    bool of_metric = ks_csv_text(&b->csv, d->name).size;
    uint32_t spelling;

    if (check_row(d, of_metric, err))
        return -1;
    if (!of_metric)
        return 0;
    if (find_spelling(d, &spelling, err))
        return -1;
    /* Two runs that were pasted together can number a launch alike; then its rows start again. */
    if (changes_identity(d) || spelling == d->first_spelling) {
        d->first_spelling = spelling;
        if (begin_launch(d, err))
            return -1;
    }
    return ks_nvidia_put(b, spelling, d->value, false, err);
}

static int read_rows(struct ks_nvidia_builder *b, struct ks_error *err)
{
    struct details d = {.b = b, .first_spelling = KS_NO_ID};
    int status = find_columns(&d, err) ? -1 : 1;

    while (status > 0 && (status = ks_nvidia_next(&b->csv, err)) > 0)
        status = read_row(&d, err) ? -1 : 1;
    KS_EACH (guess, d.guesses)
        ks_buf_free(&guess->written);
    free(d.guesses.at);
    ks_buf_free(&d.launch_written);
    ks_buf_free(&d.scratch);
    ks_strset_free(&d.launches);
    return status;
}

int ks_nvidia_read_details(struct ks_nvidia *nvidia, const struct ks_file *file,
                           struct ks_error *err)
{
    static const char *const marks[] = {"Metric Name", NULL};

    return ks_nvidia_build(nvidia, file, marks, read_rows, err);
}
