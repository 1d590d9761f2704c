/*
 * Values laid end to end in a buffer, to be taken out in the same order by another thread or by
 * another process of the same build. It is no file format: nothing in it is checked.
 */
#ifndef KS_BASE_PACK_H
#define KS_BASE_PACK_H

#include "base/buf.h"

/* Removes the first `size` bytes from `*from`, and copies them. */
static inline void ks_unpack(struct ks_str *from, void *to, size_t size)
{
    if (size)
        memcpy(to, from->at, size);
    *from = ks_str_skip(*from, size);
}

#define KS_PACK(buf, object) ks_buf_add(buf, &(object), sizeof(object))
#define KS_UNPACK(from, object) ks_unpack(from, &(object), sizeof(object))

static inline void ks_pack_size(struct ks_buf *buf, size_t size)
{
    KS_PACK(buf, size);
}

static inline size_t ks_unpack_size(struct ks_str *from)
{
    size_t size;

    KS_UNPACK(from, size);
    return size;
}

/* `text` may be NULL. */
static inline void ks_pack_text(struct ks_buf *buf, const char *text)
{
    size_t size = text ? strlen(text) + 1 : 0;

    ks_pack_size(buf, size);
    ks_buf_add(buf, text, size);
}

/* The results point into the packed bytes. The first is for a text that was not NULL. */
static inline struct ks_str ks_unpack_str(struct ks_str *from)
{
    size_t size = ks_unpack_size(from);
    struct ks_str text = {from->at, size - 1};

    *from = ks_str_skip(*from, size);
    return text;
}

static inline const char *ks_unpack_text(struct ks_str *from)
{
    size_t size = ks_unpack_size(from);
    const char *text = size ? from->at : NULL;

    *from = ks_str_skip(*from, size);
    return text;
}

#endif
