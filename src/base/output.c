#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/stream.h"

enum { FLUSH_BYTES = 256 << 10, OPEN_LIMIT = 4096 };

struct ks_set_file {
    const char *path;
    struct ks_str bytes; /* `at` is NULL to remove it */
    struct ks_output out;
};

static _Atomic(char *) temporaries[OPEN_LIMIT];

static void swap_temporary(char *old, char *new)
{
    for (size_t i = 0; i < OPEN_LIMIT; i++)
        if (atomic_compare_exchange_strong(&temporaries[i], &(char *){old}, new))
            return;
}

void ks_output_remove_temporaries(void)
{
    for (size_t i = 0; i < OPEN_LIMIT; i++) {
        const char *path = atomic_load(&temporaries[i]);

        if (path)
            unlink(path);
    }
}

/* Returns the mask to restore. */
static sigset_t hold_signals(void)
{
    sigset_t all;
    sigset_t before;

    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    return before;
}

/* As /dev/stdout is. Replacing the file would lose what the shell's `>>` meant to keep. */
static bool is_standard_output(const struct stat *file)
{
    struct stat ours;

    return !fstat(STDOUT_FILENO, &ours) && ours.st_dev == file->st_dev &&
           ours.st_ino == file->st_ino;
}

static mode_t default_mode(void)
{
    mode_t mask = umask(0);

    umask(mask);
    return 0666 & ~mask;
}

int ks_output_open(struct ks_output *out, const char *path, struct ks_error *err)
{
    struct stat old;

    *out = (struct ks_output){.path = "standard output", .fd = STDOUT_FILENO};
    if (!path || !strcmp(path, "-"))
        return 0;
    out->path = path;

    bool exists = !stat(path, &old);
    if (exists && is_standard_output(&old))
        return 0;
    if (exists && access(path, W_OK))
        return ks_fail_errno(err, path);
    if (exists && !S_ISREG(old.st_mode)) {
        out->fd = open(path, O_WRONLY | O_CLOEXEC);
        return out->fd < 0 ? ks_fail_errno(err, path) : 0;
    }
    out->target = exists ? realpath(path, NULL) : ks_strdup(path);
    if (!out->target)
        return ks_fail_errno(err, path);
    out->temporary = ks_format("%.*s/.kernscope-XXXXXX", KS_STR_ARGS(ks_path_dir(out->target)));

    sigset_t mask = hold_signals();
    out->fd = mkostemp(out->temporary, O_CLOEXEC);
    if (out->fd < 0)
        ks_error_errno(err, path);
    else
        swap_temporary(NULL, out->temporary);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    if (out->fd < 0) {
        free(out->temporary);
        free(out->target);
        return -1;
    }
    fchmod(out->fd, exists ? old.st_mode & 0777 : default_mode());
    return 0;
}

static void write_all(struct ks_output *out, struct ks_str bytes)
{
    while (bytes.size && !out->error) {
        ssize_t written = write(out->fd, bytes.at, bytes.size);

        if (written >= 0)
            bytes = ks_str_skip(bytes, (size_t)written);
        else if (errno != EINTR)
            out->error = errno;
    }
}

static void drain(struct ks_output *out)
{
    write_all(out, ks_buf_view(&out->buf));
    out->buf.count = 0;
}

static int check(const struct ks_output *out, struct ks_error *err)
{
    errno = out->error;
    return out->error ? ks_fail_errno(err, out->path) : 0;
}

int ks_output_flush(struct ks_output *out, struct ks_error *err)
{
    if (out->buf.count >= FLUSH_BYTES)
        drain(out);
    return check(out, err);
}

int ks_output_write(struct ks_output *out, struct ks_str bytes, struct ks_error *err)
{
    if (bytes.size < FLUSH_BYTES) {
        ks_buf_add(&out->buf, bytes.at, bytes.size);
    } else {
        drain(out);
        write_all(out, bytes);
    }
    return ks_output_flush(out, err);
}

/* A network file system may report a full disk only now. */
static void close_file(struct ks_output *out)
{
    if (out->fd >= 0 && out->fd != STDOUT_FILENO && close(out->fd) && !out->error)
        out->error = errno;
    out->fd = -1;
}

static void finish(struct ks_output *out, bool keep)
{
    close_file(out);
    if (out->temporary) {
        if (keep && !out->error && rename(out->temporary, out->target))
            out->error = errno;
        if (!keep || out->error)
            unlink(out->temporary);
        swap_temporary(out->temporary, NULL);
    }
    free(out->temporary);
    free(out->target);
    ks_buf_free(&out->buf);
}

int ks_output_commit(struct ks_output *out, struct ks_error *err)
{
    drain(out);
    finish(out, true);
    return check(out, err);
}

void ks_output_abandon(struct ks_output *out)
{
    finish(out, false);
}

int ks_file_write(const char *path, struct ks_str bytes, struct ks_error *err)
{
    struct ks_output out;

    if (ks_output_open(&out, path, err))
        return -1;
    write_all(&out, bytes);
    return ks_output_commit(&out, err);
}

int ks_file_check_ours(const char *path, const char *start, struct ks_error *err)
{
    struct ks_buf head = {0};
    int status = access(path, F_OK) ? 0 : ks_file_head(path, strlen(start), &head, err);

    if (!status && head.count && !ks_str_is(ks_buf_view(&head), start))
        status = ks_fail(err, "%s is not a file that kernscope wrote; name another folder", path);
    ks_buf_free(&head);
    return status;
}

void ks_file_set_add(struct ks_file_set *set, const char *path, const struct ks_buf *bytes)
{
    struct ks_set_file file = {.path = ks_arena_strdup(&set->arena, path), .out.fd = -1};

    if (bytes)
        file.bytes =
            (struct ks_str){ks_arena_copy(&set->arena, bytes->at, bytes->count), bytes->count};
    KS_PUSH(set->files, file);
}

static int stage(struct ks_set_file *file, struct ks_error *err)
{
    struct ks_output out;

    if (ks_output_open(&out, file->path, err))
        return -1;
    write_all(&out, file->bytes);
    close_file(&out);
    file->out = out;
    return check(&out, err);
}

int ks_file_set_write(struct ks_file_set *set, struct ks_error *err)
{
    int status = 0;

    KS_EACH (file, set->files)
        if (!status && file->bytes.at)
            status = stage(file, err);

    sigset_t mask = hold_signals();
    KS_EACH (file, set->files) {
        finish(&file->out, !status);
        if (!status && !file->bytes.at)
            unlink(file->path);
        if (!status)
            status = check(&file->out, err);
    }
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    return status;
}

void ks_file_set_free(struct ks_file_set *set)
{
    free(set->files.at);
    ks_arena_free(&set->arena);
}
