/* The views of a run's hot spots. With none, only the text panel writes anything. */
#ifndef KS_REPORT_HOTSPOTS_HOTSPOTS_H
#define KS_REPORT_HOTSPOTS_HOTSPOTS_H

#include "base/json.h"
#include "report/db_insert.h"
#include "report/report.h"

/* The whole panel; and a few lines of it for the summary. */
void ks_text_hotspots(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view);
void ks_text_hottest(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view);

/* The member `hotspots`: of all kernels if `only` is NULL, with at most `limit` rows in a list. */
void ks_json_hotspots(struct ks_json *json, const struct ks_run *run,
                      const struct ks_hot_kernel *only, size_t limit);

/* One figure or text about a kernel or one of its spots, as a line of CSV has it. */
typedef void ks_hot_fact_fn(void *context, const struct ks_hot_kernel *kernel,
                            const char *id_key_table, const char *const name_column_unit[3],
                            double value);
void ks_hotspots_facts(const struct ks_run *run, ks_hot_fact_fn *write, void *context);

/* How many rows earlier runs have put in the tables whose keys others refer to. */
struct ks_db_samples {
    uint64_t code_objects;
    uint64_t instructions;
    struct ks_strset names[KS_SPOT_KINDS];
};

/* `first_kernel` is the key of the run's first selected kernel. */
void ks_db_hotspots(struct ks_db *db, struct ks_db_samples *written, const struct ks_run *run,
                    uint64_t workload, uint64_t first_kernel);
void ks_db_samples_free(struct ks_db_samples *written);

#endif
