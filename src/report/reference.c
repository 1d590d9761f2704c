/*
 * The metric reference. Chips whose panels come from one folder of the catalog are a family, and
 * share a page; where they differ, a cell says which chips have which value.
 */
#include "report/catalog.h"

#include "base/output.h"
#include "base/path.h"
#include "base/text.h"
#include "catalog/chip.h"

enum field { ID, NAME, UNIT, FORMULA, PEAK, ABOUT, FIELDS };

struct entry {
    const struct ks_metric *first;
    unsigned index; /* the highest that it has on any chip */
};

struct family {
    struct ks_buf name;
    KS_VEC(struct ks_chip *) chips;
    struct ks_buf page;
    size_t metrics;
};

static void put_markdown(struct ks_buf *out, const char *text)
{
    for (; *text; text++) {
        ks_buf_puts(out, *text == '|' ? "\\" : "");
        ks_buf_add(out, ks_is_space(*text) ? " " : text, 1);
    }
}

static const char *code(struct ks_arena *arena, const char *text)
{
    return !text               ? ""
           : strchr(text, '`') ? ks_arena_format(arena, "`` %s ``", text)
                               : ks_arena_format(arena, "`%s`", text);
}

static const char *formula_of(struct ks_arena *arena, const struct ks_metric *metric)
{
    const char *text = "";

    KS_EACH (column, metric->columns)
        text = ks_arena_format(arena, "%s%s%s: %s", text, *text ? ", " : "", column->key,
                               code(arena, column->formula));
    return *text ? text : metric->formula ? code(arena, metric->formula) : "not measured";
}

/* What a metric takes from the one that it shows again is not repeated. */
static const char *field_of(struct ks_chip *chip, const struct ks_metric *metric, enum field field)
{
    static const struct ks_metric none = {0};
    const struct ks_metric *from =
        metric->same_as ? ks_chip_metric(chip, ks_str_of(metric->same_as)) : &none;
    const struct ks_table *table = metric->table;

    switch (field) {
    case ID:
        return table->each ? ks_arena_format(&chip->arena, "%u.%u.*i*", table->panel->id, table->id)
                           : ks_arena_format(&chip->arena, "%u.%u.%u", table->panel->id, table->id,
                                             metric->index);
    case NAME:
        return metric->name;
    case UNIT:
        return metric->unit;
    case FORMULA:
        return metric->same_as && metric->formula == from->formula
                   ? code(&chip->arena, metric->same_as)
                   : formula_of(&chip->arena, metric);
    case PEAK:
        return code(&chip->arena, metric->peak == from->peak ? NULL : metric->peak);
    default:
        return metric->about && metric->about != from->about ? metric->about : "";
    }
}

/* `values` has one for each chip, or NULL where the chip lacks the row. The commonest comes first.
 */
static void put_cell(struct family *f, const char **values, bool names_chips)
{
    size_t count = f->chips.count;

    ks_buf_puts(&f->page, "| ");
    for (bool first = true;; first = false) {
        const char *best = NULL;
        size_t most = 0;

        for (size_t i = 0; i < count; i++) {
            size_t same = 0;

            for (size_t k = 0; values[i] && k < count; k++)
                same += values[k] && !strcmp(values[i], values[k]);
            best = same > most ? values[i] : best;
            most = KS_MAX(most, same);
        }
        if (!best)
            break;
        ks_buf_puts(&f->page, first ? "" : "<br>");
        for (size_t i = 0, left = most; i < count; i++) {
            if (!values[i] || strcmp(values[i], best) != 0)
                continue;
            if (!first || names_chips)
                ks_buf_printf(&f->page, "%s%s", f->chips.at[i]->arch, --left ? ", " : ": ");
            values[i] = NULL;
        }
        put_markdown(&f->page, *best || first ? best : "none");
    }
    ks_buf_putc(&f->page, ' ');
}

