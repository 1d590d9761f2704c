#include "base/filter.h"

#include <errno.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAMS = 3, QUOTED_BYTES = 300 };

static int fill(int fd, struct ks_str bytes)
{
    for (size_t done = 0; done < bytes.size;) {
        ssize_t put = pwrite(fd, bytes.at + done, bytes.size - done, (off_t)done);

        if (put < 0)
            return -1;
        done += (size_t)put;
    }
    return 0;
}

static int spawn_and_wait(const char *const *argv, const int fds[STREAMS], struct ks_error *err)
{
    posix_spawn_file_actions_t actions;
    char said[QUOTED_BYTES + 1] = "";
    int status;
    pid_t child;

    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAMS; i++)
        posix_spawn_file_actions_adddup2(&actions, fds[i], i);
    errno = posix_spawnp(&child, argv[0], &actions, NULL, (char *const *)argv, environ);

    bool started = !errno;
    if (errno == ENOENT)
        ks_error_set(err, "%s is not on PATH", argv[0]);
    else if (!started)
        ks_error_errno(err, argv[0]);
    posix_spawn_file_actions_destroy(&actions);
    if (!started)
        return -1;
    if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0)
        return ks_fail_errno(err, argv[0]);
    if (!status)
        return 0;
    if (pread(fds[STDERR_FILENO], said, QUOTED_BYTES, 0) <= 0)
        return ks_fail(err, "%s failed", argv[0]);
    return ks_fail(err, "%s failed: %.*s", argv[0], (int)strcspn(said, "\n"), said);
}

static int collect(const char *name, int fd, size_t limit, struct ks_buf *output,
                   struct ks_error *err)
{
    off_t size = lseek(fd, 0, SEEK_END);

    if (size > 0 && (size_t)size > limit)
        return ks_fail(err, "%s wrote more than the limit of %zu MiB", name, limit >> 20);
    if (size < 0 || pread(fd, ks_buf_room(output, (size_t)size), (size_t)size, 0) != size)
        return ks_fail_errno(err, name);
    output->count += (size_t)size;
    return 0;
}

int ks_filter_run(const char *const *argv, struct ks_str input, size_t limit, struct ks_buf *output,
                  struct ks_error *err)
{
    int fds[STREAMS], status = 0;

    for (int i = 0; i < STREAMS; i++)
        if ((fds[i] = memfd_create("kernscope", MFD_CLOEXEC)) < 0)
            status = ks_fail_errno(err, argv[0]);
    if (!status && fill(fds[STDIN_FILENO], input))
        status = ks_fail_errno(err, argv[0]);
    if (!status)
        status = spawn_and_wait(argv, fds, err);
    if (!status)
        status = collect(argv[0], fds[STDOUT_FILENO], limit, output, err);
    for (int i = 0; i < STREAMS; i++)
        if (fds[i] >= 0)
            close(fds[i]);
    return status;
}
