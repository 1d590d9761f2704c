/* What every page of an export has in common: its rows, and the launch and GPU that they name. */
#include "import/nvidia/nvidia.h"

/* The metrics that give fields of the device, under the names that AMD's fields have. */
static const struct {
    const char *metric;
    const char *field;
    double scale;
} device_fields[] = {
    {"launch__sm_count", "cu_per_gpu", 1},
    {"device__attribute_multiprocessor_count", "cu_per_gpu", 1},
    {"device__attribute_num_schedulers_per_multiprocessor", "simd_per_cu", 1},
    {"device__attribute_max_warps_per_multiprocessor", "max_waves_per_cu", 1},
    {"device__attribute_warp_size", "wave_size", 1},
    {"device__attribute_clock_rate", "max_sclk", 1e-3},
    {"device__attribute_memory_clock_rate", "max_mclk", 1e-3},
    {"device__attribute_global_memory_bus_width", "memory_bus_bits", 1},
    {"device__attribute_total_memory", "memory_bytes", 1},
    {"device__attribute_l2_cache_size", "l2_cache_bytes", 1},
};

int ks_nvidia_open(struct ks_csv *csv, const struct ks_file *file, const char *const *marks,
                   struct ks_progress *progress, struct ks_error *err)
{
    int status = ks_csv_open(csv, file->path, marks, progress, err);

    csv->ragged = csv->decimal_point = true;
    return status;
}

/* No row has just one field, so such a line is printed text, unless it is a row cut short. */
static bool is_printed_text(const struct ks_csv *csv)
{
    struct ks_str first = ks_csv_raw(csv, 0, 0);

    return ks_str_starts(first, "==") ||
           (csv->count == 1 && *first.at != '"' && !csv->unterminated);
}

int ks_nvidia_next(struct ks_csv *csv, struct ks_error *err)
{
    int status;

    while ((status = ks_csv_next(csv, err)) > 0 && is_printed_text(csv))
        continue;
    return status;
}

bool ks_nvidia_ends_before(const struct ks_csv *csv, size_t column)
{
    return csv->unterminated && csv->count == column + 1 && csv->text[csv->starts[0]] == '"' &&
           !ks_csv_raw(csv, column, column).size;
}

int ks_nvidia_fail_short_row(const struct ks_csv *csv, struct ks_error *err)
{
    return ks_csv_fail(err, csv,
                       "this row stops after %zu field%s, so the file is truncated or damaged; "
                       "export it again, or delete the line",
                       csv->count, csv->count == 1 ? "" : "s");
}

int ks_nvidia_find_columns(const struct ks_csv_header *header, struct ks_nvidia_columns *columns,
                           struct ks_error *err)
{
    *columns = (struct ks_nvidia_columns){
        .id = ks_csv_column(header, "ID"),
        .process = ks_csv_column(header, "Process ID"),
        .kernel = ks_csv_require(header, "Kernel Name", err),
        .block = ks_csv_column(header, "Block Size"),
        .grid = ks_csv_column(header, "Grid Size"),
        .device = ks_csv_column(header, "Device"),
        .capability = ks_csv_column(header, "CC"),
    };
    return columns->kernel < 0 ? -1 : 0;
}

int ks_nvidia_read_size(const struct ks_csv *csv, int column, double *size, struct ks_error *err)
{
    struct ks_str text = ks_csv_text(csv, column);
    struct ks_str rest = text;

    if (ks_str_starts(rest, "(") && ks_str_ends(rest, ")"))
        rest = (struct ks_str){rest.at + 1, rest.size - 2};
    *size = ks_means_absent(text) ? KS_ABSENT : 1;
    for (unsigned axes = 1; rest.size && !isnan(*size); axes++) {
        uint64_t length;

        if (axes > 3 || !ks_parse_uint(ks_str_trim(ks_str_cut(&rest, ',')), &length))
            return ks_csv_fail(err, csv, "'%.*s' is not a size such as (256, 1, 1); correct it",
                               (int)KS_MIN(text.size, 40), text.at);
        *size *= (double)length;
    }
    return 0;
}

