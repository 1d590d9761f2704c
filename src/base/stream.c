#include "base/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <isa-l/igzip_lib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { GZIP_INPUT_BYTES = 64 << 10, MAGIC_BYTES = 2, READ_STEP = 1 << 20 };
/* Deflate reaches 1032 to 1 on runs of a few bytes, but under 350 on repeats of a whole row. */
enum { EXPANSION_LIMIT = 500, EXPANSION_FREE_BYTES = 16 << 20 };

struct gzip {
    struct inflate_state state;
    uint64_t bytes_in;
    uint64_t bytes_out;
    uint8_t input[GZIP_INPUT_BYTES];
};

struct ks_stream {
    const char *path;
    struct ks_progress *progress;
    int fd;
    uint64_t file_size;         /* 0 unless it is a regular file */
    uint8_t ahead[MAGIC_BYTES]; /* read to recognise gzip, and not yet delivered */
    size_t ahead_count;
    struct gzip *gzip;
    struct ks_buf peeked; /* and not yet read */
};

static ssize_t read_raw(struct ks_stream *stream, void *into, size_t size, struct ks_error *err)
{
    size_t done = KS_MIN(size, stream->ahead_count);

    memcpy(into, stream->ahead, done);
    stream->ahead_count -= done;
    memmove(stream->ahead, stream->ahead + done, stream->ahead_count);
    while (done < size) {
        ssize_t got = read(stream->fd, (char *)into + done, size - done);

        if (got < 0 && errno != EINTR)
            return ks_fail_errno(err, stream->path);
        if (!got)
            break;
        done += (size_t)KS_MAX(got, 0);
    }
    ks_progress_advance(stream->progress, done);
    return (ssize_t)done;
}

