/*
 * rocprofv3's SQLite output. Its own view of the counters joins eight tables and sorts; reading the
 * small tables into memory and then scanning the values once, in ranges on all threads, gives the
 * same. The database is opened so that nothing is written beside it.
 */
#include <sqlite3.h>
#include <unistd.h>

#include "base/json_tree.h"
#include "base/parallel.h"
#include "import/amd/amd.h"

enum { RANGE_ROWS = 1 << 17, RANGE_LIMIT = 256 };

/* One process's tables, whose names all end in the same `suffix`. */
struct rocpd {
    const struct ks_import *import;
    const char *path;
    char *uri;
    sqlite3 *db;
    const char *suffix;

    struct ks_strset kernels;
    struct ks_strset events;             /* ids, beside `dispatches` */
    KS_VEC(struct ks_launch) dispatches; /* their kernels are ids in `kernels` */
    struct ks_strset pmcs;               /* ids, beside `pmc_names` */
    KS_VEC(const char *) pmc_names;
    struct ks_arena arena;

    int64_t first_row;
    uint64_t range_rows;
    uint64_t range_bytes;
    struct ks_batch *batches; /* by range */
};

static int fail(const struct rocpd *r, sqlite3 *db, struct ks_error *err)
{
    return ks_fail(err, "%s: not a whole rocpd database (%s); copy or record it again", r->path,
                   sqlite3_errmsg(db));
}

static char *make_uri(const char *path)
{
    char *log = ks_format("%s-wal", path);
    struct ks_buf uri = {0};

    ks_buf_puts(&uri, *path == '/' ? "file://" : "file:");
    for (; *path; path++)
        ks_buf_printf(&uri, strchr("%?#", *path) ? "%%%02x" : "%c", *path);
    /* "Immutable" takes no locks, but would miss what is still in a write-ahead log. */
    ks_buf_puts(&uri, access(log, F_OK) ? "?immutable=1" : "?readonly_shm=1");
    free(log);
    return ks_buf_text(&uri);
}

static int open_database(const struct rocpd *r, sqlite3 **db, struct ks_error *err)
{
    if (sqlite3_open_v2(r->uri, db, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX,
                        NULL))
        return fail(r, *db, err);
    return 0;
}

typedef void row_fn(void *context, sqlite3_stmt *row);

/* Runs `sql`, made by sqlite3_mprintf, and frees it. */
static int each_row(const struct rocpd *r, sqlite3 *db, char *sql, row_fn *take, void *context,
                    struct ks_error *err)
{
    sqlite3_stmt *row = NULL;
    int code = sqlite3_prepare_v2(db, sql, -1, &row, NULL);

    while (!code && (code = sqlite3_step(row)) == SQLITE_ROW) {
        take(context, row);
        code = SQLITE_OK;
    }

    int status = code == SQLITE_DONE ? 0 : fail(r, db, err);
    sqlite3_finalize(row);
    sqlite3_free(sql);
    return status;
}

static struct ks_str text_at(sqlite3_stmt *row, int column)
{
    const char *text = (const char *)sqlite3_column_text(row, column);

    return ks_str_of(text ? text : "");
}

static double number_at(sqlite3_stmt *row, int column)
{
    sqlite3_value *value = sqlite3_column_value(row, column);

    return sqlite3_value_type(value) == SQLITE_NULL ? KS_ABSENT : sqlite3_value_double(value);
}

static void take_agent(void *context, sqlite3_stmt *row)
{
    ks_amd_agents *agents = context;
    struct ks_amd_agent agent = {{(uint32_t)sqlite3_column_int64(row, 0), KS_NO_ID}, {0}};
    static const char *const columns[] = {"name", "product_name"};
    struct ks_arena arena = {0};
    struct ks_error ignored; /* the fields are then unknown, and the report asks for them */
    const struct ks_json_node *extra =
        ks_json_parse(text_at(row, 3), &arena, &(size_t){0}, &ignored);

    if (ks_json_is(extra, KS_JSON_OBJECT))
        KS_EACH (field, *extra)
            ks_device_set(&agent.fields, field->key.at, field->text, KS_SPEC_RECORDED);
    ks_arena_free(&arena);
    for (size_t i = 0; i < KS_COUNT(columns); i++) {
        struct ks_str text = text_at(row, 1 + (int)i);

        if (text.size)
            ks_device_set(&agent.fields, columns[i], text, KS_SPEC_RECORDED);
    }
    KS_PUSH(*agents, agent);
}

