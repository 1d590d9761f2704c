#include "base/text.h"

#include <ctype.h>
#include <libiberty/demangle.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <utf8proc.h>

enum {
    REPLACEMENT = 0xfffd,
    LONGEST_COMPARED = 255,
    LONGEST_MANGLED = 16 << 10,
    DEMANGLED_RATIO_LIMIT = 256
};

/* Removes the first character from `*text` and returns it. */
static int32_t take(struct ks_str *text)
{
    int32_t c = (unsigned char)text->at[0];
    utf8proc_ssize_t size = 1;

    if (c >= 0x80)
        size = utf8proc_iterate((const uint8_t *)text->at, (utf8proc_ssize_t)text->size, &c);
    *text = ks_str_skip(*text, size > 0 ? (size_t)size : 1);
    return size > 0 ? c : REPLACEMENT;
}

static void put(struct ks_buf *buf, int32_t c)
{
    if (c < 0x80)
        ks_buf_putc(buf, (char)c);
    else
        buf->count += (size_t)utf8proc_encode_char(c, (uint8_t *)ks_buf_room(buf, 4));
}

static int32_t printable(int32_t c)
{
    if (c >= ' ' && c < 0x7f)
        return c;
    if (c == '\t' || c == '\n' || c == '\r')
        return ' ';

    utf8proc_category_t category = utf8proc_category(c);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF ? REPLACEMENT : c;
}

enum medium { TERMINAL = 1, JSON = 2, HTML = 4, CSV = 8, EVERY_MEDIUM = 15 };

/* The size of the printable ASCII that `text` starts with, and that `medium` takes as it is. */
static size_t plain_size(struct ks_str text, enum medium medium)
{
    static const uint8_t special_in[256] = {
        [0 ... 0x1f] = EVERY_MEDIUM,
        ['"'] = JSON | HTML | CSV,
        ['&'] = HTML,
        ['\''] = HTML,
        ['<'] = JSON | HTML,
        ['>'] = HTML,
        ['\\'] = JSON,
        [0x7f ... 0xff] = EVERY_MEDIUM,
    };
    size_t size = 0;

    while (size < text.size && !(special_in[(unsigned char)text.at[size]] & medium))
        size++;
    return size;
}

/* Moves that much from `*text` to `buf`. Returns whether any text is left. */
static bool copy_plain(struct ks_buf *buf, struct ks_str *text, enum medium medium)
{
    size_t size = plain_size(*text, medium);

    if (size) {
        ks_buf_add(buf, text->at, size);
        *text = ks_str_skip(*text, size);
    }
    return text->size > 0;
}

static size_t take_width(struct ks_str *text)
{
    int32_t c = printable(take(text));

    return c < 0x80 ? 1 : (size_t)utf8proc_charwidth(c);
}

size_t ks_text_width(struct ks_str text)
{
    size_t width = plain_size(text, TERMINAL);

    if (width < text.size)
        for (text = ks_str_skip(text, width); text.size;)
            width += take_width(&text);
    return width;
}

size_t ks_text_head(struct ks_str text, size_t width)
{
    struct ks_str rest = text;
    size_t fits = 0;

    for (size_t used = 0; rest.size && (used += take_width(&rest)) <= width;)
        fits = text.size - rest.size;
    return fits;
}

void ks_buf_terminal(struct ks_buf *buf, struct ks_str text)
{
    while (copy_plain(buf, &text, TERMINAL))
        put(buf, printable(take(&text)));
}

void ks_buf_json_string(struct ks_buf *buf, struct ks_str text)
{
    ks_buf_putc(buf, '"');
    while (copy_plain(buf, &text, JSON)) {
        int32_t c = take(&text);
        bool opens_markup = c == '<' && text.size && (text.at[0] == '/' || text.at[0] == '!');

        if (c == '"' || c == '\\')
            ks_buf_putc(buf, '\\');
        if (c < ' ' || (c >= 0x7f && c < 0xa0) || opens_markup)
            ks_buf_printf(buf, "\\u%04x", (unsigned)c);
        else
            put(buf, c);
    }
    ks_buf_putc(buf, '"');
}

void ks_buf_html(struct ks_buf *buf, struct ks_str text)
{
    while (copy_plain(buf, &text, HTML)) {
        int32_t c = take(&text);

        if (c == '&' || c == '<' || c == '>' || c == '"' || c == '\'')
            ks_buf_printf(buf, "&#%d;", (int)c);
        else
            put(buf, c == '\n' || c == '\t' ? c : printable(c));
    }
}

void ks_buf_csv_cell(struct ks_buf *buf, struct ks_str text)
{
    bool quoted = false;

    for (size_t i = 0; i < text.size && !quoted; i++)
        quoted = text.at[i] == ',' || text.at[i] == ';' || text.at[i] == '"';
    if (quoted)
        ks_buf_putc(buf, '"');

    struct ks_str bare = ks_str_trim(text);
    if (bare.size && strchr("=+-@", bare.at[0]))
        ks_buf_putc(buf, '\'');
    while (copy_plain(buf, &text, CSV)) {
        int32_t c = printable(take(&text));

        if (c == '"')
            put(buf, c);
        put(buf, c);
    }
    if (quoted)
        ks_buf_putc(buf, '"');
}

void ks_buf_base64(struct ks_buf *buf, struct ks_str bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *out = ks_buf_room(buf, (bytes.size + 2) / 3 * 4);

    for (size_t i = 0; i < bytes.size; i += 3) {
        size_t size = KS_MIN(bytes.size - i, 3);
        uint32_t group = 0;

        for (size_t k = 0; k < size; k++)
            group |= (uint32_t)(unsigned char)bytes.at[i + k] << (16 - 8 * k);
        for (size_t k = 0; k < 4; k++)
            *out++ = (char)(k <= size ? digits[group >> (18 - 6 * k) & 63] : '=');
    }
    buf->count = (size_t)(out - buf->at);
}

