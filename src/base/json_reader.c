#include "base/json_reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <utf8proc.h>

#include "base/number.h"
#include "base/simd.h"

enum { CHUNK = 256 << 10, PADDING = 16 };

/* Each of these stops at the window's NUL at the latest. */
static inline const char *past_blanks(const char *at)
{
    for (unsigned skipped = 16; skipped == 16 || ks_is_space(*at); at += skipped) {
        ks_bytes16 text = *(const ks_bytes16 *)at;

        skipped = ks_first_lane((text != ' ') & (text != '\n'));
        skipped += !skipped && ks_is_space(*at);
    }
    return at;
}

static inline const char *to_quote(const char *at)
{
    for (unsigned skipped = 16; skipped == 16; at += skipped) {
        ks_bytes16 text = *(const ks_bytes16 *)at;

        skipped = ks_first_lane((text == '"') | (text == '\\') | (text == 0));
    }
    return at;
}

static inline const char *to_structure(const char *at)
{
    for (unsigned skipped = 16; skipped == 16; at += skipped) {
        ks_bytes16 text = *(const ks_bytes16 *)at;
        ks_bytes16 folded = text | 0x20; /* [ and ] become { and } */

        skipped = ks_first_lane((text == '"') | (folded == '{') | (folded == '}') | (text == 0));
    }
    return at;
}

void ks_json_reader_fail(struct ks_json_reader *r, const char *format, ...)
{
    va_list args;

    if (r->failed)
        return;
    va_start(args, format);
    vsnprintf(r->error.text, sizeof r->error.text, format, args);
    va_end(args);
    r->failed_at = r->offset + (uint64_t)(r->at - r->window.at);
    if (r->path)
        ks_error_prefix(&r->error, "%s: byte %llu", r->path, (unsigned long long)r->failed_at);
    r->failed = true;
    r->at = r->end;
}

/* Keeps the bytes from `at` on, and adds more. False if there are none. */
static bool refill(struct ks_json_reader *r)
{
    size_t kept = (size_t)(r->end - r->at);

    if (kept > KS_JSON_TOKEN_LIMIT)
        ks_json_reader_fail(r, "a value passes the limit of %d MiB", KS_JSON_TOKEN_LIMIT >> 20);
    if (r->failed || !r->stream)
        return false;
    r->offset += (uint64_t)(r->at - r->window.at);
    memmove(r->window.at, r->at, kept);
    r->window.count = kept;

    char *room = ks_buf_room(&r->window, CHUNK + PADDING);
    ssize_t size = ks_stream_read(r->stream, room, CHUNK, &r->error);

    r->failed = size < 0;
    r->window.count = r->failed ? 0 : kept + (size_t)size;
    memset(r->window.at + r->window.count, 0, PADDING);
    r->at = r->window.at;
    r->end = r->at + r->window.count;
    return size > 0;
}

static void expected(struct ks_json_reader *r, const char *what)
{
    if (r->at == r->end)
        ks_json_reader_fail(r, "the file is cut short; copy or record it again");
    else
        ks_json_reader_fail(r, "expected %s; this is not valid JSON", what);
}

static __attribute__((noinline)) char peek_past_blanks(struct ks_json_reader *r)
{
    do
        r->at = past_blanks(r->at);
    while (r->at == r->end && refill(r));
    return *r->at;
}

/* The next byte that is not blank; NUL at the end. */
static inline char peek(struct ks_json_reader *r)
{
    if (*r->at > ' ')
        return *r->at;
    return peek_past_blanks(r);
}

/* The first byte of the next value. */
static inline char start_value(struct ks_json_reader *r)
{
    if (r->after_key && peek(r) == ':')
        r->at++;
    else if (r->after_key)
        expected(r, "':'");
    r->first = r->after_key = false;
    return peek(r);
}

char ks_json_peek(struct ks_json_reader *r)
{
    return start_value(r);
}

