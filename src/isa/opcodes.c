#include "isa/opcodes.h"

#include "base/number.h"

enum { MNEMONIC_LIMIT = 80, REMEMBERED_LIMIT = 1 << 16, NUMBER_LIMIT = 128 };

struct patterns {
    size_t first, count;
};

struct ks_opcode_row {
    struct patterns match, also, unless;
    struct ks_opcode gives;
};

static const struct ks_opcode unset = {
    .kind = KS_CLASS_UNKNOWN,
    .writes = KS_OPCODE_UNSET,
    .sources = KS_OPCODE_UNSET,
};

/* Removes the next word of a list that spaces separate. Empty at the end. */
static struct ks_str next_word(struct ks_str *rest)
{
    *rest = ks_str_trim(*rest);
    return ks_str_cut(rest, ' ');
}

static struct patterns read_patterns(struct ks_opcodes *opcodes, struct ks_str words)
{
    size_t first = opcodes->patterns.count;

    for (struct ks_str word; (word = next_word(&words)).size;)
        KS_PUSH(opcodes->patterns, word);
    return (struct patterns){first, opcodes->patterns.count - first};
}

static int find_name(const char *const *names, struct ks_str name, const struct ks_yaml *field,
                     struct ks_error *err)
{
    for (int i = 0; names[i]; i++)
        if (ks_str_is(name, names[i]))
            return i;
    return ks_yaml_fail(err, field, "'%.*s' is not valid for '%s'; see docs/isa.md",
                        KS_STR_ARGS(name), ks_yaml_key(field));
}

/* Fills all of `numbers`; the last of the list repeats. */
static int read_numbers(uint8_t *numbers, size_t count, struct ks_str words,
                        const struct ks_yaml *field, struct ks_error *err)
{
    uint64_t value = 0;

    for (size_t i = 0; i < count; i++) {
        struct ks_str word = next_word(&words);

        if ((word.size || !i) && (!ks_parse_uint(word, &value) || value > NUMBER_LIMIT))
            return ks_yaml_fail(err, field, "'%s' takes whole numbers up to %d", ks_yaml_key(field),
                                NUMBER_LIMIT);
        numbers[i] = (uint8_t)value;
    }
    return 0;
}

static int read_field(struct ks_opcodes *opcodes, struct ks_opcode_row *row,
                      const struct ks_yaml *field, struct ks_error *err)
{
    enum { MATCH, ALSO, UNLESS, CLASS, TRAITS, BYTES, WRITES, SOURCES, TILE, WIDTHS };
    static const char *const keys[] = {"match",  "and",     "unless", "class",  "traits", "bytes",
                                       "writes", "sources", "tile",   "widths", NULL};
    struct ks_str words = ks_str_of(ks_yaml_text(field) ? ks_yaml_text(field) : "");
    struct ks_opcode *gives = &row->gives;
    int found;

    switch (find_name(keys, ks_str_of(ks_yaml_key(field)), field, err)) {
    case MATCH:
        row->match = read_patterns(opcodes, words);
        return 0;
    case ALSO:
        row->also = read_patterns(opcodes, words);
        return 0;
    case UNLESS:
        row->unless = read_patterns(opcodes, words);
        return 0;
    case CLASS:
        found = find_name(ks_class_names, words, field, err);
        gives->kind = (uint8_t)found;
        return found < 0 ? -1 : 0;
    case TRAITS:
        for (struct ks_str word; (word = next_word(&words)).size; gives->traits |= 1U << found)
            if ((found = find_name(ks_trait_names, word, field, err)) < 0)
                return -1;
        return 0;
    case BYTES:
        return read_numbers(&gives->bytes, 1, words, field, err);
    case WRITES:
        return read_numbers(&gives->writes, 1, words, field, err);
    case SOURCES:
        return read_numbers(&gives->sources, 1, words, field, err);
    case TILE:
        return read_numbers(&gives->tile, 1, words, field, err);
    case WIDTHS:
        return read_numbers(gives->widths, KS_OPCODE_WIDTHS, words, field, err);
    default:
        return ks_yaml_fail(err, field, "an opcode row has no field '%s'", ks_yaml_key(field));
    }
}