struct ks_stream *ks_stream_open(const char *path, struct ks_progress *progress,
                                 struct ks_error *err)
{
    int fd = strcmp(path, "-") ? open(path, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
    struct stat status;
    uint8_t magic[MAGIC_BYTES] = {0};

    if (fd < 0) {
        ks_error_errno(err, path);
        return NULL;
    }

    struct ks_stream *stream = KS_NEW(struct ks_stream, 1);
    *stream = (struct ks_stream){.path = path, .progress = progress, .fd = fd};
    if (strcmp(path, "-") != 0 && !fstat(fd, &status) && S_ISREG(status.st_mode))
        stream->file_size = (uint64_t)status.st_size;

    ssize_t got = read_raw(stream, magic, sizeof magic, err);
    if (got < 0) {
        ks_stream_close(stream);
        return NULL;
    }
    memcpy(stream->ahead, magic, sizeof magic);
    stream->ahead_count = (size_t)got;
    if (magic[0] == 0x1f && magic[1] == 0x8b) {
        stream->gzip = ks_realloc(NULL, 1, sizeof *stream->gzip);
        stream->gzip->bytes_in = stream->gzip->bytes_out = 0;
        isal_inflate_init(&stream->gzip->state);
        stream->gzip->state.crc_flag = ISAL_GZIP;
    }
    return stream;
}

void ks_stream_close(struct ks_stream *stream)
{
    if (!stream)
        return;
    close(stream->fd);
    free(stream->gzip);
    ks_buf_free(&stream->peeked);
    free(stream);
}

static int check_expansion(const struct ks_stream *stream, struct ks_error *err)
{
    const struct gzip *gzip = stream->gzip;

    if (gzip->bytes_out <= EXPANSION_FREE_BYTES ||
        gzip->bytes_out / EXPANSION_LIMIT <= gzip->bytes_in - gzip->state.avail_in)
        return 0;
    return ks_fail(err,
                   "%s: the gzip data expands past the limit of %d to 1, which no profile does; if "
                   "the file is sound, decompress it first",
                   stream->path, EXPANSION_LIMIT);
}

static ssize_t read_gzip(struct ks_stream *stream, void *into, size_t size, struct ks_error *err)
{
    struct inflate_state *state = &stream->gzip->state;

    state->next_out = into;
    state->avail_out = (uint32_t)size;
    while (state->avail_out) {
        if (!state->avail_in) {
            ssize_t got = read_raw(stream, stream->gzip->input, GZIP_INPUT_BYTES, err);

            if (got < 0)
                return -1;
            state->next_in = stream->gzip->input;
            state->avail_in = (uint32_t)got;
            stream->gzip->bytes_in += (uint64_t)got;
        }

        bool input_ended = !state->avail_in;
        uint32_t room = state->avail_out;

        if (state->block_state == ISAL_BLOCK_FINISH) {
            if (input_ended)
                break;
            isal_inflate_reset(state); /* another member follows, as after `cat a.gz b.gz` */
        }
        if (isal_inflate(state) != ISAL_DECOMP_OK)
            return ks_fail(err, "%s: the gzip data is damaged; copy or record the file again",
                           stream->path);
        if (input_ended && state->avail_out == room && state->block_state != ISAL_BLOCK_FINISH)
            return ks_fail(err, "%s: the gzip data is truncated; copy or record the file again",
                           stream->path);
    }
    stream->gzip->bytes_out += size - state->avail_out;
    return check_expansion(stream, err) ? -1 : (ssize_t)(size - state->avail_out);
}

ssize_t ks_stream_read(struct ks_stream *stream, void *into, size_t size, struct ks_error *err)
{
    size_t done = KS_MIN(size, stream->peeked.count);

    if (done) {
        memcpy(into, stream->peeked.at, done);
        stream->peeked.count -= done;
        memmove(stream->peeked.at, stream->peeked.at + done, stream->peeked.count);
    }

    ssize_t got =
        (stream->gzip ? read_gzip : read_raw)(stream, (char *)into + done, size - done, err);
    return got < 0 ? -1 : got + (ssize_t)done;
}

int ks_stream_peek(struct ks_stream *stream, size_t size, struct ks_str *head, struct ks_error *err)
{
    ssize_t got = ks_stream_read(stream, ks_buf_room(&stream->peeked, size), size, err);

    stream->peeked.count = (size_t)KS_MAX(got, 0);
    *head = ks_buf_view(&stream->peeked);
    return got < 0 ? -1 : 0;
}

uint64_t ks_stream_seekable_size(const struct ks_stream *stream)
{
    return stream->gzip ? 0 : stream->file_size;
}

void ks_stream_seek(struct ks_stream *stream, uint64_t offset)
{
    stream->ahead_count = stream->peeked.count = 0;
    lseek(stream->fd, (off_t)offset, SEEK_SET);
}

int ks_file_head(const char *path, size_t size, struct ks_buf *into, struct ks_error *err)
{
    struct ks_stream *stream = ks_stream_open(path, NULL, err);
    ssize_t got = stream ? 1 : -1;

    while (size && got > 0) {
        size_t step = KS_MIN(size, READ_STEP);

        got = ks_stream_read(stream, ks_buf_room(into, step), step, err);
        into->count += (size_t)KS_MAX(got, 0);
        size -= (size_t)KS_MAX(got, 0);
    }
    ks_stream_close(stream);
    ks_buf_text(into);
    return got < 0 ? -1 : 0;
}

int ks_file_read(const char *path, size_t limit, struct ks_buf *into, struct ks_error *err)
{
    size_t before = into->count;
    struct stat status;
    bool too_large =
        !stat(path, &status) && S_ISREG(status.st_mode) && (size_t)status.st_size > limit;

    if (!too_large && ks_file_head(path, limit + 1, into, err))
        return -1;
    if (too_large || into->count - before > limit)
        return ks_fail(err, "%s: larger than the limit of %.4g MiB for this kind of file", path,
                       (double)limit / (1 << 20));
    return 0;
}

int ks_file_read_text(const char *path, size_t limit, struct ks_buf *into, struct ks_error *err)
{
    size_t start = into->count;

    if (ks_file_read(path, limit, into, err))
        return -1;

    char *text = ks_buf_text(into) + start;
    if (strlen(text) != into->count - start)
        return ks_fail(err, "%s is not UTF-8 text; save it as UTF-8", path);

    struct ks_str bare = ks_str_without_bom(ks_str_of(text));
    memmove(text, bare.at, bare.size + 1);
    into->count = start + bare.size;
    for (char *cr = text; (cr = strchr(cr, '\r')); cr++)
        if (cr[1] != '\n')
            *cr = '\n';
    return 0;
}
