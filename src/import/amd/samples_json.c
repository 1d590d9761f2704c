/* rocprofv3's JSON: its PC samples, and the launches, kernels and GPUs that they belong to. */
#include "import/amd/samples.h"

#include "base/json_reader.h"

struct reader {
    struct ks_json_reader json;
    struct ks_sampled_process *process;
    bool skips_samples;
    bool only_samples; /* the launches came after them, so this is the second reading */
    bool launches_came_late;
    size_t tools;
};

/* Where to put the members that are wanted. A list of them ends with a NULL key. */
struct field {
    const char *key;
    uint64_t *value;
};

/* Reads the member into its field, or skips it. */
static void read_field(struct ks_json_reader *json, struct ks_str key, const struct field *fields)
{
    while (fields->key && !ks_str_is(key, fields->key))
        fields++;
    if (fields->key)
        ks_json_read_uint(json, fields->value);
    else
        ks_json_skip(json);
}

static void read_fields(struct ks_json_reader *json, const struct field *fields)
{
    struct ks_str key;

    KS_JSON_MEMBERS (json, key)
        read_field(json, key, fields);
}

static void read_handle(struct ks_json_reader *json, uint64_t *handle)
{
    read_fields(json, (struct field[]){{"handle", handle}, {0}});
}

static const char *read_copy(struct reader *r)
{
    struct ks_str text = ks_json_read_text(&r->json);

    return ks_arena_copy(&r->process->arena, text.at, text.size);
}

static double known(uint64_t value)
{
    return value == KS_UNKNOWN_ID ? KS_ABSENT : (double)value;
}

static double read_volume(struct ks_json_reader *json)
{
    uint64_t x = KS_UNKNOWN_ID, y = 1, z = 1;

    read_fields(json, (struct field[]){{"x", &x}, {"y", &y}, {"z", &z}, {0}});
    return known(x) * known(y) * known(z);
}

static void read_agent(struct reader *r)
{
    enum { GPU = 2, FIELD_LIMIT = 256 };
    struct ks_amd_agent agent = {0};
    uint64_t handle = KS_UNKNOWN_ID;
    struct ks_str key;

    KS_JSON_MEMBERS (&r->json, key) {
        char name[64];

        if (ks_str_is(key, "id")) {
            read_handle(&r->json, &handle);
        } else if (key.size >= sizeof name || agent.fields.specs.count > FIELD_LIMIT) {
            ks_json_skip(&r->json);
        } else {
            *(char *)mempcpy(name, key.at, key.size) = '\0';
            ks_device_set(&agent.fields, name, ks_json_read_text(&r->json), KS_SPEC_RECORDED);
        }
    }
    for (size_t i = 0; i < KS_COUNT(agent.ids); i++) {
        double id = ks_device_number(&agent.fields, i ? "node_id" : "logical_node_id");

        agent.ids[i] = id >= 0 && id < KS_NO_ID ? (uint32_t)id : KS_NO_ID;
    }
    if (ks_device_number(&agent.fields, "type") != GPU) {
        ks_device_free(&agent.fields);
        return;
    }
    KS_PUSH(r->process->agents, agent);
    KS_PUSH(r->process->agent_handles, handle);
}

static void read_code_object(struct reader *r)
{
    struct ks_code_object object = {0};

    read_fields(
        &r->json,
        (struct field[]){{"code_object_id", &object.id}, {"load_base", &object.load_base}, {0}});
    KS_PUSH(r->process->code_objects, object);
}

static void read_symbol(struct reader *r)
{
    struct ks_sampled_symbol symbol = {.id = KS_UNKNOWN_ID, .name = ""};
    uint64_t vector = KS_UNKNOWN_ID, accum = KS_UNKNOWN_ID, scalar = KS_UNKNOWN_ID;
    const struct field fields[] = {
        {"kernel_id", &symbol.id},
        {"code_object_id", &symbol.code_object},
        {"arch_vgpr_count", &vector},
        {"accum_vgpr_count", &accum},
        {"sgpr_count", &scalar},
        {"kernel_code_entry_byte_offset", &symbol.entry_offset},
        {0},
    };
    struct ks_str key;

    KS_JSON_MEMBERS (&r->json, key) {
        if (ks_str_is(key, "formatted_kernel_name") ||
            (ks_str_is(key, "kernel_name") && !*symbol.name))
            symbol.name = read_copy(r);
        else if (ks_str_is(key, "kernel_address"))
            read_handle(&r->json, &symbol.address);
        else
            read_field(&r->json, key, fields);
    }
    symbol.shape.vector_regs = known(vector);
    symbol.shape.accum_regs = known(accum);
    symbol.shape.scalar_regs = known(scalar);
    if (*symbol.name)
        KS_PUSH(r->process->symbols, symbol);
}

