#include "collect/gpu.h"

#include "base/path.h"
#include "base/stream.h"
#include "catalog/scope.h"

enum { FILE_LIMIT = 1 << 16, DATA_CACHE = 1 /* a bit of a cache's `type` */ };

struct probe {
    const char *sysfs;
    const char *node; /* its folder */
    struct ks_device *device;
    struct ks_arena arena;
};

/* Empty if the file cannot be read. */
static struct ks_str read_text(struct probe *p, const char *folder, const char *name)
{
    struct ks_buf file = {0};
    struct ks_error ignored;

    if (ks_file_read(ks_arena_format(&p->arena, "%s/%s", folder, name), FILE_LIMIT, &file,
                     &ignored))
        file.count = 0;

    struct ks_str text = {ks_arena_copy(&p->arena, ks_buf_text(&file), file.count), file.count};
    ks_buf_free(&file);
    return ks_str_trim(text);
}

/* The number on the line `NAME NUMBER`. The driver writes 0 for what it does not know. */
static double property(struct ks_str properties, const char *name)
{
    while (properties.size) {
        struct ks_str line = ks_str_cut(&properties, '\n');
        double value;

        if (ks_str_is(ks_str_cut(&line, ' '), name) && ks_parse_double(ks_str_trim(line), &value))
            return value > 0 && value <= UINT32_MAX ? value : KS_ABSENT;
    }
    return KS_ABSENT;
}

static void set(struct probe *p, const char *field, double value)
{
    ks_device_set_number(p->device, field, value, KS_SPEC_RECORDED);
}

/* The first data cache of each level: a compute unit's L1, and the L2. */
static void read_caches(struct probe *p)
{
    double sizes[] = {KS_ABSENT, KS_ABSENT};

    for (unsigned i = 0; isnan(sizes[0]) || isnan(sizes[1]); i++) {
        struct ks_str cache =
            read_text(p, p->node, ks_arena_format(&p->arena, "caches/%u/properties", i));
        double type = property(cache, "type");

        if (!cache.size)
            break;
        for (int level = 1; level <= 2; level++)
            if (property(cache, "level") == level && isnan(sizes[level - 1]) &&
                (isnan(type) || (uint32_t)type & DATA_CACHE))
                sizes[level - 1] = property(cache, "size");
    }
    set(p, "gpu_l1", sizes[0]);
    set(p, "gpu_l2", sizes[1]);
}

/* The highest of the levels in lines such as `3: 1300Mhz *`. */
static double top_clock(struct ks_str levels)
{
    double top = KS_ABSENT;

    while (levels.size) {
        struct ks_str line = ks_str_cut(&levels, '\n');
        double mhz;

        ks_str_cut(&line, ':');
        if (ks_parse_double(ks_str_trim(ks_str_cut(&line, 'M')), &mhz) && mhz > 0)
            top = fmax(top, mhz);
    }
    return top;
}

static void read_board(struct probe *p, struct ks_str properties)
{
    static const char *const texts[][2] = {
        {"compute_partition", "current_compute_partition"},
        {"memory_partition", "current_memory_partition"},
        {"vbios", "vbios_version"},
    };
    const char *board = ks_arena_format(&p->arena, "%s/class/drm/renderD%.0f/device", p->sysfs,
                                        property(properties, "drm_render_minor"));
    double clock = top_clock(read_text(p, board, "pp_dpm_mclk"));

    if (isnan(clock))
        clock = property(read_text(p, p->node, "mem_banks/0/properties"), "mem_clk_max");
    set(p, "max_mclk", clock);
    for (size_t i = 0; i < KS_COUNT(texts); i++)
        ks_device_set(p->device, texts[i][0], read_text(p, board, texts[i][1]), KS_SPEC_RECORDED);
}

/* False for a CPU, and for a GPU that may not be read. */
static bool read_node(struct probe *p)
{
    struct ks_str text = read_text(p, p->node, "properties");
    double simds = property(text, "simd_per_cu");
    double target = property(text, "gfx_target_version");

    if (isnan(property(text, "simd_count")) || isnan(target))
        return false;

    unsigned version = (unsigned)target;
    p->device->vendor = "amd";
    p->device->arch = ks_arena_format(&p->device->arena, "gfx%u%x%x", version / 10000,
                                      version / 100 % 100, version % 100);
    set(p, "gpu_chip_id", property(text, "device_id"));
    set(p, "cu_per_gpu", property(text, "simd_count") / simds);
    set(p, "simd_per_cu", simds);
    set(p, "sa_per_se", property(text, "simd_arrays_per_engine"));
    set(p, "se_per_gpu", property(text, "array_count") / property(text, "simd_arrays_per_engine"));
    set(p, "wave_size", property(text, "wave_front_size"));
    set(p, "workgroup_max_size", 1024);
    set(p, "max_waves_per_cu", simds * property(text, "max_waves_per_simd"));
    set(p, "max_sclk", property(text, "max_engine_clk_fcompute"));
    set(p, "num_xcd", property(text, "num_xcc"));
    read_caches(p);
    read_board(p, text);
    return true;
}

void ks_gpus_find(ks_gpu_list *gpus)
{
    const char *sysfs = getenv("KERNSCOPE_SYSFS");
    struct probe p = {.sysfs = sysfs ? sysfs : "/sys"};

    for (struct ks_gpu gpu = {0};; gpu = (struct ks_gpu){.node = gpu.node + 1}) {
        p.node = ks_arena_format(&p.arena, "%s/class/kfd/kfd/topology/nodes/%llu", p.sysfs,
                                 (unsigned long long)gpu.node);
        p.device = &gpu.device;
        if (!ks_path_is_dir(p.node))
            break;
        if (read_node(&p))
            KS_PUSH(*gpus, gpu);
    }
    ks_arena_free(&p.arena);
}

void ks_gpus_free(ks_gpu_list *gpus)
{
    KS_EACH (gpu, *gpus)
        ks_device_free(&gpu->device);
    free(gpus->at);
    *gpus = (ks_gpu_list){0};
}

double ks_gpu_number(const struct ks_chip *chip, const struct ks_device *device, const char *name)
{
    char *formula = ks_format("$%s", name);
    struct ks_scope scope;
    struct ks_error ignored;

    ks_scope_init(&scope, chip, NULL, ks_device_number, device);

    ks_node_id node = ks_scope_expand(&scope, formula, NULL, KS_NO_INSTANCE, &ignored);
    double value = node == KS_NO_ID ? KS_ABSENT : ks_graph_constant(&scope.graph, node);
    ks_scope_free(&scope);
    free(formula);
    return value;
}

struct ks_gpu_model ks_gpu_model(const struct ks_chip *chip, const struct ks_device *device)
{
    const char *id = ks_device_text(device, "gpu_chip_id");
    struct ks_gpu_model found = {0};
    ks_yaml_list models = {0};

    ks_chip_section(chip, "models", &models);
    KS_EACH (model, models)
        KS_YAML_EACH (its_id, ks_yaml_get(*model, "ids"))
            if (id && ks_yaml_text(its_id) && !strcmp(id, ks_yaml_text(its_id)))
                found = (struct ks_gpu_model){ks_yaml_key(*model),
                                              ks_chip_text(chip, *model, "series")};
    free(models.at);
    return found;
}
