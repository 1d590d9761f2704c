#include "catalog/problems.h"

#include <stdarg.h>
#include <stdio.h>

static struct ks_problem split(struct ks_arena *arena, const char *text)
{
    for (const char *colon = text; (colon = strchr(colon, ':')); colon++) {
        char *end;
        unsigned long line = strtoul(colon + 1, &end, 10);

        if (ks_is_digit(colon[1]) && end[0] == ':' && end[1] == ' ')
            return (struct ks_problem){.file = ks_arena_copy(arena, text, (size_t)(colon - text)),
                                       .line = (unsigned)line,
                                       .message = end + 2};
    }
    return (struct ks_problem){.file = "", .message = text};
}

struct ks_problem *ks_problems_add(struct ks_problems *problems, const char *arch, const char *text)
{
    uint32_t id = ks_strset_add(&problems->texts, ks_str_of(text));

    if (id == problems->count)
        KS_PUSH(*problems, split(&problems->arena, ks_strset_text(&problems->texts, id)));

    struct ks_problem *problem = &problems->at[id];
    size_t chips = problem->chips.count;
    if (arch && (!chips || strcmp(problem->chips.at[chips - 1], arch) != 0))
        KS_PUSH(problem->chips, ks_arena_strdup(&problems->arena, arch));
    return problem;
}

struct ks_problem *ks_problems_at(struct ks_problems *problems, const char *arch,
                                  const struct ks_yaml *node, const char *format, ...)
{
    struct ks_error err = {0};
    va_list args;

    va_start(args, format);
    vsnprintf(err.text, sizeof err.text, format, args);
    va_end(args);
    (void)ks_yaml_within(&err, node);
    return ks_problems_add(problems, arch, err.text);
}

static int by_place(const void *a, const void *b, void *unused)
{
    const struct ks_problem *x = a;
    const struct ks_problem *y = b;
    int order = strcmp(x->file, y->file);

    (void)unused;
    return order                ? order
           : x->line != y->line ? KS_ORDER(x->line, y->line)
                                : strcmp(x->message, y->message);
}

void ks_problems_sort(struct ks_problems *problems)
{
    KS_SORT(*problems, by_place, NULL);
}

void ks_problems_free(struct ks_problems *problems)
{
    KS_EACH (problem, *problems)
        free(problem->chips.at);
    free(problems->at);
    ks_strset_free(&problems->texts);
    ks_arena_free(&problems->arena);
    *problems = (struct ks_problems){0};
}
