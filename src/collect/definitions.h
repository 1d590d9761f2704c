/*
 * Counter definitions in the YAML schema of rocprofiler-sdk (ROCm 7.0 on).
 *
 * rocprofv3 takes them in two ways. `-E FILE` adds to its own, and must not repeat any of those.
 * ROCPROFILER_METRICS_PATH names a folder that replaces its own; that serves the chips for which
 * the catalog numbers every event.
 */
#ifndef KS_COLLECT_DEFINITIONS_H
#define KS_COLLECT_DEFINITIONS_H

#include "collect/plan.h"

/* rocprofv3 passes `-E`'s text in one environment variable, which Linux caps at 128 KiB. */
#define KS_DEFINITIONS_LIMIT (128 * 1024 - sizeof "ROCPROF_EXTRA_COUNTERS_CONTENTS=")

/* How each file that ks_definitions_write makes begins. The SDK's own are laid out otherwise. */
#define KS_DEFINITIONS_START \
    "rocprofiler-sdk:\n  counters-schema-version: 1\n  counters:\n  - {name: "

/*
 * Adds to `installed` the counters that an SDK's own definitions, in `folder`, give this chip.
 * Adds none if they cannot be read.
 */
void ks_definitions_installed(struct ks_strset *installed, const char *folder, const char *arch);

/*
 * Appends a file that defines what these counters need and rocprofv3 lacks; or nothing, if it lacks
 * nothing. Where `installed` is empty, the catalog says what rocprofv3 has.
 */
void ks_definitions_write(struct ks_buf *out, const struct ks_counters *counters,
                          const ks_counter_list *needed, const struct ks_strset *installed);

#endif
