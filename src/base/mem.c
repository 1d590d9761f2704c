#include "base/mem.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { ARENA_FIRST_CHUNK = 1 << 10, ARENA_LARGEST_CHUNK = 1 << 16, ARENA_ALIGN = 8 };

struct ks_arena_chunk {
    struct ks_arena_chunk *next;
    size_t size;
    char bytes[];
};

void (*ks_out_of_memory)(void) = abort;

static void *checked(void *memory)
{
    if (!memory) {
        ks_out_of_memory();
        abort();
    }
    return memory;
}

void *ks_calloc(size_t count, size_t size)
{
    return checked(calloc(KS_MAX(count, 1), KS_MAX(size, 1)));
}

void *ks_realloc(void *old, size_t count, size_t size)
{
    size_t bytes;

    if (__builtin_mul_overflow(count, size, &bytes))
        return checked(NULL);
    return checked(realloc(old, KS_MAX(bytes, 1)));
}

char *ks_strdup(const char *text)
{
    return checked(strdup(text));
}

static char *format_list(const char *format, va_list args)
{
    char *text;

    return checked(vasprintf(&text, format, args) < 0 ? NULL : text);
}

char *ks_format(const char *format, ...)
{
    va_list args;

    va_start(args, format);
    char *text = format_list(format, args);
    va_end(args);
    return text;
}

void ks_sort(void *items, size_t count, size_t size,
             int (*compare)(const void *a, const void *b, void *context), void *context)
{
    const char *at = items;
    size_t sorted = 1;

    /* Launches nearly always arrive in order. */
    while (sorted < count && compare(at + (sorted - 1) * size, at + sorted * size, context) <= 0)
        sorted++;
    if (sorted < count)
        qsort_r(items, count, size, compare, context);
}

void *ks_vec_grow(void *at, size_t *capacity, size_t needed, size_t size)
{
    *capacity = KS_MAX(needed, *capacity + *capacity / 2 + 8);
    return ks_realloc(at, *capacity, size);
}

void *ks_arena_alloc(struct ks_arena *arena, size_t count, size_t size)
{
    size_t bytes;

    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        return checked(NULL);
    bytes = (bytes + ARENA_ALIGN - 1) / ARENA_ALIGN * ARENA_ALIGN;
    if (!arena->chunks || bytes > arena->left) {
        size_t usual = arena->chunks ? 2 * arena->chunks->size : ARENA_FIRST_CHUNK;
        size_t room = KS_MAX(bytes, KS_MIN(usual, ARENA_LARGEST_CHUNK));
        struct ks_arena_chunk *chunk = ks_calloc(1, sizeof *chunk + room);

        chunk->next = arena->chunks;
        chunk->size = room;
        *arena = (struct ks_arena){chunk, chunk->bytes, room};
    }
    arena->next += bytes;
    arena->left -= bytes;
    return arena->next - bytes;
}

void *ks_arena_copy(struct ks_arena *arena, const void *bytes, size_t size)
{
    void *copy = ks_arena_alloc(arena, size + 1, 1);

    return size ? memcpy(copy, bytes, size) : copy;
}

char *ks_arena_strdup(struct ks_arena *arena, const char *text)
{
    return ks_arena_copy(arena, text, strlen(text));
}

char *ks_arena_format(struct ks_arena *arena, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    char *text = format_list(format, args);
    va_end(args);

    char *copy = ks_arena_strdup(arena, text);
    free(text);
    return copy;
}

void ks_arena_free(struct ks_arena *arena)
{
    for (struct ks_arena_chunk *chunk = arena->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        free(chunk);
    }
    *arena = (struct ks_arena){0};
}
