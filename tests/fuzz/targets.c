#include "targets.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "base/simd.h"
#include "catalog/config.h"
#include "catalog/manifest.h"
#include "cli/cli.h"
#include "collect/pmc_file.h"
#include "formula/expand.h"
#include "formula/pool.h"
#include "formula/print.h"
#include "import/import.h"
#include "report/catalog.h"

enum { FILE_LIMIT = 12, NAME_LIMIT = 64, COMMAND_CHOICES = 64, WORD_LIMIT = 16 };

struct command {
    ks_command_fn *run;
    const char *words; /* between spaces */
};

struct ks_fuzz_target {
    const char *name;
    const char *file; /* takes what stands before the first name; NULL if `parse` needs no file */
    bool (*parse)(struct ks_str input); /* whether the commands are worth running */
    const struct command *commands;
};

static char scratch[256];
static struct ks_catalog catalog;
static struct ks_error error;

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "%s\n", what);
    abort();
}

/* A third of the inputs take the portable path. */
static bool parse_profile(struct ks_str input)
{
    struct ks_import import = {.path = "in", .profile = ks_profile_new(), .catalog = &catalog};
    bool vector = ks_use_avx2;

    ks_use_avx2 = vector && input.size % 3;
    int status = ks_import(&import, &error);
    ks_use_avx2 = vector;
    ks_profile_free(import.profile);
    return !status;
}

static ks_node_id resolve(struct ks_expander *x, const char *name, bool peak, struct ks_error *err)
{
    (void)peak;
    (void)err;
    return ks_graph_input(x->graph, name, 0);
}

static ks_node_id expand(struct ks_graph *graph, const char *text)
{
    struct ks_expander expander = {.graph = graph, .resolve = resolve, .instance = KS_NO_ID};
    struct ks_arena arena = {0};
    const struct ks_expr *expr = ks_formula_parse(text, &arena, &error);
    ks_node_id node = expr ? ks_formula_expand(&expander, expr, &error) : KS_NO_ID;

    ks_arena_free(&arena);
    return node;
}

static bool parse_formula(struct ks_str input)
{
    struct ks_graph graph = {0};
    struct ks_buf printed = {0};
    ks_node_id node = expand(&graph, input.at);

    if (node != KS_NO_ID) {
        ks_formula_over_launches(&graph, node, KS_OP_POOL, 0);
        if (ks_formula_print(&printed, &graph, node, NULL, NULL))
            expand(&graph, ks_buf_text(&printed));
    }
    ks_buf_free(&printed);
    ks_graph_free(&graph);
    return false;
}

static bool parse_catalog(struct ks_str input)
{
    struct ks_catalog own;
    struct ks_chip chip = {0};

    (void)input;
    ks_catalog_init(&own);

    bool accepted = !ks_option_config_dir(&own, "in", &error) &&
                    !ks_chip_load(&chip, &own, NULL, "gfx942", &error);
    ks_chip_free(&chip);
    ks_catalog_free(&own);
    return accepted;
}

static bool parse_listing(struct ks_str input)
{
    ks_fuzz_listing(&catalog, input);
    return false;
}

static void run_command(const struct command *command)
{
    char *line = ks_strdup(command->words);
    char *words[WORD_LIMIT] = {0};
    int count = 0;

    for (char *rest = line; rest;)
        words[count++] = strsep(&rest, " ");
    optind = 0;
    *error.text = '\0';
    require(command->run(count, words, &error) != KS_EXIT_BAD_INPUT || *error.text,
            "a refusal with no message");
    free(line);
}

static bool parse_pairs(struct ks_str input)
{
    run_command(&(struct command){
        ks_command_isa, input.size % 2 ? "isa --pairs in/pairs -o /dev/null"
                                       : "isa --pairs in/pairs --format json -o /dev/null"});
    return false;
}

static bool parse_manifest(struct ks_str input)
{
    struct ks_manifest manifest;
    struct ks_buf out = {0};

    if (!ks_manifest_verify(&manifest, "in/manifest", "in", &error))
        ks_report_manifest(&out, &manifest, (enum ks_list_format)(input.size % 3));
    ks_buf_free(&out);
    ks_manifest_free(&manifest);
    return false;
}

static bool parse_counters(struct ks_str input)
{
    static struct ks_chip chip;
    struct ks_plan plan;

    (void)input;
    require(chip.arch || !ks_chip_load(&chip, &catalog, NULL, "gfx942", &error), error.text);

    bool accepted = !ks_plan_init(&plan, &chip, &error) &&
                    !ks_pmc_file_read(&plan, "in/counters", ks_say, &error);
    ks_plan_free(&plan);
    return accepted;
}

