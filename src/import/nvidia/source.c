/*
 * The source page: for each launch a `Kernel Name` row, a header, and a row for each instruction.
 * The columns that the catalog has labels for, under the section `Source`, are summed; and each
 * instruction that has samples is a hot spot.
 */
#include "import/nvidia/builder.h"

static const char sample_count[] = "smsp__pcsamp_sample_count";
static const char stall_prefix[] = "smsp__pcsamp_warps_issue_stalled_";

struct column {
    int index;
    uint32_t spelling;
    const char *metric;
};

struct source {
    struct ks_nvidia_builder *b;
    struct ks_buf kernel; /* as the profile names it */
    KS_VEC(struct column) columns;
    int address;
    int text;
    int samples;  /* the column of sample counts, or -1 */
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
    s->kernel.count = s->columns.count = s->width = 0;
    s->address = 0;
    s->text = 1;
    s->samples = -1;
    b->batch.profile->tidy_name(&s->kernel, kernel);
}

/* Of two columns with one heading, the first counts. */
static int read_header(struct source *s, struct ks_error *err)
{
    const struct ks_csv *csv = &s->b->csv;

    for (int i = 0; (size_t)i < csv->count; i++) {
        struct ks_nvidia_spelling as = {.section = ks_str_of("Source"),
                                        .name = ks_csv_text(csv, i)};
        const char *metric = ks_nvidia_meaning(s->b->nvidia, &as);
        bool repeated = false;

        s->width = as.name.size ? (size_t)i + 1 : s->width;
        s->address = ks_str_is_nocase(as.name, "Address") ? i : s->address;
        s->text = ks_str_is_nocase(as.name, "Source") ? i : s->text;
        if (!metric)
            continue;

        uint32_t spelling = ks_nvidia_spelling_id(s->b, &as, err);
        if (spelling == KS_NO_ID)
            return -1;
        KS_EACH (column, s->columns)
            repeated |= column->spelling == spelling;
        if (repeated)
            continue;
        KS_PUSH(s->columns, {i, spelling, metric});
        s->samples = strcmp(metric, sample_count) ? s->samples : i;
        s->measured = true;
    }
    return 0;
}

/* 0 for a cell that does not apply. ks_nvidia_put has already refused damaged ones. */
static double count_in(const struct ks_csv *csv, int column)
{
    double count;

    return ks_csv_parse_number(csv, ks_csv_text(csv, column), &count) ? count : 0;
}

static void add_spot(struct source *s)
{
    const struct ks_csv *csv = &s->b->csv;
    struct ks_hotspots *hot = &s->b->batch.profile->hotspots;
    char *address = ks_format("%.*s", KS_STR_ARGS(ks_csv_text(csv, s->address)));
    char *text = ks_format("%.*s", KS_STR_ARGS(ks_csv_text(csv, s->text)));
    struct ks_spot *spot = ks_hotspots_spot(hot, (struct ks_site){
                                                     .kernel = ks_buf_text(&s->kernel),
                                                     .text = text,
                                                     .address = strtoull(address, NULL, 16),
                                                     .has_address = true,
                                                 });

    hot->method = "warp sampling";
    hot->unit = "samples";
    spot->weight += count_in(csv, s->samples);
    KS_EACH (column, s->columns) {
        bool is_stall = ks_str_starts(ks_str_of(column->metric), stall_prefix);
        const char *reason = is_stall ? column->metric + strlen(stall_prefix) : NULL;
        double count = count_in(csv, column->index);

        if (reason && count > 0 && strcmp(reason, "selected") != 0)
            ks_spot_add(spot, ks_hotspots_column(hot, KS_SPOT_REASON, reason), count, 1);
    }
    free(address);
    free(text);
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
    if (ks_str_is_nocase(ks_csv_text(csv, 0), "Total") && !ks_csv_text(csv, s->text).size)
        return ks_csv_fail(err, csv, "this row is a total, which would count twice; delete it");
    s->instructions++;
    KS_EACH (column, s->columns)
        if (ks_nvidia_put(s->b, column->spelling, column->index, true, err))
            return -1;
    if (count_in(csv, s->samples) > 0)
        add_spot(s);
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
    ks_buf_free(&s.kernel);
    return status;
}

int ks_nvidia_read_source(struct ks_nvidia *nvidia, const struct ks_file *file,
                          struct ks_error *err)
{
    static const char *const marks[] = {"Kernel Name", NULL};

    return ks_nvidia_build(nvidia, file, marks, read_rows, err);
}
