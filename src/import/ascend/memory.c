/*
 * The memory graph and tables. Those of May 2024, known by ids that are JSON numbers, have
 * bandwidths in no one unit, so only their requests count; and their rates are fractions.
 */
#include "import/ascend/json.h"

#include <stdio.h>

/* What is known of the block in hand. */
struct block {
    struct ks_ascend_reader *r;
    struct ks_sheet *sheet;
    uint32_t id;
    bool is_early;
    bool is_910b;
};

struct transfer {
    double requests;
    double gibs;
    double peak_pct;
};

static struct block start_block(struct ks_ascend_reader *r, const struct ks_json_node *entry,
                                const char *id_key, const char *type_key)
{
    struct ks_sheet *sheet = r->sheet;
    const struct ks_json_node *id = ks_json_find(entry, id_key);
    const char *soc = ks_device_text(&sheet->info, "soc");
    struct block block = {r, sheet, ks_ascend_id(r, id, id_key), ks_json_is(id, KS_JSON_NUMBER),
                          false};

    ks_sheet_describe(sheet, "op_type", ks_ascend_text(entry, type_key));
    ks_sheet_describe(sheet, "family", ks_ascend_text(entry, "soc"));
    soc = soc ? soc : ks_device_text(&sheet->info, "family");
    block.is_910b = block.is_early || (soc && (strstr(soc, "910B") || strstr(soc, "910_93")));
    ks_sheet_row(sheet, (struct ks_sheet_site){KS_BLOCK, block.id, 0});
    return block;
}

static void put_transfer(const struct block *b, struct ks_sheet_site place, const char *name,
                         double request_bytes, struct transfer transfer)
{
    ks_sheet_put(b->sheet, place, name, KS_REQUESTS, transfer.requests);
    if (b->is_910b && request_bytes > 0)
        ks_sheet_put(b->sheet, place, name, KS_BYTES, transfer.requests * request_bytes);
    if (b->is_early)
        return;
    ks_sheet_put(b->sheet, place, name, KS_GIBS, transfer.gibs);
    ks_sheet_put(b->sheet, place, name, KS_PEAK_PCT, transfer.peak_pct);
}

static void read_path(const struct block *b, const struct ks_json_node *entry)
{
    double id = ks_ascend_number(b->r, entry, "memory_path");
    struct ks_sheet_site place = {KS_BLOCK, b->id, 0};
    const struct ks_ascend_path *path = ks_ascend_path_numbered(id, &place.sub);
    char unknown[KS_ASCEND_NAME_SIZE];

    if (!path)
        snprintf(unknown, sizeof unknown, "path_%u",
                 id >= 0 && id < UINT16_MAX ? (unsigned)id : UINT16_MAX);
    place.side = path ? path->side : KS_BLOCK;
    put_transfer(b, place, path ? path->name : unknown, path ? path->request_bytes : 0,
                 (struct transfer){ks_ascend_number(b->r, entry, "request"),
                                   ks_ascend_number(b->r, entry, "bandwidth"),
                                   ks_ascend_number(b->r, entry, "peak_ratio")});
}

static bool has_sub_core(const struct ks_sheet *sheet, struct ks_sheet_site place)
{
    if (ks_sheet_is(sheet, "vector"))
        return place.side == KS_VECTOR && !place.sub;
    return place.side != KS_VECTOR || !ks_sheet_is(sheet, "cube");
}

void ks_ascend_read_memory_graph(struct ks_ascend_reader *r, const struct ks_json_node *root)
{
    static const char *const units[] = {"Cube", "Vector", "Vector1"};
    struct ks_ascend_list entries = ks_ascend_list(r, root, "core_memory_map", true);

    KS_EACH (entry, entries) {
        struct block b = start_block(r, entry, "core_no", "op_type");
        struct ks_ascend_list paths = ks_ascend_list(r, entry, "memory_unit", false);
        struct ks_sheet_site whole = {KS_BLOCK, b.id, 0};
        const struct ks_json_node *l2 = ks_json_find(entry, "L2cache");

        KS_EACH (path, paths)
            read_path(&b, path);
        ks_sheet_put(b.sheet, whole, "l2_hits", KS_COUNT_OF, ks_ascend_number(r, l2, "hit"));
        ks_sheet_put(b.sheet, whole, "l2_misses", KS_COUNT_OF, ks_ascend_number(r, l2, "miss"));
        for (size_t i = 0; i < KS_COUNT(units); i++) {
            const struct ks_json_node *unit = ks_json_find(entry, units[i]);
            struct ks_sheet_site place = ks_sheet_sub_core(ks_str_of(units[i]), b.id);
            const char *name = i ? "vec" : "cube";

            if (!has_sub_core(b.sheet, place))
                continue;
            ks_sheet_put(b.sheet, place, KS_WHOLE, KS_CYCLES,
                         ks_ascend_number(r, unit, "total_cycles"));
            ks_sheet_put(b.sheet, place, name, KS_CYCLES, ks_ascend_number(r, unit, "cycle"));
        }
        ks_ascend_advice(r, entry, "Memory graph", b.id);
    }
}

struct row {
    const struct block *block;
    struct ks_sheet_site place; /* that the table is about */
    const char *table;
    char name[KS_ASCEND_NAME_SIZE];
    struct ks_ascend_list headings; /* the first belongs to the rows' names */
    struct ks_ascend_list cells;
};

static double cell_at(const struct row *row, size_t position)
{
    return position < row->cells.count
               ? ks_ascend_value(row->block->r, &row->cells.at[position], "value")
               : KS_ABSENT;
}

