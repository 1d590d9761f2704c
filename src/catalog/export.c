#include "catalog/export.h"

#include "base/output.h"
#include "base/path.h"
#include "base/text.h"
#include "catalog/config.h"
#include "catalog/export_panel.h"
#include "catalog/manifest.h"
#include "catalog/select.h"
#include "catalog/sets.h"
#include "catalog/upstream.h"

static const char banner[] = "# Written by `kernscope catalog export`.\n";

/* The panels that hold no formulas. rocprof-compute needs them to list kernels and samples. */
static const struct {
    const char *name;
    const char *text;
} fixed_panels[] = {
    {"0000_top_stats",
     "  id: 0\n  title: Top Stats\n  data source:\n"
     "  - raw_csv_table: {id: 1, title: Top Kernels, source: pmc_kernel_top.csv}\n"
     "  - raw_csv_table: {id: 2, title: Dispatch List, source: pmc_dispatch_info.csv}\n"},
    {"0100_system_info",
     "  id: 100\n  title: System Info\n  data source:\n"
     "  - raw_csv_table: {id: 101, title: System Info, source: sysinfo.csv, columnwise: true}\n"},
    {"2100_pc_sampling",
     "  id: 2100\n  title: PC Sampling\n  data source:\n"
     "  - pc_sampling_table: {id: 2101, title: PC Sampling, source: ps_file}\n"},
};

struct file {
    const char *path; /* below the folder */
    struct ks_buf text;
};

/* Everything is made in memory first, so that a faulty formula leaves no half of an export. */
struct exporter {
    KS_VEC(struct file) files;
    struct ks_buf descriptions;
    struct ks_arena arena;
};

static struct ks_buf *start_file(struct exporter *x, const char *path)
{
    KS_PUSH(x->files, {.path = path});
    ks_buf_puts(&x->files.at[x->files.count - 1].text, banner);
    return &x->files.at[x->files.count - 1].text;
}

static void write_set_entry(struct ks_buf *out, const struct ks_chip *chip, const char *selector)
{
    KS_EACH (panel, chip->panels) {
        KS_EACH (table, (*panel)->tables) {
            KS_EACH (metric, (*table)->metrics) {
                if (!ks_selector_matches(selector, *metric, -1))
                    continue;
                ks_buf_printf(out, "  - %u.%u.%u: ", (*panel)->id, (*table)->id, (*metric)->index);
                ks_export_text(out, (*metric)->name);
                ks_buf_putc(out, '\n');
            }
        }
    }
}

static void write_sets(struct ks_buf *out, const struct ks_chip *chip)
{
    ks_set_list sets;

    ks_sets_load(&sets, chip);
    ks_buf_puts(out, sets.count ? "sets:\n" : "sets: []\n");
    KS_EACH (set, sets) {
        ks_buf_putc(out, '-');
        ks_export_member(out, 1, "title", set->title);
        ks_export_member(out, 2, "set_option", set->name);
        ks_export_member(out, 2, "description", set->about ? set->about : "");
        ks_export_member(out, 2, "metric", NULL);
        KS_EACH (entry, set->metrics)
            write_set_entry(out, chip, ks_set_selector(*entry));
    }
    ks_sets_free(&sets);
}

static void describe(struct ks_buf *out, const struct ks_table *table)
{
    KS_EACH (row, table->metrics) {
        const struct ks_metric *metric = *row;

        ks_export_member(out, 2, metric->key, NULL);
        ks_buf_printf(out, "    id: %u.%u.%u\n", table->panel->id, table->id, metric->index);
        ks_export_member(out, 4, "name", metric->name);
        ks_export_member(out, 4, "unit", metric->unit);
        ks_export_member(out, 4, "description", metric->about ? metric->about : "");
    }
}

