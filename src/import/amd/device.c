/* An AMD device's specification. Its fields go by the names in today's sysinfo.csv. */
#include "import/amd/amd.h"

enum { FIELD_LIMIT = 1000, SYSINFO_ROWS = 10 };

struct rename {
    const char *old;
    const char *current;
};

static const struct rename omniperf_1[] = {
    {"host_name", "hostname"},
    {"host_cpu", "cpu_model"},
    {"host_distro", "linux_distro"},
    {"host_kernel", "linux_kernel_version"},
    {"host_rocmver", "rocm_version"},
    {"date", "timestamp"},
    {"gpu_soc", "gpu_arch"},
    {"name", "gpu_model"},
    {"numSE", "se_per_gpu"},
    {"numCU", "cu_per_gpu"},
    {"numSIMD", "simd_per_cu"},
    {"numSQC", "sqc_per_gpu"},
    {"waveSize", "wave_size"},
    {"maxWavesPerCU", "max_waves_per_cu"},
    {"maxWorkgroupSize", "workgroup_max_size"},
    {"L1", "gpu_l1"},
    {"L2", "gpu_l2"},
    {"L2Banks", "l2_banks"},
    {"sclk", "max_sclk"},
    {"mclk", "max_mclk"},
    {"hbmBW", "hbm_bw"},
    {0},
};

static const struct rename agent_fields[] = {
    {"Name", "gpu_arch"},
    {"Product_Name", "gpu_model"},
    {"Device_Id", "gpu_chip_id"},
    {"Cu_Count", "cu_per_gpu"},
    {"Simd_Per_Cu", "simd_per_cu"},
    {"Num_Shader_Banks", "se_per_gpu"},
    {"Num_Xcc", "num_xcd"},
    {"Wave_Front_Size", "wave_size"},
    {"Max_Waves_Per_Cu", "max_waves_per_cu"},
    {"Workgroup_Max_Size", "workgroup_max_size"},
    {"Max_Engine_Clk_Fcompute", "max_sclk"},
    {0},
};

static const char *current_name(const char *name)
{
    for (const struct rename *rename = omniperf_1; rename->old; rename++)
        if (!strcasecmp(name, rename->old))
            return rename->current;
    return name;
}

static bool is_label(const char *name)
{
    return strcasestr(name, "version") || strcasestr(name, "bios");
}

/* No size, count or clock is ever 0; collectors write that when they could not find out. */
static void set_field(struct ks_device *device, const char *name, struct ks_str text, double number)
{
    if (isnan(number) || is_label(name))
        ks_device_set(device, name, text, KS_SPEC_RECORDED);
    else
        ks_device_set_number(device, name, number > 0 ? number : KS_ABSENT, KS_SPEC_RECORDED);
}

static int set_from_cell(struct ks_device *device, const char *name, const struct ks_csv *csv,
                         int column, struct ks_error *err)
{
    struct ks_str text = ks_csv_text(csv, column);
    double number;

    set_field(device, name, text, ks_csv_parse_number(csv, text, &number) ? number : KS_ABSENT);
    return is_label(name) ? 0 : ks_csv_check_marks(csv, text, name, err);
}

static int open_description(struct ks_csv *csv, const char *path, const char *const *marks,
                            struct ks_error *err)
{
    if (ks_csv_open(csv, path, marks, NULL, err))
        return -1;
    if (csv->header->count > FIELD_LIMIT)
        return ks_csv_fail(err, csv, "past the limit of %d columns for this file", FIELD_LIMIT);
    return 0;
}

static int read_fields(struct ks_device *device, const struct ks_csv *csv, struct ks_error *err)
{
    struct ks_buf name = {0};
    int status = 0;

    for (size_t i = 0; !status && i < csv->header->count; i++) {
        name.count = 0;
        for (const char *c = current_name(csv->header->names[i]); *c; c++)
            ks_buf_putc(&name, (char)(*c == ' ' ? '_' : ks_is_letter(*c) ? *c | 0x20 : *c));
        if (name.count)
            status = set_from_cell(device, ks_buf_text(&name), csv, (int)i, err);
    }
    ks_buf_free(&name);
    return status;
}

/* The first row that names a chip counts, or else the last. Above it may be units or remarks. */
int ks_amd_read_sysinfo(struct ks_device *device, const char *path, struct ks_error *err)
{
    static const char *const marks[] = {"gpu_arch", "gpu_soc", NULL};
    struct ks_csv csv;
    int status = open_description(&csv, path, marks, err) ? -1 : ks_csv_next(&csv, err);

    if (!status)
        status = ks_csv_fail(err, &csv, "no row follows the header; copy or record the file again");
    for (unsigned rows = 1; status > 0; rows++) {
        struct ks_str arch = ks_csv_text(&csv, ks_csv_column(csv.header, "gpu_arch|gpu_soc"));

        status = read_fields(device, &csv, err);
        if (!status && rows < SYSINFO_ROWS && !ks_str_find_nocase(arch, ks_str_of("gfx")))
            status = ks_csv_next(&csv, err);
    }
    ks_csv_close(&csv);
    return status;
}