static int load_table(struct ks_opcodes *opcodes, const struct ks_catalog *catalog, enum ks_isa isa,
                      struct ks_error *err)
{
    KS_EACH (document, catalog->documents) {
        KS_YAML_EACH (item, ks_yaml_get(ks_yaml_get(*document, "isa_opcodes"), ks_isa_names[isa])) {
            struct ks_opcode_row row = {.gives = unset};

            KS_YAML_EACH (field, item)
                if (read_field(opcodes, &row, field, err))
                    return -1;
            KS_PUSH(opcodes->rows, row);
        }
    }
    return 0;
}

int ks_opcodes_load(struct ks_opcodes tables[KS_ISA_COUNT], const struct ks_catalog *catalog,
                    struct ks_error *err)
{
    tables[KS_ISA_AMDGPU] = (struct ks_opcodes){.separator = '_'};
    tables[KS_ISA_SASS] = (struct ks_opcodes){.separator = '.'};
    for (enum ks_isa isa = 0; isa < KS_ISA_COUNT; isa++)
        if (load_table(&tables[isa], catalog, isa, err))
            return -1;
    return 0;
}

void ks_opcodes_free(struct ks_opcodes tables[KS_ISA_COUNT])
{
    for (struct ks_opcodes *table = tables; table < tables + KS_ISA_COUNT; table++) {
        free(table->rows.at);
        free(table->patterns.at);
        ks_strset_free(&table->mnemonics);
        free(table->known.at);
    }
}

/* Like a shell's pattern with `*`, but it need only match the name up to a separator. */
static bool matches(struct ks_str pattern, struct ks_str name, char separator)
{
    size_t p = 0, n = 0, after_star = 0, retry = 0;

    for (;;) {
        if (p == pattern.size && (n == name.size || name.at[n] == separator))
            return true;
        if (p < pattern.size && pattern.at[p] == '*') {
            after_star = ++p;
            retry = n;
        } else if (p < pattern.size && n < name.size && pattern.at[p] == name.at[n]) {
            p++;
            n++;
        } else if (after_star && retry < name.size) {
            p = after_star;
            n = ++retry;
        } else {
            return false;
        }
    }
}

static bool any_matches(const struct ks_opcodes *opcodes, struct patterns list, struct ks_str name)
{
    for (size_t i = list.first; i < list.first + list.count; i++)
        if (matches(opcodes->patterns.at[i], name, opcodes->separator))
            return true;
    return false;
}

static struct ks_opcode classify(const struct ks_opcodes *opcodes, struct ks_str name)
{
    struct ks_opcode opcode = unset;

    KS_EACH (row, opcodes->rows) {
        const struct ks_opcode *gives = &row->gives;

        if (!any_matches(opcodes, row->match, name) || any_matches(opcodes, row->unless, name) ||
            (row->also.count && !any_matches(opcodes, row->also, name)))
            continue;
        opcode.traits |= gives->traits;
        if (gives->kind != unset.kind)
            opcode.kind = gives->kind;
        if (gives->bytes)
            opcode.bytes = gives->bytes;
        if (gives->tile)
            opcode.tile = gives->tile;
        if (gives->widths[0])
            memcpy(opcode.widths, gives->widths, sizeof opcode.widths);
        if (gives->writes != unset.writes || gives->sources != unset.sources) {
            opcode.writes = gives->writes;
            opcode.sources = gives->sources;
        }
    }
    if (opcode.kind < KS_CLASS_GLOBAL || opcode.kind > KS_CLASS_CONSTANT)
        opcode.bytes = 0;
    else if (!opcode.bytes)
        opcode.bytes = 4;
    return opcode.kind == KS_CLASS_UNKNOWN ? unset : opcode;
}

const struct ks_opcode *ks_opcodes_find(struct ks_opcodes *opcodes, struct ks_str mnemonic)
{
    uint32_t id = ks_strset_find(&opcodes->mnemonics, mnemonic);

    if (id != KS_NO_ID)
        return &opcodes->known.at[id];
    if (mnemonic.size > MNEMONIC_LIMIT)
        return &unset;
    if (opcodes->known.count == REMEMBERED_LIMIT) {
        ks_strset_free(&opcodes->mnemonics);
        opcodes->known.count = 0;
    }
    ks_strset_add(&opcodes->mnemonics, mnemonic);
    KS_PUSH(opcodes->known, classify(opcodes, mnemonic));
    return &opcodes->known.at[opcodes->known.count - 1];
}
