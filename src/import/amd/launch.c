/* The columns that describe a launch, under every name that AMD's tools have given them. */
#include "import/amd/amd.h"

#include "base/text.h"

static const char *const column_names[KS_AMD_COLUMNS] = {
    [KS_AMD_KERNEL] = "Kernel_Name",
    [KS_AMD_DISPATCH] = "Dispatch_ID|Index",
    [KS_AMD_DEVICE] = "GPU_ID|Agent_Id",
    [KS_AMD_PID] = "PID|Process_Id",
    [KS_AMD_GUID] = "GUID",
    [KS_AMD_START] = "Start_Timestamp|BeginNs",
    [KS_AMD_END] = "End_Timestamp|EndNs",
    [KS_AMD_GRID] = "Grid_Size|grd|Grid_Size_X",
    [KS_AMD_GRID_Y] = "Grid_Size_Y",
    [KS_AMD_GRID_Z] = "Grid_Size_Z",
    [KS_AMD_GROUP] = "Workgroup_Size|wgr|Workgroup_Size_X",
    [KS_AMD_GROUP_Y] = "Workgroup_Size_Y",
    [KS_AMD_GROUP_Z] = "Workgroup_Size_Z",
    [KS_AMD_LDS] = "LDS_Per_Workgroup|lds|LDS_Block_Size|Group_Segment_Size",
    [KS_AMD_SCRATCH] = "Scratch_Per_Workitem|scr|Scratch_Size|Private_Segment_Size",
    [KS_AMD_VGPR] = "Arch_VGPR|vgpr|VGPR_Count",
    [KS_AMD_AGPR] = "Accum_VGPR|Accum_VGPR_Count",
    [KS_AMD_SGPR] = "SGPR|SGPR_Count",
};

static const char unused_columns[] =
    "Wave_Size|Correlation_ID|Kernel_ID|Queue_ID|Queue_Index|TID|Thread_Id|"
    "Stream_Id|Kind|sig|obj|fbar|DispatchNs|CompleteNs|DurationNs|XCC_Index|Node|key|Unnamed: 0";

static bool is_listed(struct ks_str name, const char *names)
{
    for (struct ks_str rest = ks_str_of(names); rest.size;)
        if (ks_csv_heading_is(name, ks_str_cut(&rest, '|')))
            return true;
    return false;
}

bool ks_amd_describes_launch(const char *column)
{
    struct ks_str name = ks_str_of(column);
    struct ks_str stem = name;

    if (ks_str_ends(name, "]") || ks_str_ends(name, "_sum"))
        return false;

    /* Joining passes leaves copies such as Wave_Size_3. */
    while (stem.size && ks_is_digit(stem.at[stem.size - 1]))
        stem.size--;
    if (stem.size < name.size && ks_str_ends(stem, "_"))
        name.size = stem.size - 1;
    for (size_t i = 0; i < KS_AMD_COLUMNS; i++)
        if (is_listed(name, column_names[i]))
            return true;
    return !name.size || is_listed(name, unused_columns);
}

int ks_amd_find_columns(const struct ks_csv_header *header, struct ks_amd_columns *columns,
                        struct ks_error *err)
{
    int *at = columns->at;

    for (size_t i = 0; i < KS_AMD_COLUMNS; i++)
        at[i] = ks_csv_column(header, column_names[i]);

    bool timed = at[KS_AMD_START] >= 0 || at[KS_AMD_END] >= 0;
    for (size_t i = 0; i < KS_AMD_COLUMNS; i++) {
        bool required = i == KS_AMD_KERNEL || i == KS_AMD_DISPATCH ||
                        (timed && (i == KS_AMD_START || i == KS_AMD_END));

        if (required && at[i] < 0)
            return ks_csv_require(header, column_names[i], err);
    }
    return 0;
}

/* Nanoseconds since boot pass 2^53, so the whole part is kept as an integer. */
struct timestamp {
    bool known;
    uint64_t whole;
    double fraction;
    double resolution; /* coarse once a spreadsheet has made it 8.1097E+14 */
};

static int read_scientific(const struct ks_csv *csv, int column, struct timestamp *time,
                           struct ks_error *err)
{
    struct ks_str text = ks_csv_text(csv, column);
    double value;
    int digits = 0;

    if (ks_csv_number(csv, column, &value, err))
        return -1;
    for (size_t i = 0; i < text.size && (text.at[i] | 0x20) != 'e'; i++)
        digits += ks_is_digit(text.at[i]);
    if (value > 0 && value < 0x1p63) {
        double written = pow(10, floor(log10(value)) + 1 - digits);

        *time = (struct timestamp){true, (uint64_t)value, value - floor(value),
                                   KS_MAX(written, nextafter(value, INFINITY) - value)};
    }
    return 0;
}

static int read_timestamp(const struct ks_csv *csv, int column, struct timestamp *time,
                          struct ks_error *err)
{
    *time = (struct timestamp){0};
    time->known =
        column >= 0 && ks_parse_uint(ks_csv_raw(csv, (size_t)column, (size_t)column), &time->whole);
    if (time->known)
        return 0;

