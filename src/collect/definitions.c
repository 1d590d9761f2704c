#include "collect/definitions.h"

#include "base/text.h"

static bool defines(const struct ks_yaml *counter, const char *arch)
{
    KS_YAML_EACH (definition, ks_yaml_get(counter, "definitions"))
        KS_YAML_EACH (chip, ks_yaml_get(definition, "architectures"))
            if (ks_yaml_text(chip) && !strcmp(ks_yaml_text(chip), arch))
                return true;
    return false;
}

void ks_definitions_installed(struct ks_strset *installed, const char *folder, const char *arch)
{
    static const char *const files[] = {"config.yaml", "counter_defs.yaml" /* its older name */};

    for (size_t i = 0; i < KS_COUNT(files) && !installed->count; i++) {
        struct ks_error ignored;
        char *path = ks_format("%s/%s", folder, files[i]);
        struct ks_yaml *root = ks_yaml_load(path, &ignored);

        KS_YAML_EACH (counter, ks_yaml_get(ks_yaml_get(root, "rocprofiler-sdk"), "counters")) {
            const char *name = ks_yaml_text(ks_yaml_get(counter, "name"));

            if (name && defines(counter, arch))
                ks_strset_add(installed, ks_str_of(name));
        }
        free(root);
        free(path);
    }
}

struct writer {
    struct ks_buf *out;
    const struct ks_counters *counters;
    const struct ks_strset *installed;
    struct ks_strset written;
    bool started;
};

static bool is_lacking(const struct writer *w, const struct ks_counter *counter)
{
    if (!counter->listed || (!counter->definition && counter->number < 0))
        return false; /* we could not define it */
    if (w->counters->all_numbered)
        return true;
    if (w->installed->count)
        return ks_strset_find(w->installed, ks_str_of(counter->name)) == KS_NO_ID;
    return !counter->built_in;
}

/* One line for a counter, after those that it builds on. Short lines keep 512 channels in limit. */
static void define(struct writer *w, const struct ks_counter *counter)
{
    size_t known = w->written.count;

    if (!is_lacking(w, counter) || ks_strset_add(&w->written, ks_str_of(counter->name)) < known)
        return;
    KS_EACH (operand, counter->operands)
        define(w, *operand);
    ks_buf_puts(w->out, w->started ? "  - {name: " : KS_DEFINITIONS_START);
    w->started = true;
    ks_buf_json_string(w->out, ks_str_of(counter->name));
    ks_buf_printf(w->out, ", description: d, properties: [], definitions: [{architectures: [%s], ",
                  w->counters->chip->arch);
    if (counter->definition) {
        ks_buf_puts(w->out, "expression: ");
        ks_buf_json_string(w->out, ks_str_of(counter->definition));
    } else {
        ks_buf_printf(w->out, "block: %s, event: %d",
                      w->counters->blocks.at[counter->block].collector_name, counter->number);
    }
    ks_buf_puts(w->out, "}]}\n");
}

void ks_definitions_write(struct ks_buf *out, const struct ks_counters *counters,
                          const ks_counter_list *needed, const struct ks_strset *installed)
{
    struct writer w = {.out = out, .counters = counters, .installed = installed};

    KS_EACH (counter, *needed)
        define(&w, *counter);
    ks_strset_free(&w.written);
}
