-- Version 2.0.0 of the database that rocprof-compute exports and ROCm Optiq opens.
-- The names of tables, views and columns are theirs. docs/database.md explains them.

CREATE TABLE compute_metadata (
    id INTEGER PRIMARY KEY, compute_version TEXT, git_version TEXT, schema_version TEXT);

CREATE TABLE compute_workload (
    workload_id INTEGER PRIMARY KEY, name TEXT, sub_name TEXT,
    sys_info_extdata TEXT, roofline_bench_extdata TEXT, profiling_config_extdata TEXT);

CREATE TABLE compute_kernel (
    kernel_uuid INTEGER PRIMARY KEY,
    workload_id INTEGER NOT NULL REFERENCES compute_workload,
    kernel_name TEXT);

CREATE TABLE compute_dispatch (
    dispatch_uuid INTEGER PRIMARY KEY,
    kernel_uuid INTEGER NOT NULL REFERENCES compute_kernel,
    dispatch_id INTEGER, gpu_id INTEGER, start_timestamp INTEGER, end_timestamp INTEGER);

CREATE TABLE compute_metric_definition (
    metric_uuid INTEGER PRIMARY KEY,
    workload_id INTEGER NOT NULL REFERENCES compute_workload,
    name TEXT, metric_id TEXT, description TEXT, table_name TEXT, sub_table_name TEXT, unit TEXT);

CREATE TABLE compute_kernel_metric_value (
    value_uuid INTEGER PRIMARY KEY,
    metric_uuid INTEGER NOT NULL REFERENCES compute_metric_definition,
    kernel_uuid INTEGER NOT NULL REFERENCES compute_kernel,
    value_name TEXT, value REAL);

CREATE TABLE compute_workload_metric_value (
    value_uuid INTEGER PRIMARY KEY,
    metric_uuid INTEGER NOT NULL REFERENCES compute_metric_definition,
    workload_id INTEGER NOT NULL REFERENCES compute_workload,
    value_name TEXT, value REAL);

CREATE TABLE compute_kernel_roofline_data (
    roofline_uuid INTEGER PRIMARY KEY,
    kernel_uuid INTEGER NOT NULL REFERENCES compute_kernel,
    total_flops REAL, l0_cache_data REAL, l1_cache_data REAL, l2_cache_data REAL,
    hbm_cache_data REAL, lds_cache_data REAL);

CREATE TABLE compute_workload_roofline_data (
    roofline_uuid INTEGER PRIMARY KEY,
    workload_id INTEGER NOT NULL REFERENCES compute_workload,
    total_flops REAL, l0_cache_data REAL, l1_cache_data REAL, l2_cache_data REAL,
    hbm_cache_data REAL, lds_cache_data REAL);

CREATE TABLE compute_code_object_store (
    code_object_uuid INTEGER PRIMARY KEY,
    workload_id INTEGER NOT NULL REFERENCES compute_workload,
    pid INTEGER, code_object_id INTEGER, load_base INTEGER);

CREATE TABLE compute_instruction_line (
    instruction_uuid INTEGER PRIMARY KEY,
    code_object_uuid INTEGER REFERENCES compute_code_object_store,
    kernel_uuid INTEGER REFERENCES compute_kernel,
    code_object_offset INTEGER, comment TEXT, instruction TEXT);

CREATE TABLE compute_pc_sample_state (
    pc_sample_state_uuid INTEGER PRIMARY KEY,
    instruction_uuid INTEGER REFERENCES compute_instruction_line,
    total_count INTEGER, issue_count INTEGER, stall_count INTEGER);

CREATE TABLE compute_pc_sample_stall_reason_type (
    pc_sample_stall_reason_type_uuid INTEGER PRIMARY KEY, text TEXT UNIQUE);

CREATE TABLE compute_pc_sample_stall_reason (
    pc_sample_stall_reason_uuid INTEGER PRIMARY KEY,
    pc_sample_state_uuid INTEGER NOT NULL REFERENCES compute_pc_sample_state,
    pc_sample_stall_reason_type_uuid INTEGER NOT NULL
        REFERENCES compute_pc_sample_stall_reason_type,
    count INTEGER);

CREATE TABLE compute_instruction_sample_type (
    instruction_sample_type_uuid INTEGER PRIMARY KEY, text TEXT UNIQUE);

CREATE TABLE compute_instruction_sample (
    instruction_sample_uuid INTEGER PRIMARY KEY,
    pc_sample_state_uuid INTEGER NOT NULL REFERENCES compute_pc_sample_state,
    instruction_sample_type_uuid INTEGER NOT NULL REFERENCES compute_instruction_sample_type,
    count INTEGER);

-- The median is the mean of the middle launch or two, among those that have a time.
CREATE VIEW compute_kernel_view AS
WITH timed AS (
    SELECT kernel_uuid, end_timestamp - start_timestamp AS ns FROM compute_dispatch
), ranked AS (
    SELECT kernel_uuid, ns,
           row_number() OVER (PARTITION BY kernel_uuid ORDER BY ns IS NULL, ns) AS place,
           count(ns) OVER (PARTITION BY kernel_uuid) AS places
    FROM timed
)
SELECT kernel_uuid, workload_id, w.name AS workload_name, kernel_name,
       count(place) AS dispatch_count,
       sum(ns) AS duration_ns_sum, min(ns) AS duration_ns_min, max(ns) AS duration_ns_max,
       avg(CASE WHEN 2 * place BETWEEN places AND places + 2 THEN ns END) AS duration_ns_median,
       avg(ns) AS duration_ns_mean
FROM compute_kernel
JOIN compute_workload w USING (workload_id)
JOIN ranked USING (kernel_uuid)
GROUP BY kernel_uuid;

CREATE VIEW compute_kernel_metric_view AS
SELECT w.workload_id, w.name AS workload_name, k.kernel_uuid, kernel_name,
       m.metric_uuid, m.name AS metric_name, metric_id, description, table_name, sub_table_name,
       unit, value_uuid, value_name, value
FROM compute_kernel_metric_value v
JOIN compute_metric_definition m ON m.metric_uuid = v.metric_uuid
JOIN compute_kernel k ON k.kernel_uuid = v.kernel_uuid
JOIN compute_workload w ON w.workload_id = m.workload_id;

CREATE VIEW compute_workload_metric_view AS
SELECT w.workload_id, w.name AS workload_name,
       m.metric_uuid, m.name AS metric_name, metric_id, description, table_name, sub_table_name,
       unit, value_uuid, value_name, value
FROM compute_workload_metric_value v
JOIN compute_metric_definition m ON m.metric_uuid = v.metric_uuid
JOIN compute_workload w ON w.workload_id = v.workload_id;

CREATE VIEW compute_pc_sampling_view AS
WITH reasons AS (
    SELECT pc_sample_state_uuid, json_group_object(text, count) AS stall_reason
    FROM compute_pc_sample_stall_reason
    JOIN compute_pc_sample_stall_reason_type USING (pc_sample_stall_reason_type_uuid)
    GROUP BY pc_sample_state_uuid
)
SELECT workload_id, kernel_uuid, kernel_name, code_object_offset AS "offset", instruction,
       comment AS source, total_count AS count, issue_count AS count_issue,
       stall_count AS count_stall, stall_reason
FROM compute_pc_sample_state
JOIN compute_instruction_line USING (instruction_uuid)
JOIN compute_kernel USING (kernel_uuid)
LEFT JOIN reasons USING (pc_sample_state_uuid);