    struct ks_str fraction = ks_csv_text(csv, column);
    struct ks_str whole = ks_str_cut(&fraction, csv->header->decimal_mark);
    uint64_t digits = 0;

    if (!ks_parse_uint(whole, &time->whole) || (fraction.size && !ks_parse_uint(fraction, &digits)))
        return read_scientific(csv, column, time, err);
    time->known = true;
    time->fraction = digits ? (double)digits / pow(10, (double)fraction.size) : 0;
    return 0;
}

/* A duration is unknown unless it is positive, and at least 100 times its timestamps' rounding. */
static int read_times(const struct ks_csv *csv, const int *at, struct ks_launch *launch,
                      struct ks_error *err)
{
    struct timestamp start;
    struct timestamp end;

    if (read_timestamp(csv, at[KS_AMD_START], &start, err) ||
        read_timestamp(csv, at[KS_AMD_END], &end, err))
        return -1;
    if (!start.known || !end.known || end.whole < start.whole)
        return 0;

    double duration = (double)(end.whole - start.whole) + (end.fraction - start.fraction);
    double resolution = KS_MIN(start.resolution, end.resolution);

    launch->start_ns = start.whole;
    if (duration > 0 && (resolution <= 1 || duration >= 100 * resolution))
        launch->duration_ns = duration;
    return 0;
}

/* Ids are written `2`, `2.0` or `Agent 2`. */
static int read_id(const struct ks_csv *csv, int column, uint64_t *id, struct ks_error *err)
{
    double value;

    if (column < 0 || ks_parse_uint(ks_csv_raw(csv, (size_t)column, (size_t)column), id))
        return 0;

    struct ks_str text = ks_csv_text(csv, column);
    if (ks_str_starts(text, "Agent ") && ks_parse_uint(ks_str_skip(text, strlen("Agent ")), id))
        return 0;
    if (ks_csv_number(csv, column, &value, err))
        return -1;
    *id = value >= 0 && value < 0x1p63 ? (uint64_t)value : 0;
    return 0;
}

/* A GUID stands for one run of one process. */
static uint64_t process_of_guid(struct ks_str guid)
{
    return guid.size ? ks_hash(guid) | KS_OPAQUE_PROCESS : 0;
}

static int read_sizes(const struct ks_csv *csv, const int *at, struct ks_shape *shape,
                      struct ks_error *err)
{
    double n[KS_AMD_COLUMNS] = {[KS_AMD_GRID_Y... KS_AMD_GROUP_Z] = 1};
    size_t end = at[KS_AMD_GRID_Y] < 0 ? KS_AMD_GRID_Y : KS_AMD_COLUMNS;

    if (ks_csv_numbers(csv, (const uint32_t *)&at[KS_AMD_GRID], end - KS_AMD_GRID, &n[KS_AMD_GRID],
                       err))
        return -1;
    shape->grid_size = n[KS_AMD_GRID] * n[KS_AMD_GRID_Y] * n[KS_AMD_GRID_Z];
    shape->group_size = n[KS_AMD_GROUP] * n[KS_AMD_GROUP_Y] * n[KS_AMD_GROUP_Z];
    shape->shared_bytes = n[KS_AMD_LDS];
    shape->scratch_bytes = n[KS_AMD_SCRATCH];
    shape->vector_regs = n[KS_AMD_VGPR];
    shape->accum_regs = n[KS_AMD_AGPR];
    shape->scalar_regs = n[KS_AMD_SGPR];
    return 0;
}

int ks_amd_read_launch(const struct ks_csv *csv, const struct ks_amd_columns *columns,
                       struct ks_batch *batch, struct ks_launch *launch, struct ks_error *err)
{
    const int *at = columns->at;
    struct ks_shape *shape = &launch->shape;
    uint64_t dispatch = 0;
    uint64_t device = 0;

    *launch = ks_blank_launch;
    if (read_id(csv, at[KS_AMD_DISPATCH], &dispatch, err) ||
        read_id(csv, at[KS_AMD_DEVICE], &device, err) ||
        read_id(csv, at[KS_AMD_PID], &shape->process, err) || read_times(csv, at, launch, err) ||
        read_sizes(csv, at, shape, err))
        return -1;
    if (!shape->process)
        shape->process = process_of_guid(ks_csv_text(csv, at[KS_AMD_GUID]));
    shape->kernel = ks_batch_kernel(batch, ks_csv_text(csv, at[KS_AMD_KERNEL]));
    shape->device = (uint32_t)device;
    launch->dispatch = (uint32_t)dispatch;
    return 0;
}

void ks_amd_tidy_name(struct ks_buf *name, struct ks_str raw)
{
    /* The symbol of a kernel's descriptor, as three generations of rocprof print it. */
    static const char *const suffixes[] = {" [clone .kd]", " (.kd)", ".kd"};

    for (size_t i = 0; i < KS_COUNT(suffixes); i++)
        if (ks_str_ends(raw, suffixes[i]))
            raw.size -= strlen(suffixes[i]);
    ks_buf_demangled(name, raw.size ? raw : ks_str_of("(unnamed)"));
}
