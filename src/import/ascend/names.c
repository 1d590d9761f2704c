#include "import/ascend/ascend.h"

#include <pthread.h>

static const struct ks_ascend_path paths[] = {
    {"gm_to_l2", KS_BLOCK, 128, {0, -1}, ""},
    {"l2_to_gm", KS_BLOCK, 0, {1, -1}, ""},
    {"gm_read", KS_SIDES, 128, {-1, -1}, "read_main_memory|main_mem_read"},
    {"gm_write", KS_SIDES, 128, {-1, -1}, "write_main_memory|main_mem_write"},

    {"gm_to_l1", KS_CUBE, 256, {2, -1}, "l1_read_mte|l1_read_gm|l1_write"},
    {"l1_to_gm", KS_CUBE, 128, {3, -1}, "l1_write_gm"},
    {"from_l1", KS_CUBE, 256, {-1, -1}, "l1_write_mte|l1_read"},
    {"l1_to_l0", KS_CUBE, 0, {-1, -1}, "l1_write_l0a_l0b"},
    {"to_l0a", KS_CUBE, 256, {4, 21}, "l0a_read_mte|l0a_read_l1_gm|l0a_write"},
    {"to_l0b", KS_CUBE, 128, {5, 22}, "l0b_read_mte|l0b_read_l1_gm|l0b_write"},
    {"l0a_to_cube", KS_CUBE, 512, {6, -1}, "cube_read_l0a|l0a_write_cube|l0a_read"},
    {"l0b_to_cube", KS_CUBE, 512, {7, -1}, "cube_read_l0b|l0b_write_cube|l0b_read"},
    {"cube_to_l0c", KS_CUBE, 1024, {8, -1}, "cube_write_l0c|l0c_read_cube|l0c_write_by_cube"},
    {"l0c_to_l1", KS_CUBE, 128, {9, 41}, "l0c_write_l1|l1_read_l0c"},
    {"l0c_to_gm", KS_CUBE, 128, {10, 40}, "l0c_write_gm"},
    {"l0c_to_cube", KS_CUBE, 1024, {11, -1}, "cube_read_l0c|l0c_write_cube|l0c_read_by_cube"},
    {"to_l1", KS_CUBE, 0, {20, -1}, ""},
    {"gm_to_l0a", KS_CUBE, 0, {35, -1}, "l0a_read_gm"},
    {"gm_to_l0b", KS_CUBE, 0, {36, -1}, "l0b_read_gm"},
    {"l1_to_l0a", KS_CUBE, 0, {37, -1}, "l0a_read_l1|l1_write_l0a"},
    {"l1_to_l0b", KS_CUBE, 0, {38, -1}, "l0b_read_l1|l1_write_l0b"},
    {"l0c_to_fixp", KS_CUBE, 0, {39, -1}, ""},

    {"gm_to_ub", KS_VECTOR, 128, {12, 16}, "ub_read_mte|ub_read_gm|ub_write_by_gm"},
    {"ub_to_gm", KS_VECTOR, 128, {13, 17}, "ub_write_mte|ub_write_gm|ub_read_by_gm"},
    {"ub_to_vec", KS_VECTOR, 256, {14, 18}, "ub_write_vector|vector_read_ub|ub_read_by_vector"},
    {"vec_to_ub", KS_VECTOR, 256, {15, 19}, "ub_read_vector|vector_write_ub|ub_write_by_vector"},
    {"ub_to_scalar", KS_VECTOR, 16, {-1, -1}, "ub_write_scalar|ub_read_by_scalar"},
    {"scalar_to_ub", KS_VECTOR, 16, {-1, -1}, "ub_read_scalar|ub_write_by_scalar"},
    {"vec_to_l0c", KS_VECTOR, 0, {23, -1}, "l0c_write"},
    {"l0c_to_vec", KS_VECTOR, 0, {24, -1}, "l0c_read"},
    {"to_ub", KS_VECTOR, 0, {25, -1}, ""},
    {"fixp_to_ub", KS_VECTOR, 0, {42, 43}, ""},
    {"l1_to_ub", KS_VECTOR, 0, {44, 45}, ""},
    {"ub_to_l1", KS_VECTOR, 0, {46, 47}, ""},
    {"l2_to_dcache", KS_VECTOR, 0, {48, 49}, ""},
    {"dcache_to_l2", KS_VECTOR, 0, {50, 51}, ""},
    {"vec_to_dcache", KS_VECTOR, 0, {52, 53}, ""},
    {"dcache_to_vec", KS_VECTOR, 0, {54, 55}, ""},
};

