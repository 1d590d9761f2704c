/* PC samples: finding their files, and adding each process's counts to the profile. */
#include "import/amd/samples.h"

#include <unistd.h>

#include "base/parallel.h"

static const char unknown_kernel[] = "(unknown kernel)";

struct job {
    struct ks_import *import;
    struct ks_sampled_process *processes;
    bool is_json;
    bool gives_launches; /* the profile has none from other files */
    ks_amd_agents *agents;
    struct ks_strset process_ids;
};

/* One process, while it is added to the profile. */
struct adder {
    struct ks_sampled_process *process;
    struct ks_profile *profile;
    uint64_t id;
    struct ks_strset symbol_ids;
    const struct ks_sampled_symbol **by_id;
    bool *sampled; /* by symbol, and then for the unknown kernel */
    struct ks_buf name;
};

static uint64_t entry_of(const struct ks_sampled_process *process,
                         const struct ks_sampled_symbol *symbol)
{
    KS_EACH (object, process->code_objects)
        if (object->id == symbol->code_object && object->load_base &&
            symbol->address >= object->load_base)
            return symbol->address - object->load_base;
    return symbol->entry_offset;
}

static int by_entry(const void *a, const void *b, void *unused)
{
    const struct ks_sampled_symbol *x = a;
    const struct ks_sampled_symbol *y = b;

    (void)unused;
    return x->code_object != y->code_object     ? KS_ORDER(x->code_object, y->code_object)
           : x->entry_offset != y->entry_offset ? KS_ORDER(x->entry_offset, y->entry_offset)
                                                : KS_ORDER(x->id, y->id);
}

static void index_symbols(struct adder *a)
{
    struct ks_sampled_process *process = a->process;

    KS_EACH (symbol, process->symbols)
        symbol->entry_offset = entry_of(process, symbol);
    KS_SORT(process->symbols, by_entry, NULL);
    a->by_id =
        KS_ARENA_NEW(&process->arena, const struct ks_sampled_symbol *, process->symbols.count);
    a->sampled = KS_ARENA_NEW(&process->arena, bool, process->symbols.count + 1);
    KS_EACH (symbol, process->symbols)
        a->by_id[ks_strset_add(&a->symbol_ids, KS_KEY_OF(symbol->id))] = symbol;
}

static const struct ks_sampled_symbol *symbol_with(const struct adder *a, uint64_t id)
{
    uint32_t index = id == KS_UNKNOWN_ID ? KS_NO_ID : ks_strset_find(&a->symbol_ids, KS_KEY_OF(id));

    return index == KS_NO_ID ? NULL : a->by_id[index];
}

