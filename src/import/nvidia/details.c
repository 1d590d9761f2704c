/*
 * The details page: a row for each launch and metric, or in a summary, for each kernel and metric.
 * Its rule rows are the exporter's own conclusions, and are not read.
 */
#include "import/nvidia/builder.h"

enum { SUMMARY_LAUNCH_LIMIT = 10000000 };

struct details {
    struct ks_nvidia_builder *b;
    struct ks_nvidia_columns columns;
    int section, item, name, unit, value, invocations;
    int spare; /* a column that is empty in a metric's row */

    struct ks_buf identity;    /* of the open launch: its launch columns, as written */
    uint32_t first_spelling;   /* of the open launch */
    struct ks_strset launches; /* each identity so far, by its hash */
};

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
    return ks_nvidia_find_columns(header, &d->columns, err);
}

/* Nearly every row repeats the launch of the one before, which comparing bytes shows at once. */
static bool changes_identity(struct details *d)
{
    const struct ks_csv *csv = &d->b->csv;
    const struct ks_nvidia_columns *c = &d->columns;
    const int columns[] = {c->id, c->process, c->kernel, c->block, c->grid, c->device};
    size_t size = 0;
    bool changed = false;

    for (size_t i = 0; i < KS_COUNT(columns); i++) {
        if (columns[i] < 0 || (size_t)columns[i] >= csv->count)
            continue;

        struct ks_str field = ks_csv_raw(csv, (size_t)columns[i], (size_t)columns[i]);
        changed = changed || size + field.size >= d->identity.count ||
                  memcmp(d->identity.at + size, field.at, field.size) != 0 ||
                  d->identity.at[size + field.size] != '\n';
        if (changed) {
            d->identity.count = size;
            ks_buf_add(&d->identity, field.at, field.size);
            ks_buf_putc(&d->identity, '\n');
        }
        size += field.size + 1;
    }
    return changed;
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
    uint64_t hash = ks_hash(ks_buf_view(&d->identity));
    size_t before = d->launches.count;

    b->nvidia->scattered |= ks_strset_add(&d->launches, KS_KEY_OF(hash)) != before;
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
    if (of_metric && ks_csv_text(csv, d->spare).size)
        return ks_csv_fail(err, csv,
                           "this row goes on after its value; put quotes around any field that "
                           "holds '%c', and keep exports with other columns in files of their own",
                           csv->header->separator);
    return 0;
}

static int read_row(struct details *d, struct ks_error *err)
{
    struct ks_nvidia_builder *b = d->b;
    const struct ks_csv *csv = &b->csv;
    struct ks_nvidia_spelling as = {ks_csv_text(csv, d->section), ks_csv_text(csv, d->item),
                                    ks_csv_text(csv, d->name), ks_csv_text(csv, d->unit)};

    if (check_row(d, as.name.size, err))
        return -1;
    if (!as.name.size)
        return 0;

    uint32_t spelling = ks_nvidia_spelling_id(b, &as, err);
    if (spelling == KS_NO_ID)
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
    ks_buf_free(&d.identity);
    ks_strset_free(&d.launches);
    return status;
}

int ks_nvidia_read_details(struct ks_nvidia *nvidia, const struct ks_file *file,
                           struct ks_error *err)
{
    static const char *const marks[] = {"Metric Name", NULL};

    return ks_nvidia_build(nvidia, file, marks, read_rows, err);
}
