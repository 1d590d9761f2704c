#include "collect/results.h"

#include <isa-l/igzip_lib.h>

#include "base/csv.h"
#include "base/output.h"
#include "base/text.h"

enum { BLOCK_BYTES = 1 << 20 };

/* The columns of rocprofv3, in the order in which they are written. */
enum column {
    AGENT,
    CORRELATION,
    DISPATCH,
    GRID,
    GROUP,
    LDS,
    SCRATCH,
    VGPR,
    AGPR,
    SGPR,
    KERNEL,
    START,
    END,
    COUNTER,
    VALUE,
    COLUMNS
};

static const char *const column_names[COLUMNS] = {
    "Agent_Id",       "Correlation_Id",  "Dispatch_Id",   "Grid_Size",        "Workgroup_Size",
    "LDS_Block_Size", "Scratch_Size",    "VGPR_Count",    "Accum_VGPR_Count", "SGPR_Count",
    "Kernel_Name",    "Start_Timestamp", "End_Timestamp", "Counter_Name",     "Counter_Value"};

static const char header[] =
    "GPU_ID,GUID,Correlation_Id,Dispatch_ID,Grid_Size,Workgroup_Size,LDS_Per_Workgroup,"
    "Scratch_Per_Workitem,Arch_VGPR,Accum_VGPR,SGPR,Kernel_Name,Start_Timestamp,End_Timestamp,"
    "Kernel_ID,Counter_Name,Counter_Value\n";

struct asked {
    const struct ks_counter *counter;
    uint64_t groups; /* that hold it */
    bool came;
};

struct converter {
    struct ks_results *results;
    struct ks_strset names;
    KS_VEC(struct asked) asked; /* by name */
    struct ks_strset shapes;    /* numbered as Kernel_ID */

    struct ks_csv csv;
    int at[COLUMNS];
    uint32_t process;
    uint64_t first_dispatch, last_dispatch; /* each process's numbers follow the one before's */

    /* The current launch. */
    struct ks_buf dispatch; /* as rocprofv3 wrote it */
    struct ks_buf start;    /* of each of its rows */
    uint32_t kernel;
    uint64_t possible_groups;

    struct ks_buf rows; /* not yet compressed */
    struct isal_zstream zip;
    struct ks_output out;
};

static int compress_rows(struct converter *c, bool last, struct ks_error *err)
{
    c->zip.next_in = (uint8_t *)c->rows.at;
    c->zip.avail_in = (uint32_t)c->rows.count;
    c->zip.end_of_stream = last;
    do {
        c->zip.next_out = (uint8_t *)ks_buf_room(&c->out.buf, BLOCK_BYTES);
        c->zip.avail_out = BLOCK_BYTES;
        if (isal_deflate(&c->zip) != COMP_OK)
            return ks_fail(err, "%s: compression failed", c->out.path);
        c->out.buf.count += BLOCK_BYTES - c->zip.avail_out;
    } while (c->zip.avail_in || (last && c->zip.internal_state.state != ZSTATE_END));
    c->rows.count = 0;
    return ks_output_flush(&c->out, err);
}

static struct ks_str raw_field(const struct converter *c, enum column column)
{
    struct ks_str field = ks_csv_raw(&c->csv, (size_t)c->at[column], (size_t)c->at[column]);

    return ks_str_trim(field);
}

static void copy_fields(struct ks_buf *to, const struct converter *c, enum column first,
                        enum column last)
{
    for (enum column column = first; column <= last; column++) {
        struct ks_str field = raw_field(c, column);

        ks_buf_add(to, field.at, field.size);
        ks_buf_putc(to, ',');
    }
}

static void end_launch(struct converter *c)
{
    if (c->dispatch.count)
        c->results->groups_met.at[c->kernel] |= c->possible_groups;
    c->dispatch.count = 0;
}

/* Sets the current kernel, and returns the number of its name and shape together. */
static uint32_t identify_kernel(struct converter *c)
{
    struct ks_results *results = c->results;
    struct ks_str name = ks_csv_text(&c->csv, c->at[KERNEL]);
    struct ks_buf key = {0};

    ks_buf_add(&key, name.at, name.size);
    ks_buf_printf(&key, " (grid %.*s, group %.*s, LDS %.*s)", KS_STR_ARGS(raw_field(c, GRID)),
                  KS_STR_ARGS(raw_field(c, GROUP)), KS_STR_ARGS(raw_field(c, LDS)));
    c->kernel = ks_strset_add(&results->kernels, results->by_shape ? ks_buf_view(&key) : name);
    if (c->kernel == results->groups_met.count)
        KS_PUSH(results->groups_met, 0);

    uint32_t shape = ks_strset_add(&c->shapes, ks_buf_view(&key));
    ks_buf_free(&key);
    return shape;
}

