/*
 * The values of metrics in a database. Each kernel has a row for every value, even those that were
 * not collected. Where these would be millions they are stored once, and a view repeats them.
 */
#ifndef KS_REPORT_DB_VALUES_H
#define KS_REPORT_DB_VALUES_H

#include "report/db_insert.h"
#include "report/report.h"

/* A run's keys: its own, and those of its first launch and so on. */
struct ks_db_keys {
    uint64_t workload;
    uint64_t launch;
    uint64_t kernel;
    uint64_t metric;
};

struct ks_db_values {
    struct ks_db *db;
    bool compact;
    uint64_t cells;  /* of earlier runs: the values that one kernel has */
    uint64_t values; /* and those that all have */
};

/* Once the schema is there. */
struct ks_db_values ks_db_values_begin(struct ks_db *db, struct ks_run *const *runs, size_t count);
int ks_db_values_add(struct ks_db_values *values, const struct ks_run *run,
                     const struct ks_db_keys *keys, struct ks_error *err);

#endif
