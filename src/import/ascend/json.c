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

struct ks_ascend_list ks_ascend_list(struct ks_ascend_reader *r, json_object *object,
                                     const char *key, bool required)
{
    json_object *member = ks_ascend_member(object, key);

    if (json_object_is_type(member, json_type_array)) {
        const struct array_list *items = json_object_get_array(member);

        return (struct ks_ascend_list){(json_object **)items->array, items->length};
    }
    if (member || required)
        ks_ascend_fault(r, "\"%s\" must be a list", key);
    return (struct ks_ascend_list){0};
}

struct ks_str ks_ascend_string(json_object *value)
{
    return ks_str_of(value ? json_object_get_string(value) : "");
}

struct ks_str ks_ascend_text(json_object *object, const char *key)
{
    return ks_ascend_string(ks_ascend_member(object, key));
}

double ks_ascend_value(struct ks_ascend_reader *r, json_object *value, const char *what)
{
    double number = KS_ABSENT;

    if (json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double)) {
        number = json_object_get_double(value);
    } else {
        struct ks_str text = ks_str_trim(ks_ascend_string(value));

        if (!ks_parse_double(text, &number)) {
            number = KS_ABSENT;
            if (!ks_means_absent(text))
                ks_ascend_fault(r, "\"%s\" is '%.40s', which is not a number", what, text.at);
        }
    }
    return ks_ascend_is_missing(number) ? KS_ABSENT : number;
}

double ks_ascend_number(struct ks_ascend_reader *r, json_object *object, const char *key)
{
    return ks_ascend_value(r, ks_ascend_member(object, key), key);
}

uint32_t ks_ascend_id(struct ks_ascend_reader *r, json_object *value, const char *what)
{
    double id = ks_ascend_value(r, value, what);

    if (id >= 0 && id < KS_SHEET_BLOCK_LIMIT && id == floor(id))
        return (uint32_t)id;
    if (value && isnan(id))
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

void ks_ascend_advice(struct ks_ascend_reader *r, json_object *object, const char *topic,
                      uint32_t block)
{
    json_object *advice = ks_ascend_member(object, "advice");
    struct ks_ascend_list items = json_object_is_type(advice, json_type_string)
                                      ? (struct ks_ascend_list){&advice, 1}
                                      : ks_ascend_list(r, object, "advice", false);

    KS_EACH (item, items)
        for (struct ks_str rest = ks_ascend_string(*item); rest.size;)
            ks_sheet_advise(r->sheet, topic, block, without_number(ks_str_cut(&rest, '\n')));
}
