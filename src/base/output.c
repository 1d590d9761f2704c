#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"

enum { FLUSH_BYTES = 256 << 10, OPEN_LIMIT = 16 };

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
    if (exists && !S_ISREG(old.st_mode)) {
        out->fd = open(path, O_WRONLY | O_CLOEXEC);
        return out->fd < 0 ? ks_fail_errno(err, path) : 0;
    }
    out->target = exists ? realpath(path, NULL) : ks_strdup(path);
    if (!out->target)
        return ks_fail_errno(err, path);
    out->temporary = ks_format("%.*s/.kernscope-XXXXXX", KS_STR_ARGS(ks_path_dir(out->target)));
    out->fd = mkostemp(out->temporary, O_CLOEXEC);
    if (out->fd < 0) {
        ks_error_errno(err, path);
        free(out->temporary);
        free(out->target);
        return -1;
    }
    swap_temporary(NULL, out->temporary);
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

static void finish(struct ks_output *out, bool keep)
{
    if (out->fd != STDOUT_FILENO && close(out->fd) && !out->error)
        out->error = errno;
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
