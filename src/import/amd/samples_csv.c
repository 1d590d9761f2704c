/*
 * rocprofv3's CSV of PC samples. It has no addresses, and the kernel trace beside it has the names.
 * A large file is counted in pieces, on all threads, and those are added up in order.
 */
#include "import/amd/samples.h"

#include <unistd.h>

#include "base/csv_piece.h"
#include "base/parallel.h"

/* Every piece meets nearly every instruction, so each adds a cost of its own. */
enum { PIECE_BYTES = 16 << 20, MOST_PIECES = 16 };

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

/* What masks show of their digits. Of the long ones, a spreadsheet leaves 15 and then zeros. */
enum { MASK_UNREADABLE = 1, MASK_ENDS_IN_ZEROS = 2, MASK_EXACT = 4 };

struct piece {
    const struct ks_sampled_process *process; /* for its launches */
    const int *columns;
    struct ks_csv *csv; /* while it is read */

    struct ks_sampled_process counted; /* has only labels and counts */
    struct ks_strset places;           /* by instruction: its text, a NUL, and its comment */
    struct ks_buf place;
    unsigned masks_seen;
    struct ks_csv_piece range;
};

struct reader {
    struct ks_sampled_process *process;
    struct ks_progress *progress;
    struct ks_csv whole;
    int columns[COLUMNS];
    struct piece pieces[MOST_PIECES];
    size_t piece_count;

    /* Of the pieces added so far. */
    struct ks_strset places;
    unsigned masks_seen;
    struct ks_csv_place next;
};

static struct ks_str cell(const struct piece *p, int column)
{
    return ks_csv_text(p->csv, p->columns[column]);
}

static uint64_t instruction_of(struct piece *p)
{
    struct ks_str text = cell(p, INSTRUCTION), comment = cell(p, COMMENT);

    p->place.count = 0;
    ks_buf_add(&p->place, text.at, text.size);
    ks_buf_putc(&p->place, '\0');
    ks_buf_add(&p->place, comment.at, comment.size);
    return ks_strset_add(&p->places, ks_buf_view(&p->place));
}

/* Also as `2.0` or `1,234`, which is how pandas and spreadsheets may save it. */
static bool read_whole(const struct ks_csv *csv, struct ks_str text, uint64_t *whole)
{
    double value;

    if (ks_parse_uint(text, whole))
        return true;
    if (!ks_csv_parse_number(csv, text, &value) || value < 0 || value >= 1e15)
        return false;
    *whole = (uint64_t)value;
    return (double)*whole == value;
}

static int read_issue(const struct piece *p, uint32_t *issue, struct ks_error *err)
{
    struct ks_str text = cell(p, ISSUED);
    uint64_t number = ks_str_is_nocase(text, "true");

    if (p->columns[ISSUED] < 0)
        return 0;
    if (!number && !ks_str_is_nocase(text, "false") &&
        (!read_whole(p->csv, text, &number) || number > 1))
        return ks_csv_fail(err, p->csv, "%s must be 0 or 1, not '%.*s'", column_names[ISSUED],
                           (int)KS_MIN(text.size, 40), text.at);
    *issue = number ? KS_ISSUED : KS_STALLED;
    return 0;
}

static bool read_mask(struct piece *p, uint64_t *mask)
{
    struct ks_str text = cell(p, MASK);
    bool is_read = ks_parse_uint(text, mask) ||
                   (!memchr(text.at, '+', text.size) && read_whole(p->csv, text, mask));

    if (!is_read && !ks_means_absent(text))
        p->masks_seen |= MASK_UNREADABLE; /* such as 1.84467E+19 */
    else if (is_read && *mask >= UINT64_C(100000000000000000))
        p->masks_seen |= *mask % 1000 ? MASK_EXACT : MASK_ENDS_IN_ZEROS;
    return is_read;
}

static int read_sample(struct piece *p, struct ks_error *err)
{
    struct ks_pc_sample sample = ks_blank_sample;
    uint64_t dispatch;

    if (!read_whole(p->csv, cell(p, DISPATCH), &dispatch))
        return ks_csv_fail(err, p->csv, "%s must be a whole number", column_names[DISPATCH]);
    if (read_issue(p, &sample.kind.issue, err))
        return -1;
    sample.kind.symbol = ks_sampled_symbol_of(p->process, dispatch);
    sample.kind.instruction = instruction_of(p);
    sample.has_mask = read_mask(p, &sample.mask);
    sample.has_waves = p->columns[WAVES] >= 0 && read_whole(p->csv, cell(p, WAVES), &sample.waves);
    if (sample.kind.issue == KS_ISSUED)
        sample.type = ks_sampled_label(&p->counted, cell(p, TYPE));
    else if (sample.kind.issue == KS_STALLED)
        sample.reason = ks_sampled_label(&p->counted, cell(p, REASON));
    if (p->counted.labels.count > KS_LABEL_LIMIT)
        return ks_csv_fail(err, p->csv, KS_TOO_MANY_LABELS);
    ks_sampled_count(&p->counted, &sample);
    return 0;
}

