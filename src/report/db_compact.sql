-- Replaces compute_kernel_metric_value with a view that has the same rows. A value that does not
-- vary with the kernel is the workload's, and is not stored again.

DROP TABLE compute_kernel_metric_value;

-- The kernels from `first_kernel` on number their copies of a value from `first_value`, by `step`.
CREATE TABLE kernscope_cell (
    cell_uuid INTEGER PRIMARY KEY REFERENCES compute_workload_metric_value,
    varies INTEGER, first_kernel INTEGER, first_value INTEGER, step INTEGER);

CREATE TABLE kernscope_kernel_value (
    id INTEGER PRIMARY KEY,
    cell_uuid INTEGER NOT NULL REFERENCES kernscope_cell,
    kernel_uuid INTEGER NOT NULL REFERENCES compute_kernel,
    value REAL);

CREATE VIEW compute_kernel_metric_value AS
SELECT first_value + (kernel_uuid - first_kernel) * step AS value_uuid,
       metric_uuid, kernel_uuid, value_name, k.value
FROM kernscope_kernel_value k
JOIN kernscope_cell USING (cell_uuid)
JOIN compute_workload_metric_value w ON w.value_uuid = cell_uuid
UNION ALL
SELECT first_value + (kernel_uuid - first_kernel) * step, metric_uuid, kernel_uuid, value_name, value
FROM kernscope_cell
JOIN compute_workload_metric_value w ON w.value_uuid = cell_uuid
JOIN compute_kernel USING (workload_id)
WHERE NOT varies;
