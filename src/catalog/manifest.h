/* Lists of files with their SHA-256 hashes, one `PATH: HASH` to a line, like rocprof-compute's. */
#ifndef KS_CATALOG_MANIFEST_H
#define KS_CATALOG_MANIFEST_H

#include "base/buf.h"

enum ks_file_state {
    KS_FILE_SAME,
    KS_FILE_CHANGED,
    KS_FILE_MISSING,
    KS_FILE_OUTSIDE, /* its path or a link leads out of the root, so it was not opened */
    KS_FILE_UNREADABLE,
    KS_FILE_STATES
};

extern const char *const ks_file_state_names[KS_FILE_STATES];

struct ks_manifest_entry {
    const char *path;
    const char *expected;
    const char *found; /* NULL unless the file was read */
    enum ks_file_state state;
};

struct ks_manifest {
    KS_VEC(struct ks_manifest_entry) entries;
    size_t counts[KS_FILE_STATES];
    struct ks_arena arena;
};

/* Appends the line for a file with these contents. */
void ks_manifest_line(struct ks_buf *out, const char *path, struct ks_str contents);

/* Reads a manifest and compares the files under `root`. Free it even if this fails. */
int ks_manifest_verify(struct ks_manifest *manifest, const char *path, const char *root,
                       struct ks_error *err);
void ks_manifest_free(struct ks_manifest *manifest);

#endif
