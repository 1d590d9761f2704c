/*
 * Memory: allocation that cannot fail, growable arrays, and arenas.
 *
 * Every reader bounds what it allocates, so running out of memory is not an input error and is not
 * threaded through callers. It calls `ks_out_of_memory`, which `main` replaces.
 */
#ifndef KS_BASE_MEM_H
#define KS_BASE_MEM_H

#include <stddef.h>
#include <stdlib.h>

#include "base/error.h"

#define KS_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define KS_MIN(a, b) ((a) < (b) ? (a) : (b))
#define KS_MAX(a, b) ((a) > (b) ? (a) : (b))
/* -1, 0 or 1, for comparison functions. */
#define KS_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#define KS_NONNULL_RESULT __attribute__((returns_nonnull))

/* Must not return. The default aborts. */
extern void (*ks_out_of_memory)(void);

/* Release all of these with free(). */
void *ks_calloc(size_t count, size_t size) KS_NONNULL_RESULT;
void *ks_realloc(void *old, size_t count, size_t size) KS_NONNULL_RESULT;
char *ks_strdup(const char *text) KS_NONNULL_RESULT;
char *ks_format(const char *format, ...) KS_PRINTF(1, 2) KS_NONNULL_RESULT;
#define KS_NEW(type, count) ((type *)ks_calloc(count, sizeof(type)))

/* qsort() that accepts an empty array with no storage, and passes `context` to `compare`. */
void ks_sort(void *items, size_t count, size_t size,
             int (*compare)(const void *a, const void *b, void *context), void *context);

/* A growable array. All zero is empty; free(v.at) releases it. Growth moves the items. */
#define KS_VEC(type)     \
    struct {             \
        type *at;        \
        size_t count;    \
        size_t capacity; \
    }

typedef KS_VEC(const char *) ks_words;

void *ks_vec_grow(void *at, size_t *capacity, size_t needed, size_t size) KS_NONNULL_RESULT;

/* NOLINTBEGIN(bugprone-sizeof-expression): the items may be pointers */
#define KS_RESERVE(v, needed)           \
    ((v).at && (needed) <= (v).capacity \
         ? (void)0                      \
         : (void)((v).at = ks_vec_grow((v).at, &(v).capacity, needed, sizeof *(v).at)))
#define KS_SORT(v, compare, context) ks_sort((v).at, (v).count, sizeof *(v).at, compare, context)
/* NOLINTEND(bugprone-sizeof-expression) */

#define KS_PUSH(v, ...)                            \
    do {                                           \
        __typeof__(*(v).at) pushed_ = __VA_ARGS__; \
        KS_RESERVE(v, (v).count + 1);              \
        (v).at[(v).count++] = pushed_;             \
    } while (0)

/* Declares `item` and points it at each element of anything that has `at` and `count`. */
#define KS_EACH(item, v) \
    for (__typeof__ (&*(v).at)(item) = (v).at; (item) && (item) < (v).at + (v).count; (item)++)

/* Many allocations that are freed together and never move. All zero is empty. */
struct ks_arena {
    struct ks_arena_chunk *chunks;
    char *next;
    size_t left;
};

/* Zeroed, and aligned for integers, doubles and pointers. */
void *ks_arena_alloc(struct ks_arena *arena, size_t count, size_t size) KS_NONNULL_RESULT;
/* A copy of `size` bytes, followed by a NUL. */
void *ks_arena_copy(struct ks_arena *arena, const void *bytes, size_t size) KS_NONNULL_RESULT;
char *ks_arena_strdup(struct ks_arena *arena, const char *text) KS_NONNULL_RESULT;
char *ks_arena_format(struct ks_arena *arena, const char *format, ...)
    KS_PRINTF(2, 3) KS_NONNULL_RESULT;
void ks_arena_free(struct ks_arena *arena);
#define KS_ARENA_NEW(arena, type, count) ((type *)ks_arena_alloc(arena, count, sizeof(type)))

#endif