static int add_chip(struct exporter *x, const struct ks_chip *chip, struct ks_error *err)
{
    struct ks_buf folder = {0};
    struct ks_buf title = {0};
    struct ks_scope scope;
    int status = 0;

    ks_buf_slug(&folder, chip->arch);
    for (size_t i = 0; i < KS_COUNT(fixed_panels); i++)
        ks_buf_printf(start_file(x, ks_arena_format(&x->arena, "%s/%s.yaml", ks_buf_text(&folder),
                                                    fixed_panels[i].name)),
                      "Panel Config:\n%s  metrics_description: {}\n", fixed_panels[i].text);
    ks_export_member(&x->descriptions, 0, chip->arch, NULL);
    ks_scope_init(&scope, chip, NULL, NULL, NULL);
    KS_EACH (panel, chip->panels) {
        title.count = 0;
        ks_buf_slug(&title, (*panel)->title);

        const char *path = ks_arena_format(&x->arena, "%s/%04u_%s.yaml", ks_buf_text(&folder),
                                           (*panel)->id * KS_UPSTREAM_TABLES, ks_buf_text(&title));
        if (!status && (*panel)->tables.count)
            status = ks_export_panel(start_file(x, path), &scope, *panel, err);
        KS_EACH (table, (*panel)->tables)
            describe(&x->descriptions, *table);
    }
    write_sets(start_file(x, ks_arena_format(&x->arena, "%s_sets.yaml", ks_buf_text(&folder))),
               chip);
    ks_scope_free(&scope);
    ks_buf_free(&title);
    ks_buf_free(&folder);
    return status;
}

static int by_path(const void *a, const void *b, void *unused)
{
    (void)unused;
    return strcmp(((const struct file *)a)->path, ((const struct file *)b)->path);
}

static int write_files(struct exporter *x, const char *folder, struct ks_error *err)
{
    struct ks_file_set set = {0};
    struct ks_buf hashes = {0};
    int status = 0;

    ks_buf_puts(start_file(x, KS_DESCRIPTIONS_FILE), ks_buf_text(&x->descriptions));
    KS_SORT(x->files, by_path, NULL);
    KS_EACH (file, x->files)
        ks_manifest_line(&hashes, file->path, ks_buf_view(&file->text));
    ks_buf_puts(start_file(x, KS_MANIFEST_FILE), ks_buf_text(&hashes));
    ks_buf_free(&hashes);

    KS_EACH (file, x->files) {
        const char *path = ks_arena_format(&x->arena, "%s/%s", folder, file->path);
        struct ks_str parent = ks_path_dir(path);

        if (!status)
            status = ks_path_make_dirs(ks_arena_copy(&x->arena, parent.at, parent.size), err);
        ks_file_set_add(&set, path, &file->text);
    }
    if (!status)
        status = ks_file_set_write(&set, err);
    ks_file_set_free(&set);
    return status;
}

int ks_catalog_export(const struct ks_catalog *catalog, const char *folder,
                      struct ks_export_totals *totals, struct ks_error *err)
{
    struct exporter x = {0};
    ks_yaml_list architectures = {0};
    int status = *folder ? 0 : ks_fail(err, "the folder's name is empty");

    *totals = (struct ks_export_totals){0};
    ks_catalog_architectures(catalog, &architectures);
    for (size_t i = 0; i < architectures.count && !status; i++) {
        struct ks_chip chip;

        status = ks_chip_load(&chip, catalog, NULL, ks_yaml_key(architectures.at[i]), err);
        if (!status && chip.entry == architectures.at[i] && !strcmp(chip.vendor, "amd") &&
            chip.panels.count) {
            status = add_chip(&x, &chip, err);
            totals->chips++;
        }
        ks_chip_free(&chip);
    }
    if (!status)
        status = write_files(&x, folder, err);
    totals->files = x.files.count;

    KS_EACH (file, x.files)
        ks_buf_free(&file->text);
    free(x.files.at);
    free(architectures.at);
    ks_buf_free(&x.descriptions);
    ks_arena_free(&x.arena);
    return status;
}