/* 0 if the export lacks the column. */
static int read_id(const struct ks_csv *csv, int column, uint32_t *id, struct ks_error *err)
{
    double value = 0;

    if (column >= 0 && ks_str_is_nocase(ks_csv_text(csv, column), csv->header->names[column]))
        return ks_csv_fail(err, csv,
                           "another table with other columns starts here; put each export in a "
                           "file of its own, and analyze their folder");
    if (column >= 0 && ks_csv_numbers(csv, &(uint32_t){(uint32_t)column}, 1, &value, err))
        return -1;
    if (!(value >= 0 && value < UINT32_MAX && value == floor(value)))
        return ks_csv_fail(err, csv, "the column %s needs a whole number; correct the row",
                           csv->header->names[column]);
    *id = (uint32_t)value;
    return 0;
}

int ks_nvidia_read_launch(const struct ks_csv *csv, const struct ks_nvidia_columns *columns,
                          struct ks_batch *batch, struct ks_launch *launch, double *facts,
                          struct ks_error *err)
{
    uint32_t process;

    *launch = ks_blank_launch;
    for (size_t i = 0; i < KS_NVIDIA_FACTS; i++)
        facts[i] = KS_ABSENT;
    if (read_id(csv, columns->id, &launch->dispatch, err) ||
        read_id(csv, columns->process, &process, err) ||
        read_id(csv, columns->device, &launch->shape.device, err) ||
        ks_nvidia_read_size(csv, columns->block, &facts[KS_NVIDIA_BLOCK], err) ||
        ks_nvidia_read_size(csv, columns->grid, &facts[KS_NVIDIA_GRID], err))
        return -1;

    struct ks_str kernel = ks_csv_text(csv, columns->kernel);
    if (!kernel.size)
        return ks_csv_fail(err, csv, "the Kernel Name is empty; restore it, or delete the line");
    if (memchr(kernel.at, '\0', kernel.size))
        return ks_csv_fail(
            err, csv,
            "the Kernel Name holds a zero byte, so the file is damaged; copy or export it again");
    launch->shape.process = process;
    launch->shape.kernel = ks_batch_kernel(batch, kernel);
    return 0;
}

/* Shapes are told apart by their bytes, so every absent number must be the same NaN. */
static double plain(double value)
{
    return isnan(value) ? KS_ABSENT : value;
}

void ks_nvidia_apply_facts(struct ks_launch *launch, const double *facts)
{
    launch->duration_ns = facts[KS_NVIDIA_DURATION] > 0 ? facts[KS_NVIDIA_DURATION] : KS_ABSENT;
    launch->shape.group_size = plain(facts[KS_NVIDIA_BLOCK]);
    launch->shape.grid_size = plain(facts[KS_NVIDIA_GRID] * facts[KS_NVIDIA_BLOCK]);
    launch->shape.vector_regs = plain(facts[KS_NVIDIA_REGISTERS]);
    launch->shape.shared_bytes =
        plain(round(facts[KS_NVIDIA_STATIC_SHARED] + facts[KS_NVIDIA_DYNAMIC_SHARED]));
}

bool ks_nvidia_wants_gpu(const struct ks_nvidia *nvidia, uint32_t gpu)
{
    const struct ks_import *import = nvidia->import;

    return !import->wants_device || import->wants_device(import->context, gpu);
}

/* 90 for "9.0", which a spreadsheet saves as "9", "9,0" or "9.0E+00". 0 for anything else. */
static unsigned capability_number(struct ks_str text)
{
    char plain[16];
    double number;

    if (text.size > sizeof plain)
        return 0;
    for (size_t i = 0; i < text.size; i++)
        plain[i] = (char)(text.at[i] == ',' ? '.' : text.at[i]);
    if (!ks_parse_double((struct ks_str){plain, text.size}, &number))
        return 0;
    return number > 0 && number < 1000 ? (unsigned)(10 * number + 0.5) : 0;
}

