/* Reading any supported file or folder into a profile. The format is recognised by content. */
#ifndef KS_IMPORT_IMPORT_H
#define KS_IMPORT_IMPORT_H

#include "base/path.h"
#include "base/progress.h"
#include "catalog/catalog.h"
#include "profile/profile.h"

struct ks_import {
    const char *path;
    struct ks_profile *profile; /* new, apart from the user's corrections to its device */
    struct ks_progress *progress;
    const struct ks_catalog *catalog; /* for what a file leaves out, such as a chip's clock */

    /*
     * A reader that knows the device before it reads counters may call `device_known`, and from
     * then on, on any thread, `wants`, to skip the counters that nothing needs. Both may be NULL.
     */
    int (*device_known)(void *context, struct ks_error *err);
    bool (*wants)(const void *context, struct ks_str counter);
    /* Whether the user's choice of devices takes in this one. NULL takes in all. */
    bool (*wants_device)(const void *context, uint32_t device);
    void *context;
    bool skips_hotspots; /* nothing will show them */

    struct ks_files files; /* under `path`; filled by ks_import */
    uint64_t bytes;        /* their total size */
};

/* Fills and joins the profile. Nothing under `path` is written to. */
int ks_import(struct ks_import *import, struct ks_error *err);

/*
 * A reader returns KS_NOT_MINE, having changed nothing, if the files are not its kind. Otherwise it
 * sets the device, adds sources and records, and returns 0, or -1 with an error.
 */
enum { KS_NOT_MINE = 1 };
typedef int ks_reader_fn(struct ks_import *import, struct ks_error *err);

ks_reader_fn ks_read_amd;
ks_reader_fn ks_read_nvidia;
ks_reader_fn ks_read_ascend;

/* Ascend's collector leaves thousands of small files, which other readers need not open. */
bool ks_has_ascend_name(const struct ks_file *file);

/* How much of a file is enough to recognise it by. */
enum { KS_HEAD_BYTES = 64 << 10 };

#endif
