/*
 * The source page: for each launch a `Kernel Name` row, a header, and a row for each instruction.
 * The columns that the catalog has labels for, under the section `Source`, are summed.
 */
#include "import/nvidia_builder.h"

struct column {
    int index;
    uint32_t spelling;
};

struct source {
    struct ks_nvidia_builder *b;
    KS_VEC(struct column) columns;
    size_t width; /* of the open launch's header; 0 until it has one */
    size_t instructions;
    bool measured;
};

static void begin_launch(struct source *s, struct ks_str kernel)
{
    struct ks_nvidia_builder *b = s->b;

    ks_nvidia_begin(b);
    b->launch.shape.kernel = ks_batch_kernel(&b->batch, kernel);
    b->launch.dispatch = (uint32_t)b->batch.records.count;
    s->columns.count = s->width = 0;
}

/* Of two columns with one heading, the first counts. */
static int read_header(struct source *s, struct ks_error *err)
{
    const struct ks_csv *csv = &s->b->csv;

    for (int i = 0; (size_t)i < csv->count; i++) {
        struct ks_nvidia_spelling as = {.section = ks_str_of("Source"),
                                        .name = ks_csv_text(csv, i)};
        bool repeated = false;

        s->width = as.name.size ? (size_t)i + 1 : s->width;
        if (!ks_nvidia_meaning(s->b->nvidia, &as))
            continue;

        uint32_t spelling = ks_nvidia_spelling_id(s->b, &as, err);
        if (spelling == KS_NO_ID)
            return -1;
        KS_EACH (column, s->columns)
            repeated |= column->spelling == spelling;
        if (!repeated)
            KS_PUSH(s->columns, {i, spelling});
        s->measured = true;
    }
    return 0;
}

static int read_row(struct source *s, struct ks_error *err)
{
    const struct ks_csv *csv = &s->b->csv;

    if (ks_str_is_nocase(ks_csv_text(csv, 0), "Kernel Name")) {
        begin_launch(s, ks_csv_text(csv, 1));
        return 0;
    }
    if (!s->width)
        return read_header(s, err);
    if (csv->count < s->width)
        return ks_nvidia_fail_short_row(csv, err);
    s->instructions++;
    KS_EACH (column, s->columns)
        if (ks_nvidia_put(s->b, column->spelling, column->index, true, err))
            return -1;
    return 0;
}

static int read_rows(struct ks_nvidia_builder *b, struct ks_error *err)
{
    const struct ks_csv_header *header = b->csv.header;
    struct source s = {.b = b};
    int status = 1;

    b->csv.keeps_headers = true;
    begin_launch(&s, ks_str_of(header->count > 1 ? header->names[1] : ""));
    while (status > 0 && (status = ks_nvidia_next(&b->csv, err)) > 0)
        status = read_row(&s, err) ? -1 : 1;
    if (!s.measured)
        ks_profile_note(b->batch.profile,
                        "%s is a source page of %zu instructions with no metrics. For those, "
                        "profile with ncu --set full --csv --page raw.",
                        b->file->relative, s.instructions);
    free(s.columns.at);
    return status;
}

int ks_nvidia_read_source(struct ks_nvidia *nvidia, const struct ks_file *file,
                          struct ks_error *err)
{
    static const char *const marks[] = {"Kernel Name", NULL};

    return ks_nvidia_build(nvidia, file, marks, read_rows, err);
}
