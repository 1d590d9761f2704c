/* Finding the files of an AMD profile: a rocprof-compute workload, or what rocprofv3 leaves. */
#include "import/amd/amd.h"

#include <fnmatch.h>
#include <unistd.h>

#include "base/yaml.h"

struct found {
    struct ks_import *import;
    const char *folder; /* that may hold sysinfo.csv and roofline.csv */
    ks_file_list tables;
    ks_file_list traces;
    ks_file_list databases;
    ks_file_list agent_files;
    struct ks_amd_sample_files samples;
    struct ks_arena arena;
};

static bool is_in(const struct ks_file *file, const char *folder)
{
    return ks_str_is(ks_path_dir(file->path), folder);
}

static const char *folder_of(struct found *found, const struct ks_file *file)
{
    struct ks_str folder = ks_path_dir(file->path);

    return ks_arena_copy(&found->arena, folder.at, folder.size);
}

/* A workload is often one level down, as in workloads/NAME/MODEL. */
static int find_workload(struct found *found, struct ks_error *err)
{
    const struct ks_file *nearest = NULL;

    KS_EACH (file, found->import->files)
        if (ks_file_is_named(file, "sysinfo.csv") && (!nearest || file->depth < nearest->depth))
            nearest = file;
    KS_EACH (file, found->import->files)
        if (nearest && nearest->depth && file != nearest && ks_file_is_named(file, "sysinfo.csv"))
            return ks_fail(err, "%s holds several workloads, such as %s and %s; name one",
                           found->import->path, folder_of(found, nearest), folder_of(found, file));
    if (!nearest && found->import->files.count)
        nearest = found->import->files.at;
    KS_EACH (file, found->import->files)
        if (!ks_file_is_named(nearest, "sysinfo.csv") && file->depth < nearest->depth)
            nearest = file;
    found->folder = nearest ? folder_of(found, nearest) : found->import->path;
    return 0;
}

static size_t add_named(struct found *found, const char *pattern)
{
    size_t before = found->tables.count;

    KS_EACH (file, found->import->files) {
        const struct ks_file *last =
            found->tables.count ? found->tables.at[found->tables.count - 1] : NULL;
        /* `gunzip -k` leaves the same pass twice. */
        bool is_twin = last && ks_str_starts(ks_str_of(file->name), last->name);

        if (is_in(file, found->folder) && ks_file_is_named(file, pattern) && !is_twin)
            KS_PUSH(found->tables, file);
    }
    return found->tables.count - before;
}

/*
 * A workload also holds old reports, so its counter files go by name. Earlier files win ties. The
 * merged table adds nothing to long passes, but wide passes were meant to be read through it.
 */
static void find_workload_tables(struct found *found)
{
    if (add_named(found, "results_*.csv?(.gz)"))
        return;
    add_named(found, "pmc_perf.csv?(.gz)");
    add_named(found, "pmc_perf_*.csv?(.gz)");
    add_named(found, "SQ*.csv?(.gz)");
}

static bool has_column(struct ks_str head, const char *name, const char *old_name)
{
    return ks_csv_recognise(head, (const char *const[]){name, old_name, NULL});
}

static int classify(struct found *found, const struct ks_file *file, struct ks_error *err)
{
    enum { HEADER_BYTES = 4096 };
    struct ks_buf bytes = {0};
    int status = ks_file_head(file->path, HEADER_BYTES, &bytes, err);
    struct ks_str head = ks_buf_view(&bytes);
    bool has_launches = has_column(head, "Kernel_Name", "KernelName");

    /* A file with rocprofv3's name for it is a pass that must not go missing, even if damaged. */
    if (ks_str_starts(head, "SQLite format 3") || ks_file_is_named(file, "*_results.db"))
        KS_PUSH(found->databases, file);
    else if (has_column(head, "Agent_Type", NULL))
        KS_PUSH(found->agent_files, file);
    else if (has_column(head, "Counter_Name", "Counter_Value") ||
             ks_file_is_named(file, "*counter_collection.csv*"))
        KS_PUSH(found->tables, file);
    else if (has_launches &&
             (has_column(head, "Grid_Size_X", "Kind") || ks_file_is_named(file, "timestamps.csv")))
        KS_PUSH(found->traces, file);
    else if (has_launches && has_column(head, "Grid_Size", "grd"))
        KS_PUSH(found->tables, file);
    ks_buf_free(&bytes);
    return status;
}

/* `beside` with its kind of file replaced, if there is such a file; else NULL. */
static const char *sibling(struct found *found, const char *beside, const char *kind,
                           const char *other_kind)
{
    const char *name = ks_path_name(beside);
    const char *at = strstr(name, kind);
    const char *path =
        at ? ks_arena_format(&found->arena, "%.*s%s", (int)(at - beside), beside, other_kind)
           : NULL;

    return path && !access(path, F_OK) ? path : NULL;
}

