/* The occupancy calculator: worked cases, properties, and both vendors' tables. */
#include <unistd.h>

#include "base/csv.h"
#include "isa/occupancy.h"
#include "support.h"

#define ORACLES "../shared/reference/isa/data/oracle/"

static struct ks_limits limits_of(const char *arch)
{
    struct ks_catalog catalog;
    struct ks_limits limits;
    struct ks_error err;

    ks_catalog_init(&catalog);
    assert_int_equal(ks_limits_load(&limits, &catalog, arch, &err), 0);
    ks_catalog_free(&catalog);
    return limits;
}

static void check(const char *arch, struct ks_demand demand, unsigned waves, const char *limiter,
                  const char *step)
{
    struct ks_limits limits = limits_of(arch);
    struct ks_occupancy occupancy = ks_occupancy_of(&limits, &demand);
    struct ks_buf text = {0};

    assert_int_equal(occupancy.waves, waves);
    assert_string_equal(ks_limiter_key(occupancy.limiter), limiter);
    assert_int_equal(occupancy.upper_bound, !demand.group_size);
    assert_int_equal(ks_buf_occupancy_step(&text, &limits, &demand), *step != '\0');
    assert_string_equal(ks_buf_text(&text), step);
    ks_buf_free(&text);
}

#define DEMAND(...) ((struct ks_demand){__VA_ARGS__})

TEST(amd_cases)
{
    check("gfx942:xnack-", DEMAND(.vector = 32, .group_size = 256), 8, "hardware", "");
    /* 512 / 104 = 4, and 512 / 96 = 5. */
    check("gfx942", DEMAND(.vector = 104, .max_group_size = 256), 4, "vector_registers",
          "8 fewer VGPRs give 5 waves");
    /* A group of 1024 puts four waves on each SIMD, so a second would need eight. */
    check("gfx942", DEMAND(.vector = 104), 4, "vector_registers",
          "8 fewer VGPRs give 5 waves in work-groups of 256");
    check("GFX942", DEMAND(.vector = 62, .accum = 40, .group_size = 256), 4, "vector_registers",
          "6 fewer VGPRs give 5 waves");
    check("gfx908", DEMAND(.vector = 20, .accum = 65), 3, "vector_registers",
          "1 fewer AGPR gives 4 waves");
    check("gfx908", DEMAND(.scalar = 102), 7, "scalar_registers", "2 fewer SGPRs give 8 waves");
    /* Three groups need at most 21,845 bytes each, which is 21,504 in granules of 512. */
    check("gfx90a", DEMAND(.shared_bytes = 21600, .group_size = 256), 2, "shared_memory",
          "96 fewer bytes of LDS give 3 waves");
    check("gfx90a", DEMAND(.vector = 256, .shared_bytes = 32768, .group_size = 256), 2,
          "vector_registers", "88 fewer VGPRs and 11,264 fewer bytes of LDS give 3 waves");
    /* Five waves on each SIMD hold only two groups of eight, so the step is to six. */
    check("gfx942", DEMAND(.vector = 96, .group_size = 512), 5, "vector_registers",
          "16 fewer VGPRs give 6 waves");
    check("gfx1100", DEMAND(.vector = 96, .wave_size = 64), 8, "vector_registers",
          "12 fewer VGPRs give 9 waves in work-groups of 256");
    check("gfx942", DEMAND(.group_size = 704), 6, "group_size", "work-groups of 512 give 8 waves");
}

TEST(nvidia_cases)
{
    check("8.0", DEMAND(.vector = 32, .group_size = 256), 64, "hardware", "");
    check("sm_90a", DEMAND(.vector = 64, .group_size = 256), 32, "vector_registers",
          "16 fewer registers give 40 warps");
    check("sm_86", DEMAND(.group_size = 32), 16, "group_size", "blocks of 96 give 48 warps");
    check("sm_120", DEMAND(.group_size = 128, .barriers = 4), 24, "barriers",
          "1 fewer barrier gives 32 warps");
    check("sm_80", DEMAND(.vector = 72, .group_size = 1024), 0, "vector_registers",
          "8 fewer registers give 32 warps");
    /* A carve-out of 16 KiB holds three blocks of 4 + 1 KiB. */
    check("sm_89", DEMAND(.shared_bytes = 4096, .group_size = 128, .shared_pool = 16384), 12,
          "shared_memory", "1,024 fewer bytes of shared memory give 16 warps");
}

