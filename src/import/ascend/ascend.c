/* Finding the files of an Ascend profile, and sorting them into launches. */
#include "import/ascend/ascend.h"

#include <fnmatch.h>

enum kind { OTHER, CONTAINER, BLOCK, BASIC_INFO, METRICS, SUMMARY, BUNDLE };

struct found {
    struct ks_import *import;
    KS_VEC(struct ks_ascend_launch) launches;
    ks_ascend_files summaries;
    struct ks_strset folders;
    KS_VEC(size_t) launch_of_folder;
    struct ks_files siblings;
};

static enum kind kind_by_content(struct ks_str head)
{
    if (ks_ascend_is_container(head))
        return CONTAINER;
    if (ks_ascend_is_block(head))
        return BLOCK;
    if (ks_str_starts(head, "cann-rep") || ks_str_starts(head, "npu-rep"))
        return BUNDLE;
    if (ks_csv_recognise(head, ks_ascend_summary_marks))
        return SUMMARY;
    if (ks_csv_recognise(head, ks_ascend_metric_marks))
        return METRICS;
    return ks_csv_recognise(head, (const char *const[]){"Op Name", NULL}) &&
                   ks_csv_recognise(head, (const char *const[]){"Current Freq", "Device Id", NULL})
               ? BASIC_INFO
               : OTHER;
}

/* A file too damaged to recognise still goes to its reader, which says what is wrong with it. */
static enum kind kind_by_name(const struct ks_file *file)
{
    static const struct {
        const char *pattern;
        enum kind kind;
    } names[] = {
        {"visualize_data*.bin", CONTAINER},
        {"@(base_info|compute_load_*|memory_graph|memory_table).json", BLOCK},
        {"OpBasicInfo*.csv", BASIC_INFO},
        {"@(PipeUtilization|ArithmeticUtilization|Memory?(L0|UB)|L2Cache|ResourceConflictRatio)"
         "?(_+([0-9])).csv",
         METRICS},
        {"@(kernel_details|op_summary*).csv", SUMMARY},
    };

    for (size_t i = 0; i < KS_COUNT(names); i++)
        if (ks_file_is_named(file, names[i].pattern))
            return names[i].kind;
    return OTHER;
}

bool ks_has_ascend_name(const struct ks_file *file)
{
    return kind_by_name(file) != OTHER;
}

static int classify(const struct ks_file *file, enum kind *kind, struct ks_error *err)
{
    enum { HEAD_BYTES = 4096 };
    struct ks_buf head = {0};
    int status = ks_file_head(file->path, HEAD_BYTES, &head, err);

    *kind = kind_by_content(ks_buf_view(&head));
    *kind = *kind == OTHER ? kind_by_name(file) : *kind;
    ks_buf_free(&head);
    return status;
}

/* A folder's files are one launch, but each container after the first is another. */
static void add_to_launch(struct found *found, const struct ks_file *file, enum kind kind)
{
    uint32_t folder = ks_strset_add(&found->folders, ks_path_dir(file->path));
    size_t index = found->launches.count;

    if (folder == found->launch_of_folder.count)
        KS_PUSH(found->launch_of_folder, index);
    else if (kind != CONTAINER || !found->launches.at[found->launch_of_folder.at[folder]].container)
        index = found->launch_of_folder.at[folder];
    if (index == found->launches.count)
        KS_PUSH(found->launches, {.first = file});

    struct ks_ascend_launch *launch = &found->launches.at[index];
    launch->bytes += file->size;
    if (kind == CONTAINER)
        launch->container = file;
    else if (kind == BASIC_INFO && !launch->basic_info)
        launch->basic_info = file;
    else if (kind == BLOCK)
        KS_PUSH(launch->blocks, file);
    else if (kind == METRICS)
        KS_PUSH(launch->metrics, file);
}

