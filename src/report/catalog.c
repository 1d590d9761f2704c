#include "report/catalog.h"

#include "base/json.h"
#include "base/text.h"
#include "report/csv_cells.h"

static void problems_as_json(struct ks_buf *out, const struct ks_problems *problems, size_t chips)
{
    struct ks_json json = ks_json_begin(out);

    ks_json_uint(&json, "chips_checked", chips);
    ks_json_open(&json, "problems", '[');
    KS_EACH (problem, *problems) {
        ks_json_open_flat(&json, NULL, '{');
        ks_json_string(&json, "file", problem->file);
        ks_json_uint(&json, "line", problem->line);
        ks_json_string(&json, "message", problem->message);
        ks_json_open(&json, "chips", '[');
        KS_EACH (chip, problem->chips)
            ks_json_string(&json, NULL, *chip);
        ks_json_close(&json, ']');
        ks_json_close(&json, '}');
    }
    ks_json_close(&json, ']');
    ks_json_finish(&json);
}

static void write_problem(struct ks_buf *out, const struct ks_problem *problem, size_t chips,
                          enum ks_list_format format)
{
    struct ks_buf names = {0};
    struct ks_buf line = {0};

    KS_EACH (chip, problem->chips)
        ks_buf_printf(&names, "%s%s", names.count ? " " : "", *chip);
    if (format == KS_LIST_CSV) {
        ks_csv_put_text(out, problem->file);
        ks_buf_printf(out, "%u,", problem->line);
        ks_csv_put_text(out, problem->message);
        ks_csv_put_text(out, ks_buf_text(&names));
        ks_csv_end_line(out);
    } else {
        if (*problem->file)
            ks_buf_printf(&line, "%s:%u: ", problem->file, problem->line);
        ks_buf_puts(&line, problem->message);
        if (names.count && problem->chips.count < chips)
            ks_buf_printf(&line, " [%s]", ks_buf_text(&names));
        ks_buf_terminal(out, ks_buf_view(&line));
        ks_buf_putc(out, '\n');
    }
    ks_buf_free(&line);
    ks_buf_free(&names);
}

void ks_report_problems(struct ks_buf *out, const struct ks_problems *problems, size_t chips,
                        enum ks_list_format format)
{
    if (format == KS_LIST_JSON) {
        problems_as_json(out, problems, chips);
        return;
    }
    ks_buf_puts(out, format == KS_LIST_CSV ? "file,line,message,chips\n" : "");
    KS_EACH (problem, *problems)
        write_problem(out, problem, chips, format);
    if (format == KS_LIST_TEXT)
        ks_buf_printf(out, "%zu problem%s in the catalog for %zu chips\n", problems->count,
                      problems->count == 1 ? "" : "s", chips);
}

static void manifest_as_json(struct ks_buf *out, const struct ks_manifest *manifest)
{
    struct ks_json json = ks_json_begin(out);

    for (enum ks_file_state state = 0; state < KS_FILE_STATES; state++)
        ks_json_uint(&json, ks_file_state_names[state], manifest->counts[state]);
    ks_json_open(&json, "files", '[');
    KS_EACH (entry, manifest->entries) {
        ks_json_open_flat(&json, NULL, '{');
        ks_json_string(&json, "path", entry->path);
        ks_json_string(&json, "status", ks_file_state_names[entry->state]);
        ks_json_string(&json, "expected", entry->expected);
        ks_json_string(&json, "found", entry->found);
        ks_json_close(&json, '}');
    }
    ks_json_close(&json, ']');
    ks_json_finish(&json);
}

static void manifest_as_text(struct ks_buf *out, const struct ks_manifest *manifest)
{
    KS_EACH (entry, manifest->entries) {
        if (entry->state == KS_FILE_SAME)
            continue;
        ks_buf_printf(out, "%s: ", ks_file_state_names[entry->state]);
        ks_buf_terminal(out, ks_str_of(entry->path));
        ks_buf_puts(out, entry->state == KS_FILE_OUTSIDE ? " (leads out of the root; not read)\n"
                                                         : "\n");
    }
    ks_buf_printf(out, "%zu of %zu files match", manifest->counts[KS_FILE_SAME],
                  manifest->entries.count);
    for (enum ks_file_state state = KS_FILE_CHANGED; state < KS_FILE_STATES; state++)
        if (manifest->counts[state])
            ks_buf_printf(out, ", %zu %s", manifest->counts[state], ks_file_state_names[state]);
    ks_buf_putc(out, '\n');
}

void ks_report_manifest(struct ks_buf *out, const struct ks_manifest *manifest,
                        enum ks_list_format format)
{
    if (format != KS_LIST_CSV) {
        (format == KS_LIST_JSON ? manifest_as_json : manifest_as_text)(out, manifest);
        return;
    }
    ks_buf_puts(out, "path,status,expected,found\n");
    KS_EACH (entry, manifest->entries) {
        ks_csv_put_text(out, entry->path);
        ks_csv_put_text(out, ks_file_state_names[entry->state]);
        ks_csv_put_text(out, entry->expected);
        ks_csv_put_text(out, entry->found);
        ks_csv_end_line(out);
    }
}
