/* The two-column listing: rows of `name [unit],value`. A launch starts at `ID` or `Function Name`.
 */
#include "import/nvidia/builder.h"

#include <stdio.h>

struct listing {
    struct ks_nvidia_builder *b;
    bool named;          /* the open launch has had its Function Name */
    struct ks_buf model; /* of the open launch's GPU */
};

static int finish_launch(struct listing *l, struct ks_error *err)
{
    struct ks_nvidia_builder *b = l->b;
    double gpu = ks_nvidia_get(b, "launch__device_id");
    double major = ks_nvidia_get(b, "device__attribute_compute_capability_major");
    double minor = ks_nvidia_get(b, "device__attribute_compute_capability_minor");
    char capability[32] = "";

    if (!l->named)
        return ks_csv_fail(err, &b->csv,
                           "the launch that ends here has no row Function Name; "
                           "restore it, or export again");
    if (!isunordered(major, minor))
        snprintf(capability, sizeof capability, "%g.%g", major, minor);
    b->launch.shape.device = gpu >= 0 && gpu < UINT32_MAX ? (uint32_t)gpu : 0;
    return ks_nvidia_meet_gpu(b->nvidia, &b->csv, b->launch.shape.device, ks_str_of(capability),
                              ks_buf_view(&l->model), err);
}

/* The rows that name the launch. The header is one of them, so they come as text. */
static int read_heading(struct listing *l, struct ks_str name, struct ks_str value,
                        struct ks_error *err)
{
    struct ks_nvidia_builder *b = l->b;
    bool is_id = ks_str_is_nocase(name, "ID");
    uint64_t id;

    if (l->named && finish_launch(l, err))
        return -1;
    if (l->named || !b->copies) {
        ks_nvidia_begin(b);
        b->launch.dispatch = (uint32_t)b->batch.records.count;
        l->model.count = 0;
    }
    l->named = !is_id;
    if (!is_id)
        b->launch.shape.kernel = ks_batch_kernel(&b->batch, value);
    else if (ks_parse_uint(value, &id))
        b->launch.dispatch = (uint32_t)id;
    return 0;
}

/* Splits `dram__bytes.sum [Gbyte]`. */
static struct ks_nvidia_spelling spelling_of(struct ks_str text)
{
    const char *open = ks_str_ends(text, "]") ? memrchr(text.at, '[', text.size) : NULL;
    size_t size = open ? (size_t)(open - text.at) : text.size;

    return (struct ks_nvidia_spelling){
        .name = ks_str_trim((struct ks_str){text.at, size}),
        .unit = open ? (struct ks_str){open + 1, text.size - size - 2} : ks_str_of(""),
    };
}

static int fail_wide(const struct ks_csv *csv, struct ks_error *err)
{
    return ks_csv_fail(err, csv,
                       "a listing has one value in each row; quote a value that holds '%c', and "
                       "for several launches export with --csv --page raw",
                       csv->header->separator);
}

static int read_row(struct listing *l, struct ks_error *err)
{
    struct ks_nvidia_builder *b = l->b;
    const struct ks_csv *csv = &b->csv;
    struct ks_nvidia_spelling as = spelling_of(ks_csv_text(csv, 0));
    struct ks_str value = ks_csv_text(csv, 1);
    uint64_t process;

    if (csv->count < 2)
        return ks_nvidia_fail_short_row(csv, err);
    if (ks_csv_text(csv, 2).size)
        return fail_wide(csv, err);
    if (ks_str_is_nocase(as.name, "ID") || ks_str_is_nocase(as.name, "Function Name"))
        return read_heading(l, as.name, value, err);
    if (ks_str_is_nocase(as.name, "Grid Size"))
        return ks_nvidia_read_size(csv, 1, &b->facts[KS_NVIDIA_GRID], err);
    if (ks_str_is_nocase(as.name, "Block Size"))
        return ks_nvidia_read_size(csv, 1, &b->facts[KS_NVIDIA_BLOCK], err);
    if (ks_str_is_nocase(as.name, "Device Name") ||
        ks_str_is_nocase(as.name, "device__attribute_display_name")) {
        l->model.count = 0;
        ks_buf_add(&l->model, value.at, value.size);
        return 0;
    }
    if (ks_str_is_nocase(as.name, "Process") && !ks_str_cut(&value, '[').size &&
        ks_parse_uint(ks_str_cut(&value, ']'), &process))
        b->launch.shape.process = (uint32_t)process;

    /* Other rows with words for names describe the launch, or are the exporter's conclusions. */
    if (!memchr(as.name.at, '_', as.name.size) || ks_str_starts(as.name, "breakdown:") ||
        ks_str_starts(as.name, "group:"))
        return 0;

    uint32_t spelling = ks_nvidia_spelling_id(b, &as, err);
    return spelling == KS_NO_ID ? -1 : ks_nvidia_put(b, spelling, 1, false, err);
}

static int read_rows(struct ks_nvidia_builder *b, struct ks_error *err)
{
    struct ks_csv *csv = &b->csv;
    const struct ks_csv_header *header = csv->header;
    struct listing l = {.b = b};
    int status = header->count != 2 ? fail_wide(csv, err)
                                    : read_heading(&l, ks_str_of(header->names[0]),
                                                   ks_str_of(header->names[1]), err);

    csv->keeps_headers = true;
    while (!status && (status = ks_nvidia_next(csv, err)) > 0) {
        status = read_row(&l, err);
        if (!status && csv->unterminated && !ks_str_ends(ks_csv_text(csv, 1), "}") &&
            !ks_str_ends(ks_csv_raw(csv, 1, 1), "\""))
            ks_profile_note(b->batch.profile,
                            "%s:%llu: the last line has no line end. If the file was cut short, "
                            "that line's value may be too.",
                            b->file->relative, (unsigned long long)csv->line);
    }
    status = status ? status : finish_launch(&l, err);
    ks_buf_free(&l.model);
    return status;
}

int ks_nvidia_read_listing(struct ks_nvidia *nvidia, const struct ks_file *file,
                           struct ks_error *err)
{
    static const char *const marks[] = {"Function Name", "ID", NULL};

    return ks_nvidia_build(nvidia, file, marks, read_rows, err);
}
