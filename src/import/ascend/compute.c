/* The blocks about time and work: base information, compute load, inter-core load and roofline. */
#include "import/ascend/json.h"

enum unit { UNIT_US, UNIT_COUNT, UNIT_BYTES, UNIT_PERCENT, UNIT_OPERATIONS };

static void put_duration(struct ks_ascend_reader *r, struct ks_sheet_site place,
                         const struct ks_json_node *value)
{
    double ns = 1000 * ks_ascend_value(r, value, "duration");

    ks_sheet_put(r->sheet, place, KS_WHOLE, KS_NS, ns);
    if (r->sheet->averaged)
        ks_sheet_put(r->sheet, (struct ks_sheet_site){KS_VECTOR, 0, 0}, KS_WHOLE, KS_NS, ns);
}

/* The sub-core whose duration comes `position`th for a block. */
static struct ks_sheet_site nth_sub_core(const struct ks_sheet *sheet, uint32_t block,
                                         size_t position)
{
    if (ks_sheet_is(sheet, "vector"))
        return (struct ks_sheet_site){KS_VECTOR, block, position > 0};
    return (struct ks_sheet_site){position ? KS_VECTOR : KS_CUBE, block, position > 1};
}

/* [{"block_id": 0, "duration": [cube, vector0, vector1]}], or with one duration. */
static void read_duration_list(struct ks_ascend_reader *r, struct ks_ascend_list blocks)
{
    KS_EACH (entry, blocks) {
        uint32_t block = ks_ascend_id(r, ks_json_find(entry, "block_id"), "block_id");
        const struct ks_json_node *duration = ks_json_find(entry, "duration");
        struct ks_ascend_list each = ks_json_is(duration, KS_JSON_LIST)
                                         ? ks_ascend_list(r, entry, "duration", true)
                                         : (struct ks_ascend_list){duration, duration != NULL};

        for (size_t i = 0; i < each.count; i++)
            put_duration(r, nth_sub_core(r->sheet, block, i), &each.at[i]);
    }
}

static void read_duration_table(struct ks_ascend_reader *r, const struct ks_json_node *table)
{
    struct ks_ascend_list headings = ks_ascend_list(r, table, "head_name", true);
    struct ks_ascend_list rows = ks_ascend_list(r, table, "row", false);

    KS_EACH (row, rows) {
        struct ks_ascend_list cells = ks_ascend_list(r, row, "value", true);
        uint32_t block = 0;

        for (size_t i = 0; i < KS_MIN(cells.count, headings.count); i++) {
            struct ks_str heading = ks_ascend_string(&headings.at[i]);

            if (ks_str_is_nocase(heading, "Block ID"))
                block = ks_ascend_id(r, &cells.at[i], "Block ID");
            else if (ks_str_starts(heading, "Duration"))
                put_duration(r, nth_sub_core(r->sheet, block, 0), &cells.at[i]);
            else if (strstr(heading.at, "Duration"))
                put_duration(r, ks_sheet_sub_core(heading, block), &cells.at[i]);
        }
    }
}

void ks_ascend_read_base(struct ks_ascend_reader *r, const struct ks_json_node *root)
{
    static const char *const texts[] = {"name", "soc", "op_type"};
    static const char *const numbers[][2] = {
        {"duration_us", "duration"},
        {"block_dim", "block_dim"},
        {"mix_block_dim", "mix_block_dim"},
        {"device_id", "device_id"},
        {"pid", "pid"},
        {"core_clk", "cur_freq"},
        {"rated_clk", "rated_freq"},
    };
    struct ks_sheet *sheet = r->sheet;

    for (size_t i = 0; i < KS_COUNT(texts); i++)
        ks_sheet_describe(sheet, texts[i], ks_ascend_text(root, texts[i]));
    for (size_t i = 0; i < KS_COUNT(numbers); i++)
        if (!isnan(ks_ascend_number(r, root, numbers[i][1])))
            ks_sheet_describe(sheet, numbers[i][0], ks_ascend_text(root, numbers[i][1]));
    sheet->averaged |= ks_sheet_is(sheet, "ai_core");
    sheet->own_time |= strstr(ks_ascend_text(root, "soc").at, "950") != NULL;
    ks_ascend_advice(r, root, "Base information", KS_NO_ID);

    const char *key = ks_json_find(root, "mix_block_detail") &&
                              (ks_sheet_is(sheet, "mix") || !ks_json_find(root, "block_detail"))
                          ? "mix_block_detail"
                          : "block_detail";
    if (ks_json_is(ks_json_find(root, key), KS_JSON_OBJECT))
        read_duration_table(r, ks_json_find(root, key));
    else
        read_duration_list(r, ks_ascend_list(r, root, key, false));
}

/* One figure of the compute load. */
struct load {
    struct ks_sheet_site place;
    const char *unit_name;          /* "cube" or "vec" */
    char name[KS_ASCEND_NAME_SIZE]; /* less the unit's: all_active, fp32, wait */
    double unit;
    double value;
    double cycles;
};

