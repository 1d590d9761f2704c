#include "base/buf.h"

#include <stdarg.h>
#include <stdio.h>

void ks_buf_printf(struct ks_buf *buf, const char *format, ...)
{
    for (size_t room = 128;;) {
        va_list args;

        va_start(args, format);
        int size = vsnprintf(ks_buf_room(buf, room), room + 1, format, args);
        va_end(args);
        if (size < 0)
            return;
        if ((size_t)size <= room) {
            buf->count += (size_t)size;
            return;
        }
        room = (size_t)size;
    }
}

void ks_buf_repeat(struct ks_buf *buf, const char *text, size_t times)
{
    size_t size = strlen(text), total = size * times;
    char *room = ks_buf_room(buf, total);

    if (size == 1)
        memset(room, *text, total);
    else
        while (times--)
            room = mempcpy(room, text, size);
    buf->count += total;
}

void ks_buf_free(struct ks_buf *buf)
{
    free(buf->at);
    *buf = (struct ks_buf){0};
}