/* The size of the colour code that `text` starts with, or 0. */
static size_t colour_code(struct ks_str text)
{
    size_t size = 2;

    if (!ks_str_starts(text, "\033["))
        return 0;
    while (size < text.size && (ks_is_digit(text.at[size]) || text.at[size] == ';'))
        size++;
    return size < text.size && text.at[size] == 'm' ? size + 1 : 0;
}

size_t ks_text_unstyle(char *text, size_t size)
{
    char *out = text;

    if (!memchr(text, '\033', size) && !memchr(text, '\xc2', size) && !memchr(text, '\xe2', size))
        return size;
    for (struct ks_str rest = {text, size}; rest.size;) {
        size_t code = colour_code(rest);
        size_t space = ks_str_starts(rest, "\u00a0") ? 2 : ks_str_starts(rest, "\u202f") ? 3 : 0;

        if (!code)
            *out++ = (char)(space ? ' ' : *rest.at);
        rest = ks_str_skip(rest, KS_MAX(code + space, 1));
    }
    return (size_t)(out - text);
}

const char *ks_text_why_unreadable(struct ks_str head)
{
    if (!head.size)
        return "the file is empty; copy or record it again";
    if (ks_str_starts(head, "\xff\xfe") || ks_str_starts(head, "\xfe\xff"))
        return "the file is UTF-16; save it as UTF-8";
    if (ks_str_starts(head, "PK\3\4"))
        return "this is a workbook or a zip archive; save it as CSV, or unpack it";

    struct ks_str inner = ks_str_trim(head);
    if (inner.size && !memchr(inner.at, '\n', inner.size) && memchr(inner.at, '\r', inner.size) &&
        !memchr(inner.at, '\0', inner.size))
        return "lines end in a lone CR; save the file with LF or CRLF";
    return NULL;
}

struct demangling {
    struct ks_buf *into;
    size_t end; /* that `into` may not pass */
    jmp_buf give_up;
};

/* The demangler allocates only on the stack, so it can be left at any point. */
static void add_demangled(const char *text, size_t size, void *context)
{
    struct demangling *d = context;

    if (d->into->count + size > d->end)
        longjmp(d->give_up, 1);
    ks_buf_add(d->into, text, size);
}

/* Back references let a short symbol stand for a name of any length. */
static bool demangle(struct ks_buf *buf, const char *symbol, size_t size)
{
    struct demangling d = {.into = buf, .end = buf->count + DEMANGLED_RATIO_LIMIT * size};

    if (setjmp(d.give_up))
        return false;
    /* The demangler's own limit turns away symbols of a few kilobytes, which templates reach. */
    return cplus_demangle_v3_callback(
        symbol, DMGL_PARAMS | DMGL_ANSI | (size <= LONGEST_MANGLED ? DMGL_NO_RECURSE_LIMIT : 0),
        add_demangled, &d);
}

void ks_buf_demangled(struct ks_buf *buf, struct ks_str symbol)
{
    size_t start = buf->count;
    char *mangled = ks_str_starts(symbol, "_Z") ? ks_format("%.*s", KS_STR_ARGS(symbol)) : NULL;

    if (!mangled || !demangle(buf, mangled, symbol.size)) {
        buf->count = start;
        ks_buf_add(buf, symbol.at, symbol.size);
    }
    free(mangled);
}

size_t ks_text_distance(struct ks_str a, struct ks_str b)
{
    size_t row[LONGEST_COMPARED + 1];

    if (a.size > LONGEST_COMPARED || b.size > LONGEST_COMPARED)
        return KS_MAX(a.size, b.size);
    for (size_t j = 0; j <= b.size; j++)
        row[j] = j;
    for (size_t i = 0; i < a.size; i++) {
        size_t diagonal = row[0]++;

        for (size_t j = 0; j < b.size; j++) {
            bool differ = tolower((unsigned char)a.at[i]) != tolower((unsigned char)b.at[j]);
            size_t best = KS_MIN(diagonal + differ, KS_MIN(row[j], row[j + 1]) + 1);

            diagonal = row[j + 1];
            row[j + 1] = best;
        }
    }
    return row[b.size];
}

void ks_buf_shell_word(struct ks_buf *buf, const char *word)
{
    static const char harmless[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%+,-./:=@_";

    if (*word && !word[strspn(word, harmless)]) {
        ks_buf_puts(buf, word);
        return;
    }
    ks_buf_putc(buf, '\'');
    for (; *word; word++) {
        if (*word == '\'')
            ks_buf_puts(buf, "'\\'");
        ks_buf_putc(buf, *word);
    }
    ks_buf_putc(buf, '\'');
}

void ks_buf_slug(struct ks_buf *buf, const char *title)
{
    size_t start = buf->count;
    bool after_gap = false;

    for (; *title; title++) {
        char c = (char)(*title >= 'A' && *title <= 'Z' ? *title - 'A' + 'a' : *title);
        bool is_kept = ks_is_digit(c) || (c >= 'a' && c <= 'z');

        if (is_kept && after_gap && buf->count > start)
            ks_buf_putc(buf, '_');
        if (is_kept)
            ks_buf_putc(buf, c);
        after_gap = !is_kept;
    }
}

void ks_nearest_offer(struct ks_nearest *nearest, const char *name)
{
    size_t distance = ks_text_distance(nearest->wrong, ks_str_of(name));

    if (distance > 1 + nearest->wrong.size / 4 || (*nearest->hint && distance >= nearest->distance))
        return;
    nearest->distance = distance;
    snprintf(nearest->hint, sizeof nearest->hint, "; did you mean %s?", name);
}