/* With no record of its launch, a sample is in the last kernel that starts before it. */
static const struct ks_sampled_symbol *symbol_at(const struct adder *a,
                                                 const struct ks_sample_kind *kind)
{
    const struct ks_sampled_symbol *symbols = a->process->symbols.at;
    struct ks_sampled_symbol probe = {KS_UNKNOWN_ID, kind->code_object,
                                      .entry_offset = kind->offset};
    size_t low = 0;

    for (size_t high = a->process->symbols.count; low < high;) {
        size_t middle = (low + high) / 2;

        if (by_entry(&symbols[middle], &probe, NULL) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low && kind->code_object != KS_UNKNOWN_ID &&
                   symbols[low - 1].code_object == kind->code_object
               ? &symbols[low - 1]
               : NULL;
}

static const char *word_at(const ks_words *words, uint64_t index)
{
    return index < words->count ? words->at[index] : "";
}

static void add_figures(struct ks_hotspots *hot, struct ks_spot *spot, const char *label,
                        const struct ks_sample_count *count)
{
    const struct ks_sample_kind *kind = &count->kind;
    double samples = (double)count->samples;
    bool issued = kind->issue == KS_ISSUED;

    spot->weight += samples;
    if (kind->issue != KS_NOT_TOLD) {
        ks_spot_add(spot, ks_hotspots_column(hot, KS_SPOT_COUNT, KS_SPOT_ISSUED),
                    issued ? samples : 0, 1);
        ks_spot_add(spot, ks_hotspots_column(hot, KS_SPOT_COUNT, KS_SPOT_STALLED),
                    issued ? 0 : samples, 1);
    }
    if (label)
        ks_spot_add(spot, ks_hotspots_column(hot, issued ? KS_SPOT_TYPE : KS_SPOT_REASON, label),
                    samples, 1);
    ks_spot_add_sum(spot, ks_hotspots_column(hot, KS_SPOT_MEAN, "lanes"), (double)count->lanes,
                    (double)count->masks);
    ks_spot_add_sum(spot, ks_hotspots_column(hot, KS_SPOT_MEAN, "waves"), (double)count->waves,
                    (double)count->loads);
}

static void add_count(struct adder *a, const struct ks_sample_count *count)
{
    const struct ks_sample_kind *kind = &count->kind;
    const struct ks_sampled_process *process = a->process;
    const struct ks_sampled_symbol *symbol = symbol_with(a, kind->symbol);
    struct ks_hotspots *hot = &a->profile->hotspots;
    bool has_address = kind->code_object != KS_UNKNOWN_ID;

    if (!symbol && (symbol = symbol_at(a, kind)))
        ks_profile_note(a->profile, "Some samples have no record of their launch, so their kernel "
                                    "is inferred from their address. --kernel-trace records it.");
    if (kind->instruction >= process->instructions.count)
        ks_profile_note(a->profile,
                        "%s: some samples name an instruction that the file does not "
                        "list; they are shown as `?`.",
                        process->file->relative);
    a->sampled[symbol ? (size_t)(symbol - process->symbols.at) : process->symbols.count] = true;
    a->name.count = 0;
    ks_amd_tidy_name(&a->name, ks_str_of(symbol ? symbol->name : unknown_kernel));

    struct ks_site site = {
        .kernel = ks_buf_text(&a->name),
        .text = word_at(&process->instructions, kind->instruction),
        .process = a->id,
        .code_object = has_address ? kind->code_object : 0,
        .address = kind->offset,
        .has_address = has_address,
    };
    ks_sampled_locate(hot, &site, word_at(&process->comments, kind->instruction));
    add_figures(hot, ks_hotspots_spot(hot, site),
                kind->label == KS_NO_ID ? NULL : ks_strset_text(&process->labels, kind->label),
                count);
}

/* The two methods count different things, so of a process that has both, the better one is kept. */
static void add_samples(struct adder *a)
{
    struct ks_sampled_process *process = a->process;
    struct ks_hotspots *hot = &a->profile->hotspots;
    bool stochastic = false;

    KS_EACH (count, process->counts) {
        stochastic |= count->kind.issue != KS_NOT_TOLD;
        if (process->has_rounded_masks)
            count->masks = 0;
    }
    if (process->has_rounded_masks)
        ks_profile_note(
            a->profile,
            "%s: Exec_Mask has lost digits, as it does in a spreadsheet, so active lanes "
            "are left out. The file as rocprofv3 wrote it has them.",
            process->file->relative);
    KS_EACH (count, process->counts)
        if (stochastic == (count->kind.issue != KS_NOT_TOLD))
            add_count(a, count);
    KS_EACH (object, process->code_objects)
        KS_PUSH(hot->code_objects, {a->id, object->id, object->load_base});

    const char *method = stochastic ? "stochastic sampling" : "host-trap sampling";
    if (hot->method && strcmp(hot->method, method) != 0)
        ks_profile_note(a->profile, "Some files have stochastic samples and some host-trap ones. "
                                    "They are added up, though their intervals differ.");
    hot->method = method;
    hot->unit = "samples";
    if (a->sampled[process->symbols.count])
        ks_profile_note(a->profile,
                        "%s: some samples belong to no known kernel. Sample with "
                        "--kernel-trace, and keep the trace beside the samples.",
                        process->file->relative);
}

static void add_launch(struct adder *a, struct ks_batch *batch, struct ks_launch launch,
                       const struct ks_sampled_symbol *symbol)
{
    launch.shape.kernel = ks_batch_kernel(batch, ks_str_of(symbol ? symbol->name : unknown_kernel));
    launch.shape.process = a->id;
    if (symbol) {
        launch.shape.vector_regs = symbol->shape.vector_regs;
        launch.shape.accum_regs = symbol->shape.accum_regs;
        launch.shape.scalar_regs = symbol->shape.scalar_regs;
    }
    ks_batch_begin(batch, &launch);
}

static void add_launches(struct adder *a)
{
    const struct ks_sampled_process *process = a->process;
    struct ks_batch batch;

    ks_profile_add_source(a->profile,
                          (struct ks_source){.name = process->file->relative, .one_pass = true});
    ks_batch_init(&batch, a->profile);
    KS_EACH (each, process->launches) {
        struct ks_launch launch = each->launch;

        for (size_t i = 0; i < process->agents.count; i++)
            if (process->agent_handles.at[i] == each->agent &&
                process->agents.at[i].ids[0] != KS_NO_ID)
                launch.shape.device = process->agents.at[i].ids[0];
        add_launch(a, &batch, launch, symbol_with(a, each->symbol));
    }
    for (size_t i = 0; i <= process->symbols.count && !process->launches.count; i++) {
        if (!a->sampled[i])
            continue;
        add_launch(a, &batch, ks_blank_launch,
                   i < process->symbols.count ? &process->symbols.at[i] : NULL);
        a->profile->why_untimed =
            "the samples come with no kernel trace, so one stands for each kernel";
    }
    ks_batch_commit(&batch);
}

/* `7_ps_file_results.json` has its disassembly in `7_code_obj_info.json`. */
static int add_disassembly(struct adder *a, struct ks_error *err)
{
    struct ks_sampled_process *process = a->process;
    struct ks_str folder = ks_path_dir(process->file->path);

    for (int zipped = 0; zipped < 2; zipped++) {
        const char *path =
            ks_arena_format(&process->arena, "%.*s/%llu_code_obj_info.json%s", KS_STR_ARGS(folder),
                            (unsigned long long)process->pid, zipped ? ".gz" : "");

        if (!access(path, F_OK))
            return ks_sampled_read_disassembly(&a->profile->hotspots, process, a->id, path, err);
    }
    return 0;
}

static int read_process(void *context, size_t task, unsigned worker, struct ks_error *err)
{
    struct job *job = context;

    (void)worker;
    return (job->is_json ? ks_sampled_read_json : ks_sampled_read_csv)(&job->processes[task],
                                                                       job->import, err);
}

static int add_process(void *context, size_t task, unsigned worker, struct ks_error *err)
{
    struct job *job = context;
    struct ks_sampled_process *process = &job->processes[task];
    struct adder a = {process, job->import->profile, .id = process->pid};
    size_t before = job->process_ids.count;
    int status = 0;

    (void)worker;
    if (ks_strset_add(&job->process_ids, KS_KEY_OF(a.id)) < before) /* the same pid on two hosts */
        a.id = KS_OPAQUE_PROCESS | task;
    index_symbols(&a);
    if (process->counts.count) {
        add_samples(&a);
        status = job->is_json ? add_disassembly(&a, err) : 0;
    }
    if (job->gives_launches && process->has_counters)
        ks_profile_note(a.profile, "The counters in rocprofv3's JSON are not read; give it "
                                   "--output-format csv or rocpd.");
    if (job->gives_launches)
        add_launches(&a);
    if (!job->agents->count) {
        free(job->agents->at);
        *job->agents = process->agents;
        process->agents = (ks_amd_agents){0};
    }
    ks_strset_free(&a.symbol_ids);
    ks_buf_free(&a.name);
    ks_sampled_free(process);
    return status;
}

int ks_amd_find_samples(const struct ks_import *import, bool has_counters,
                        struct ks_amd_sample_files *found, struct ks_error *err)
{
    enum { HEAD_BYTES = 4096 };
    bool is_folder = ks_path_is_dir(import->path);
    const char *taken = NULL; /* the last; a name that adds to it, such as `.gz`, is a copy */
    struct ks_buf head = {0};
    int status = 0;

    KS_EACH (file, import->files) {
        const char *name = file->name;
        /* Beside counters, other JSON files are copies of those, and may be vast. */
        bool may_be_json = strcasestr(name, ".json") && (!has_counters || strstr(name, "ps_file"));
        bool may_be_csv =
            strcasestr(name, ".csv") && (!has_counters || strcasestr(name, "pc_sampling"));
        bool is_twin = taken && ks_str_starts(ks_str_of(file->path), taken);

        if (status || is_twin || (is_folder && !may_be_json && !may_be_csv))
            continue;
        head.count = 0;
        status = ks_file_head(file->path, HEAD_BYTES, &head, err);
        if (strstr(ks_buf_text(&head), "\"rocprofiler-sdk-tool\"") ||
            (ks_str_ends(ks_str_of(name), "ps_file_results.json") && !status))
            KS_PUSH(found->json, file);
        else if (ks_csv_recognise(ks_buf_view(&head), ks_sampled_csv_marks))
            KS_PUSH(found->csv, file);
        else
            continue;
        taken = file->path;
    }
    ks_buf_free(&head);
    return status;
}

int ks_amd_read_samples(struct ks_import *import, const struct ks_amd_sample_files *found,
                        const char *folder, ks_amd_agents *agents, struct ks_error *err)
{
    const ks_file_list *files = found->json.count ? &found->json : &found->csv;
    struct ks_profile *profile = import->profile;
    struct job job = {import, NULL, found->json.count > 0, !profile->sources.count,
                      .agents = agents};

    if (!files->count || (import->skips_hotspots && !job.gives_launches))
        return 0;
    if (job.gives_launches)
        profile->layout_name = job.is_json ? "rocprofv3 JSON" : "rocprofv3 CSV";
    job.processes = KS_NEW(struct ks_sampled_process, files->count);
    for (size_t i = 0; i < files->count; i++)
        job.processes[i].file = files->at[i];

    int status = ks_parallel(files->count, read_process, add_process, &job, err);
    ks_sampled_read_source(&profile->hotspots, folder);
    if (!status && !import->skips_hotspots && !profile->hotspots.spots.count)
        ks_profile_note(profile,
                        "%s holds no PC samples. Kernels shorter than the sampling "
                        "interval seldom get one.",
                        files->at[0]->relative);
    for (size_t i = 0; i < files->count; i++)
        ks_sampled_free(&job.processes[i]);
    free(job.processes);
    ks_strset_free(&job.process_ids);
    return status;
}