static void take_pmc(void *context, sqlite3_stmt *row)
{
    struct rocpd *r = context;
    int64_t id = sqlite3_column_int64(row, 0);

    if (ks_strset_add(&r->pmcs, KS_KEY_OF(id)) == r->pmc_names.count)
        KS_PUSH(r->pmc_names, ks_arena_strdup(&r->arena, text_at(row, 1).at));
}

/* Whether the process has this table, and unless `column` is NULL, that column in it. */
static bool has(struct rocpd *r, const char *table, const char *column)
{
    const char *name = ks_arena_format(&r->arena, "rocpd_%s%s", table, r->suffix);

    return !sqlite3_table_column_metadata(r->db, NULL, name, column, NULL, NULL, NULL, NULL, NULL);
}

/*
 * Schemas differ, and people prune them. This is a subquery for some columns of a table, in which
 * those of `optional` that it lacks are NULL. With no `required` ones, so may the table be absent.
 */
static const char *columns_of(struct rocpd *r, const char *table, const char *required,
                              const char *optional)
{
    struct ks_buf list = {0};

    ks_buf_puts(&list, required);
    for (struct ks_str rest = ks_str_of(optional); rest.size;) {
        struct ks_str word = ks_str_cut(&rest, ' ');
        const char *column = ks_arena_copy(&r->arena, word.at, word.size);

        ks_buf_printf(&list, "%s%s%s", list.count ? ", " : "",
                      has(r, table, column) ? "" : "NULL AS ", column);
    }

    char *sql = sqlite3_mprintf(*required || has(r, table, NULL) ? "(SELECT %s FROM \"rocpd_%w%w\")"
                                                                 : "(SELECT %s WHERE 0)",
                                ks_buf_text(&list), table, r->suffix);
    const char *subquery = ks_arena_strdup(&r->arena, sql);

    sqlite3_free(sql);
    ks_buf_free(&list);
    return subquery;
}

static const char agent_query[] = "SELECT coalesce(absolute_index, id), name, product_name, extdata"
                                  " FROM %s WHERE coalesce(type, 'GPU') = 'GPU'";

static const char dispatch_query[] =
    "SELECT d.event_id, d.dispatch_id, d.start, d.\"end\","
    " coalesce(a.absolute_index, d.agent_id), coalesce(p.pid, d.pid),"
    " d.grid_size_x * coalesce(d.grid_size_y, 1) * coalesce(d.grid_size_z, 1),"
    " d.workgroup_size_x * coalesce(d.workgroup_size_y, 1) * coalesce(d.workgroup_size_z, 1),"
    " d.group_segment_size, d.private_segment_size,"
    " s.arch_vgpr_count, s.accum_vgpr_count, s.sgpr_count,"
    " coalesce(nullif(s.display_name, ''), s.kernel_name)"
    " FROM %s d LEFT JOIN %s s ON s.id = d.kernel_id LEFT JOIN %s a ON a.id = d.agent_id"
    " LEFT JOIN %s p ON p.id = d.pid";

static void take_dispatch(void *context, sqlite3_stmt *row)
{
    struct rocpd *r = context;
    /* A launch with no event has no counters, and gets a key that no value has. */
    int64_t event = sqlite3_column_type(row, 0) == SQLITE_NULL ? -1 - (int64_t)r->dispatches.count
                                                               : sqlite3_column_int64(row, 0);
    uint64_t start = (uint64_t)sqlite3_column_int64(row, 2);
    uint64_t end = (uint64_t)sqlite3_column_int64(row, 3);
    struct ks_launch launch = {
        .shape = {ks_strset_add(&r->kernels, text_at(row, 13)),
                  (uint32_t)sqlite3_column_int64(row, 4), (uint64_t)sqlite3_column_int64(row, 5),
                  number_at(row, 6), number_at(row, 7), number_at(row, 8), number_at(row, 9),
                  number_at(row, 10), number_at(row, 11), number_at(row, 12)},
        .start_ns = start,
        .duration_ns = end > start ? (double)(end - start) : KS_ABSENT,
        .dispatch = (uint32_t)sqlite3_column_int64(row, 1),
    };

    if (ks_strset_add(&r->events, KS_KEY_OF(event)) == r->dispatches.count)
        KS_PUSH(r->dispatches, launch);
}

static void begin_launch(const struct rocpd *r, struct ks_batch *batch, struct ks_launch launch)
{
    launch.shape.kernel = ks_batch_kernel(batch, r->kernels.at[launch.shape.kernel]);
    ks_batch_begin(batch, &launch);
}

