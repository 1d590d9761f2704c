/* A growable run of bytes: how all output is built. All zero is empty; appending cannot fail. */
#ifndef KS_BASE_BUF_H
#define KS_BASE_BUF_H

#include <string.h>

#include "base/mem.h"
#include "base/str.h"

struct ks_buf {
    char *at;
    size_t count;
    size_t capacity;
};

/* Room for `size` more bytes and a NUL. The caller adds what it wrote to `count`. */
static inline char *ks_buf_room(struct ks_buf *buf, size_t size)
{
    KS_RESERVE(*buf, buf->count + size + 1);
    return buf->at + buf->count;
}

static inline void ks_buf_add(struct ks_buf *buf, const void *bytes, size_t size)
{
    char *room = ks_buf_room(buf, size);

    if (size)
        memcpy(room, bytes, size);
    buf->count += size;
}

static inline void ks_buf_puts(struct ks_buf *buf, const char *text)
{
    ks_buf_add(buf, text, strlen(text));
}

static inline void ks_buf_putc(struct ks_buf *buf, char c)
{
    ks_buf_add(buf, &c, 1);
}

/* The contents so far, NUL-terminated; valid until the next append. */
static inline char *ks_buf_text(struct ks_buf *buf)
{
    *ks_buf_room(buf, 0) = '\0';
    return buf->at;
}

static inline struct ks_str ks_buf_view(struct ks_buf *buf)
{
    return (struct ks_str){ks_buf_text(buf), buf->count};
}

void ks_buf_printf(struct ks_buf *buf, const char *format, ...) KS_PRINTF(2, 3);
void ks_buf_repeat(struct ks_buf *buf, const char *text, size_t times);
void ks_buf_free(struct ks_buf *buf);

#endif