static void read_dispatch_info(struct ks_json_reader *json, struct ks_sampled_launch *launch,
                               uint64_t *dispatch)
{
    struct ks_shape *shape = &launch->launch.shape;
    uint64_t shared = KS_UNKNOWN_ID, scratch = KS_UNKNOWN_ID;
    const struct field fields[] = {
        {"dispatch_id", dispatch},
        {"kernel_id", &launch->symbol},
        {"group_segment_size", &shared},
        {"private_segment_size", &scratch},
        {0},
    };
    struct ks_str key;

    KS_JSON_MEMBERS (json, key) {
        if (ks_str_is(key, "agent_id"))
            read_handle(json, &launch->agent);
        else if (ks_str_is(key, "grid_size"))
            shape->grid_size = read_volume(json);
        else if (ks_str_is(key, "workgroup_size"))
            shape->group_size = read_volume(json);
        else
            read_field(json, key, fields);
    }
    shape->shared_bytes = known(shared);
    shape->scratch_bytes = known(scratch);
}

static void read_dispatch(struct reader *r)
{
    struct ks_sampled_launch launch = {ks_blank_launch, KS_UNKNOWN_ID, KS_UNKNOWN_ID};
    uint64_t dispatch = KS_UNKNOWN_ID, end = 0;
    const struct field fields[] = {
        {"start_timestamp", &launch.launch.start_ns}, {"end_timestamp", &end}, {0}};
    struct ks_str key;

    KS_JSON_MEMBERS (&r->json, key) {
        if (ks_str_is(key, "dispatch_info"))
            read_dispatch_info(&r->json, &launch, &dispatch);
        else
            read_field(&r->json, key, fields);
    }
    if (end > launch.launch.start_ns)
        launch.launch.duration_ns = (double)(end - launch.launch.start_ns);
    if (dispatch != KS_UNKNOWN_ID)
        ks_sampled_launch(r->process, dispatch, &launch);
    r->launches_came_late |= r->process->counts.count > 0;
}

static uint32_t read_label(struct reader *r)
{
    uint32_t label = ks_sampled_label(r->process, ks_json_read_text(&r->json));

    if (r->process->labels.count > KS_LABEL_LIMIT)
        ks_json_reader_fail(&r->json, KS_TOO_MANY_LABELS);
    return label;
}

static void read_snapshot(struct reader *r, struct ks_pc_sample *sample)
{
    struct ks_str key;

    KS_JSON_MEMBERS (&r->json, key) {
        if (ks_str_is(key, "stall_reason")) {
            sample->reason = read_label(r);
            ks_json_leave(&r->json);
            break;
        }
        ks_json_skip(&r->json);
    }
}

static void read_record(struct reader *r, struct ks_pc_sample *sample)
{
    struct ks_json_reader *json = &r->json;
    struct ks_sample_kind *kind = &sample->kind;
    struct ks_str key;
    uint64_t issued, dispatch = KS_UNKNOWN_ID;

    KS_JSON_MEMBERS (json, key) {
        if (ks_str_is(key, "pc"))
            read_fields(json, (struct field[]){{"code_object_id", &kind->code_object},
                                               {"code_object_offset", &kind->offset},
                                               {0}});
        else if (ks_str_is(key, "exec_mask"))
            sample->has_mask = ks_json_read_uint(json, &sample->mask);
        else if (ks_str_is(key, "dispatch_id"))
            ks_json_read_uint(json, &dispatch);
        else if (ks_str_is(key, "wave_issued"))
            kind->issue = !ks_json_read_uint(json, &issued) ? KS_NOT_TOLD
                          : issued                          ? KS_ISSUED
                                                            : KS_STALLED;
        else if (ks_str_is(key, "wave_cnt"))
            sample->has_waves = ks_json_read_uint(json, &sample->waves);
        else if (ks_str_is(key, "inst_type"))
            sample->type = read_label(r);
        else if (ks_str_is(key, "snapshot"))
            read_snapshot(r, sample);
        else
            ks_json_skip(json);
    }
    kind->symbol = ks_sampled_symbol_of(r->process, dispatch);
}

