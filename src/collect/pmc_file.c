#include "collect/pmc_file.h"

#include "base/stream.h"
#include "base/text.h"

enum { NAME_LIMIT = 20000 };

struct reader {
    struct ks_plan *plan;
    const char *path;
    ks_say_fn *say;
    struct ks_want pass; /* being read */
};

/* Adds the counters in `names`, between which stand spaces or commas, to the current pass. */
static int add_names(struct reader *r, struct ks_str names, unsigned line, struct ks_error *err)
{
    char *copy = ks_format("%.*s", KS_STR_ARGS(names));
    char *rest = copy;
    int status = 0;

    for (char *name; !status && (name = strsep(&rest, " \t\r\n,"));) {
        if (*name)
            status = ks_plan_want_counter(r->plan, &r->pass, name, err);
        if (!status && r->pass.counters.count > NAME_LIMIT)
            status = ks_fail(err, "more than %d names and channels in one pass", NAME_LIMIT);
        if (!status && r->plan->counters.events.count > KS_PMC_EVENT_LIMIT)
            status = ks_fail(err, "more than %d different counters", KS_PMC_EVENT_LIMIT);
    }
    free(copy);
    return status ? ks_fail_within(err, "%s:%u", r->path, line) : 0;
}

static int end_pass(struct reader *r, unsigned line, struct ks_error *err)
{
    struct ks_buf why = {0};

    if (!r->pass.counters.count)
        return 0;
    if (r->plan->wants.count == KS_PMC_PASS_LIMIT)
        return ks_fail(err, "%s:%u: more than %d passes", r->path, line, KS_PMC_PASS_LIMIT);
    ks_counters_sort(&r->pass.counters);
    if (!ks_plan_fits(r->plan, &r->pass, &why))
        r->say("%s:%u: this pass is too full, so it is repacked: it needs %s", r->path, line,
               ks_buf_text(&why));
    ks_buf_free(&why);
    KS_PUSH(r->plan->wants, r->pass);
    r->pass = (struct ks_want){0};
    return 0;
}

static int read_lines(struct reader *r, struct ks_str text, struct ks_error *err)
{
    for (unsigned line = 1; text.size; line++) {
        struct ks_str comment = ks_str_cut(&text, '\n');
        struct ks_str value = ks_str_cut(&comment, '#');
        struct ks_str key = ks_str_trim(ks_str_cut(&value, ':'));

        if (ks_str_is_nocase(key, "pmc")) {
            if (add_names(r, value, line, err) || end_pass(r, line, err))
                return -1;
        } else if (ks_str_trim(value).size || (key.size && memchr(key.at, '_', key.size))) {
            /* A filter of the old rocprof, or counters that have lost their `pmc:`. */
            r->say("%s:%u: ignoring this line; rocprofv3 too reads only `pmc:` lines", r->path,
                   line);
        }
    }
    return 0;
}

/* `names` is a list of counters, or one text of them. */
static int read_job_pass(struct reader *r, const struct ks_yaml *names, struct ks_error *err)
{
    if (ks_yaml_text(names) && add_names(r, ks_str_of(ks_yaml_text(names)), names->line, err))
        return -1;
    KS_YAML_EACH (name, names) {
        if (!ks_yaml_text(name))
            return ks_yaml_fail(err, name, "a counter's name must be text");
        if (add_names(r, ks_str_of(ks_yaml_text(name)), name->line, err))
            return -1;
    }
    return names ? end_pass(r, names->line, err) : 0;
}

/* Like ks_yaml_get, in any letter case. */
static const struct ks_yaml *member_named(const struct ks_yaml *map, const char *key)
{
    KS_YAML_EACH (member, map)
        if (!strcasecmp(ks_yaml_key(member), key))
            return member;
    return NULL;
}

static int read_jobs(struct reader *r, struct ks_str text, struct ks_error *err)
{
    struct ks_yaml *root = ks_yaml_parse(text, r->path, NULL, err);
    int status = root ? 0 : -1;

    KS_YAML_EACH (job, member_named(root, "jobs")) {
        status = status ? status : read_job_pass(r, member_named(job, "pmc"), err);
        KS_YAML_EACH (group, member_named(job, "pmc_groups"))
            status = status ? status : read_job_pass(r, group, err);
    }
    free(root);
    return status;
}

static bool has_jobs(struct ks_str text)
{
    while (text.size) {
        struct ks_str line = ks_str_trim(ks_str_cut(&text, '\n'));
        struct ks_str value = line;
        struct ks_str key = ks_str_trim(ks_str_cut(&value, ':'));

        if (ks_str_starts(line, "{") || (key.size < line.size && ks_str_is_nocase(key, "jobs")))
            return true;
    }
    return false;
}

int ks_pmc_file_read(struct ks_plan *plan, const char *path, ks_say_fn *say, struct ks_error *err)
{
    struct reader r = {plan, path, say, {0}};
    struct ks_buf file = {0};
    int status = ks_file_read_text(path, KS_PMC_FILE_LIMIT, &file, err);

    if (!status) {
        struct ks_str text = {file.at, ks_text_unstyle(file.at, file.count)};

        status = has_jobs(text) ? read_jobs(&r, text, err) : read_lines(&r, text, err);
    }
    if (!status && !plan->wants.count)
        status = ks_fail(err, "%s names no counters; write a line such as `pmc: SQ_WAVES`", path);
    free(r.pass.counters.at);
    ks_buf_free(&file);
    return status;
}
