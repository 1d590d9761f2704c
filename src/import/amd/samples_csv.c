/* rocprofv3's CSV of PC samples. It has no addresses, and the kernel trace beside it has the names.
 */
#include "import/amd/samples.h"

#include <unistd.h>

const char *const ks_sampled_csv_marks[] = {"Sample_Timestamp", "Instruction_Comment", NULL};

enum { MASK, DISPATCH, INSTRUCTION, COMMENT, ISSUED, TYPE, REASON, WAVES, COLUMNS };

static const char *const column_names[COLUMNS] = {
    "Exec_Mask",
    "Dispatch_Id",
    "Instruction",
    "Instruction_Comment",
    "Wave_Issued_Instruction",
    "Instruction_Type",
    "Stall_Reason",
    "Wave_Count",
};

/* The trace of the same process, or NULL. */
static const char *find_trace(struct ks_sampled_process *process)
{
    const char *path = process->file->path;
    const char *kind = strcasestr(ks_path_name(path), "pc_sampling");

    for (int zipped = 0; kind && zipped < 2; zipped++) {
        const char *trace = ks_arena_format(&process->arena, "%.*skernel_trace.csv%s",
                                            (int)(kind - path), path, zipped ? ".gz" : "");

        if (!access(trace, F_OK))
            return trace;
    }
    return NULL;
}

static int read_trace(struct ks_sampled_process *process, const struct ks_import *import,
                      const char *path, struct ks_error *err)
{
    struct ks_amd_columns columns;
    struct ks_batch names;
    struct ks_csv csv;
    int status = ks_csv_open(&csv, path, ks_amd_table_marks, NULL, err) ||
                         ks_amd_find_columns(csv.header, &columns, err)
                     ? -1
                     : 1;

    ks_batch_init(&names, import->profile);
    while (status > 0 && (status = ks_csv_next(&csv, err)) > 0) {
        struct ks_sampled_launch row = {.agent = KS_UNKNOWN_ID};

        if (ks_amd_read_launch(&csv, &columns, &names, &row.launch, err)) {
            status = -1;
            break;
        }
        row.symbol = row.launch.shape.kernel;
        if (row.symbol == process->symbols.count)
            KS_PUSH(process->symbols,
                    {.id = row.symbol,
                     .code_object = KS_UNKNOWN_ID,
                     .shape = row.launch.shape,
                     .name = ks_arena_strdup(&process->arena, names.kernels.at[row.symbol].at)});
        ks_sampled_launch(process, row.launch.dispatch, &row);
    }
    ks_batch_free(&names);
    ks_csv_close(&csv);
    return status;
}

struct reader {
    struct ks_sampled_process *process;
    struct ks_csv csv;
    int at[COLUMNS];
    struct ks_strset places; /* by instruction: its text, a NUL, and its comment */
    struct ks_buf place;
};

static uint64_t instruction_of(struct reader *r)
{
    struct ks_sampled_process *process = r->process;
    struct ks_str text = ks_csv_text(&r->csv, r->at[INSTRUCTION]);
    struct ks_str comment = ks_csv_text(&r->csv, r->at[COMMENT]);

    r->place.count = 0;
    ks_buf_add(&r->place, text.at, text.size);
    ks_buf_putc(&r->place, '\0');
    ks_buf_add(&r->place, comment.at, comment.size);

    uint32_t id = ks_strset_add(&r->places, ks_buf_view(&r->place));
    if (id == process->instructions.count) {
        const char *copy = ks_arena_copy(&process->arena, r->place.at, r->place.count);

        KS_PUSH(process->instructions, copy);
        KS_PUSH(process->comments, copy + text.size + 1);
    }
    return id;
}

/* Also as `2.0` or `1,234`, which is how pandas and spreadsheets may save it. */
static bool read_whole(const struct reader *r, int column, uint64_t *whole)
{
    struct ks_str text = ks_csv_text(&r->csv, r->at[column]);
    double value;

    if (ks_parse_uint(text, whole))
        return true;
    if (!ks_csv_parse_number(&r->csv, text, &value) || value < 0 || value >= 1e15)
        return false;
    *whole = (uint64_t)value;
    return (double)*whole == value;
}

static int read_issue(const struct reader *r, uint32_t *issue, struct ks_error *err)
{
    struct ks_str text = ks_csv_text(&r->csv, r->at[ISSUED]);

    if (ks_str_is(text, "0") || ks_str_is_nocase(text, "false"))
        *issue = KS_STALLED;
    else if (ks_str_is(text, "1") || ks_str_is_nocase(text, "true"))
        *issue = KS_ISSUED;
    else if (r->at[ISSUED] >= 0)
        return ks_csv_fail(err, &r->csv, "%s must be 0 or 1, not '%.*s'", column_names[ISSUED],
                           (int)KS_MIN(text.size, 40), text.at);
    return 0;
}

/* A spreadsheet rounds a mask to 1.84467E+19, which then tells nothing. */
static int read_sample(struct reader *r, struct ks_error *err)
{
    const struct ks_csv *csv = &r->csv;
    struct ks_pc_sample sample = ks_blank_sample;

    if (!read_whole(r, DISPATCH, &sample.dispatch))
        return ks_csv_fail(err, csv, "%s must be a whole number", column_names[DISPATCH]);
    if (read_issue(r, &sample.kind.issue, err))
        return -1;
    sample.kind.instruction = instruction_of(r);
    sample.has_mask = ks_parse_uint(ks_csv_text(csv, r->at[MASK]), &sample.mask);
    sample.has_waves = read_whole(r, WAVES, &sample.waves);
    if (sample.kind.issue == KS_ISSUED)
        sample.type = ks_sampled_label(r->process, ks_csv_text(csv, r->at[TYPE]));
    else
        sample.reason = ks_sampled_label(r->process, ks_csv_text(csv, r->at[REASON]));
    if (r->process->labels.count > KS_LABEL_LIMIT)
        return ks_csv_fail(err, csv, "past the limit of %d stall reasons and instruction types",
                           KS_LABEL_LIMIT);
    ks_sampled_count(r->process, &sample);
    return 0;
}

static int read_samples(struct reader *r, struct ks_error *err)
{
    int status = 1;

    for (size_t i = 0; i < COLUMNS; i++)
        r->at[i] = ks_csv_column(r->csv.header, column_names[i]);
    if (ks_csv_require(r->csv.header, column_names[DISPATCH], err) < 0 ||
        ks_csv_require(r->csv.header, column_names[INSTRUCTION], err) < 0)
        return -1;
    while (status > 0 && (status = ks_csv_next(&r->csv, err)) > 0)
        status = read_sample(r, err) ? -1 : 1;
    return status;
}

int ks_sampled_read_csv(struct ks_sampled_process *process, const struct ks_import *import,
                        struct ks_error *err)
{
    const char *trace = find_trace(process);
    struct ks_str name = ks_str_of(process->file->name);
    struct reader r = {.process = process};

    if (!ks_parse_uint(ks_str_cut(&name, '_'), &process->pid))
        process->pid = 0;
    if (trace && read_trace(process, import, trace, err))
        return -1;
    if (trace && import->skips_hotspots)
        return 0;
    ks_progress_expect(import->progress, process->file->size);

    int status =
        ks_csv_open(&r.csv, process->file->path, ks_sampled_csv_marks, import->progress, err)
            ? -1
            : read_samples(&r, err);
    ks_csv_close(&r.csv);
    ks_strset_free(&r.places);
    ks_buf_free(&r.place);
    return status;
}