static void skip_byte_order_mark(struct ks_json_reader *r)
{
    r->at = ks_str_without_bom((struct ks_str){r->at, (size_t)(r->end - r->at)}).at;
}

void ks_json_reader_open(struct ks_json_reader *r, const char *path, struct ks_progress *progress)
{
    *r = (struct ks_json_reader){.path = path};
    r->at = r->end = memset(ks_buf_room(&r->window, PADDING), 0, PADDING);
    r->stream = ks_stream_open(path, progress, &r->error);
    r->failed = !r->stream;
    refill(r);
    skip_byte_order_mark(r);
}

void ks_json_reader_open_text(struct ks_json_reader *r, struct ks_str text)
{
    *r = (struct ks_json_reader){0};
    r->at = ks_buf_room(&r->window, text.size + PADDING);
    ks_buf_add(&r->window, text.at, text.size);
    r->end = memset(r->window.at + text.size, 0, PADDING);
    skip_byte_order_mark(r);
}

int ks_json_reader_close(struct ks_json_reader *r, struct ks_error *err)
{
    peek(r);
    if (r->at != r->end)
        expected(r, "the end of the file");
    ks_stream_close(r->stream);
    ks_buf_free(&r->window);
    ks_buf_free(&r->unescaped);
    if (r->failed)
        *err = r->error;
    return r->failed ? -1 : 0;
}