static const char *const renames[][2] = {
    {"cube", "mac"},
    {"fixp", "fixpipe"},
    {"scalar", "scalar_time"},
    {"scalar_ub_stall", "scalar_stall_by_ub"},
    {"cube_fp", "cube_fp16"},
    {"cube_int", "cube_int8"},
    {"vec_s32", "vec_int32"},
    {"vec_s16", "vec_int16"},
    {"ops", "vec_fops|compute_data_size"},
    {"conflict", "vec_total_cflt|all_block"},
    {"bank_group_conflict", "vec_bankgroup_cflt|bank_group_conflict_block"},
    {"bank_conflict", "vec_bank_cflt|bank_conflict_block"},
    {"resource_conflict", "vec_resc_cflt|valu_resource_conflict_block"},
    {"mte_conflict", "vec_mte_cflt|mte_urgent_request_block"},
    {"store_conflict", "vec_stu_cflt"},
    {"load_conflict", "vec_ldu_cflt"},
    {"sfu_conflict", "vec_sfu_cflt"},
    {"instructions", "cube_total_instr_number"},
    {"fp_instructions", "cube_fp_instr_number"},
    {"int_instructions", "cube_int_instr_number"},
    {"l2_hit", "total_hit|l2_cache_hit"},
    {"l2_read_hit", "read_hit"},
    {"l2_write_hit", "write_hit"},
    {"l2_read_hits", "r0_read_cache_hit|r1_read_cache_hit|read_close_hit|read_far_hit"},
    {"l2_read_misses",
     "r0_read_cache_miss_allocate|r1_read_cache_miss_allocate|read_close_miss|read_far_miss"},
    {"l2_write_hits", "write_cache_hit|write_close_hit|write_far_hit"},
    {"l2_write_misses", "write_cache_miss_allocate|write_close_miss|write_far_miss"},
};

/* The two tables above, by any of their names. */
struct meaning {
    const struct ks_ascend_path *path;
    const char *renamed;
};

static struct ks_strset known_names;
static KS_VEC(struct meaning) meanings;

static struct meaning *add_name(struct ks_str name)
{
    uint32_t id = ks_strset_add(&known_names, name);

    if (id == meanings.count)
        KS_PUSH(meanings, {0});
    return &meanings.at[id];
}

static void index_names(void)
{
    for (const struct ks_ascend_path *path = paths; path < paths + KS_COUNT(paths); path++) {
        add_name(ks_str_of(path->name))->path = path;
        for (struct ks_str rest = ks_str_of(path->aliases); rest.size;)
            add_name(ks_str_cut(&rest, '|'))->path = path;
    }
    for (size_t i = 0; i < KS_COUNT(renames); i++)
        for (struct ks_str rest = ks_str_of(renames[i][1]); rest.size;)
            add_name(ks_str_cut(&rest, '|'))->renamed = renames[i][0];
}

static struct meaning meaning_of(const char *name)
{
    static pthread_once_t indexed = PTHREAD_ONCE_INIT;

    pthread_once(&indexed, index_names);

    uint32_t id = ks_strset_find(&known_names, ks_str_of(name));
    return id == KS_NO_ID ? (struct meaning){0} : meanings.at[id];
}

static void set_name(char name[KS_ASCEND_NAME_SIZE], const char *text)
{
    memmove(name, text, strlen(text) + 1);
}

static bool is_in_word(char c)
{
    return ks_is_letter(c) || ks_is_digit(c);
}

void ks_ascend_words(char name[KS_ASCEND_NAME_SIZE], struct ks_str text)
{
    size_t size = 0;

    for (size_t i = 0; i < text.size && size + 2 < KS_ASCEND_NAME_SIZE; i++) {
        if (!is_in_word(text.at[i]))
            continue;
        if (size && !is_in_word(text.at[i - 1]))
            name[size++] = '_';
        name[size++] = (char)(text.at[i] | 0x20); /* which leaves digits alone */
        if (size >= 3 && !memcmp(name + size - 3, "hbm", 3)) {
            name[size - 3] = 'g';
            name[size-- - 2] = 'm';
        }
    }
    name[size] = '\0';
}