TEST(unknown_chip)
{
    struct ks_catalog catalog;
    struct ks_limits limits;
    struct ks_error err;

    ks_catalog_init(&catalog);
    assert_int_equal(ks_limits_load(&limits, &catalog, "gfx803", &err), -1);
    assert_non_null(strstr(err.text, "gfx803"));
    ks_catalog_free(&catalog);
}

TEST(bound_holds_and_steps_help)
{
    static const char *const chips[] = {"gfx908",  "gfx950", "gfx1100",
                                        "gfx1250", "sm_75",  "sm_120"};
    uint64_t seed = 7;

    for (int i = 0; i < 3000; i++) {
        struct ks_limits limits = limits_of(chips[i % KS_COUNT(chips)]);
        struct ks_demand next, demand = {.vector = next_random(&seed) % 256,
                                         .scalar = next_random(&seed) % 108,
                                         .shared_bytes = next_random(&seed) % 3 * 9001};
        struct ks_occupancy bound = ks_occupancy_of(&limits, &demand);

        demand.group_size = 1 + next_random(&seed) % 1024;

        struct ks_occupancy exact = ks_occupancy_of(&limits, &demand);
        assert_true(exact.resident <= exact.waves && exact.waves <= bound.waves);
        assert_true(bound.waves <= bound.max_waves);
        assert_true(exact.allowed[exact.limiter] == exact.resident);
        if (ks_occupancy_next(&limits, &demand, &next))
            assert_true(ks_occupancy_of(&limits, &next).resident > exact.resident);
    }
}

static unsigned cell(const struct ks_csv *csv, const char *name)
{
    return (unsigned)strtoul(ks_csv_text(csv, ks_csv_column(csv->header, name)).at, NULL, 10);
}

static void check_table(const char *path, size_t rows,
                        void (*check_row)(const struct ks_csv *, struct ks_limits))
{
    static const char *const marks[] = {"target", "cc", NULL};
    struct ks_error err;
    struct ks_csv csv;

    if (access(path, R_OK)) {
        print_message("extra test: ../shared is absent\n");
        skip();
    }
    assert_int_equal(ks_csv_open(&csv, path, marks, NULL, &err), 0);
    for (; ks_csv_next(&csv, &err) > 0; rows--) {
        char *arch = ks_format("%.*s", KS_STR_ARGS(ks_csv_text(&csv, 0)));

        check_row(&csv, limits_of(arch));
        free(arch);
    }
    assert_int_equal(rows, 0);
    ks_csv_close(&csv);
}

/* LLVM 22 does not round LDS, and says 1 for a kernel that cannot launch. */
static void check_llvm_row(const struct ks_csv *csv, struct ks_limits limits)
{
    struct ks_demand demand = {.vector = cell(csv, "vgprs"),
                               .accum = cell(csv, "agprs"),
                               .scalar = cell(csv, "total_sgprs"),
                               .shared_bytes = cell(csv, "lds_bytes"),
                               .group_size = cell(csv, "wg_size"),
                               .wave_size = cell(csv, "wave"),
                               .cu_mode = cell(csv, "cumode")};

    limits.shared_granule = 1;
    assert_int_equal(KS_MAX(ks_occupancy_of(&limits, &demand).waves, 1),
                     cell(csv, "llvm_occupancy"));
}

static void check_cuda_row(const struct ks_csv *csv, struct ks_limits limits)
{
    struct ks_demand demand = {.vector = cell(csv, "regs"),
                               .shared_bytes = cell(csv, "user_smem"),
                               .barriers = cell(csv, "barriers"),
                               .group_size = cell(csv, "block_size")};

    assert_int_equal(ks_occupancy_of(&limits, &demand).groups, cell(csv, "blocks_per_sm"));
}

TEST(llvm_table)
{
    check_table(ORACLES "amdgpu_occupancy.csv", 6780, check_llvm_row);
}

TEST(cuda_table)
{
    check_table(ORACLES "nvidia_occupancy.csv", 6000, check_cuda_row);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(amd_cases),    cmocka_unit_test(nvidia_cases),
        cmocka_unit_test(unknown_chip), cmocka_unit_test(bound_holds_and_steps_help),
        cmocka_unit_test(llvm_table),   cmocka_unit_test(cuda_table),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
