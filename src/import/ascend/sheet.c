#include "import/ascend/sheet.h"

enum { CELL_LIMIT = 64 << 20, NAME_LIMIT = 120 };

void ks_sheet_free(struct ks_sheet *sheet)
{
    ks_device_free(&sheet->info);
    for (size_t side = 0; side < KS_SIDES; side++)
        ks_strset_free(&sheet->rows[side]);
    ks_strset_free(&sheet->column_keys);
    KS_EACH (column, sheet->columns)
        free(column->values.at);
    free(sheet->columns.at);
    ks_strset_free(&sheet->advice_keys);
    KS_EACH (advice, sheet->advice)
        free(advice->blocks.at);
    free(sheet->advice.at);
    ks_details_free(&sheet->details);
    ks_hotspots_free(&sheet->hotspots);
    free(sheet->notes.at);
    *sheet = (struct ks_sheet){0};
}

static struct ks_str usual_op_type(struct ks_str text)
{
    static const char *const spellings[][2] = {
        {"aiv", "vector"}, {"vector", "vector"}, {"aic", "cube"},
        {"cube", "cube"},  {"mix", "mix"},       {"AiCore", "ai_core"},
    };

    for (size_t i = 0; i < KS_COUNT(spellings); i++)
        if (ks_str_is_nocase(text, spellings[i][0]))
            return ks_str_of(spellings[i][1]);
    return text;
}

void ks_sheet_describe(struct ks_sheet *sheet, const char *field, struct ks_str text)
{
    text = ks_str_trim(text);
    if (ks_means_absent(text) || ks_str_is(text, "-1") || ks_device_text(&sheet->info, field))
        return;
    ks_device_set(&sheet->info, field, strcmp(field, "op_type") ? text : usual_op_type(text),
                  KS_SPEC_RECORDED);
}

bool ks_sheet_is(const struct ks_sheet *sheet, const char *type)
{
    const char *its = ks_device_text(&sheet->info, "op_type");

    return its && !strcmp(its, type);
}

void ks_sheet_advise(struct ks_sheet *sheet, const char *topic, uint32_t block, struct ks_str text)
{
    if (!text.size)
        return;

    uint32_t id = ks_strset_add(&sheet->advice_keys, text);
    if (id == sheet->advice.count)
        KS_PUSH(sheet->advice, {topic, ks_strset_text(&sheet->advice_keys, id), {0}});

    struct ks_sheet_advice *advice = &sheet->advice.at[id];
    size_t count = advice->blocks.count;
    if (block != KS_NO_ID && (!count || advice->blocks.at[count - 1] != block))
        KS_PUSH(advice->blocks, block);
}

struct ks_sheet_site ks_sheet_sub_core(struct ks_str label, uint32_t block)
{
    struct ks_str word = ks_str_cut(&label, ' ');

    if (word.size >= 3 && (!strncasecmp(word.at, "vec", 3) || !strncasecmp(word.at, "aiv", 3)))
        return (struct ks_sheet_site){KS_VECTOR, block, ks_str_ends(word, "1")};
    return (struct ks_sheet_site){KS_CUBE, block, 0};
}

uint32_t ks_sheet_row(struct ks_sheet *sheet, struct ks_sheet_site place)
{
    struct ks_strset *rows = &sheet->rows[place.side];
    uint32_t *last = &sheet->last_rows[place.side];

    if (!rows->count || memcmp(rows->at[*last].at, &place, sizeof place) != 0)
        *last = ks_strset_add(rows, KS_KEY_OF(place));
    return *last;
}

struct column_key {
    char side;
    char form;
    char name[NAME_LIMIT];
};

static struct ks_str column_key(struct column_key *key, enum ks_side side, const char *name,
                                enum ks_form form)
{
    size_t size = strnlen(name, NAME_LIMIT);

    key->side = (char)side;
    key->form = (char)form;
    memcpy(key->name, name, size);
    return (struct ks_str){(const char *)key, offsetof(struct column_key, name) + size};
}

uint32_t ks_sheet_find(const struct ks_sheet *sheet, enum ks_side side, const char *name,
                       enum ks_form form)
{
    struct column_key key;

    return ks_strset_find(&sheet->column_keys, column_key(&key, side, name, form));
}

uint32_t ks_sheet_column(struct ks_sheet *sheet, enum ks_side side, const char *name,
                         enum ks_form form)
{
    struct column_key key;
    uint32_t id = ks_strset_add(&sheet->column_keys, column_key(&key, side, name, form));

    if (id == sheet->columns.count)
        KS_PUSH(sheet->columns,
                {side,
                 form,
                 ks_strset_text(&sheet->column_keys, id) + offsetof(struct column_key, name),
                 {0}});
    return id;
}

void ks_sheet_set(struct ks_sheet *sheet, uint32_t column, uint32_t row, double value, bool adds)
{
    struct ks_sheet_column *c = &sheet->columns.at[column];

    sheet->overflowed |= column >= KS_SHEET_COLUMN_LIMIT || sheet->cells > CELL_LIMIT;
    if (!isfinite(value) || sheet->overflowed)
        return;
    KS_RESERVE(c->values, KS_MAX(row + 1, sheet->rows[c->side].count));
    for (; c->values.count <= row; sheet->cells++)
        c->values.at[c->values.count++] = KS_ABSENT;
    if (isnan(c->values.at[row]))
        c->values.at[row] = value;
    else if (adds)
        c->values.at[row] += value;
}

void ks_sheet_put(struct ks_sheet *sheet, struct ks_sheet_site place, const char *name,
                  enum ks_form form, double value)
{
    if (!isnan(value))
        ks_sheet_set(sheet, ks_sheet_column(sheet, place.side, name, form),
                     ks_sheet_row(sheet, place), value, false);
}

void ks_sheet_name(struct ks_buf *out, enum ks_side side, const char *name, enum ks_form form)
{
    static const char *const prefixes[KS_SIDES] = {"aic",      "aiv",      "block",
                                                   "core_aic", "core_aiv", ""};
    static const char *const suffixes[KS_FORMS] = {
        [KS_REQUESTS] = "_requests", [KS_BYTES] = "_bytes",
        [KS_CYCLES] = "_cycles",     [KS_NS] = "_ns",
        [KS_PCT] = "_pct",           [KS_RATE] = "_pct",
        [KS_PEAK_PCT] = "_peak_pct",
    };

    ks_buf_puts(out, prefixes[side]);
    ks_buf_puts(out, *name && side != KS_LAUNCH ? "_" : "");
    ks_buf_puts(out, name);
    ks_buf_puts(out, suffixes[form] ? suffixes[form] : "");
}

double ks_ascend_ns(double us)
{
    double whole = round(us * 1000);

    return (float)(whole / 1000) == (float)us && fabs(whole - us * 1000) < 0.5 ? whole : us * 1000;
}