static int read_ceilings(struct ks_device *device, const struct ks_csv *csv, struct ks_error *err)
{
    for (size_t i = 0; i < csv->header->count; i++) {
        const char *column = csv->header->names[i];
        size_t size = strlen(column);
        double value;

        if (size < 4 || !strcasecmp(column, "device") || !strcasecmp(column + size - 3, "Low") ||
            !strcasecmp(column + size - 4, "High"))
            continue;
        if (ks_csv_number(csv, (int)i, &value, err))
            return -1;
        if (value > 0) /* 0 means that the chip lacks the unit */
            ks_device_set_number(device,
                                 ks_arena_format(&device->arena, "%s_empirical_peak", column),
                                 value, KS_SPEC_MEASURED);
    }
    return 0;
}

/* There is a row for each device, and all are of one kind, so the first serves. */
int ks_amd_read_roofline(struct ks_device *device, const char *path, struct ks_error *err)
{
    static const char *const marks[] = {"device", "HBMBw", NULL};
    struct ks_csv csv;
    int status = open_description(&csv, path, marks, err) ? -1 : ks_csv_next(&csv, err);

    if (status > 0)
        status = read_ceilings(device, &csv, err);
    ks_csv_close(&csv);
    return status;
}

static int add_agent(ks_amd_agents *agents, const struct ks_csv *csv, struct ks_error *err)
{
    struct ks_amd_agent agent = {0};
    int status = 0;

    for (const struct rename *field = agent_fields; field->old && !status; field++)
        status = set_from_cell(&agent.fields, field->old, csv,
                               ks_csv_column(csv->header, field->old), err);
    for (size_t i = 0; i < KS_COUNT(agent.ids); i++) {
        int column = ks_csv_column(csv->header, i ? "Node_Id" : "Logical_Node_Id");
        uint64_t id;

        agent.ids[i] = ks_parse_uint(ks_csv_text(csv, column), &id) ? (uint32_t)id : KS_NO_ID;
    }
    KS_PUSH(*agents, agent);
    return status;
}

int ks_amd_read_agents(ks_amd_agents *agents, const char *path, struct ks_error *err)
{
    static const char *const marks[] = {"Agent_Type", NULL};
    struct ks_csv csv;
    int status = open_description(&csv, path, marks, err) ? -1 : 1;

    while (status > 0 && (status = ks_csv_next(&csv, err)) > 0)
        if (ks_str_is_nocase(ks_csv_text(&csv, ks_csv_column(csv.header, marks[0])), "GPU") &&
            add_agent(agents, &csv, err))
            status = -1;
    ks_csv_close(&csv);
    return status;
}

static const struct ks_amd_agent *find_agent(const ks_amd_agents *agents, uint32_t id)
{
    for (size_t i = 0; i < KS_COUNT(agents->at->ids); i++)
        KS_EACH (agent, *agents)
            if (agent->ids[i] == id)
                return agent;
    return id < agents->count ? &agents->at[id] : agents->at; /* numbered among the GPUs alone */
}

static const char *arch_of(const struct ks_amd_agent *agent)
{
    const char *arch = ks_device_text(&agent->fields, "Name");

    return arch ? arch : "unknown";
}

int ks_amd_adopt_agent(const struct ks_import *import, const ks_amd_agents *agents,
                       struct ks_error *err)
{
    const struct ks_amd_agent *chosen = NULL;
    uint32_t chosen_id = 0;

    if (!agents->count)
        return 0;
    KS_EACH (entry, import->profile->shapes) {
        uint32_t id = ((const struct ks_shape *)(const void *)entry->at)->device;
        const struct ks_amd_agent *agent = find_agent(agents, id);

        if (agent == chosen || (import->wants_device && !import->wants_device(import->context, id)))
            continue;
        if (chosen && (strcmp(arch_of(agent), arch_of(chosen)) != 0 ||
                       islessgreater(ks_device_number(&agent->fields, "Cu_Count"),
                                     ks_device_number(&chosen->fields, "Cu_Count"))))
            return ks_fail(err,
                           "%s: kernels ran on unlike GPUs, %u (%s) and %u (%s); choose one "
                           "with --gpu-id",
                           import->path, chosen_id, arch_of(chosen), id, arch_of(agent));
        chosen = agent;
        chosen_id = id;
    }
    for (const struct rename *field = agent_fields; chosen && field->old; field++) {
        const struct ks_spec *spec = ks_device_find(&chosen->fields, field->old);

        if (spec && spec->text)
            set_field(&import->profile->device, field->current, ks_str_of(spec->text), spec->value);
    }
    return 0;
}

void ks_amd_agents_free(ks_amd_agents *agents)
{
    KS_EACH (agent, *agents)
        ks_device_free(&agent->fields);
    free(agents->at);
    *agents = (ks_amd_agents){0};
}

void ks_amd_identify(struct ks_device *device)
{
    const char *arch = ks_device_text(device, "gpu_arch");

    device->vendor = "amd";
    device->model = ks_device_text(device, "gpu_model");
    if (arch) /* without features, as in gfx90a:xnack- and gfx1250-strict */
        device->arch = ks_arena_copy(&device->arena, arch, strcspn(arch, ":-"));
}
