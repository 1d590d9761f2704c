/*
 * Writing JSON into a buffer. The writer places commas and line breaks; the caller nests properly.
 * `key` is a literal that needs no escaping, or NULL inside an array and after ks_json_key.
 */
#ifndef KS_BASE_JSON_H
#define KS_BASE_JSON_H

#include <stdint.h>

#include "base/buf.h"

struct ks_json {
    struct ks_buf *out;
    unsigned depth;
    unsigned flat_from; /* containers this deep, if not 0, stay on one line */
    bool tight;         /* no spaces after commas */
    bool needs_comma;
    bool after_key;
};

/* Opens the top-level object, with the schema version; and closes it. */
struct ks_json ks_json_begin(struct ks_buf *out);
void ks_json_finish(struct ks_json *json);

/* `bracket` is '{' or '['. A flat container takes one line; others, one line for each member. */
void ks_json_open(struct ks_json *json, const char *key, char bracket);
void ks_json_open_flat(struct ks_json *json, const char *key, char bracket);
/* `bracket` is '}' or ']'. */
void ks_json_close(struct ks_json *json, char bracket);

/* Starts a member, and returns the buffer to which the caller appends its value, as JSON. */
struct ks_buf *ks_json_member(struct ks_json *json, const char *key);

/* A key made of arbitrary text. */
void ks_json_key(struct ks_json *json, const char *key);
/* NULL, NaN and the infinities are written as null. */
void ks_json_string(struct ks_json *json, const char *key, const char *text);
void ks_json_number(struct ks_json *json, const char *key, double value);
/* In as few characters as keep `digits` significant digits, and all the whole ones. */
void ks_json_rounded(struct ks_json *json, const char *key, double value, int digits);
void ks_json_uint(struct ks_json *json, const char *key, uint64_t value);
void ks_json_bool(struct ks_json *json, const char *key, bool value);

#endif
