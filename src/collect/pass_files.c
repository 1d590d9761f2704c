#include "collect/pass_files.h"

#include <unistd.h>

#include "base/output.h"
#include "base/path.h"
#include "base/text.h"
#include "collect/definitions.h"

static void put_json_list(struct ks_buf *out, const ks_counter_list *counters)
{
    KS_EACH (counter, *counters) {
        ks_buf_puts(out, counter == counters->at ? "[" : ", ");
        ks_buf_json_string(out, ks_str_of((*counter)->name));
    }
    ks_buf_putc(out, ']');
}

static void put_pass(struct ks_buf *out, const ks_counter_list *counters, enum ks_pass_form form)
{
    bool text = form == KS_PASS_TEXT;

    if (form == KS_PASS_JSON) {
        ks_buf_puts(out, "{\"jobs\": [{\"pmc\": ");
        put_json_list(out, counters);
        ks_buf_puts(out, "}]}\n");
        return;
    }
    ks_buf_puts(out, text ? "pmc:" : "jobs:\n- pmc:");
    KS_EACH (counter, *counters)
        ks_buf_printf(out, "%s%s", text ? " " : "\n  - ", (*counter)->name);
    ks_buf_puts(out, text ? "\n\ngpu:\nrange:\nkernel:\n" : "\n");
}

/* Adds a file to write, or with no text, to remove. Takes `path`, and empties `text`. */
static void replace(struct ks_file_set *files, char *path, struct ks_buf *text)
{
    ks_file_set_add(files, path, text->count ? text : NULL);
    text->count = 0;
    free(path);
}

/* Past the plan's last pass, this only removes. */
static void add_pass(struct ks_file_set *files, const struct ks_plan *plan, size_t index,
                     const char *folder, unsigned forms, const struct ks_strset *installed)
{
    static const char *const extensions[] = {"txt", "json", "yaml"};
    const ks_counter_list *counters =
        index < plan->passes.count ? &plan->passes.at[index].counters : NULL;
    struct ks_buf text = {0};

    for (unsigned i = 0; i < KS_COUNT(extensions); i++) {
        if (!(forms & 1U << i))
            continue;
        if (counters)
            put_pass(&text, counters, 1U << i);
        replace(files, ks_format("%s/pmc_perf_%zu.%s", folder, index, extensions[i]), &text);
    }
    if (counters && !plan->counters.all_numbered)
        ks_definitions_write(&text, &plan->counters, counters, installed);
    replace(files, ks_format("%s/counter_def_%zu.yaml", folder, index), &text);
    ks_buf_free(&text);
}

/* The files that replace the SDK's own definitions. A user may well have others of these names. */
static int add_replacement(struct ks_file_set *files, const struct ks_plan *plan,
                           const char *folder, const struct ks_strset *installed,
                           struct ks_error *err)
{
    const char *older = ks_arena_format(&files->arena, "%s/counter_defs.yaml", folder);
    const char *newer = ks_arena_format(&files->arena, "%s/config.yaml", folder);

    if (ks_file_check_ours(older, KS_DEFINITIONS_START, err) ||
        ks_file_check_ours(newer, KS_DEFINITIONS_START, err))
        return -1;

    ks_counter_list all = ks_plan_all_counters(plan);
    struct ks_buf text = {0};

    ks_definitions_write(&text, &plan->counters, &all, installed);
    ks_file_set_add(files, older, &text);
    if (text.count) /* newer SDKs require these keys, and older ones refuse them */
        ks_buf_puts(&text, "  fw-restriction-schema-version: 1\n  firmware_restrictions: []\n");
    ks_file_set_add(files, newer, &text);
    free(all.at);
    ks_buf_free(&text);
    return 0;
}

static bool has_pass(const char *folder, size_t index)
{
    char *path = ks_format("%s/pmc_perf_%zu.json", folder, index);
    bool found = !access(path, F_OK);

    free(path);
    return found;
}

int ks_pass_files_write(const struct ks_plan *plan, const char *folder, unsigned forms,
                        const struct ks_strset *installed, struct ks_error *err)
{
    struct ks_file_set files = {0};

    if (ks_path_make_dirs(folder, err))
        return -1;
    for (size_t i = 0; i < plan->passes.count || has_pass(folder, i); i++)
        add_pass(&files, plan, i, folder, forms, installed);

    bool failed =
        (plan->counters.all_numbered && add_replacement(&files, plan, folder, installed, err)) ||
        ks_file_set_write(&files, err);
    ks_file_set_free(&files);
    return failed ? -1 : 0;
}

static bool is_prime(size_t number)
{
    for (size_t factor = 2; factor * factor <= number; factor++)
        if (number % factor == 0)
            return false;
    return true;
}

/*
 * rocprofv3 takes the next group at each launch of any kernel. In a loop of L launches, a kernel
 * then meets every group only if L and their number have no common factor. So groups are repeated
 * until their number is a prime, and one too large to divide the commonest loops.
 */
void ks_buf_rotating_job(struct ks_buf *out, const struct ks_plan *plan)
{
    size_t groups = KS_MAX(plan->passes.count, 7);

    while (!is_prime(groups))
        groups++;
    ks_buf_puts(out, "{\"jobs\": [{\"pmc_group_interval\": 1, \"pmc_groups\": [");
    for (size_t i = 0; i < groups; i++) {
        ks_buf_puts(out, i ? ",\n  " : "\n  ");
        put_json_list(out, &plan->passes.at[i % plan->passes.count].counters);
    }
    ks_buf_puts(out, "]}]}\n");
}