static const struct command analyses[] = {
    {ks_command_analyze, "analyze in -o /dev/null"},
    {ks_command_analyze, "analyze in --all --per-kernel -o /dev/null"},
    {ks_command_analyze, "analyze in --format json --per-dispatch -o /dev/null"},
    {ks_command_analyze, "analyze in --format csv -o /dev/null"},
    {ks_command_analyze, "analyze in --format html -o /dev/null"},
    {ks_command_analyze, "analyze in --format db -o /dev/null"},
    {ks_command_compare, "compare in in -o /dev/null"},
    {0},
};

static const struct command configured[] = {
    {ks_command_analyze, "analyze in --config-dir in -o /dev/null"},
    {ks_command_analyze, "analyze in --config-dir in --all -o /dev/null"},
    {ks_command_analyze, "analyze in --config-dir in --format html -o /dev/null"},
    {ks_command_explain, "explain 30 17 -p in --config-dir in -o /dev/null"},
    {ks_command_plan, "plan --arch gfx942 --config-dir in --set mine"},
    {ks_command_catalog, "catalog check --config-dir in -o /dev/null"},
    {0},
};

static const struct command plans[] = {
    {ks_command_plan, "plan --arch gfx942 --pmc-file in/counters"},
    {ks_command_plan, "plan --arch gfx1250 --pmc-file in/counters --fewest-passes --format json"},
    {0},
};

static const struct ks_fuzz_target targets[] = {
    {"amd", "pmc_perf.csv", parse_profile, analyses},
    {"nvidia", "export.csv", parse_profile, analyses},
    {"ascend", "kernel_details.csv", parse_profile, analyses},
    {"container", "visualize_data.bin", parse_profile, analyses},
    {"samples", "1_results.json", parse_profile, analyses},
    {"formula", NULL, parse_formula, NULL},
    {"catalog", "mine.yaml", parse_catalog, configured},
    {"amdgpu", NULL, parse_listing, NULL},
    {"sass", NULL, parse_listing, NULL},
    {"pairs", "pairs", parse_pairs, NULL},
    {"manifest", "manifest", parse_manifest, NULL},
    {"counters", "counters", parse_counters, plans},
};

/* Removes a line `==> NAME <==` from `*rest`, if NAME can only be a file directly in a folder. */
static bool cut_name(struct ks_str *rest, struct ks_str *name)
{
    struct ks_str after = *rest;
    struct ks_str line = ks_str_cut(&after, '\n');

    if (line.size <= 8 || line.size > NAME_LIMIT || !ks_str_starts(line, "==> ") ||
        !ks_str_ends(line, " <==") || !isalnum((unsigned char)line.at[4]) ||
        memchr(line.at, '/', line.size))
        return false;
    *name = (struct ks_str){line.at + 4, line.size - 8};
    *rest = after;
    return true;
}

static void write_files(struct ks_str rest, struct ks_str name, struct ks_strset *paths)
{
    do {
        cut_name(&rest, &name);

        const char *next = memmem(rest.at, rest.size, "\n==> ", 5);
        size_t size = next ? (size_t)(next - rest.at) : rest.size;
        char *path = ks_format("in/%.*s", KS_STR_ARGS(name));
        int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);

        require(fd >= 0 && write(fd, rest.at, size) == (ssize_t)size && !close(fd), path);
        ks_strset_add(paths, ks_str_of(path));
        free(path);
        rest = ks_str_skip(rest, size + (next != NULL));
    } while (rest.size && paths->count < FILE_LIMIT);
}

void ks_fuzz_run(const struct ks_fuzz_target *target, struct ks_str input, bool thorough)
{
    char *text = ks_calloc(input.size + 1, 1); /* of just that size, for the sanitizer */
    struct ks_strset paths = {0};

    input.at = memcpy(text, input.at, input.size);
    if (target->file)
        write_files(input, ks_str_of(target->file), &paths);
    if (target->parse(input))
        for (size_t i = 0; target->commands[i].run; i++)
            if (thorough || input.size % COMMAND_CHOICES == i)
                run_command(&target->commands[i]);
    KS_EACH (path, paths)
        unlink(path->at);
    ks_strset_free(&paths);
    free(text);
}

static void remove_scratch(void)
{
    rmdir("in");
    rmdir(scratch);
}

const struct ks_fuzz_target *ks_fuzz_start(const char *name)
{
    const struct ks_fuzz_target *target = targets;

    while (strcmp(target->name, name) != 0)
        require(++target < targets + KS_COUNT(targets), "name a target: a folder of corpus/");
    snprintf(scratch, sizeof scratch, "%s/kernscope-fuzz-XXXXXX", getenv("TMPDIR") ?: "/tmp");
    require(mkdtemp(scratch) && !chdir(scratch) && !ks_path_make_dirs("in", &error), scratch);
    atexit(remove_scratch);
    setenv("KERNSCOPE_THREADS", "1", 1);
    ks_catalog_init(&catalog);
    return target;
}
