/* Runs as a SQLite file, in the schema of db_schema.sql. Each run is a workload. */
#include "report/report.h"

#include <sqlite3.h>
#include <unistd.h>

#include "report/db_values.h"
#include "report/hotspots/hotspots.h"
#include "report/json.h"

extern const char ks_db_schema_sql[];

struct writer {
    struct ks_db db;
    const struct ks_run *run;
    struct ks_db_keys keys;
    struct ks_db_values values;
    struct ks_db_samples samples;
    struct ks_buf scratch;
    struct ks_arena arena;
};

static void put_scratch(struct writer *w, struct ks_db_insert *insert)
{
    ks_db_json(insert, ks_buf_text(&w->scratch));
    w->scratch.count = 0;
}

/* A flat JSON object of the device's fields: its benchmarked ceilings, or all the others. */
static void put_specs(struct writer *w, struct ks_db_insert *insert, bool ceilings)
{
    static const char suffix[] = "_empirical_peak";
    struct ks_json json = {.out = &w->scratch};

    ks_json_open_flat(&json, NULL, '{');
    KS_EACH (spec, w->run->profile->device.specs) {
        struct ks_str name = ks_str_of(spec->name);

        if (ks_str_ends(name, suffix) != ceilings || !spec->text)
            continue;
        name.size -= ceilings ? strlen(suffix) : 0;
        ks_json_spec(&json, ks_arena_copy(&w->arena, name.at, name.size), spec);
    }
    ks_json_close(&json, '}');
    put_scratch(w, insert);
}

static void put_config(struct writer *w, struct ks_db_insert *insert)
{
    struct ks_json json = {.out = &w->scratch};

    ks_json_open_flat(&json, NULL, '{');
    ks_json_string(&json, "path", w->run->request.path);
    ks_json_string(&json, "layout", w->run->profile->layout_name);
    ks_json_string(&json, "normal_unit", w->run->request.unit);
    ks_json_close(&json, '}');
    put_scratch(w, insert);
}

/* Its names are the last two parts of the path, as in workloads/NAME/MI300X. */
static void write_workload(struct writer *w)
{
    struct ks_db_insert insert = ks_db_insert_begin(&w->db, "compute_workload", 5);
    char *real = realpath(w->run->request.path, NULL);
    struct ks_str rest = ks_str_of(real ? real : w->run->request.path);
    struct ks_str names[] = {{"", 0}, {"", 0}};

    while (rest.size) {
        names[0] = names[1];
        names[1] = ks_str_cut(&rest, '/');
    }
    for (size_t i = 0; i < KS_COUNT(names); i++)
        ks_db_text(&insert, ks_arena_copy(&w->arena, names[i].at, names[i].size));
    put_specs(w, &insert, false);
    put_specs(w, &insert, true);
    put_config(w, &insert);
    ks_db_insert_end(&insert);
    free(real);
}

static void write_kernels(struct writer *w)
{
    struct ks_db_insert insert = ks_db_insert_begin(&w->db, "compute_kernel", 2);

    KS_EACH (kernel, w->run->selection.kernels) {
        ks_db_integer(&insert, w->keys.workload);
        ks_db_text(&insert, kernel->name);
    }
    ks_db_insert_end(&insert);
}

static int write_launches(void *context, const struct ks_run *run, struct ks_error *err)
{
    struct writer *w = context;
    const struct ks_selection *selection = &run->selection;
    struct ks_db_insert insert = ks_db_insert_begin(&w->db, "compute_dispatch", 5);

    (void)err;
    for (size_t i = 0; i < selection->launch_count; i++) {
        const struct ks_record *record = ks_profile_launch(run->profile, selection->in_order[i]);
        const struct ks_shape *shape = ks_record_shape(run->profile, record);
        const struct ks_kernel *kernel = ks_run_kernel_of(run, selection->in_order[i]);

        ks_db_integer(&insert,
                      w->keys.kernel + ks_selection_position(&w->run->selection, kernel->id));
        ks_db_integer(&insert, selection->in_order[i]);
        ks_db_integer(&insert, shape->device);
        ks_db_integer(&insert, record->start_ns);
        if (isnan(record->duration_ns))
            ks_db_number(&insert, KS_ABSENT);
        else
            ks_db_integer(&insert, record->start_ns + (uint64_t)llround(record->duration_ns));
    }
    ks_db_insert_end(&insert);
    return 0;
}