/* The collector's raw data, and what the application profiler exports besides its summary. */
static bool is_beside_the_point(const struct ks_file *file)
{
    return !ks_file_is_named(file, "*.@(bin|json|csv)?(.gz)") ||
           ks_file_is_named(file, "@(task_time|aicpu)_*") ||
           !fnmatch("?(*/)dump/*", file->relative, FNM_EXTMATCH);
}

static int sort_files(struct found *found, const struct ks_files *files, bool in_folder,
                      struct ks_error *err)
{
    KS_EACH (file, *files) {
        enum kind kind = OTHER;

        if (in_folder && is_beside_the_point(file))
            continue;
        /* In a folder of thousands of launches, the collector's own names are enough. */
        if (in_folder && file->depth > 1)
            kind = kind_by_name(file);
        if (kind == OTHER && classify(file, &kind, err))
            return -1;
        if (kind == BUNDLE && !in_folder)
            return ks_fail(err,
                           "%s: this is a .rep bundle, whose layout is not final; name the "
                           "OPPROF folder that it was made from",
                           file->path);
        if (kind == SUMMARY)
            KS_PUSH(found->summaries, file);
        else if (kind != OTHER && kind != BUNDLE)
            add_to_launch(found, file, kind);
    }
    return 0;
}

/* One CSV file of a launch means little without the name and the duration, which are in another. */
static int find_basic_info(struct found *found, struct ks_error *err)
{
    struct ks_ascend_launch *launch = found->launches.at;

    if (ks_files_list(&found->siblings, ks_strset_text(&found->folders, 0), 0, err))
        return -1;
    KS_EACH (file, found->siblings)
        if (kind_by_name(file) == BASIC_INFO)
            launch->basic_info = file;
    return 0;
}

/* A name less the time of its export: op_summary_slice_0_20240418055200.csv. */
static struct ks_str export_stem(const struct ks_file *file)
{
    enum { TIME_DIGITS = 14 };
    struct ks_str stem = ks_str_of(file->path);
    size_t digits = 0;

    stem.size -= strlen(file->name) - strcspn(file->name, ".");
    while (digits < stem.size && ks_is_digit(stem.at[stem.size - 1 - digits]))
        digits++;
    stem.size -= digits == TIME_DIGITS ? digits : 0;
    return stem;
}

/* PyTorch writes RUN/ASCEND_PROFILER_OUTPUT/kernel_details.csv from a summary under RUN. */
static bool is_made_from(const struct ks_file *table, const struct ks_file *summary)
{
    const char *output = strstr(table->path, "ASCEND_PROFILER_OUTPUT/");

    return !strncmp(table->path, summary->path,
                    (size_t)((output ? output : table->name) - table->path));
}

/* Exporting again adds a file with the same launches, and PyTorch's table repeats msprof's. */
static bool is_superseded(const struct found *found, size_t index)
{
    const struct ks_file *file = found->summaries.at[index];

    if (index + 1 < found->summaries.count &&
        ks_str_equal(export_stem(file), export_stem(found->summaries.at[index + 1]))) {
        ks_profile_note(found->import->profile, "%s is an earlier export than %s, and is left out.",
                        file->relative, found->summaries.at[index + 1]->name);
        return true;
    }
    if (!ks_file_is_named(file, "op_summary*"))
        return false;

    const struct ks_file *table = NULL;
    KS_EACH (other, found->summaries) {
        if (strncasecmp((*other)->name, "kernel_details", strlen("kernel_details")) != 0)
            continue;
        if (is_made_from(*other, file))
            return true;
        table = *other;
    }
    if (table)
        ks_profile_note(found->import->profile,
                        "%s is left out, as %s may hold the same launches. Name it to see it.",
                        file->relative, table->relative);
    return table;
}

