/* The list of a chip's metrics, for --list-metrics. */
#include "report/text/text.h"

#include <stdio.h>

#include "base/json.h"
#include "report/csv_cells.h"

enum { ID, KEY, NAME, TABLE, UNIT, ABOUT, FIELDS, ID_BYTES = 32 };

static const char *const field_keys[FIELDS] = {"id", "key", "name", "table", "unit", "description"};

struct entry {
    char id[ID_BYTES];
    const char *fields[FIELDS];
};

static void describe(struct entry *entry, const struct ks_metric *metric)
{
    const struct ks_table *table = metric->table;

    *entry = (struct entry){.fields = {entry->id, metric->key, metric->name, table->title,
                                       metric->unit, metric->about ? metric->about : ""}};
    if (table->each)
        snprintf(entry->id, sizeof entry->id, "%u.%u", table->panel->id, table->id);
    else
        snprintf(entry->id, sizeof entry->id, "%u.%u.%u", table->panel->id, table->id,
                 metric->index);
}

static void list_table(struct ks_buf *out, const struct ks_table *table, const struct ks_view *view)
{
    struct ks_text_table text = {0};
    char *title = ks_format("%u.%u %s", table->panel->id, table->id, table->title);

    ks_term_paragraph(out, &view->term, KS_CYAN, "", title);
    ks_table_column(&text, "", KS_LEFT);
    ks_table_column(&text, "", KS_LEFT);
    ks_table_column(&text, "", KS_FLEXIBLE);
    KS_EACH (metric, table->metrics) {
        struct entry entry;

        describe(&entry, *metric);
        for (size_t i = ID; i <= NAME; i++)
            ks_table_text(&text, i == ID ? KS_DIM : KS_PLAIN, entry.fields[i]);
    }
    ks_table_write(&text, out, &view->term, 2);
    free(title);
}

void ks_list_metrics_text(struct ks_buf *out, const struct ks_chip *chip,
                          const struct ks_view *view)
{
    ks_buf_printf(out, "%d. Top Kernels (topstats)\n%d. System Info (sysinfo)\n", KS_PANEL_KERNELS,
                  KS_PANEL_SYSTEM);
    KS_EACH (panel, chip->panels) {
        if ((*panel)->alias)
            ks_text_heading(out, view, "%u. %s (%s)", (*panel)->id, (*panel)->title,
                            (*panel)->alias);
        else
            ks_text_heading(out, view, "%u. %s", (*panel)->id, (*panel)->title);
        KS_EACH (table, (*panel)->tables)
            list_table(out, *table, view);
    }
    ks_text_heading(out, view, "%d. Hot Spots (hotspots)", KS_PANEL_HOTSPOTS);
}

static void each_entry(const struct ks_chip *chip, void (*write)(void *, const struct entry *),
                       void *to)
{
    KS_EACH (panel, chip->panels) {
        KS_EACH (table, (*panel)->tables) {
            KS_EACH (metric, (*table)->metrics) {
                struct entry entry;

                describe(&entry, *metric);
                write(to, &entry);
            }
        }
    }
}

static void write_object(void *json, const struct entry *entry)
{
    ks_json_open_flat(json, NULL, '{');
    for (size_t i = 0; i < FIELDS; i++)
        ks_json_string(json, field_keys[i], entry->fields[i]);
    ks_json_close(json, '}');
}

void ks_list_metrics_json(struct ks_buf *out, const struct ks_chip *chip,
                          const struct ks_view *view)
{
    struct ks_json json = ks_json_begin(out);

    (void)view;
    ks_json_string(&json, "arch", chip->arch);
    ks_json_open(&json, "metrics", '[');
    each_entry(chip, write_object, &json);
    ks_json_close(&json, ']');
    ks_json_finish(&json);
}

static void write_cells(struct ks_buf *out, const char *const *fields)
{
    for (size_t i = 0; i < FIELDS; i++)
        ks_csv_put_text(out, fields[i]);
    ks_csv_end_line(out);
}

static void write_line(void *out, const struct entry *entry)
{
    write_cells(out, entry->fields);
}

void ks_list_metrics_csv(struct ks_buf *out, const struct ks_chip *chip, const struct ks_view *view)
{
    (void)view;
    write_cells(out, field_keys);
    each_entry(chip, write_line, out);
}
