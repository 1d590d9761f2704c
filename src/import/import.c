#include "import/import.h"

#include <sys/stat.h>

enum { FOLDER_DEPTH = 5 };

static ks_reader_fn *const readers[] = {
    ks_read_amd, ks_read_ascend,
    ks_read_nvidia, /* last, since it searches megabytes of log lines for a header */
};

int ks_import(struct ks_import *import, struct ks_error *err)
{
    struct stat node;

    /* Readers look at a file's start before they read it. */
    if (!stat(import->path, &node) && S_ISFIFO(node.st_mode))
        return ks_fail(err, "%s is a pipe; save the profile in a file, which may be gzip",
                       import->path);

    int status = ks_files_list(&import->files, import->path, FOLDER_DEPTH, err) ? -1 : KS_NOT_MINE;

    KS_EACH (file, import->files)
        import->bytes += file->size;
    for (size_t i = 0; i < KS_COUNT(readers) && status == KS_NOT_MINE; i++)
        status = readers[i](import, err);
    if (status == KS_NOT_MINE)
        status = ks_fail(err,
                         "%s: no profile was recognised here; docs/formats.md lists the files "
                         "that kernscope reads",
                         import->path);
    if (!status && ks_profile_join(import->profile, err))
        status = ks_fail_within(err, "%s", import->path);
    ks_files_free(&import->files);
    return status;
}
