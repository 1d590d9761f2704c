#include "catalog/counters.h"
#include "support.h"

struct fixture {
    struct ks_catalog catalog;
    struct ks_chip chip;
    struct ks_counters counters;
    struct ks_error err;
};

static int load(struct fixture *f, const char *arch, const char *extra)
{
    ks_catalog_init(&f->catalog);
    if (extra)
        ks_catalog_add(&f->catalog, ks_yaml_parse(ks_str_of(extra), "extra.yaml", NULL, &f->err));
    assert_int_equal(ks_chip_load(&f->chip, &f->catalog, NULL, arch, &f->err), 0);
    return ks_counters_load(&f->counters, &f->chip, &f->err);
}

static void unload(struct fixture *f)
{
    ks_counters_free(&f->counters);
    ks_chip_free(&f->chip);
    ks_catalog_free(&f->catalog);
}

static const struct ks_counter *find(struct fixture *f, const char *name)
{
    const struct ks_counter *counter = ks_counters_find(&f->counters, name);

    assert_non_null(counter);
    return counter;
}

static const struct ks_event *event(struct fixture *f, const char *name)
{
    return &f->counters.events.at[find(f, name)->events.at[0]];
}

static const char *block(struct fixture *f, const char *name)
{
    return f->counters.blocks.at[find(f, name)->block].name;
}

TEST(sums_and_channels_share_their_event)
{
    struct fixture f;

    assert_int_equal(load(&f, "gfx942", NULL), 0);
    assert_ptr_equal(event(&f, "TCC_HIT_sum"), event(&f, "TCC_HIT[37]"));
    assert_ptr_not_equal(event(&f, "TCC_HIT_sum"), event(&f, "TCC_MISS_sum"));
    assert_string_equal(find(&f, "TCC_HIT[37]")->definition,
                        "select(TCC_HIT,[DIMENSION_XCC=[2], DIMENSION_INSTANCE=[5]])");
    assert_true(find(&f, "TCC_HIT_sum")->built_in);
    assert_false(find(&f, "TCC_HIT[37]")->built_in);
    assert_null(ks_counters_find(&f.counters, "TCC_HIT[128]"));
    assert_null(ks_counters_find(&f.counters, "SQ_WAVES[0]"));
    assert_null(ks_counters_find(&f.counters, "TCP_TCP_LATENCY_sum"));
    assert_int_equal(find(&f, "SQ_VMEM_TA_CMD_FIFO_FULL")->number, 139);
    unload(&f);
}

TEST(a_chip_gets_its_own_spelling)
{
    struct fixture f;

    assert_int_equal(load(&f, "gfx90a", NULL), 0);
    assert_string_equal(find(&f, "TCC_EA0_RDREQ_sum")->name, "TCC_EA_RDREQ_sum");
    assert_string_equal(find(&f, "TCC_EA0_WRREQ[i]")->name, "TCC_EA_WRREQ[0]");
    assert_false(f.counters.all_numbered);
    unload(&f);
}

TEST(prefixes_give_the_block)
{
    struct fixture f;

    assert_int_equal(load(&f, "gfx1250", NULL), 0);
    assert_string_equal(block(&f, "SP_VALU_IOPS_sum"), "SQ");
    assert_string_equal(block(&f, "SQC_TC_STALL_sum"), "SQ");
    assert_string_equal(block(&f, "SQG_WAVES_sum"), "SQG");
    assert_string_equal(block(&f, "TX_VMW_GL1_REQ_READ_sum"), "TCP");
    assert_string_equal(block(&f, "GC_EA_SE_CYCLE_sum"), "GC_EA_SE");
    assert_true(f.counters.all_numbered);
    assert_null(ks_counters_assume(&f.counters, "FETCH_SIZE"));
    assert_false(ks_counters_assume(&f.counters, "SDMA_BUSY_sum")->listed);
    assert_string_equal(block(&f, "SDMA_BUSY"), "SDMA");
    unload(&f);
}

TEST(the_definition_decides_what_accumulates)
{
    static const char *const same[] = {"SQG_LEVEL_WGP_ACTIVE_ACCUM_sum",
                                       "SQG_LEVEL_WGP_ACTIVE_sum"};
    struct fixture f;

    assert_int_equal(
        load(&f, "gfx1250", "counter_definitions: {SQ_FAKE_ACCUM: 'reduce(SQ_WAVES,sum)'}"), 0);
    assert_int_equal(event(&f, "SQG_LEVEL_WGP_ACTIVE_ACCUM")->slots, 2);
    for (size_t i = 0; i < KS_COUNT(same); i++)
        assert_ptr_equal(event(&f, same[i]), event(&f, "SQG_LEVEL_WGP_ACTIVE_ACCUM"));
    assert_true(event(&f, "SQ_IFETCH_LEVEL_ACCUM_sum")->accumulated);
    assert_false(event(&f, "SQG_LEVEL_WGP_ACTIVE")->accumulated);
    assert_false(event(&f, "GL2C_EA_RDREQ_LEVEL_sum")->accumulated);
    assert_false(event(&f, "SQ_FAKE_ACCUM")->accumulated);
    unload(&f);
}

TEST(mistakes_are_placed)
{
    static const char *const cases[][2] = {
        {"counters: [{XY_*: [A]}]", "extra.yaml:1: no block"},
        {"counters: [{SQ_*: [WAVES]}]", "SQ_WAVES is listed twice"},
        {"counters: [{SQ_*: {NEW: many}}]", "'NEW' must be a whole number"},
        {"counters: [{SQ_NEW: 4}]", "write counters as"},
        {"counter_blocks: {XY: {}}", "needs `slots`"},
        {"counter_exclusions: [[A]]", "two patterns"},
        {"counter_definitions: {SQ_A: SQ_A + 1}", "not defined before it"},
        {"counter_definitions: {A: 'reduce(SQ_NONE,sum)'}", "names SQ_NONE"},
        {"counter_definitions: {A: '1'}", "names no counter"},
    };

    for (size_t i = 0; i < KS_COUNT(cases); i++) {
        struct fixture f;

        assert_int_equal(load(&f, "gfx942", cases[i][0]), -1);
        assert_non_null(strstr(f.err.text, cases[i][1]));
        unload(&f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_and_channels_share_their_event),
        cmocka_unit_test(a_chip_gets_its_own_spelling),
        cmocka_unit_test(prefixes_give_the_block),
        cmocka_unit_test(the_definition_decides_what_accumulates),
        cmocka_unit_test(mistakes_are_placed),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