/* The UTF-16 unit of the `\uXXXX` at `at`, or -1. */
static int32_t unit_at(const char *at)
{
    char digits[5] = "";

    if (at[0] != '\\' || at[1] != 'u')
        return -1;
    memcpy(digits, at + 2, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? (int32_t)strtol(digits, NULL, 16) : -1;
}

/* The character of the escape at `*at`, which moves past it; or -1. Half a pair is U+FFFD. */
static int32_t take_escape(const char **at)
{
    enum {
        HIGH = 0xd800,
        LOW = 0xdc00,
        HALF_BITS = 10,
        HALF = 1 << HALF_BITS,
        REPLACEMENT = 0xfffd
    };
    static const uint8_t short_forms[256] = {
        ['"'] = '"',  ['\\'] = '\\', ['/'] = '/',  ['b'] = '\b',
        ['f'] = '\f', ['n'] = '\n',  ['r'] = '\r', ['t'] = '\t',
    };
    int32_t c = short_forms[(unsigned char)(*at)[1]];

    if (c) {
        *at += 2;
        return c;
    }
    if ((c = unit_at(*at)) < 0)
        return -1;
    *at += strlen("\\uXXXX");
    if (c < HIGH || c >= LOW + HALF)
        return c;

    int32_t low = unit_at(*at);
    if (c >= LOW || low < LOW || low >= LOW + HALF)
        return REPLACEMENT;
    *at += strlen("\\uXXXX");
    return 0x10000 + ((c - HIGH) << HALF_BITS) + (low - LOW);
}

/* The `size` bytes at `at` are a whole string, and its closing quote follows. */
static struct ks_str unescape(struct ks_json_reader *r, const char *at, size_t size)
{
    r->unescaped.count = 0;

    char *out = ks_buf_room(&r->unescaped, size + sizeof(ks_bytes16));
    while (*at != '"') {
        ks_bytes16 text = *(const ks_bytes16 *)at;
        unsigned plain = ks_first_lane((text == '"') | (text == '\\'));

        *(ks_bytes16 *)out = text;
        at += plain;
        out += plain;
        if (*at != '\\')
            continue;

        int32_t c = take_escape(&at);
        if (c < 0) {
            ks_json_reader_fail(r, "a string has a bad escape; this is not valid JSON");
            return ks_str_of("");
        }
        if (c < 0x80)
            *out++ = (char)c;
        else
            out += utf8proc_encode_char(c, (uint8_t *)out);
    }
    r->unescaped.count = (size_t)(out - r->unescaped.at);
    return ks_buf_view(&r->unescaped);
}

/* At a quote. A string that runs out of the window is scanned again in the next. */
static inline struct ks_str read_string(struct ks_json_reader *r, bool wanted)
{
    do {
        const char *end = to_quote(r->at + 1);
        bool has_escapes = *end == '\\';

        while (*end == '\\' && end[1])
            end = to_quote(end + 2);
        if (*end == '"') {
            struct ks_str text = {r->at + 1, (size_t)(end - r->at - 1)};

            r->at = end + 1;
            return has_escapes && wanted ? unescape(r, text.at, text.size) : text;
        }
        if (end + (*end == '\\') != r->end)
            expected(r, "text");
    } while (refill(r));
    r->at = r->end;
    expected(r, "'\"'");
    return ks_str_of("");
}

static bool is_in_word(char c)
{
    return ks_is_digit(c) || ks_is_letter(c) || c == '.' || c == '-' || c == '+';
}

static struct ks_str read_word(struct ks_json_reader *r)
{
    size_t size = 0;

    do
        while (is_in_word(r->at[size]))
            size++;
    while (r->at + size == r->end && refill(r));
    if (!size || r->failed) {
        expected(r, "a value");
        return ks_str_of("");
    }
    r->at += size;
    return (struct ks_str){r->at - size, size};
}

void ks_json_leave(struct ks_json_reader *r)
{
    r->first = r->after_key = false;
    for (size_t depth = 1; depth && !r->failed;) {
        r->at = to_structure(r->at);
        if (*r->at == '"')
            read_string(r, false);
        else if (*r->at)
            depth = (*r->at++ | 0x20) == '{' ? depth + 1 : depth - 1;
        else if (r->at != r->end || !refill(r))
            expected(r, "text");
    }
}

static inline struct ks_str read_value(struct ks_json_reader *r, bool wanted)
{
    char first = start_value(r);

    if (first == '"')
        return read_string(r, wanted);
    if ((first | 0x20) != '{')
        return read_word(r);
    r->at++;
    ks_json_leave(r);
    return ks_str_of("");
}

void ks_json_skip(struct ks_json_reader *r)
{
    read_value(r, false);
}

struct ks_str ks_json_read_text(struct ks_json_reader *r)
{
    bool is_string = start_value(r) == '"';
    struct ks_str text = read_value(r, true);

    return !is_string && ks_str_is(text, "null") ? ks_str_of("") : text;
}

bool ks_json_read_uint(struct ks_json_reader *r, uint64_t *value)
{
    struct ks_str text = read_value(r, true);
    uint64_t number = ks_str_is(text, "true");

    if (!number && !ks_str_is(text, "false") && !ks_parse_uint(text, &number))
        return false;
    *value = number;
    return true;
}

void ks_json_enter(struct ks_json_reader *r, char bracket)
{
    r->mistyped = start_value(r) != bracket;
    if (r->mistyped)
        ks_json_skip(r);
    else
        r->at++;
    r->first = !r->mistyped;
}

static inline bool next(struct ks_json_reader *r, char closing)
{
    if (r->mistyped) {
        r->mistyped = false;
        return false;
    }

    char c = peek(r);
    bool first = r->first;

    r->first = false;
    if (c == closing) {
        r->at++;
        return false;
    }
    if (!first && c == ',')
        r->at++;
    else if (!first || !c)
        expected(r, closing == ']' ? "',' or ']'" : "',' or '}'");
    return !r->failed;
}

bool ks_json_next_item(struct ks_json_reader *r)
{
    return next(r, ']');
}

bool ks_json_next_member(struct ks_json_reader *r, struct ks_str *key)
{
    if (!next(r, '}'))
        return false;
    if (peek(r) == '"')
        *key = read_string(r, true);
    else
        expected(r, "a key");
    r->after_key = true;
    return !r->failed;
}
