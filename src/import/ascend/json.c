#include "import/ascend/json.h"

#include <stdarg.h>
#include <stdio.h>

void ks_ascend_fault(struct ks_ascend_reader *r, const char *format, ...)
{
    va_list args;

    if (r->failed)
        return;
    r->failed = true;
    r->err->missing_kernel = false;
    va_start(args, format);
    vsnprintf(r->err->text, sizeof r->err->text, format, args);
    va_end(args);
}

struct ks_ascend_list ks_ascend_list(struct ks_ascend_reader *r, const struct ks_json_node *object,
                                     const char *key, bool required)
{
    const struct ks_json_node *member = ks_json_find(object, key);

    if (ks_json_is(member, KS_JSON_LIST))
        return (struct ks_ascend_list){member->at, member->count};
    if (member || required)
        ks_ascend_fault(r, "\"%s\" must be a list", key);
    return (struct ks_ascend_list){0};
}

struct ks_str ks_ascend_string(const struct ks_json_node *value)
{
    return value ? value->text : ks_str_of("");
}

struct ks_str ks_ascend_text(const struct ks_json_node *object, const char *key)
{
    return ks_ascend_string(ks_json_find(object, key));
}

double ks_ascend_value(struct ks_ascend_reader *r, const struct ks_json_node *value,
                       const char *what)
{
    struct ks_str text = ks_str_trim(ks_ascend_string(value));
    double number;

    if (!ks_parse_double(text, &number)) {
        if (!ks_means_absent(text))
            ks_ascend_fault(r, "\"%s\" is '%.40s', which is not a number", what, text.at);
        return KS_ABSENT;
    }
    return ks_ascend_is_missing(number) ? KS_ABSENT : number;
}

double ks_ascend_number(struct ks_ascend_reader *r, const struct ks_json_node *object,
                        const char *key)
{
    return ks_ascend_value(r, ks_json_find(object, key), key);
}

uint32_t ks_ascend_id(struct ks_ascend_reader *r, const struct ks_json_node *value,
                      const char *what)
{
    double id = ks_ascend_value(r, value, what);

    if (id >= 0 && id < KS_SHEET_BLOCK_LIMIT && id == floor(id))
        return (uint32_t)id;
    if (value && isnan(id) && value->type != KS_JSON_NULL)
        r->sheet->averaged = true;
    else
        ks_ascend_fault(r, "each \"%s\" must be a whole number below %d", what,
                        KS_SHEET_BLOCK_LIMIT);
    return 0;
}

/* "\t2) text" without its number. */
static struct ks_str without_number(struct ks_str line)
{
    size_t digits = 0;

    line = ks_str_trim(line);
    while (digits < line.size && ks_is_digit(line.at[digits]))
        digits++;
    return digits && digits < line.size && line.at[digits] == ')'
               ? ks_str_trim(ks_str_skip(line, digits + 1))
               : line;
}

void ks_ascend_advice(struct ks_ascend_reader *r, const struct ks_json_node *object,
                      const char *topic, uint32_t block)
{
    const struct ks_json_node *advice = ks_json_find(object, "advice");
    struct ks_ascend_list items = ks_json_is(advice, KS_JSON_STRING)
                                      ? (struct ks_ascend_list){advice, 1}
                                      : ks_ascend_list(r, object, "advice", false);

    KS_EACH (item, items)
        for (struct ks_str rest = ks_ascend_string(item); rest.size;)
            ks_sheet_advise(r->sheet, topic, block, without_number(ks_str_cut(&rest, '\n')));
}