static void put_metric(struct family *f, const char *key)
{
    const char **values = KS_NEW(const char *, f->chips.count);

    ks_buf_printf(&f->page, "| `%s` ", key);
    for (enum field field = 0; field < FIELDS; field++) {
        bool everywhere = true;

        for (size_t i = 0; i < f->chips.count; i++) {
            const struct ks_metric *metric = ks_chip_metric(f->chips.at[i], ks_str_of(key));

            values[i] = metric ? field_of(f->chips.at[i], metric, field) : NULL;
            everywhere &= metric != NULL;
        }
        put_cell(f, values, field == ID && !everywhere);
    }
    ks_buf_puts(&f->page, "|\n");
    free(values);
}

static int by_id(const void *a, const void *b, void *unused)
{
    const struct entry *x = a;
    const struct entry *y = b;
    const struct ks_table *s = x->first->table;
    const struct ks_table *t = y->first->table;

    (void)unused;
    return s->panel->id != t->panel->id ? KS_ORDER(s->panel->id, t->panel->id)
           : s->id != t->id             ? KS_ORDER(s->id, t->id)
           : x->index != y->index       ? KS_ORDER(x->index, y->index)
                                        : strcmp(x->first->key, y->first->key);
}

static void put_metrics(struct family *f)
{
    KS_VEC(struct entry) entries = {0};
    struct ks_strset keys = {0};
    const struct ks_table *last = NULL;

    KS_EACH (chip, f->chips) {
        KS_EACH (metric, (*chip)->metrics) {
            uint32_t id = ks_strset_add(&keys, ks_str_of((*metric)->key));

            if (id >= entries.count)
                KS_PUSH(entries, {*metric, 0});
            entries.at[id].index = KS_MAX(entries.at[id].index, (*metric)->index);
        }
    }
    KS_SORT(entries, by_id, NULL);
    KS_EACH (entry, entries) {
        const struct ks_table *table = entry->first->table;
        bool new_panel = !last || last->panel->id != table->panel->id;

        if (new_panel)
            ks_buf_printf(&f->page, "\n## %u. %s\n", table->panel->id, table->panel->title);
        if (new_panel || last->id != table->id)
            ks_buf_printf(
                &f->page,
                "\n### %u.%u %s\n\n| Key | Id | Name | Unit | Formula | Peak | Meaning |\n"
                "|---|---|---|---|---|---|---|\n",
                table->panel->id, table->id, table->title);
        put_metric(f, entry->first->key);
        last = table;
    }
    f->metrics = entries.count;
    ks_strset_free(&keys);
    free(entries.at);
}

static void put_terms(struct family *f)
{
    const char **values = KS_NEW(const char *, f->chips.count);
    struct ks_strset names = {0};

    KS_EACH (chip, f->chips)
        for (size_t i = 0; i < (*chip)->terms.count; i++)
            if ((*chip)->terms.at[i].formula)
                ks_strset_add(&names, (*chip)->term_names.at[i]);
    ks_buf_puts(&f->page, "\n## Terms\n\n| Term | Formula |\n|---|---|\n");
    KS_EACH (name, names) {
        for (size_t i = 0; i < f->chips.count; i++) {
            struct ks_chip *chip = f->chips.at[i];
            uint32_t id = ks_strset_find(&chip->term_names, *name);

            values[i] = code(&chip->arena, id == KS_NO_ID ? NULL : chip->terms.at[id].formula);
        }
        ks_buf_printf(&f->page, "| `%s` ", name->at);
        put_cell(f, values, false);
        ks_buf_puts(&f->page, "|\n");
    }
    ks_strset_free(&names);
    free(values);
}

static void add_page(struct ks_file_set *pages, const char *folder, const char *name,
                     const struct ks_buf *page)
{
    ks_file_set_add(pages, ks_arena_format(&pages->arena, "%s/%s.md", folder, name), page);
}