static int begin_launch(struct converter *c, struct ks_error *err)
{
    struct ks_str agent = ks_csv_text(&c->csv, c->at[AGENT]);
    uint64_t node;
    uint64_t dispatch;

    if (ks_str_starts(agent, "Agent "))
        agent = ks_str_skip(agent, strlen("Agent "));
    if (!ks_parse_uint(agent, &node) ||
        !ks_parse_uint(ks_csv_text(&c->csv, c->at[DISPATCH]), &dispatch))
        return ks_csv_fail(err, &c->csv, "Agent_Id and Dispatch_Id must be numbers");
    end_launch(c);
    ks_buf_add(&c->dispatch, raw_field(c, DISPATCH).at, raw_field(c, DISPATCH).size);
    if (!c->results->launches++)
        c->results->node = node;
    c->possible_groups = UINT64_MAX;
    dispatch += c->first_dispatch;
    c->last_dispatch = KS_MAX(c->last_dispatch, dispatch);

    c->start.count = 0;
    ks_buf_printf(&c->start, "%llu,%08x-0000-7000-8000-%012x,", (unsigned long long)node,
                  c->results->run, c->process);
    copy_fields(&c->start, c, CORRELATION, CORRELATION);
    ks_buf_printf(&c->start, "%llu,", (unsigned long long)dispatch);
    copy_fields(&c->start, c, GRID, END);
    ks_buf_printf(&c->start, "%u,", identify_kernel(c));
    return 0;
}

static int convert_row(struct converter *c, struct ks_error *err)
{
    if (c->csv.unterminated)
        return ks_csv_fail(err, &c->csv, "rocprofv3's output stops in mid-row; is the disk full?");
    if ((!c->dispatch.count || !ks_str_equal(raw_field(c, DISPATCH), ks_buf_view(&c->dispatch))) &&
        begin_launch(c, err))
        return -1;

    struct ks_str name = ks_csv_text(&c->csv, c->at[COUNTER]);
    uint32_t id = ks_strset_find(&c->names, name);
    if (id < c->asked.count) {
        c->asked.at[id].came = true;
        c->possible_groups &= c->asked.at[id].groups;
    }
    ks_buf_add(&c->rows, c->start.at, c->start.count);
    ks_buf_csv_cell(&c->rows, name);
    ks_buf_putc(&c->rows, ',');
    copy_fields(&c->rows, c, VALUE, VALUE);
    c->rows.at[c->rows.count - 1] = '\n';
    return c->rows.count < BLOCK_BYTES ? 0 : compress_rows(c, false, err);
}

static int convert_file(struct converter *c, const char *path, struct ks_error *err)
{
    static const char *const marks[] = {"Counter_Name", NULL};
    int status = ks_csv_open(&c->csv, path, marks, NULL, err) ? -1 : 1;

    for (size_t i = 0; i < COLUMNS && status > 0; i++)
        if ((c->at[i] = ks_csv_require(c->csv.header, column_names[i], err)) < 0)
            status = ks_fail_within(err, "rocprofv3 must be that of ROCm 7.0 or later");
    while (status > 0 && (status = ks_csv_next(&c->csv, err)) > 0)
        status = convert_row(c, err) ? -1 : 1;
    end_launch(c);
    ks_csv_close(&c->csv);
    c->first_dispatch = c->last_dispatch;
    c->process++;
    return status;
}

static void list_asked(struct converter *c)
{
    for (size_t group = 0; group < c->results->group_count; group++) {
        KS_EACH (counter, c->results->groups[group].counters) {
            uint32_t id = ks_strset_add(&c->names, ks_str_of((*counter)->name));

            if (id >= c->asked.count)
                KS_PUSH(c->asked, {.counter = *counter});
            c->asked.at[id].groups |= (uint64_t)1 << group;
        }
    }
}

static void list_missing(const struct converter *c)
{
    struct ks_results *results = c->results;
    uint64_t met = results->group_count == 1;

    KS_EACH (groups, results->groups_met)
        met |= *groups;
    KS_EACH (asked, c->asked)
        if (!asked->came && asked->groups & met)
            KS_PUSH(results->missing, asked->counter);
    ks_counters_sort(&results->missing);
}

static int convert_files(struct converter *c, const struct ks_files *raw, struct ks_error *err)
{
    isal_deflate_init(&c->zip);
    c->zip.gzip_flag = IGZIP_GZIP;
    c->zip.level = 1;
    c->zip.level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    c->zip.level_buf = KS_NEW(uint8_t, c->zip.level_buf_size);
    ks_buf_puts(&c->rows, header);
    KS_EACH (file, *raw)
        if (ks_str_ends(ks_str_of(file->name), "counter_collection.csv") &&
            convert_file(c, file->path, err))
            return -1;
    return compress_rows(c, true, err);
}

int ks_results_convert(struct ks_results *results, const struct ks_files *raw, const char *path,
                       struct ks_error *err)
{
    struct converter c = {.results = results};

    if (ks_output_open(&c.out, path, err))
        return -1;
    list_asked(&c);

    int status = convert_files(&c, raw, err);
    if (status || !results->launches)
        ks_output_abandon(&c.out);
    else
        status = ks_output_commit(&c.out, err);
    list_missing(&c);
    ks_strset_free(&c.names);
    ks_strset_free(&c.shapes);
    ks_buf_free(&c.dispatch);
    ks_buf_free(&c.start);
    ks_buf_free(&c.rows);
    free(c.asked.at);
    free(c.zip.level_buf);
    return status;
}

void ks_results_free(struct ks_results *results)
{
    ks_strset_free(&results->kernels);
    free(results->groups_met.at);
    free(results->missing.at);
}