/* The schema has no place for ranks, so a job gets a table of our own. */
static void write_ranks(struct writer *w)
{
    ks_db_execute(&w->db, "CREATE TABLE IF NOT EXISTS kernscope_rank ("
                          "rank_uuid INTEGER PRIMARY KEY, "
                          "workload_id INTEGER NOT NULL REFERENCES compute_workload, "
                          "rank INTEGER, total_ns REAL, "
                          "first_dispatch_uuid INTEGER, dispatch_count INTEGER)");

    struct ks_db_insert insert = ks_db_insert_begin(&w->db, "kernscope_rank", 5);
    uint64_t first_launch = w->keys.launch;

    KS_EACH (rank, *w->run->ranks) {
        ks_db_integer(&insert, w->keys.workload);
        ks_db_integer(&insert, rank->number);
        ks_db_number(&insert, rank->total_ns);
        ks_db_integer(&insert, first_launch);
        ks_db_integer(&insert, rank->launch_count);
        first_launch += rank->launch_count;
    }
    ks_db_insert_end(&insert);
}

static void write_definitions(struct writer *w)
{
    struct ks_db_insert insert = ks_db_insert_begin(&w->db, "compute_metric_definition", 7);

    KS_EACH (row, w->run->program.rows) {
        ks_db_integer(&insert, w->keys.workload);
        ks_db_text(&insert, row->name);
        ks_db_text(&insert, row->id);
        ks_db_text(&insert, row->metric->about ? row->metric->about : "");
        ks_db_text(&insert, row->metric->table->panel->title);
        ks_db_text(&insert, row->metric->table->title);
        ks_db_text(&insert, row->unit);
    }
    ks_db_insert_end(&insert);
}

/* As the schema's columns go. The catalog uses the same keys for a roofline's levels. */
static const char *const levels[] = {"l0", "l1", "l2", "hbm", "lds"};

static double intensity_at(const struct ks_roofline *roofline, const struct ks_point *point,
                           const char *level)
{
    for (size_t i = 0; i < roofline->level_count; i++)
        if (!strcmp(roofline->roofs.at[i].key, level))
            return point->intensities[i];
    return KS_ABSENT;
}

static void write_kernel_points(struct writer *w)
{
    const struct ks_roofline *roofline = &w->run->diagnosis.roofline;
    struct ks_db_insert insert =
        ks_db_insert_begin(&w->db, "compute_kernel_roofline_data", 2 + KS_COUNT(levels));

    for (size_t i = 0; roofline->points && i < w->run->selection.kernels.count; i++) {
        if (isnan(roofline->points[i].rate))
            continue;
        ks_db_integer(&insert, w->keys.kernel + i);
        ks_db_number(&insert, roofline->points[i].rate);
        for (size_t level = 0; level < KS_COUNT(levels); level++)
            ks_db_number(&insert, intensity_at(roofline, &roofline->points[i], levels[level]));
    }
    ks_db_insert_end(&insert);
}

static double run_value(const struct ks_run *run, const char *key)
{
    const struct ks_row *row = ks_program_row(&run->program, key);

    return row ? run->values.cells[row->first_cell] : KS_ABSENT;
}

static void write_workload_point(struct writer *w)
{
    struct ks_db_insert insert =
        ks_db_insert_begin(&w->db, "compute_workload_roofline_data", 2 + KS_COUNT(levels));
    double rate = run_value(w->run, "roofline.flops");

    if (isnan(rate))
        return;
    ks_db_integer(&insert, w->keys.workload);
    ks_db_number(&insert, rate);
    for (size_t i = 0; i < KS_COUNT(levels); i++)
        ks_db_number(&insert, run_value(w->run, ks_arena_format(&w->arena, "roofline.%s_intensity",
                                                                levels[i])));
    ks_db_insert_end(&insert);
}

