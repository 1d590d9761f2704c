/* Reading CSV files into a profile on all threads: files side by side, and large ones in pieces. */
#ifndef KS_IMPORT_CSV_FILES_H
#define KS_IMPORT_CSV_FILES_H

#include "base/csv.h"
#include "import/import.h"
#include "profile/batch.h"

struct ks_csv_file {
    const struct ks_file *file;
    const char *const *marks; /* as for ks_csv_open */
    struct ks_source source;
    /*
     * Reads the rest of `csv`, which may be any run of the file's rows, into `batch`. It runs on
     * many threads at once, and may be run again on the same rows, so it changes nothing else.
     */
    int (*read)(const struct ks_import *import, const struct ks_csv_file *file, struct ks_csv *csv,
                struct ks_batch *batch, struct ks_error *err);
    const void *context;
};

/* Adds one source for each file, in order. */
int ks_import_csv_files(const struct ks_import *import, const struct ks_csv_file *files,
                        size_t count, struct ks_error *err);

#endif