static void clear_piece(struct piece *p)
{
    ks_sampled_free(&p->counted);
    ks_strset_free(&p->places);
    ks_buf_free(&p->place);
    p->masks_seen = 0;
}

static int read_rows(void *context, struct ks_csv *csv, struct ks_error *err)
{
    struct piece *p = context;
    int status = 1;

    clear_piece(p);
    p->csv = csv;
    while (status > 0 && (status = ks_csv_next(csv, err)) > 0)
        status = read_sample(p, err) ? -1 : 1;
    p->csv = NULL;
    return status;
}

static uint32_t add_instruction(struct reader *r, struct ks_str place)
{
    struct ks_sampled_process *process = r->process;
    uint32_t id = ks_strset_add(&r->places, place);

    if (id == process->instructions.count) {
        const char *text = ks_arena_copy(&process->arena, place.at, place.size);

        KS_PUSH(process->instructions, text);
        KS_PUSH(process->comments, text + strlen(text) + 1);
    }
    return id;
}

/* Adds the piece's counts to the process, which numbers instructions and labels its own way. */
static int add_piece(struct reader *r, struct piece *p, struct ks_error *err)
{
    struct ks_sampled_process *process = r->process;
    uint32_t *instructions = KS_NEW(uint32_t, p->places.count), labels[KS_LABEL_LIMIT];

    for (size_t i = 0; i < p->places.count; i++)
        instructions[i] = add_instruction(r, p->places.at[i]);
    for (size_t i = 0; i < p->counted.labels.count; i++)
        labels[i] = ks_strset_add(&process->labels, p->counted.labels.at[i]);
    KS_EACH (count, p->counted.counts) {
        count->kind.instruction = instructions[count->kind.instruction];
        if (count->kind.label != KS_NO_ID)
            count->kind.label = labels[count->kind.label];
        ks_sampled_add(process, count);
    }
    free(instructions);
    r->masks_seen |= p->masks_seen;
    clear_piece(p);
    if (process->labels.count > KS_LABEL_LIMIT)
        return ks_fail(err, "%s: " KS_TOO_MANY_LABELS, process->file->path);
    return 0;
}

static uint64_t piece_start(const struct reader *r, size_t index)
{
    const struct ks_csv_header *header = r->whole.header;

    return header->data_offset + (header->file_size - header->data_offset) * index / r->piece_count;
}

static int guess_piece(void *context, size_t task, unsigned worker, struct ks_error *err)
{
    struct reader *r = context;

    (void)worker;
    (void)err;
    ks_csv_piece_guess(&r->pieces[task].range);
    return 0;
}

static int commit_piece(void *context, size_t task, unsigned worker, struct ks_error *err)
{
    struct reader *r = context;
    struct piece *p = &r->pieces[task];

    (void)worker;
    return ks_csv_piece_settle(&p->range, &r->next, err) ? -1 : add_piece(r, p, err);
}

static int read_samples(struct reader *r, struct ks_error *err)
{
    const struct ks_csv_header *header = r->whole.header;

    for (size_t i = 0; i < COLUMNS; i++)
        r->columns[i] = ks_csv_column(header, column_names[i]);
    if (ks_csv_require(header, column_names[DISPATCH], err) < 0 ||
        ks_csv_require(header, column_names[INSTRUCTION], err) < 0)
        return -1;
    /* A power of two divides evenly among the usual numbers of processors. */
    while (r->piece_count < MOST_PIECES && header->file_size / PIECE_BYTES >= 2 * r->piece_count)
        r->piece_count *= 2;
    for (size_t i = 0; i < r->piece_count; i++)
        r->pieces[i] =
            (struct piece){.process = r->process,
                           .columns = r->columns,
                           .range = {header, r->progress, piece_start(r, i), piece_start(r, i + 1),
                                     read_rows, .context = &r->pieces[i]}};
    if (r->piece_count == 1)
        return read_rows(r->pieces, &r->whole, err) ? -1 : add_piece(r, r->pieces, err);
    r->next = ks_csv_first_place(header);
    return ks_parallel(r->piece_count, guess_piece, commit_piece, r, err);
}

int ks_sampled_read_csv(struct ks_sampled_process *process, const struct ks_import *import,
                        struct ks_error *err)
{
    const char *trace = find_trace(process);
    struct ks_str name = ks_str_of(process->file->name);
    struct reader r = {.process = process, .progress = import->progress, .piece_count = 1};

    if (!ks_parse_uint(ks_str_cut(&name, '_'), &process->pid))
        process->pid = 0;
    if (trace && read_trace(process, import, trace, err))
        return -1;
    if (trace && import->skips_hotspots)
        return 0;
    ks_progress_expect(import->progress, process->file->size);

    int status =
        ks_csv_open(&r.whole, process->file->path, ks_sampled_csv_marks, import->progress, err)
            ? -1
            : read_samples(&r, err);
    process->has_rounded_masks =
        r.masks_seen & MASK_UNREADABLE || r.masks_seen == MASK_ENDS_IN_ZEROS;
    for (size_t i = 0; i < r.piece_count; i++)
        clear_piece(&r.pieces[i]);
    ks_csv_close(&r.whole);
    ks_strset_free(&r.places);
    return status;
}
