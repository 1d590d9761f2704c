#include "collect/workload.h"

#include <sys/utsname.h>
#include <time.h>

#include "base/json.h"
#include "base/output.h"
#include "base/path.h"
#include "base/stream.h"
#include "base/text.h"
#include "collect/gpu.h"
#include "collect/pass_files.h"

enum { FORMAT_VERSION = 1 };

static void put_optional(struct ks_json *json, const char *key, const struct ks_buf *text)
{
    char *copy = text->count ? ks_format("%.*s", (int)text->count, text->at) : NULL;

    ks_json_string(json, key, copy);
    free(copy);
}

void ks_workload_recipe(const struct ks_rocprof *rocprof, struct ks_buf *out)
{
    struct ks_json json = ks_json_begin(out);

    ks_json_uint(&json, "format_version", FORMAT_VERSION);
    ks_json_open_flat(&json, "command", '[');
    for (const char *const *word = rocprof->application; *word; word++)
        ks_json_string(&json, NULL, *word);
    ks_json_close(&json, ']');
    put_optional(&json, "kernel_regex", &rocprof->kernels);
    put_optional(&json, "kernel_iteration_range", &rocprof->range);
    ks_json_string(&json, "iteration_multiplexing", rocprof->multiplexing);
    ks_json_string(&json, "pc_sampling_method", rocprof->sampling.method);
    ks_json_number(&json, "pc_sampling_interval",
                   rocprof->sampling.method ? (double)rocprof->sampling.interval : KS_ABSENT);
    ks_plan_json(&json, rocprof->plan);
    ks_json_finish(&json);
}

/* Writes a file if `text` is not empty, and empties that. */
static int write_in(const char *folder, const char *name, struct ks_buf *text, struct ks_error *err)
{
    char *path = ks_format("%s/%s", folder, name);
    int status = text->count ? ks_file_write(path, ks_buf_view(text), err) : 0;

    free(path);
    ks_buf_free(text);
    return status;
}

static void put_list(struct ks_buf *out, const char *key, const struct ks_buf *item)
{
    ks_buf_printf(out, "%s:%s", key, item->count ? "\n- " : " null");
    if (item->count)
        ks_buf_json_string(out, (struct ks_str){item->at, item->count});
    ks_buf_putc(out, '\n');
}

/* The keys that rocprof-compute's `analyze` reads. To it, `rocpd` means the long layout. */
static void put_config(struct ks_buf *out, const struct ks_rocprof *rocprof)
{
    const struct ks_sampling *sampling = &rocprof->sampling;
    bool only_samples = !rocprof->plan->passes.count;

    put_list(out, "dispatch", &rocprof->range);
    ks_buf_printf(out, "filter_blocks: [%s]\nformat_rocprof_output: rocpd\n",
                  only_samples ? "'21'" : "");
    ks_buf_printf(out, "iteration_multiplexing: %s\njoin_type: grid\n",
                  rocprof->multiplexing ? rocprof->multiplexing : "null");
    put_list(out, "kernel", &rocprof->kernels);
    ks_buf_puts(out, "no_roof: true\n"); /* that is, no roofline.csv was measured */
    if (sampling->method)
        ks_buf_printf(out,
                      "pc_sampling: true\npc_sampling_interval: %llu\npc_sampling_method: %s\n",
                      (unsigned long long)sampling->interval, sampling->method);
    ks_buf_puts(out, "remaining:");
    for (const char *const *word = rocprof->application; *word; word++) {
        ks_buf_puts(out, "\n- ");
        ks_buf_json_string(out, ks_str_of(*word));
    }
    ks_buf_puts(out, "\nroof_only: false\nset_selected: null\n");
}

static int write_rotation(const struct ks_rocprof *rocprof, const char *folder,
                          struct ks_error *err)
{
    struct ks_buf text = {0};

    ks_buf_rotating_job(&text, rocprof->plan);
    if (write_in(folder, KS_ROTATION_JOB, &text, err))
        return -1;
    ks_rocprof_definitions(rocprof, 0, &text);
    return write_in(folder, KS_ROTATION_DEFINITIONS, &text, err);
}

int ks_workload_prepare(const struct ks_rocprof *rocprof, const char *folder, struct ks_error *err)
{
    char *perfmon = ks_format("%s/" KS_PERFMON, folder);
    struct ks_buf config = {0};

    put_config(&config, rocprof);

    bool failed =
        write_in(folder, "profiling_config.yaml", &config, err) ||
        (rocprof->plan->passes.count &&
         ks_pass_files_write(rocprof->plan, perfmon, KS_PASS_YAML, &rocprof->installed, err)) ||
        (rocprof->multiplexing && write_rotation(rocprof, folder, err));
    free(perfmon);
    return failed ? -1 : 0;
}