static void write_family(struct family *f, struct ks_buf *index)
{
    const char *name = ks_buf_text(&f->name);
    struct ks_buf chips = {0};

    KS_EACH (chip, f->chips) {
        const char *title = ks_yaml_text(ks_yaml_get((*chip)->entry, "title"));

        ks_buf_printf(&chips, "%s%s (%s)", chips.count ? ", " : "", (*chip)->arch,
                      title ? title : (*chip)->vendor);
    }
    ks_buf_printf(&f->page,
                  "# Metrics: %s\n\nFor %s.\nGenerated from the catalog; "
                  "[how to read it](README.md).\n",
                  name, ks_buf_text(&chips));
    put_metrics(f);
    put_terms(f);
    ks_buf_printf(index, "| [%s](%s.md) | %zu | %s |\n", name, name, f->metrics,
                  ks_buf_text(&chips));
    ks_buf_free(&chips);
}

typedef KS_VEC(struct family) family_list;

static void join_family(family_list *families, struct ks_chip *chip)
{
    struct ks_str folder = ks_path_dir(ks_yaml_file(chip->metrics.at[0]->source));
    struct family wanted = {0};
    size_t i = 0;

    ks_buf_slug(&wanted.name, ks_path_name(ks_arena_copy(&chip->arena, folder.at, folder.size)));
    while (i < families->count &&
           !ks_str_equal(ks_buf_view(&families->at[i].name), ks_buf_view(&wanted.name)))
        i++;
    if (i == families->count)
        KS_PUSH(*families, wanted);
    else
        ks_buf_free(&wanted.name);
    KS_PUSH(families->at[i].chips, chip);
}

static const char introduction[] =
    "# Metric reference\n\n"
    "`make reference` generates these pages from the catalog, and `kernscope explain KEY` prints "
    "one entry.\n\n"
    "- A formula gives the value for one launch; [the catalog](../catalog.md) describes the "
    "language.\n"
    "  Its lower-case names are terms, listed at the end of each page, or other metrics.\n"
    "- A formula that is just another key shows that metric again, with its peak and meaning.\n"
    "- The peak of a `%` is 100. A formula with `$denom` is per kernel, or as `-n` says.\n"
    "- Where chips differ, a cell gives the commonest value first, and then the others by chip.\n\n"
    "| Page | Metrics | Chips |\n|---|---|---|\n";

int ks_report_reference(const struct ks_catalog *catalog, const char *folder, struct ks_error *err)
{
    ks_yaml_list architectures = {0};
    family_list families = {0};
    struct ks_file_set pages = {0};
    struct ks_buf index = {0};

    ks_catalog_architectures(catalog, &architectures);

    struct ks_chip *chips = KS_NEW(struct ks_chip, architectures.count);
    const char *readme = ks_arena_format(&pages.arena, "%s/README.md", folder);
    int status = ks_file_check_ours(readme, "# Metric reference\n", err)
                     ? -1
                     : ks_path_make_dirs(folder, err);
    for (size_t i = 0; i < architectures.count && !status; i++) {
        status = ks_chip_load(&chips[i], catalog, NULL, ks_yaml_key(architectures.at[i]), err);
        if (!status && chips[i].metrics.count && chips[i].entry == architectures.at[i])
            join_family(&families, &chips[i]);
    }
    ks_buf_puts(&index, introduction);
    KS_EACH (family, families) {
        if (!status)
            write_family(family, &index);
        add_page(&pages, folder, ks_buf_text(&family->name), &family->page);
        ks_buf_free(&family->name);
        ks_buf_free(&family->page);
        free(family->chips.at);
    }
    add_page(&pages, folder, "README", &index);
    status = status ? status : ks_file_set_write(&pages, err);
    ks_file_set_free(&pages);

    for (size_t i = 0; i < architectures.count; i++)
        ks_chip_free(&chips[i]);
    free(chips);
    free(families.at);
    free(architectures.at);
    ks_buf_free(&index);
    return status;
}