static void read_sample(struct reader *r)
{
    struct ks_pc_sample sample = ks_blank_sample;
    bool has_record = false;
    struct ks_str key;

    KS_JSON_MEMBERS (&r->json, key) {
        has_record |= ks_str_is(key, "record");
        if (ks_str_is(key, "record"))
            read_record(r, &sample);
        else if (ks_str_is(key, "inst_index"))
            ks_json_read_uint(&r->json, &sample.kind.instruction);
        else
            ks_json_skip(&r->json);
    }
    if (has_record)
        ks_sampled_count(r->process, &sample);
    else
        ks_json_reader_fail(&r->json, "a sample has no `record`; was it written by rocprofv3?");
}

static void read_instruction(struct reader *r)
{
    KS_PUSH(r->process->instructions, read_copy(r));
}

static void read_comment(struct reader *r)
{
    KS_PUSH(r->process->comments, read_copy(r));
}

static void read_counters(struct reader *r)
{
    r->process->has_counters = true;
    ks_json_skip(&r->json);
}

/* The arrays that are read, each as a member of the process's object or of one of that's. */
static const struct list {
    const char *within;
    const char *key;
    void (*read)(struct reader *r);
} lists[] = {
    {"", "agents", read_agent},
    {"", "code_objects", read_code_object},
    {"", "kernel_symbols", read_symbol},
    {"strings", "pc_sample_instructions", read_instruction},
    {"strings", "pc_sample_comments", read_comment},
    {"buffer_records", "kernel_dispatch", read_dispatch},
    {"buffer_records", "pc_sample_host_trap", read_sample},
    {"buffer_records", "pc_sample_stochastic", read_sample},
    {"callback_records", "counter_collection", read_counters},
};

static void read_members(struct reader *r, const char *within);

static void read_member(struct reader *r, const char *within, struct ks_str key)
{
    for (const struct list *list = lists; list < lists + KS_COUNT(lists); list++) {
        bool is_wanted = list->read == read_sample ? !r->skips_samples : !r->only_samples;

        if (!*within && *list->within && ks_str_is(key, list->within)) {
            read_members(r, list->within);
            return;
        }
        if (is_wanted && !strcmp(within, list->within) && ks_str_is(key, list->key)) {
            KS_JSON_ITEMS (&r->json)
                list->read(r);
            return;
        }
    }
    if (!*within && ks_str_is(key, "metadata"))
        read_fields(&r->json, (struct field[]){{"pid", &r->process->pid}, {0}});
    else
        ks_json_skip(&r->json);
}

static void read_members(struct reader *r, const char *within)
{
    struct ks_str key;

    KS_JSON_MEMBERS (&r->json, key)
        read_member(r, within, key);
}

static int read_file(struct reader *r, struct ks_progress *progress, struct ks_error *err)
{
    struct ks_str key;

    r->tools = 0;
    ks_progress_expect(progress, r->process->file->size);
    ks_json_reader_open(&r->json, r->process->file->path, progress);
    KS_JSON_MEMBERS (&r->json, key) {
        if (!ks_str_is(key, "rocprofiler-sdk-tool")) {
            ks_json_skip(&r->json);
            continue;
        }
        KS_JSON_ITEMS (&r->json) {
            if (r->tools++)
                ks_json_reader_fail(&r->json, "a second process; keep each in a file of its own");
            read_members(r, "");
        }
    }
    if (!r->tools)
        ks_json_reader_fail(&r->json,
                            "no `rocprofiler-sdk-tool` list; was it written by rocprofv3?");
    return ks_json_reader_close(&r->json, err);
}

int ks_sampled_read_json(struct ks_sampled_process *process, const struct ks_import *import,
                         struct ks_error *err)
{
    struct reader r = {.process = process, .skips_samples = import->skips_hotspots};

    if (read_file(&r, import->progress, err))
        return -1;
    if (!r.launches_came_late)
        return 0;
    ks_sampled_forget_counts(process);
    r.only_samples = true;
    return read_file(&r, import->progress, err);
}
