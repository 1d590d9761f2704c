/*
 * Writing a result. A file is written under a temporary name and renamed when complete, so a full
 * disk, an error or a signal never leaves half an output in place of a good one.
 *
 * Append to `buf`; call ks_output_flush now and then while a long output grows; end with exactly
 * one of ks_output_commit and ks_output_abandon. Write errors are kept until the commit.
 */
#ifndef KS_BASE_OUTPUT_H
#define KS_BASE_OUTPUT_H

#include "base/buf.h"

struct ks_output {
    struct ks_buf buf;
    const char *path; /* for messages */
    char *target;     /* `path` with links resolved */
    char *temporary;  /* NULL for standard output, a pipe or a device */
    int fd;
    int error; /* errno of the first write that failed */
};

/* NULL or "-" is standard output. `path` must outlive the output. */
int ks_output_open(struct ks_output *out, const char *path, struct ks_error *err);
/* Writes `buf` out if it has grown large. Returns -1 once a write has failed. */
int ks_output_flush(struct ks_output *out, struct ks_error *err);
/* Appends bytes that are already gathered elsewhere, without copying them if they are many. */
int ks_output_write(struct ks_output *out, struct ks_str bytes, struct ks_error *err);
int ks_output_commit(struct ks_output *out, struct ks_error *err);
void ks_output_abandon(struct ks_output *out);

/* Replaces a file with `bytes`, in the same safe way. */
int ks_file_write(const char *path, struct ks_str bytes, struct ks_error *err);

/*
 * For an output whose name is a common one that the user did not choose: fails if a file is there
 * that is not empty and does not begin with `start`, as an earlier output would.
 */
int ks_file_check_ours(const char *path, const char *start, struct ks_error *err);

/* Files that belong together. All zero is empty. */
struct ks_file_set {
    KS_VEC(struct ks_set_file) files;
    struct ks_arena arena;
};

/* Both are copied. With NULL for `bytes`, the file is to be removed. */
void ks_file_set_add(struct ks_file_set *set, const char *path, const struct ks_buf *bytes);
/* Replaces no file until all are written, and then all, with signals held back. */
int ks_file_set_write(struct ks_file_set *set, struct ks_error *err);
void ks_file_set_free(struct ks_file_set *set);

/* Removes the temporary files of all open outputs. Safe in a signal handler. */
void ks_output_remove_temporaries(void);

#endif