int ks_nvidia_check_gpu(const struct ks_nvidia *nvidia, const struct ks_csv *csv, uint32_t gpu,
                        struct ks_str capability, struct ks_str model, struct ks_error *err)
{
    unsigned number = capability_number(capability);

    if (!number && !ks_means_absent(capability))
        return ks_csv_fail(err, csv, "'%.*s' is not a compute capability such as 9.0; correct it",
                           (int)KS_MIN(capability.size, 40), capability.at);

    bool other_model = nvidia->model && model.size && !ks_str_is(model, nvidia->model);
    bool other_capability =
        nvidia->capability && number && number != capability_number(ks_str_of(nvidia->capability));

    if ((!other_model && !other_capability) || !ks_nvidia_wants_gpu(nvidia, gpu))
        return 0;
    return ks_csv_fail(
        err, csv, "kernels ran on unlike GPUs, %u (%s%s) and %u (%s%.*s); %s", nvidia->gpu,
        other_model ? "" : "CC ", other_model ? nvidia->model : nvidia->capability, gpu,
        other_model ? "" : "CC ", KS_STR_ARGS(other_model ? model : capability),
        gpu == nvidia->gpu ? "name one export at a time" : "choose one with --gpu-id");
}

int ks_nvidia_meet_gpu(struct ks_nvidia *nvidia, const struct ks_csv *csv, uint32_t gpu,
                       struct ks_str capability, struct ks_str model, struct ks_error *err)
{
    if (!ks_nvidia_wants_gpu(nvidia, gpu))
        return 0;
    if (!nvidia->capability && !nvidia->model)
        nvidia->gpu = gpu;
    if (!nvidia->capability && capability_number(capability))
        nvidia->capability = ks_arena_copy(&nvidia->arena, capability.at, capability.size);
    if (!nvidia->model && model.size)
        nvidia->model = ks_arena_copy(&nvidia->arena, model.at, model.size);
    return ks_nvidia_check_gpu(nvidia, csv, gpu, capability, model, err);
}

void ks_nvidia_keep_field(struct ks_nvidia *nvidia, const struct ks_nvidia_metric *metric,
                          double value, struct ks_str text)
{
    enum { FIELD_LIMIT = 200 };
    struct ks_device *device = &nvidia->import->profile->device;

    if (text.size && device->specs.count < FIELD_LIMIT && !ks_device_find(device, metric->label))
        ks_device_set(device, metric->label, text, KS_SPEC_RECORDED);
    for (size_t i = 0; i < KS_COUNT(device_fields) && value > 0; i++)
        if (!strcmp(metric->name, device_fields[i].metric) &&
            !ks_device_find(device, device_fields[i].field))
            ks_device_set_number(device, device_fields[i].field,
                                 ks_nvidia_scaled(value, device_fields[i].scale), KS_SPEC_RECORDED);
}

void ks_nvidia_identify(struct ks_nvidia *nvidia)
{
    struct ks_device *device = &nvidia->import->profile->device;

    if (nvidia->model)
        ks_device_set(device, "gpu_model", ks_str_of(nvidia->model), KS_SPEC_RECORDED);
    if (nvidia->capability) {
        unsigned number = capability_number(ks_str_of(nvidia->capability));

        ks_device_set(device, "gpu_arch",
                      ks_str_of(ks_arena_format(&nvidia->arena, "sm_%u", number)),
                      KS_SPEC_RECORDED);
    }

    const char *model = ks_device_text(device, "gpu_model");
    const char *arch = ks_device_text(device, "gpu_arch");
    device->vendor = "nvidia";
    device->model = model ? model : "NVIDIA GPU";
    device->arch = arch ? arch : device->arch;
}
