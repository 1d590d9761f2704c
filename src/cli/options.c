#include "cli/cli.h"

#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "base/number.h"
#include "base/text.h"
#include "catalog/config.h"
#include "catalog/schema.h"

int ks_option_next(int argc, char **argv, const char *letters, const struct option *options,
                   struct ks_error *err)
{
    char specification[128];
    int word = KS_MAX(optind, 1);

    snprintf(specification, sizeof specification, "-:%s", letters);

    int option = getopt_long(argc, argv, specification, options, NULL);
    if (option != ':' && option != '?')
        return option;
    ks_error_set(err, "%s '%s'; see `kernscope %s --help`",
                 option == ':' ? "a value must follow" : "unknown option", argv[word], argv[0]);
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