/* The cell under the heading that starts with `start`. */
static double cell(const struct row *row, const char *start)
{
    for (size_t i = 1; i < row->headings.count; i++)
        if (ks_str_starts(ks_ascend_string(&row->headings.at[i]), start))
            return cell_at(row, i - 1);
    return KS_ABSENT;
}

static void put_named(const struct row *row, struct ks_sheet_site place, const char *start,
                      const char *ending, enum ks_form form, double value)
{
    char name[3 * KS_ASCEND_NAME_SIZE + 2];

    stpcpy(stpcpy(name, start), ending);
    ks_sheet_put(row->block->sheet, place, name, form, value);
}

static bool read_cache_row(const struct row *row)
{
    static const char *const names[][2] = {{"l2_cache_read", "l2_read"},
                                           {"l2_cache_write", "l2_write"},
                                           {"l2_cache_total", "l2"},
                                           {"icache_total", "icache"}};
    struct ks_sheet_site whole = {KS_BLOCK, row->place.block, 0};

    for (size_t i = 0; i < KS_COUNT(names); i++) {
        if (!strcmp(row->name, names[i][0])) {
            put_named(row, whole, names[i][1], "_hits", KS_COUNT_OF, cell_at(row, 0));
            put_named(row, whole, names[i][1], "_misses", KS_COUNT_OF, cell(row, "miss"));
            return true;
        }
    }
    return false;
}

/* An early row has a value more than it has headings: the cycles that its rate, the last, is of. */
static void read_pipe_row(const struct row *row)
{
    bool is_early = row->block->is_early && row->cells.count == row->headings.count;

    put_named(row, row->place, row->name, "_instructions", KS_COUNT_OF, cell(row, "instructions"));
    put_named(row, row->place, row->name, "", KS_CYCLES, cell(row, "cycle"));
    put_named(row, row->place, row->name, "_wait", KS_CYCLES, cell(row, "wait"));
    put_named(row, row->place, row->name, "", KS_NS, 1000 * cell(row, "time(us)"));
    if (!is_early)
        put_named(row, row->place, row->name, "", KS_ROUGH_PCT, cell(row, "active rate"));
    else if (cell_at(row, 3) > 0)
        put_named(row, row->place, row->name, "", KS_PCT, 100 * cell_at(row, 4));
}

static bool read_transfer_row(const struct row *row)
{
    const struct ks_ascend_path *path = ks_ascend_path_named(row->name);
    struct ks_sheet_site place = row->place;
    const char *name = row->name;

    /* Early tables mislabel most rows; these are the ones that agree with the graph. */
    if (row->block->is_early && !strcmp(row->table, "ub"))
        path = ks_ascend_path_named(!strcmp(name, "gm_read")    ? "gm_to_ub"
                                    : !strcmp(name, "gm_write") ? "ub_to_gm"
                                                                : "");
    else if (row->block->is_early && !strcmp(row->table, "vec"))
        path = ks_ascend_path_named(!strcmp(name, "ub_write")  ? "ub_to_vec"
                                    : !strcmp(name, "ub_read") ? "vec_to_ub"
                                                               : "");
    if (!path)
        return false;
    place.side = path->side == KS_SIDES ? place.side : path->side;
    place.sub = place.side == KS_VECTOR && place.sub;
    put_transfer(
        row->block, place, path->name, path->request_bytes,
        (struct transfer){cell(row, "request"), cell(row, "throughput"), cell(row, "peak")});
    return true;
}

static void read_unknown_row(const struct row *row)
{
    for (size_t i = 1; i < row->headings.count; i++) {
        char heading[KS_ASCEND_NAME_SIZE];
        char ending[2 * KS_ASCEND_NAME_SIZE + 2] = "_";

        ks_ascend_words(heading, ks_ascend_string(&row->headings.at[i]));
        stpcpy(stpcpy(stpcpy(ending + 1, row->name), "_"), heading);
        put_named(row, row->place, row->table, ending, KS_RAW, cell_at(row, i - 1));
    }
}

static void read_table(const struct block *b, const struct ks_json_node *table)
{
    struct ks_ascend_list rows = ks_ascend_list(b->r, table, "row", false);
    struct ks_str suffix = ks_ascend_text(table, "table_name");
    char kind[KS_ASCEND_NAME_SIZE];
    struct row row = {
        .block = b, .table = kind, .headings = ks_ascend_list(b->r, table, "header_name", true)};

    /* In a mix operator: "Pipe Cube", "Pipe Vector Core1", "UB Core1". */
    ks_ascend_words(kind, ks_str_cut(&suffix, ' '));
    row.place = (struct ks_sheet_site){
        strstr(suffix.at, "Core") || ks_sheet_is(b->sheet, "vector") ? KS_VECTOR : KS_CUBE, b->id,
        ks_str_ends(suffix, "Core1")};

    KS_EACH (entry, rows) {
        ks_ascend_words(row.name, ks_ascend_text(entry, "name"));
        ks_ascend_rename(row.name);
        row.cells = ks_ascend_list(b->r, entry, "value", true);
        if (!strcmp(kind, "pipe") || !strcmp(kind, "scalar"))
            read_pipe_row(&row);
        else if (!(strcmp(kind, "cache") ? read_transfer_row(&row) : read_cache_row(&row)))
            read_unknown_row(&row);
    }
}

void ks_ascend_read_memory_table(struct ks_ascend_reader *r, const struct ks_json_node *root)
{
    struct ks_ascend_list entries = ks_ascend_list(r, root, "table_per_block", true);

    KS_EACH (entry, entries) {
        struct block b = start_block(r, entry, "block_id", "table_op_type");
        struct ks_ascend_list tables = ks_ascend_list(r, entry, "table_detail", false);

        KS_EACH (table, tables)
            read_table(&b, table);
        ks_ascend_advice(r, entry, "Memory table", b.id);
    }
}
