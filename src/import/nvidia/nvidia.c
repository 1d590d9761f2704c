/* Finding Nsight Compute's exports, by the header that follows whatever else was printed. */
#include "import/nvidia/nvidia.h"

#include "base/text.h"

enum { MESSAGE_LIMIT = 5, MESSAGE_BYTES = 300 };

/* Pages are read in this order: where several hold one value, the first has the most digits. */
enum kind { RAW, LISTING, DETAILS, SOURCE, PAGES, REPORT = PAGES, LOG, OTHER };

static const struct {
    ks_nvidia_page_fn *read;
    const char *name;
} pages[PAGES] = {
    [RAW] = {ks_nvidia_read_raw, "Nsight Compute raw page"},
    [LISTING] = {ks_nvidia_read_listing, "Nsight Compute listing"},
    [DETAILS] = {ks_nvidia_read_details, "Nsight Compute details page"},
    [SOURCE] = {ks_nvidia_read_source, "Nsight Compute source page"},
};

struct survey {
    const struct ks_file *file;
    enum kind kind;
    ks_words messages; /* the profiler's errors and warnings, each with its place */
};

static bool has_field(struct ks_str line, const char *name)
{
    return ks_csv_recognise(line, (const char *const[]){name, NULL});
}

static bool holds(struct ks_str text, const char *part)
{
    return memmem(text.at, text.size, part, strlen(part));
}

/* A listing's first rows name the launch, and its metrics follow soon after. */
static bool starts_listing(struct ks_str head)
{
    struct ks_str start = {head.at, KS_MIN(head.size, KS_HEAD_BYTES)};

    return holds(start, "__") && has_field(start, "Function Name");
}

/* The page whose header is `line`, or OTHER; LISTING means only that it may be. */
static enum kind page_of(struct ks_str line, struct ks_str rest)
{
    if (!holds(line, "ame") && !holds(line, "AME") && !holds(line, "ID") && !holds(line, "id"))
        return OTHER; /* which is most lines of a long log, quickly */

    bool has_id = has_field(line, "ID");
    bool has_kernel = has_field(line, "Kernel Name");
    bool has_process = has_field(line, "Process ID");

    if (has_field(line, "Metric Name") && (has_id || has_kernel))
        return DETAILS;
    if (has_id && has_kernel + has_process + holds(line, "__") >= 2)
        return RAW;
    if (has_kernel)
        return has_field(ks_str_cut(&rest, '\n'), "Source") ? SOURCE : OTHER;
    return has_id || has_field(line, "Function Name") ? LISTING : OTHER;
}

static void add_message(struct ks_nvidia *nvidia, struct survey *survey, size_t number,
                        struct ks_str line)
{
    survey->kind = LOG;
    if (ks_str_starts(line, "==PROF==") || survey->messages.count == MESSAGE_LIMIT)
        return;
    line.size = ks_text_head(line, MESSAGE_BYTES);
    KS_PUSH(survey->messages,
            ks_arena_format(&nvidia->arena, "line %zu: %.*s", number, KS_STR_ARGS(line)));
}

static void survey_head(struct ks_nvidia *nvidia, struct survey *survey, struct ks_str head)
{
    bool is_report = head.size >= 4 && !memcmp(head.at, "NVR", 4);
    bool may_list = true; /* a listing's reader starts at the first line that can head one */

    survey->kind = is_report ? REPORT : OTHER;
    survey->messages.count = 0;
    for (size_t number = 1; head.size && survey->kind >= LOG; number++) {
        struct ks_str from_here = head;
        struct ks_str line = ks_str_trim(ks_str_cut(&head, '\n'));

        if (ks_str_starts(line, "==PROF==") || ks_str_starts(line, "==WARNING==") ||
            ks_str_starts(line, "==ERROR==")) {
            add_message(nvidia, survey, number, line);
        } else {
            enum kind page = page_of(line, head);

            if (page == LISTING) {
                page = may_list && starts_listing(from_here) ? LISTING : OTHER;
                may_list = false;
            }
            survey->kind = page == OTHER ? survey->kind : page;
        }
    }
}

/* A long run prints a line for each launch above the header, so look further while there is hope.
 */
static int survey_file(struct ks_nvidia *nvidia, struct survey *survey, struct ks_error *err)
{
    bool alone = nvidia->import->files.count == 1;
    struct ks_buf head = {0};
    int status = 0;

    for (size_t size = KS_HEAD_BYTES; size <= KS_CSV_PREAMBLE_LIMIT && !status; size *= 4) {
        head.count = 0;
        status = ks_file_head(survey->file->path, size, &head, err);
        survey_head(nvidia, survey, ks_buf_view(&head));
        if (head.count < size || survey->kind < LOG || (survey->kind == OTHER && !alone))
            break;
    }
    if (survey->kind == OTHER &&
        ks_file_is_named(survey->file, "*.@(ncu-rep|ncu-repz|nsight-cuprof-report)"))
        survey->kind = REPORT;
    ks_buf_free(&head);
    return status;
}

