#include "base/json.h"

#include "base/number.h"
#include "base/text.h"

enum { SCHEMA_VERSION = 1 };

static void new_line(struct ks_json *json)
{
    ks_buf_putc(json->out, '\n');
    ks_buf_repeat(json->out, " ", 2 * (size_t)json->depth);
}

static void start_member(struct ks_json *json, const char *key)
{
    bool follows = json->needs_comma;

    if (json->depth && !json->flat_from && !json->after_key) {
        ks_buf_add(json->out, ",", follows);
        new_line(json);
        follows = false;
    }

    size_t size = key ? strlen(key) : 0;
    char *out = ks_buf_room(json->out, size + strlen(", \"\": "));

    out[0] = ',';
    out[1] = ' ';
    out += follows ? 2 - json->tight : 0;
    if (key) {
        *out++ = '"';
        out = mempcpy(mempcpy(out, key, size), "\": ", 3);
    }
    json->out->count = (size_t)(out - json->out->at);
    json->needs_comma = true;
    json->after_key = false;
}

struct ks_buf *ks_json_member(struct ks_json *json, const char *key)
{
    start_member(json, key);
    return json->out;
}

struct ks_json ks_json_begin(struct ks_buf *out)
{
    struct ks_json json = {.out = out};

    ks_json_open(&json, NULL, '{');
    ks_json_uint(&json, "schema_version", SCHEMA_VERSION);
    return json;
}

void ks_json_finish(struct ks_json *json)
{
    ks_json_close(json, '}');
    ks_buf_putc(json->out, '\n');
}

void ks_json_open(struct ks_json *json, const char *key, char bracket)
{
    start_member(json, key);
    ks_buf_putc(json->out, bracket);
    json->depth++;
    json->needs_comma = false;
}

void ks_json_open_flat(struct ks_json *json, const char *key, char bracket)
{
    ks_json_open(json, key, bracket);
    if (!json->flat_from)
        json->flat_from = json->depth;
}

void ks_json_close(struct ks_json *json, char bracket)
{
    json->depth--;
    if (!json->flat_from && json->needs_comma)
        new_line(json);
    if (json->depth < json->flat_from)
        json->flat_from = 0;
    ks_buf_putc(json->out, bracket);
    json->needs_comma = true;
}

void ks_json_key(struct ks_json *json, const char *key)
{
    ks_json_string(json, NULL, key);
    ks_buf_puts(json->out, ": ");
    json->needs_comma = false;
    json->after_key = true;
}

void ks_json_string(struct ks_json *json, const char *key, const char *text)
{
    start_member(json, key);
    if (text)
        ks_buf_json_string(json->out, ks_str_of(text));
    else
        ks_buf_puts(json->out, "null");
}

void ks_json_number(struct ks_json *json, const char *key, double value)
{
    start_member(json, key);
    if (isfinite(value))
        ks_buf_double(json->out, value);
    else
        ks_buf_puts(json->out, "null");
}

void ks_json_rounded(struct ks_json *json, const char *key, double value, int digits)
{
    double size = fabs(value);
    double least = 1;
    double scale = 1;
    unsigned places = 0;

    if (!(size > 1e-99 && size < 1e18)) {
        ks_json_number(json, key, value);
        return;
    }
    while (--digits)
        least *= 10;
    for (; size * scale < least; places++)
        scale *= 10;

    uint64_t whole = (uint64_t)llround(size * scale);
    for (; places && whole % 10 == 0; places--)
        whole /= 10;
    start_member(json, key);
    ks_buf_puts(json->out, value < 0 ? "-" : "");
    ks_buf_uint(json->out, whole);
    if (places) {
        ks_buf_puts(json->out, "e-");
        ks_buf_uint(json->out, places);
    }
}

void ks_json_uint(struct ks_json *json, const char *key, uint64_t value)
{
    start_member(json, key);
    ks_buf_uint(json->out, value);
}

void ks_json_bool(struct ks_json *json, const char *key, bool value)
{
    start_member(json, key);
    ks_buf_puts(json->out, value ? "true" : "false");
}