void ks_ascend_rename(char name[KS_ASCEND_NAME_SIZE])
{
    const char *renamed = meaning_of(name).renamed;

    if (renamed)
        set_name(name, renamed);
}

const struct ks_ascend_path *ks_ascend_path_named(const char *name)
{
    return meaning_of(name).path;
}

const struct ks_ascend_path *ks_ascend_path_numbered(double id, uint32_t *sub)
{
    for (const struct ks_ascend_path *path = paths; path < paths + KS_COUNT(paths); path++) {
        if (id >= 0 && (id == path->ids[0] || id == path->ids[1])) {
            *sub = path->side == KS_VECTOR && id == path->ids[1];
            return path;
        }
    }
    return NULL;
}

/* `size` is that of `name`. */
static bool cut_ending(char *name, size_t size, const char *ending)
{
    bool found = ks_str_ends((struct ks_str){name, size}, ending);

    if (found)
        name[size - strlen(ending)] = '\0';
    return found;
}

static void find_form(struct ks_ascend_column *column)
{
    static const struct {
        const char *ending;
        enum ks_form form;
        double scale;
    } endings[] = {
        {"_exe_time_us", KS_NS, 1000},
        {"_time_us", KS_NS, 1000},
        {"time_us", KS_NS, 1000},
        {"total_cycles", KS_CYCLES, 1},
        {"_exe_ratio", KS_RATIO, 1},
        {"_ratio", KS_RATIO, 1},
        {"_active_bw_gb_s", KS_FORMS, 1},
        {"_bw_gb_s", KS_GIBS, 1},
        {"_gb_s", KS_GIBS, 1},
        {"_datas_kb", KS_BYTES, 1024},
        {"_bw_usage_rate", KS_PEAK_PCT, 1},
        {"_rate", KS_RATE, 1},
    };

    size_t size = strlen(column->name);

    for (size_t i = 0; i < KS_COUNT(endings) && column->form == KS_RAW; i++) {
        if (cut_ending(column->name, size, endings[i].ending)) {
            column->form = endings[i].form;
            column->scale = endings[i].scale;
        }
    }
}

bool ks_ascend_counts_l2(const struct ks_ascend_column *column)
{
    struct ks_str name = ks_str_of(column->name);

    return ks_str_is(name, "l2_read_hits") || ks_str_is(name, "l2_read_misses") ||
           ks_str_is(name, "l2_write_hits") || ks_str_is(name, "l2_write_misses");
}

struct ks_ascend_column ks_ascend_column(const char *heading)
{
    struct ks_ascend_column column = {.side = KS_SIDES, .form = KS_RAW, .scale = 1};
    char *name = column.name;

    ks_ascend_words(name, ks_str_of(heading));
    cut_ending(name, strlen(name), "_estimate");
    if (ks_str_starts(ks_str_of(name), "aic_") || ks_str_starts(ks_str_of(name), "aiv_") ||
        ks_str_starts(ks_str_of(name), "aicore_")) {
        column.side = name[2] == 'c' ? KS_CUBE : KS_VECTOR;
        set_name(name, strchr(name, '_') + 1);
    }
    /* Where one core holds both units, the vector unit's columns are named after the cube. */
    if (ks_str_starts(ks_str_of(name), "vec_"))
        column.side = KS_VECTOR;
    find_form(&column);
    if (column.form == KS_RATE && !strchr(heading, '%'))
        column.scale = 100;

    /* `ub_read_bw_vector` is UB read by the vector unit: the tables' `UB Read Vector` reversed. */
    char *reader = strstr(name, "_bw_");
    if (reader)
        reader[2] = 'y';

    const struct ks_ascend_path *path =
        column.form == KS_GIBS || column.form == KS_BYTES || column.form == KS_PEAK_PCT
            ? ks_ascend_path_named(name)
            : NULL;
    if (path) {
        set_name(name, path->name);
        column.side = path->side == KS_SIDES ? column.side : path->side;
    }
    ks_ascend_rename(name);
    if (column.form == KS_RAW && (ks_str_ends(ks_str_of(name), "instructions") ||
                                  !strcmp(name, "ops") || ks_ascend_counts_l2(&column)))
        column.form = KS_COUNT_OF;
    return column;
}