static int fail_report(const struct ks_file *file, struct ks_error *err)
{
    const char *suffix = strrchr(file->name, '.');
    size_t stem = suffix ? (size_t)(suffix - file->name) + strlen(file->path) - strlen(file->name)
                         : strlen(file->path);
    char *export = ks_format("%.*s.raw.csv", (int)stem, file->path);
    struct ks_buf command = {0};

    ks_buf_puts(&command, "ncu --import ");
    ks_buf_shell_word(&command, file->path);
    ks_buf_puts(&command, " --csv --page raw --print-units base > ");
    ks_buf_shell_word(&command, export);
    ks_error_set(err, "%s is a binary Nsight Compute report; export it, and analyze the CSV: %s",
                 file->path, ks_buf_text(&command));
    ks_buf_free(&command);
    free(export);
    return -1;
}

static void put_messages(struct ks_buf *text, const struct survey *survey)
{
    KS_EACH (message, survey->messages)
        ks_buf_printf(text, " [%s]", *message);
}

static int fail_log(const struct survey *survey, struct ks_error *err)
{
    struct ks_buf said = {0};

    put_messages(&said, survey);
    if (said.count)
        ks_error_set(err, "%s holds no table, only what Nsight Compute said:%s", survey->file->path,
                     ks_buf_text(&said));
    else
        ks_error_set(err,
                     "%s:1: this is Nsight Compute's log with no CSV table in it; run ncu with "
                     "--csv, and let it finish",
                     survey->file->path);
    ks_buf_free(&said);
    return -1;
}

static void note_messages(struct ks_profile *profile, const struct survey *survey)
{
    struct ks_buf said = {0};

    put_messages(&said, survey);
    if (said.count)
        ks_profile_note(profile, "In %s, Nsight Compute said:%s", survey->file->relative,
                        ks_buf_text(&said));
    ks_buf_free(&said);
}

static int by_kind(const void *a, const void *b, void *unused)
{
    const struct survey *x = a;
    const struct survey *y = b;

    (void)unused;
    return x->kind != y->kind ? KS_ORDER(x->kind, y->kind) : KS_ORDER(x->file, y->file);
}

/* `surveys` are sorted by kind, and the first is a page. */
static int read_pages(struct ks_nvidia *nvidia, const struct survey *surveys, size_t count,
                      struct ks_error *err)
{
    struct ks_profile *profile = nvidia->import->profile;

    profile->layout_name = pages[surveys->kind].name;
    profile->why_untimed =
        "the export lacks gpu__time_duration.sum, which ncu collects with --section SpeedOfLight";
    ks_nvidia_load_labels(nvidia);
    for (const struct survey *survey = surveys; survey < surveys + count; survey++) {
        note_messages(profile, survey);
        if (survey->kind < PAGES && pages[survey->kind].read(nvidia, survey->file, err))
            return -1;
    }
    ks_nvidia_identify(nvidia);
    return nvidia->scattered || profile->sources.count > 1 ? ks_nvidia_merge(profile, err) : 0;
}

int ks_read_nvidia(struct ks_import *import, struct ks_error *err)
{
    struct ks_nvidia nvidia = {.import = import};
    bool is_folder = ks_path_is_dir(import->path);
    KS_VEC(struct survey) surveys = {0};
    int status = 0;

    KS_EACH (file, import->files) {
        if (status ||
            (is_folder && !ks_file_is_named(file, "*.@(csv|tsv|txt|log|out|gz|ncu-rep*)")))
            continue;
        KS_PUSH(surveys, {.file = file});
        status = survey_file(&nvidia, &surveys.at[surveys.count - 1], err);
    }
    KS_SORT(surveys, by_kind, NULL);

    enum kind best = surveys.count ? surveys.at->kind : OTHER;
    if (!status)
        status = best == OTHER    ? KS_NOT_MINE
                 : best == LOG    ? fail_log(surveys.at, err)
                 : best == REPORT ? fail_report(surveys.at->file, err)
                                  : read_pages(&nvidia, surveys.at, surveys.count, err);

    KS_EACH (survey, surveys)
        free(survey->messages.at);
    free(surveys.at);
    ks_strset_free(&nvidia.labels);
    ks_strset_free(&nvidia.labelled);
    free(nvidia.meaning.at);
    ks_arena_free(&nvidia.arena);
    return status;
}