/* Takes the last folder off `*path` if it matches. */
static bool cut_folder(struct ks_str *path, const char *pattern)
{
    const char *slash = memrchr(path->at, '/', path->size);
    size_t start = slash ? (size_t)(slash + 1 - path->at) : 0;
    char *name = ks_format("%.*s", KS_STR_ARGS(ks_str_skip(*path, start)));
    bool matches = !fnmatch(pattern, name, FNM_EXTMATCH);

    free(name);
    path->size = matches ? start - (slash != NULL) : path->size;
    return matches;
}

/* The folder that one run of a collector made, as in OPPROF_TIME/device0/KERNEL/7. */
static void add_recording(struct ks_strset *recordings, const struct ks_file *file)
{
    struct ks_str folder = file->depth ? ks_path_dir(file->relative) : ks_str_of("");

    if (cut_folder(&folder, "+([0-9])"))
        cut_folder(&folder, "*");
    cut_folder(&folder, "@(device+([0-9])|ASCEND_PROFILER_OUTPUT|mindstudio_profiler_output)");
    ks_strset_add(recordings, folder.size ? folder : ks_str_of("."));
}

/* Frees `recordings`. They may be before and after a change, which nobody wants the mean of. */
static void note_recordings(struct ks_profile *profile, struct ks_strset *recordings)
{
    if (recordings->count > 1)
        ks_profile_note(
            profile,
            "This pools %zu recordings, such as %s and %s. Name one to see it alone, or "
            "give two to `kernscope compare`.",
            recordings->count, recordings->at[0].at, recordings->at[1].at);
    ks_strset_free(recordings);
}

static int read_summaries(const struct found *found, struct ks_error *err)
{
    struct ks_import *import = found->import;
    KS_VEC(struct ks_csv_file) files = {0};
    struct ks_strset recordings = {0};

    import->profile->layout_name = "Ascend application profile";
    for (size_t i = 0; i < found->summaries.count; i++)
        if (!is_superseded(found, i))
            KS_PUSH(files, {found->summaries.at[i],
                            ks_ascend_summary_marks,
                            {.name = found->summaries.at[i]->relative, .one_pass = true},
                            ks_ascend_read_summary,
                            NULL});
    ks_ascend_identify(&import->profile->device);
    ks_ascend_check_chip(import, false);
    KS_EACH (file, files)
        add_recording(&recordings, file->file);
    note_recordings(import->profile, &recordings);

    int status = (import->device_known && import->device_known(import->context, err)) ||
                 ks_import_csv_files(import, files.at, files.count, err);
    free(files.at);
    return status ? -1 : 0;
}

static int read_found(struct found *found, struct ks_error *err)
{
    struct ks_import *import = found->import;
    bool is_folder = ks_path_is_dir(import->path);

    if (sort_files(found, &import->files, is_folder, err))
        return -1;
    if (found->summaries.count && found->launches.count)
        return ks_fail(err, "%s holds two kinds of profile, %s and %s; name one", import->path,
                       found->summaries.at[0]->relative, found->launches.at[0].first->relative);
    if (!found->summaries.count && !found->launches.count)
        return KS_NOT_MINE;
    import->profile->has_blocks = true;
    if (found->summaries.count)
        return read_summaries(found, err);
    if (!is_folder && found->launches.at[0].metrics.count && find_basic_info(found, err))
        return -1;

    struct ks_strset recordings = {0};
    KS_EACH (launch, found->launches)
        add_recording(&recordings, launch->first);
    note_recordings(import->profile, &recordings);
    return ks_ascend_read_launches(import, found->launches.at, found->launches.count, err);
}

int ks_read_ascend(struct ks_import *import, struct ks_error *err)
{
    struct found found = {.import = import};
    int status = read_found(&found, err);

    KS_EACH (launch, found.launches) {
        free(launch->blocks.at);
        free(launch->metrics.at);
    }
    free(found.launches.at);
    free(found.summaries.at);
    ks_strset_free(&found.folders);
    free(found.launch_of_folder.at);
    ks_files_free(&found.siblings);
    return status;
}