struct scan {
    const struct rocpd *rocpd;
    struct ks_batch *batch;
    uint32_t *counters; /* by pmc: its id in the batch, from 1 */
    int64_t event;
    uint32_t dispatch;
    bool started;
};

/*
 * SQLite hands rows to an aggregate function without leaving its interpreter, which is twice as
 * fast as stepping. Values of events that are not launches, such as the driver's, are dropped.
 */
static void take_value(sqlite3_context *call, int count, sqlite3_value **values)
{
    struct scan *scan = sqlite3_user_data(call);
    const struct rocpd *r = scan->rocpd;
    int64_t event = sqlite3_value_int64(values[0]);
    int64_t pmc_id = sqlite3_value_int64(values[1]);
    uint32_t pmc = ks_strset_find(&r->pmcs, KS_KEY_OF(pmc_id));

    (void)count;
    if (!scan->started || event != scan->event) {
        scan->started = true;
        scan->event = event;
        scan->dispatch = ks_strset_find(&r->events, KS_KEY_OF(event));
        if (scan->dispatch != KS_NO_ID)
            begin_launch(r, scan->batch, r->dispatches.at[scan->dispatch]);
    }
    if (scan->dispatch == KS_NO_ID || pmc == KS_NO_ID)
        return;
    if (!scan->counters[pmc])
        scan->counters[pmc] = 1 + ks_batch_counter(scan->batch, ks_str_of(r->pmc_names.at[pmc]));
    ks_batch_put(scan->batch, scan->counters[pmc] - 1,
                 sqlite3_value_type(values[2]) == SQLITE_NULL ? KS_ABSENT
                                                              : sqlite3_value_double(values[2]));
}

static void finish_values(sqlite3_context *call)
{
    sqlite3_result_null(call);
}

static void ignore_row(void *context, sqlite3_stmt *row)
{
    (void)context;
    (void)row;
}

static int scan_range(void *context, size_t range, unsigned worker, struct ks_error *err)
{
    const struct rocpd *r = context;
    struct scan scan = {r, &r->batches[range], KS_NEW(uint32_t, r->pmcs.count), 0, 0, false};
    uint64_t first = (uint64_t)r->first_row + range * r->range_rows;
    uint64_t last = first + KS_MIN(r->range_rows - 1, (uint64_t)INT64_MAX - first);
    sqlite3 *db = NULL;
    int status = open_database(r, &db, err);

    (void)worker;
    ks_batch_init(scan.batch, r->import->profile);
    scan.batch->adds_repeats = true;
    if (!status) {
        sqlite3_create_function(db, "take", 3, SQLITE_UTF8 | SQLITE_DIRECTONLY, &scan, NULL,
                                take_value, finish_values);
        status = each_row(r, db,
                          sqlite3_mprintf("SELECT take(event_id, pmc_id, value) FROM "
                                          "\"rocpd_pmc_event%w\" WHERE rowid BETWEEN %lld AND %lld",
                                          r->suffix, (long long)first, (long long)last),
                          ignore_row, NULL, err);
    }
    ks_progress_advance(r->import->progress, r->range_bytes);
    sqlite3_close(db);
    free(scan.counters);
    return status;
}

static int commit_range(void *context, size_t range, unsigned worker, struct ks_error *err)
{
    const struct rocpd *r = context;

    (void)worker;
    (void)err;
    ks_batch_commit(&r->batches[range]);
    return 0;
}

static void take_bounds(void *context, sqlite3_stmt *row)
{
    int64_t *bounds = context;

    bounds[0] = sqlite3_column_int64(row, 0);
    bounds[1] = sqlite3_column_int64(row, 1);
}

static int read_values(struct rocpd *r, uint64_t file_size, struct ks_error *err)
{
    int64_t bounds[2] = {0};

    if (each_row(r, r->db,
                 sqlite3_mprintf("SELECT (SELECT min(rowid) FROM \"rocpd_pmc_event%w\"),"
                                 " (SELECT max(rowid) FROM \"rocpd_pmc_event%w\")",
                                 r->suffix, r->suffix),
                 take_bounds, bounds, err))
        return -1;

    uint64_t span = (uint64_t)bounds[1] - (uint64_t)bounds[0];
    r->first_row = bounds[0];
    r->range_rows = KS_MAX(RANGE_ROWS, span / RANGE_LIMIT + 1);

    size_t ranges = span / r->range_rows + 1;
    r->range_bytes = file_size / ranges;
    r->batches = KS_NEW(struct ks_batch, ranges);

    int status = ks_parallel(ranges, scan_range, commit_range, r, err);
    for (size_t i = 0; i < ranges; i++)
        ks_batch_free(&r->batches[i]);
    free(r->batches);
    return status;
}