static int write_run(struct writer *w, struct ks_error *err)
{
    write_workload(w);
    write_kernels(w);
    if (ks_run_each_profile(w->run, write_launches, w, err))
        return -1;
    if (w->run->ranks)
        write_ranks(w);
    write_definitions(w);
    write_kernel_points(w);
    write_workload_point(w);
    ks_db_hotspots(&w->db, &w->samples, w->run, w->keys.workload, w->keys.kernel);

    int status = ks_db_values_add(&w->values, w->run, &w->keys, err);

    w->keys.workload++;
    w->keys.launch += w->run->selection.launch_count;
    w->keys.kernel += w->run->selection.kernels.count;
    w->keys.metric += w->run->program.rows.count;
    return status;
}

/* The file is new, and is thrown away on any failure, so it needs no journal. */
static int write_file(const struct ks_output *out, struct ks_run *const *runs, size_t count,
                      struct ks_error *err)
{
    struct writer w = {.keys = {1, 1, 1, 1}};
    char *path = ks_format("%s%s", *out->temporary == '/' ? "" : "./", out->temporary); /* no URI */
    int status = 0;

    w.db.status =
        sqlite3_open_v2(path, &w.db.handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
    ks_db_execute(&w.db, "PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; "
                         "PRAGMA synchronous = OFF; BEGIN");
    ks_db_execute(&w.db, ks_db_schema_sql);
    ks_db_execute(&w.db, "INSERT INTO compute_metadata "
                         "VALUES (1, 'kernscope " KS_VERSION "', '', '2.0.0')");
    w.values = ks_db_values_begin(&w.db, runs, count);
    for (size_t i = 0; i < count && !status; i++) {
        w.run = runs[i];
        status = write_run(&w, err);
    }
    ks_db_execute(&w.db, "COMMIT");
    if (w.db.status && !status)
        status = ks_fail(err, "%s: %s", out->path, sqlite3_errstr(w.db.status));
    sqlite3_close(w.db.handle);
    ks_db_samples_free(&w.samples);
    ks_buf_free(&w.scratch);
    ks_arena_free(&w.arena);
    free(path);
    return status;
}

static int copy(struct ks_output *to, const struct ks_output *from, struct ks_error *err)
{
    enum { CHUNK = 1 << 20 };

    for (ssize_t size; (size = read(from->fd, ks_buf_room(&to->buf, CHUNK), CHUNK));) {
        if (size < 0)
            return ks_fail_errno(err, from->path);
        to->buf.count += (size_t)size;
        if (ks_output_flush(to, err))
            return -1;
    }
    return 0;
}

int ks_db_refuse_terminal(int fd, struct ks_error *err)
{
    if (isatty(fd))
        return ks_fail(err, "a database is not for a terminal; name a file, as in -o profile.db");
    return 0;
}

int ks_report_db(struct ks_output *out, struct ks_run *const *runs, size_t count,
                 const struct ks_view *view, struct ks_error *err)
{
    (void)view;
    if (ks_db_refuse_terminal(out->fd, err))
        return -1;
    if (out->temporary)
        return write_file(out, runs, count, err);

    /* SQLite cannot write to a pipe. This output is never committed, so its name is never taken. */
    const char *folder = getenv("TMPDIR");
    char *path = ks_format("%s/kernscope-%d.db", folder && *folder ? folder : "/tmp", getpid());
    struct ks_output spool;
    int status = ks_output_open(&spool, path, err);

    if (!status) {
        status = !spool.temporary ? ks_fail(err, "%s is in the way; name a file with -o", path)
                                  : write_file(&spool, runs, count, err) || copy(out, &spool, err);
        ks_output_abandon(&spool);
    }
    free(path);
    return status ? -1 : 0;
}