static struct load read_load(struct ks_ascend_reader *r, const struct ks_json_node *entry)
{
    const struct ks_json_node *nested = ks_json_find(entry, "data_detail");
    const struct ks_json_node *data = nested ? nested : entry;
    struct ks_str name = ks_ascend_text(data, "name");
    struct load load = {
        .place = ks_sheet_sub_core(ks_ascend_text(entry, "block_type"),
                                   ks_ascend_id(r, ks_json_find(entry, "block_id"), "block_id")),
        .unit = ks_ascend_number(r, data, "unit"),
        .value = ks_ascend_number(r, data, "value"),
        .cycles = ks_ascend_number(r, data, "origin_value"),
    };

    if (!name.size)
        ks_ascend_fault(r, "each entry of \"subblock_detail\" needs a \"name\"");
    if (ks_str_starts(name, "Vector ") || ks_str_starts(name, "Cube "))
        load.place.side = ks_sheet_sub_core(ks_str_cut(&name, ' '), 0).side;
    load.unit_name = load.place.side == KS_VECTOR ? "vec" : "cube";
    ks_ascend_words(load.name, name);
    if (ks_str_starts(ks_str_of(load.name), "all_active"))
        load.name[0] = '\0';
    ks_ascend_rename(load.name);
    return load;
}

/* Either may be empty. */
static void join_words(char *name, const char *first, const char *second)
{
    stpcpy(stpcpy(stpcpy(name, first), *first && *second ? "_" : ""), second);
}

/* As a span of the unit's time: `vec`, `cube_fp`, `vec_wait`. */
static void put_span(struct ks_ascend_reader *r, const struct load *load, enum ks_form form,
                     double value)
{
    char name[KS_ASCEND_NAME_SIZE + sizeof "cube_"];

    join_words(name, load->unit_name, load->name);
    ks_sheet_put(r->sheet, load->place, name, form, value);
}

/* The earliest files tag a fraction as a count here. Later ones give rounded percentages. */
void ks_ascend_read_load_graph(struct ks_ascend_reader *r, const struct ks_json_node *root)
{
    struct ks_ascend_list entries = ks_ascend_list(r, root, "subblock_detail", true);

    KS_EACH (entry, entries) {
        struct load load = read_load(r, entry);

        if (load.unit == UNIT_COUNT)
            put_span(r, &load, KS_PCT, 100 * load.value);
        else
            put_span(r, &load, KS_ROUGH_PCT, load.value);
        put_span(r, &load, KS_CYCLES, load.cycles);
    }
    ks_ascend_advice(r, root, "Compute load", KS_NO_ID);
}

/* Two tags mislead: stalls are cycles and not instructions, and the "data size" is operations. */
void ks_ascend_read_load_table(struct ks_ascend_reader *r, const struct ks_json_node *root)
{
    struct ks_ascend_list entries = ks_ascend_list(r, root, "subblock_detail", true);

    KS_EACH (entry, entries) {
        struct load load = read_load(r, entry);
        char name[KS_ASCEND_NAME_SIZE + sizeof "_instructions"];

        join_words(name, load.name, "instructions");
        if (ks_str_ends(ks_str_of(load.name), "conflict"))
            ks_sheet_put(r->sheet, load.place, load.name, KS_CYCLES, load.value);
        else if (load.unit == UNIT_US)
            put_span(r, &load, KS_NS, 1000 * load.value);
        else if (load.unit == UNIT_PERCENT)
            put_span(r, &load, KS_ROUGH_PCT, load.value);
        else
            ks_sheet_put(r->sheet, load.place, load.unit == UNIT_COUNT ? name : load.name,
                         KS_COUNT_OF, load.value);
    }
    ks_ascend_advice(r, root, "Compute load", KS_NO_ID);
}