static const char *in_folder(struct found *found, const char *name)
{
    const char *path = ks_arena_format(&found->arena, "%s/%s", found->folder, name);

    KS_EACH (file, found->import->files)
        if (is_in(file, found->folder) && ks_file_is_named(file, name))
            return file->path;
    return access(path, F_OK) ? NULL : path;
}

/* rocprofv3 puts each run of a job file in a folder such as pass_3. */
static const char *run_label(struct found *found, const struct ks_file *file)
{
    for (struct ks_str rest = ks_path_dir(file->relative); rest.size;) {
        struct ks_str part = ks_str_cut(&rest, '/');
        const char *name = ks_arena_copy(&found->arena, part.at, part.size);

        if (!fnmatch("@(pmc|pass)?(_)+([0-9])", name, FNM_EXTMATCH))
            return name;
    }
    return NULL;
}

static int read_tables(struct found *found, const struct ks_import *import,
                       const ks_file_list *tables, bool of_workload, struct ks_error *err)
{
    struct ks_csv_file *files = KS_ARENA_NEW(&found->arena, struct ks_csv_file, tables->count);

    for (size_t i = 0; i < tables->count; i++) {
        const struct ks_file *file = tables->at[i];
        struct ks_source source = {
            .name = file->relative,
            .run = of_workload ? file->name : run_label(found, file),
            .order_by_time = of_workload && ks_file_is_named(file, "results_*"),
            .merged = of_workload && ks_file_is_named(file, "pmc_perf.csv*"),
        };

        files[i] = (struct ks_csv_file){file, ks_amd_table_marks, source, ks_amd_read_table, NULL};
    }
    return ks_import_csv_files(import, files, tables->count, err);
}

static bool is_timed(const struct ks_profile *profile, const struct ks_source *source)
{
    for (size_t i = 0; i < source->record_count; i++)
        if (profile->records.at[source->first_record + i].start_ns)
            return true;
    return !source->record_count;
}

/* Before ROCm 6.3 a counter file had no times; the trace of the same process has them. */
static int borrow_times(struct found *found, const struct ks_source *source, const char *trace,
                        struct ks_error *err)
{
    struct ks_import import = {.path = trace, .profile = ks_profile_new()};
    const struct ks_file file = {trace, trace, ks_path_name(trace), 0, 0};
    const struct ks_file *one = &file;
    struct ks_strset dispatches = {0};
    KS_VEC(const struct ks_record *) timed = {0};
    int status = read_tables(found, &import, &(ks_file_list){&one, 1, 1}, false, err);

    KS_EACH (record, import.profile->records)
        if (ks_strset_add(&dispatches, KS_KEY_OF(record->dispatch)) == timed.count)
            KS_PUSH(timed, record);
    for (size_t i = 0; i < source->record_count; i++) {
        struct ks_record *record = &found->import->profile->records.at[source->first_record + i];
        uint32_t id = ks_strset_find(&dispatches, KS_KEY_OF(record->dispatch));

        if (id < timed.count) {
            record->start_ns = timed.at[id]->start_ns;
            record->duration_ns = timed.at[id]->duration_ns;
        }
    }
    free(timed.at);
    ks_strset_free(&dispatches);
    ks_profile_free(import.profile);
    return status;
}

static int supply_times(struct found *found, struct ks_error *err)
{
    struct ks_profile *profile = found->import->profile;
    bool any_timed = false;

    for (size_t i = 0; i < found->tables.count; i++) {
        const struct ks_source *source = &profile->sources.at[i];
        const char *trace = is_timed(profile, source)
                                ? NULL
                                : sibling(found, found->tables.at[i]->path, "counter_collection",
                                          "kernel_trace.csv");

        if (trace && borrow_times(found, source, trace, err))
            return -1;
        any_timed |= is_timed(profile, source);
    }
    /* rocprof 1 and 2 timed the kernels in a run of their own. */
    found->tables.count = 0;
    if (any_timed || !add_named(found, "timestamps.csv"))
        return 0;
    return read_tables(found, found->import, &found->tables, true, err);
}

/* rocprofv3 can write one run both ways, side by side. */
static bool is_beside_a_table(const struct found *found, const struct ks_file *database)
{
    KS_EACH (table, found->tables)
        if (ks_str_equal(ks_path_dir((*table)->path), ks_path_dir(database->path)))
            return true;
    return false;
}

static int read_databases(struct found *found, ks_amd_agents *agents, struct ks_error *err)
{
    KS_EACH (file, found->databases)
        ks_progress_expect(found->import->progress, (*file)->size);
    KS_EACH (file, found->databases) {
        struct ks_source source = {.name = (*file)->relative, .run = run_label(found, *file)};

        if (ks_amd_read_rocpd(found->import, *file, source, agents, err))
            return -1;
    }
    return 0;
}

