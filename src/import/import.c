#include "import/import.h"

#include <sys/stat.h>

#include "base/stream.h"
#include "base/text.h"

enum { FOLDER_DEPTH = 5 };

static ks_reader_fn *const readers[] = {
    ks_read_amd, ks_read_ascend,
    ks_read_nvidia, /* last, since it searches megabytes of log lines for a header */
};

/* A table may be there, but saved in a way that hides its header. */
static int fail_unrecognised(const struct ks_import *import, struct ks_error *err)
{
    struct ks_buf head = {0};
    const char *cause = NULL;

    KS_EACH (file, import->files) {
        head.count = 0;
        if ((import->files.count == 1 || ks_file_is_named(file, "*.@(csv|tsv|xlsx|ods)?(.gz)")) &&
            !ks_file_head(file->path, KS_HEAD_BYTES, &head, err) &&
            (cause = ks_text_why_unreadable(ks_buf_view(&head)))) {
            ks_error_set(err, "%s:1: %s", file->path, cause);
            break;
        }
    }
    ks_buf_free(&head);
    return cause ? -1
                 : ks_fail(err,
                           "%s: no profile was recognised here; docs/formats.md lists the files "
                           "that kernscope reads",
                           import->path);
}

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
        status = fail_unrecognised(import, err);
    if (!status && ks_profile_join(import->profile, err))
        status = ks_fail_within(err, "%s", import->path);
    ks_files_free(&import->files);
    return status;
}