static void set_text(struct ks_device *row, const char *name, const char *text)
{
    ks_device_set(row, name, ks_str_of(text ? text : ""), KS_SPEC_RECORDED);
}

static void describe_rocm(struct ks_device *row, const char *program)
{
    char *resolved = realpath(program, NULL);
    const char *path = ks_arena_format(&row->arena, "%.*s/../.info/version",
                                       KS_STR_ARGS(ks_path_dir(resolved ? resolved : program)));
    struct ks_buf version = {0};
    struct ks_error ignored;

    if (ks_file_head(path, 64, &version, &ignored))
        set_text(row, "rocm_version", getenv("ROCM_VER"));
    else
        ks_device_set(row, "rocm_version", ks_str_trim(ks_buf_view(&version)), KS_SPEC_RECORDED);
    ks_buf_free(&version);
    free(resolved);
}

static void describe_run(struct ks_device *row, const struct ks_rocprof *rocprof, const char *name)
{
    struct ks_command application = {0};
    struct ks_buf command = {0};
    struct utsname host = {0};
    time_t now = time(NULL);
    struct tm parts;
    char date[64] = "";

    ks_command_add_all(&application, rocprof->application);
    ks_buf_command(&command, &application);
    uname(&host);
    if (localtime_r(&now, &parts))
        strftime(date, sizeof date, "%a %b %e %T %Y (%Z)", &parts);
    set_text(row, "workload_path", name);
    set_text(row, "command", ks_buf_text(&command));
    set_text(row, "ip_blocks", "SQ|LDS|SQC|TA|TD|TCP|TCC|SPI|CPC|CPF");
    set_text(row, "timestamp", date);
    set_text(row, "version", "3"); /* of rocprof-compute, whose layout this is */
    set_text(row, "hostname", host.nodename);
    set_text(row, "linux_kernel_version", host.release);
    describe_rocm(row, rocprof->program);
    ks_command_free(&application);
    ks_buf_free(&command);
}

static void describe_gpu(struct ks_device *row, const struct ks_chip *chip,
                         const struct ks_device *device)
{
    struct ks_gpu_model model = ks_gpu_model(chip, device);
    const char *partition = ks_device_text(device, "memory_partition");
    double parts = 1;

    set_text(row, "gpu_arch", chip->arch);
    set_text(row, "gpu_model", model.name ? model.name : device->model);
    set_text(row, "gpu_series", model.series);
    set_text(row, "cur_sclk", ks_device_text(device, "max_sclk"));
    set_text(row, "cur_mclk", ks_device_text(device, "max_mclk"));
    /* In NPS4 a GPU has a quarter of the memory channels. */
    if (partition && ks_str_starts(ks_str_of(partition), "NPS"))
        ks_parse_double(ks_str_of(partition + strlen("NPS")), &parts);
    ks_device_set_number(row, "num_memory_channels",
                         ks_gpu_number(chip, device, "num_memory_channels") / parts,
                         KS_SPEC_RECORDED);
}

int ks_workload_write_sysinfo(const struct ks_rocprof *rocprof, const struct ks_device *device,
                              const char *name, const char *folder, struct ks_error *err)
{
    static const char columns[] =
        "workload_path,command,ip_blocks,timestamp,version,hostname,cpu_model,sbios,linux_distro,"
        "linux_kernel_version,amd_gpu_kernel_version,cpu_memory,gpu_memory,rocm_version,vbios,"
        "gpu_series,gpu_model,gpu_arch,gpu_chip_id,gpu_l1,gpu_l2,cu_per_gpu,simd_per_cu,se_per_gpu,"
        "sa_per_se,wave_size,workgroup_max_size,max_waves_per_cu,max_sclk,max_mclk,cur_sclk,"
        "cur_mclk,l2_banks,total_l2_chan,lds_banks_per_cu,sqc_per_gpu,pipes_per_gpu,"
        "num_memory_channels,compute_partition,memory_partition,num_xcd";
    const struct ks_chip *chip = rocprof->plan->counters.chip;
    struct ks_device row = {0};
    struct ks_buf text = {0};

    describe_run(&row, rocprof, name);
    describe_gpu(&row, chip, device);
    ks_buf_printf(&text, "%s\n", columns);
    for (struct ks_str rest = ks_str_of(columns); rest.size;) {
        struct ks_str column = ks_str_cut(&rest, ',');
        const char *field = ks_arena_copy(&row.arena, column.at, column.size);
        const char *cell = ks_device_text(ks_device_find(&row, field) ? &row : device, field);
        double derived = cell ? KS_ABSENT : ks_gpu_number(chip, device, field);

        if (cell)
            ks_buf_csv_cell(&text, ks_str_of(cell));
        else if (!isnan(derived))
            ks_buf_double(&text, derived);
        ks_buf_putc(&text, rest.size ? ',' : '\n');
    }
    ks_device_free(&row);
    return write_in(folder, "sysinfo.csv", &text, err);
}