static int read_launches(struct found *found, bool of_workload, ks_amd_agents *agents,
                         struct ks_error *err)
{
    struct ks_import *import = found->import;
    struct ks_profile *profile = import->profile;
    size_t kept = 0;

    profile->tidy_name = ks_amd_tidy_name;
    if (!found->tables.count && found->databases.count) {
        profile->layout_name = "rocpd";
        return read_databases(found, agents, err);
    }
    KS_EACH (file, found->databases)
        if (ks_file_is_named(*file, "*_results.db") && !is_beside_a_table(found, *file))
            found->databases.at[kept++] = *file;
    found->databases.count = kept;

    const ks_file_list *tables = found->tables.count ? &found->tables : &found->traces;
    const char *agent_file = found->agent_files.count ? found->agent_files.at[0]->path : NULL;

    profile->layout_name = of_workload ? "rocprof-compute workload" : "rocprofv3 CSV";
    if (!agent_file && tables->count)
        agent_file =
            sibling(found, tables->at[0]->path,
                    found->tables.count ? "counter_collection" : "kernel_trace", "agent_info.csv");
    if ((agent_file && ks_amd_read_agents(agents, agent_file, err)) ||
        read_tables(found, import, tables, of_workload, err) ||
        (found->tables.count && supply_times(found, err)))
        return -1;
    return read_databases(found, agents, err);
}

/* `kernscope profile` keeps this file in a workload until its last pass is done. */
static void note_if_partial(struct found *found)
{
    const char *path = in_folder(found, "partial.yaml");
    struct ks_error ignored;
    struct ks_yaml *marker = path ? ks_yaml_load(path, &ignored) : NULL;
    const char *finished = ks_yaml_text(ks_yaml_get(marker, "finished"));
    const char *total = ks_yaml_text(ks_yaml_get(marker, "total"));

    found->import->profile->partial = path;
    if (path)
        ks_profile_note(found->import->profile,
                        "This profile is partial: %s of %s passes finished. `kernscope profile "
                        "--resume` collects the rest.",
                        finished ? finished : "?", total ? total : "?");
    free(marker);
}

static bool may_be_ours(const struct ks_file *file)
{
    return ks_file_is_named(file, "*.@(csv|gz|db|sqlite|rocpd)") &&
           !(file->depth > 1 && ks_has_ascend_name(file));
}

static int read_found(struct found *found, struct ks_error *err)
{
    struct ks_import *import = found->import;
    struct ks_device *device = &import->profile->device;
    const char *sysinfo = in_folder(found, "sysinfo.csv");
    const char *roofline = in_folder(found, "roofline.csv");
    bool is_folder = ks_path_is_dir(import->path);
    ks_amd_agents agents = {0};

    find_workload_tables(found);

    bool of_workload =
        found->tables.count && (sysinfo || !ks_file_is_named(found->tables.at[0], "results_*"));
    found->tables.count = of_workload ? found->tables.count : 0;
    KS_EACH (file, import->files)
        if (!of_workload && (!is_folder || may_be_ours(file)) && classify(found, file, err))
            return -1;
    if (ks_amd_find_samples(import, found->tables.count + found->databases.count > 0,
                            &found->samples, err))
        return -1;
    if (!found->tables.count && !found->traces.count && !found->databases.count &&
        !found->samples.json.count && !found->samples.csv.count &&
        !(is_folder && (sysinfo || found->agent_files.count)))
        return KS_NOT_MINE;

    note_if_partial(found);
    if ((sysinfo && ks_amd_read_sysinfo(device, sysinfo, err)) ||
        (roofline && ks_amd_read_roofline(device, roofline, err)))
        return -1;
    ks_amd_identify(device);
    if (sysinfo && import->device_known && import->device_known(import->context, err))
        return -1;

    int status = read_launches(found, of_workload, &agents, err);
    if (!status)
        status = ks_amd_read_samples(import, &found->samples, found->folder, &agents, err);
    if (!status && !sysinfo)
        status = ks_amd_adopt_agent(import, &agents, err);
    ks_amd_identify(device);
    ks_amd_agents_free(&agents);
    return status;
}

int ks_read_amd(struct ks_import *import, struct ks_error *err)
{
    struct found found = {.import = import};
    int status = find_workload(&found, err) ? -1 : read_found(&found, err);

    free(found.tables.at);
    free(found.traces.at);
    free(found.databases.at);
    free(found.agent_files.at);
    free(found.samples.json.at);
    free(found.samples.csv.at);
    ks_arena_free(&found.arena);
    return status;
}