/* A trace with no counters still has kernels and times. */
static void add_bare_launches(const struct rocpd *r)
{
    struct ks_batch batch;

    ks_batch_init(&batch, r->import->profile);
    KS_EACH (dispatch, r->dispatches)
        begin_launch(r, &batch, *dispatch);
    ks_batch_commit(&batch);
}

static int read_dispatches(struct rocpd *r, ks_amd_agents *gpus, struct ks_error *err)
{
    const char *dispatches = columns_of(
        r, "kernel_dispatch", "event_id, dispatch_id, kernel_id, start, [end]",
        "agent_id pid grid_size_x grid_size_y grid_size_z workgroup_size_x workgroup_size_y "
        "workgroup_size_z group_segment_size private_segment_size");
    /* Either name will do, but one there must be. */
    const char *symbols = columns_of(
        r, "info_kernel_symbol",
        has(r, "info_kernel_symbol", "display_name") ? "id" : "id, kernel_name AS required",
        "display_name kernel_name arch_vgpr_count accum_vgpr_count sgpr_count");
    const char *agents =
        columns_of(r, "info_agent", "", "id type absolute_index name product_name extdata");
    const char *processes = columns_of(r, "info_process", "", "id pid");

    if (each_row(r, r->db, sqlite3_mprintf(agent_query, agents), take_agent, gpus, err))
        return -1;
    return each_row(r, r->db,
                    sqlite3_mprintf(dispatch_query, dispatches, symbols, agents, processes),
                    take_dispatch, r, err);
}

static int read_counters(struct rocpd *r, uint64_t file_size, struct ks_error *err)
{
    if (!has(r, "pmc_event", NULL))
        return 0;
    if (each_row(r, r->db, sqlite3_mprintf("SELECT id, name FROM \"rocpd_info_pmc%w\"", r->suffix),
                 take_pmc, r, err))
        return -1;
    return read_values(r, file_size, err);
}

static int read_process(struct rocpd r, uint64_t file_size, ks_amd_agents *agents,
                        struct ks_error *err)
{
    size_t records = r.import->profile->records.count;
    int status = read_dispatches(&r, agents, err) || read_counters(&r, file_size, err);

    if (!status && r.import->profile->records.count == records)
        add_bare_launches(&r);
    ks_strset_free(&r.kernels);
    ks_strset_free(&r.events);
    ks_strset_free(&r.pmcs);
    free(r.dispatches.at);
    free(r.pmc_names.at);
    ks_arena_free(&r.arena);
    return status ? -1 : 0;
}

static void take_suffix(void *suffixes, sqlite3_stmt *row)
{
    ks_strset_add(suffixes, ks_str_skip(text_at(row, 0), strlen("rocpd_kernel_dispatch")));
}

int ks_amd_read_rocpd(const struct ks_import *import, const struct ks_file *file,
                      struct ks_source source, ks_amd_agents *agents, struct ks_error *err)
{
    struct rocpd r = {.import = import, .path = file->path, .uri = make_uri(file->path)};
    struct ks_strset suffixes = {0};
    int status = open_database(&r, &r.db, err) ||
                 each_row(&r, r.db,
                          sqlite3_mprintf("SELECT name FROM sqlite_master WHERE type = 'table'"
                                          " AND name GLOB 'rocpd_kernel_dispatch*'"),
                          take_suffix, &suffixes, err);

    if (!status && !file->size)
        status = ks_fail(err, "%s: the file is empty; copy or record it again", file->path);
    else if (!status && !suffixes.count)
        status = ks_fail(err,
                         "%s: this SQLite database has no rocpd_kernel_dispatch table; record "
                         "with `rocprofv3 --output-format rocpd`",
                         file->path);
    source.adds_repeats = true;
    for (size_t i = 0; i < suffixes.count && !status; i++) {
        r.suffix = suffixes.at[i].at;
        ks_profile_add_source(import->profile, source);
        status = read_process(r, file->size / suffixes.count, agents, err);
    }
    ks_strset_free(&suffixes);
    sqlite3_close(r.db);
    free(r.uri);
    return status ? -1 : 0;
}
