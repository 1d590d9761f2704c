#include "cli/cli.h"

#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "base/number.h"
#include "base/text.h"
#include "catalog/config.h"
#include "catalog/schema.h"

/* What takes the place of those options of `rocprof-compute analyze` that we lack. */
static const char *replacement_for(struct ks_str option)
{
    static const char *const replacements[][2] = {
        {"--gui --tui --random-port", "use --format html -o report.html"},
        {"--output-name --save-dfs", "use --format and -o FILE"},
        {"--include-cols --cols -g",
         "`kernscope explain METRIC -p PATH` describes and derives a metric"},
        {"--report-diff", "use `kernscope compare BASE NEW`"},
        {"--list-blocks", "use --list-metrics ARCH"},
        {"--roofline-data-type -R --mem-level", "-b 4 has every level and precision"},
        {"--kernel-verbose", "--list-stats and JSON have kernels' names in full"},
        {"-q --quiet -V --verbose", "leave it out, as nothing is logged"},
    };

    for (size_t i = 0; i < KS_COUNT(replacements); i++)
        for (struct ks_str rest = ks_str_of(replacements[i][0]); rest.size;)
            if (ks_str_equal(ks_str_cut(&rest, ' '), option))
                return replacements[i][1];
    return NULL;
}

static void fail_unknown(const char *command, const char *word, const struct option *options,
                         struct ks_error *err)
{
    struct ks_str option = {word, strcspn(word, "=")};
    const char *replacement = strcmp(command, "analyze") ? NULL : replacement_for(option);
    struct ks_nearest nearest = {.wrong = option};

    for (; options->name; options++) {
        char *name = ks_format("--%s", options->name);

        if (!ks_str_is(option, name))
            ks_nearest_offer(&nearest, name);
        free(name);
    }
    if (replacement)
        ks_error_set(err, "unknown option '%s'; %s", word, replacement);
    else
        ks_error_set(err, "unknown option '%s'%s%s `kernscope %s --help`", word, nearest.hint,
                     *nearest.hint ? " See" : "; see", command);
}

int ks_option_next(int argc, char **argv, const char *letters, const struct option *options,
                   struct ks_error *err)
{
    char specification[128];
    int word = KS_MAX(optind, 1);

    snprintf(specification, sizeof specification, "-:%s", letters);

    int option = getopt_long(argc, argv, specification, options, NULL);
    if (option != ':' && option != '?')
        return option;
    if (option == ':')
        ks_error_set(err, "a value must follow '%s'; see `kernscope %s --help`", argv[word],
                     argv[0]);
    else
        fail_unknown(argv[0], argv[word], options, err);
    return KS_OPTION_ERROR;
}

/* A job's rank folders are named 0, 1, 2..., so a number is never taken for a file. */
static bool is_file(const char *word)
{
    if (strspn(word, "0123456789.-:,") == strlen(word))
        return *word == '.';
    return strchr(word, '/') == word || !access(word, F_OK);
}

const char *ks_option_next_word(int argc, char **argv)
{
    return optind < argc && argv[optind][0] != '-' && !is_file(argv[optind]) ? argv[optind++]
                                                                             : NULL;
}

void ks_option_words(int argc, char **argv, ks_words *words)
{
    for (const char *word = optarg; word; word = ks_option_next_word(argc, argv))
        KS_PUSH(*words, word);
}

int ks_option_choice(const char *option, const char *const *choices, struct ks_error *err)
{
    struct ks_buf list = {0};

    for (int i = 0; choices[i]; i++)
        if (!strcmp(optarg, choices[i]))
            return i;
    for (int i = 0; choices[i]; i++)
        ks_buf_printf(&list, "%s%s", !i ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    ks_error_set(err, "%s takes %s, not '%s'", option, ks_buf_text(&list), optarg);
    ks_buf_free(&list);
    return -1;
}

int ks_format_of_output(const char *path, const char *const *formats)
{
    const char *dot = path ? strrchr(path, '.') : NULL;

    for (int i = 0; dot && formats[i]; i++)
        if (!strcasecmp(dot + 1, formats[i]))
            return i;
    return 0;
}

int ks_option_number(const char *option, uint64_t most, uint64_t *number, struct ks_error *err)
{
    if (!ks_parse_uint(ks_str_of(optarg), number) || *number > most)
        return ks_fail(err, "%s takes a whole number up to %llu, not '%s'", option,
                       (unsigned long long)most, optarg);
    return 0;
}

int ks_option_config_dir(struct ks_catalog *catalog, const char *path, struct ks_error *err)
{
    struct ks_problems problems = {0};
    size_t first = catalog->documents.count;
    int status = ks_config_add(catalog, path, err);

    if (!status)
        ks_schema_check(catalog, first, &problems);
    KS_EACH (problem, problems) {
        if (problem->harmless)
            ks_say("%s:%u: %s", problem->file, problem->line, problem->message);
        else if (!status)
            status = ks_fail(
                err, "%s:%u: %s (`kernscope catalog check --config-dir` lists all mistakes)",
                problem->file, problem->line, problem->message);
    }
    ks_problems_free(&problems);
    return status;
}

void ks_say(const char *format, ...)
{
    struct ks_error message;
    struct ks_buf line = {0};
    va_list args;

    va_start(args, format);
    vsnprintf(message.text, sizeof message.text, format, args);
    va_end(args);
    ks_buf_terminal(&line, ks_str_of(message.text));
    fprintf(stderr, "kernscope: %s\n", ks_buf_text(&line));
    ks_buf_free(&line);
}