/* A vector operator lists each vector core apart; 2k and 2k + 1 are those of core k. */
void ks_ascend_read_cores(struct ks_ascend_reader *r, const struct ks_json_node *root)
{
    struct ks_ascend_list cores = ks_ascend_list(r, root, "op_detail", true);
    struct ks_sheet *sheet = r->sheet;

    ks_sheet_describe(sheet, "soc", ks_ascend_text(root, "soc"));
    ks_sheet_describe(sheet, "op_type", ks_ascend_text(root, "op_type"));
    KS_EACH (core, cores) {
        uint32_t id = ks_ascend_id(r, ks_json_find(core, "core_id"), "core_id");
        struct ks_ascend_list parts = ks_ascend_list(r, core, "core_detail", true);

        KS_EACH (part, parts) {
            const struct ks_json_node *simt = ks_json_find(part, "simt_vf_instructions");
            struct ks_sheet_site place = {KS_CUBE_CORE, id, 0};

            if (ks_sheet_sub_core(ks_ascend_text(part, "subcore_type"), 0).side == KS_VECTOR)
                place = ks_sheet_is(sheet, "vector") && parts.count == 1
                            ? (struct ks_sheet_site){KS_VECTOR_CORE, id / 2, id % 2}
                            : (struct ks_sheet_site){KS_VECTOR_CORE, id,
                                                     ks_ascend_number(r, part, "subcore_id") == 1};
            ks_sheet_put(sheet, place, KS_WHOLE, KS_CYCLES, ks_ascend_number(r, part, "cycles"));
            ks_sheet_put(sheet, place, "gm", KS_BYTES, ks_ascend_number(r, part, "throughput"));
            ks_sheet_put(sheet, place, "l2_hit", KS_RATE,
                         ks_ascend_number(r, part, "L2cache_hit_rate"));
            ks_sheet_put(sheet, place, "simt_instructions", KS_COUNT_OF,
                         ks_ascend_number(r, simt, "instructions"));
            ks_sheet_put(sheet, place, "simt_ipc", KS_RAW,
                         ks_ascend_number(r, simt, "instruction_per_cycle"));
        }
    }
    ks_ascend_advice(r, root, "Inter-core load", KS_NO_ID);
}

/* Text as today's collector has it, where the 2024 one differs. */
static const char *modern_text(struct ks_arena *arena, struct ks_str text)
{
    static const char *const titles[][2] = {
        {"Memory Pipe Cube", "Memory Transfer(Cube)"},
        {"Memory Pipe Vector", "Memory Transfer(Vector)"},
        {"Pipe Line Cube", "Pipeline(Cube)"},
        {"Pipe Line Vector", "Pipeline(Vector)"},
        {"MTE2 vector", "MTE2"},
        {"MTE3 vector", "MTE3"},
    };
    const char *old = strstr(text.at, "HBM");

    for (size_t i = 0; i < KS_COUNT(titles); i++)
        if (ks_str_is(text, titles[i][0]))
            return titles[i][1];
    return old ? ks_arena_format(arena, "%.*sGM%s", (int)(old - text.at), text.at, old + 3)
               : ks_arena_strdup(arena, text.at);
}

/* A "TB/s" is 2^40 bytes a second on the chip, and 10^12 for GM and L2. */
static void read_roof(struct ks_ascend_reader *r, const char *chart,
                      const struct ks_json_node *entry)
{
    struct ks_details *details = &r->sheet->details;
    struct ks_ascend_list point = ks_ascend_list(r, entry, "point", true);
    struct ks_roof roof = {
        .chart = chart,
        .path = modern_text(&details->arena, ks_ascend_text(entry, "bw_name")),
        .work = ks_arena_strdup(&details->arena, ks_ascend_text(entry, "computility_name").at),
        .peak_gops = 1000 * ks_ascend_number(r, entry, "computility"),
        .peak_gbs =
            (strcmp(chart, "GM/L2") ? 0x1p40 / 1e9 : 1000) * ks_ascend_number(r, entry, "bw"),
        .vendor_pct = 100 * ks_ascend_number(r, entry, "ratio"),
    };

    if (point.count != 2) {
        ks_ascend_fault(r, "each \"point\" must be two numbers");
        return;
    }
    roof.intensity = ks_ascend_value(r, &point.at[0], "point");
    roof.gops = 1000 * ks_ascend_value(r, &point.at[1], "point");
    roof.pct = 100 * roof.gops / KS_MIN(roof.peak_gops, roof.intensity * roof.peak_gbs);
    roof.pct = isfinite(roof.pct) ? roof.pct : KS_ABSENT;
    KS_PUSH(details->roofs, roof);
}

void ks_ascend_read_roofline(struct ks_ascend_reader *r, const struct ks_json_node *root)
{
    struct ks_ascend_list charts = ks_ascend_list(r, root, "multiple_rooflines", true);

    KS_EACH (chart, charts) {
        const char *title = modern_text(&r->sheet->details.arena, ks_ascend_text(chart, "title"));
        struct ks_ascend_list entries = ks_ascend_list(r, chart, "rooflines", false);

        KS_EACH (entry, entries)
            read_roof(r, title, entry);
    }
    ks_ascend_advice(r, root, "Roofline", KS_NO_ID);
}

void ks_ascend_read_stalls(struct ks_ascend_reader *r, const struct ks_json_node *root)
{
    const struct ks_json_node *table = ks_json_find(root, "top_stall_reason_table");

    if (!ks_json_is(table, KS_JSON_OBJECT)) {
        ks_ascend_fault(r, "\"top_stall_reason_table\" must be an object");
        return;
    }
    KS_EACH (reason, *table) {
        char name[sizeof "stall_" + KS_ASCEND_NAME_SIZE] = "stall_";

        ks_ascend_words(name + strlen(name), reason->key);
        ks_sheet_put(r->sheet, (struct ks_sheet_site){KS_LAUNCH, 0, 0}, name, KS_COUNT_OF,
                     ks_ascend_value(r, reason, reason->key.at));
    }
}
