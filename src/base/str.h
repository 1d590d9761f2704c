/* Views of bytes that somebody else owns. They need not end in a NUL. Case means ASCII case. */
#ifndef KS_BASE_STR_H
#define KS_BASE_STR_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#include <strings.h>

struct ks_str {
    const char *at;
    size_t size;
};

/* For printf("%.*s", KS_STR_ARGS(s)). */
#define KS_STR_ARGS(s) (int)(s).size, (s).at

static inline struct ks_str ks_str_of(const char *text)
{
    return (struct ks_str){text, strlen(text)};
}

static inline bool ks_str_equal(struct ks_str a, struct ks_str b)
{
    return a.size == b.size && (!a.size || !memcmp(a.at, b.at, a.size));
}

static inline bool ks_str_is(struct ks_str s, const char *text)
{
    return ks_str_equal(s, ks_str_of(text));
}

static inline bool ks_str_is_nocase(struct ks_str s, const char *text)
{
    return s.size == strlen(text) && !strncasecmp(s.at, text, s.size);
}

static inline bool ks_str_starts(struct ks_str s, const char *prefix)
{
    size_t size = strlen(prefix);

    return s.size >= size && !memcmp(s.at, prefix, size);
}

static inline bool ks_str_ends(struct ks_str s, const char *suffix)
{
    size_t size = strlen(suffix);

    return s.size >= size && !memcmp(s.at + s.size - size, suffix, size);
}

/* `s` without its first `count` bytes, which it must have. */
static inline struct ks_str ks_str_skip(struct ks_str s, size_t count)
{
    return (struct ks_str){s.at + count, s.size - count};
}

static inline bool ks_is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool ks_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool ks_is_letter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

/* `s` without the byte order mark that some editors put before UTF-8. */
static inline struct ks_str ks_str_without_bom(struct ks_str s)
{
    return ks_str_starts(s, "\xef\xbb\xbf") ? ks_str_skip(s, 3) : s;
}

static inline struct ks_str ks_str_trim(struct ks_str s)
{
    while (s.size && ks_is_space(s.at[0]))
        s = ks_str_skip(s, 1);
    while (s.size && ks_is_space(s.at[s.size - 1]))
        s.size--;
    return s;
}

/* Removes the text up to and including the first `separator` from `*rest`, and returns it bare. */
static inline struct ks_str ks_str_cut(struct ks_str *rest, char separator)
{
    const char *end = rest->size ? memchr(rest->at, separator, rest->size) : NULL;
    struct ks_str head = {rest->at, end ? (size_t)(end - rest->at) : rest->size};

    if (rest->size)
        *rest = ks_str_skip(*rest, head.size + (end != NULL));
    return head;
}

/* The first place in `s` that has `word`, which must not be empty, in any case; or NULL. */
const char *ks_str_find_nocase(struct ks_str s, struct ks_str word);

#endif
