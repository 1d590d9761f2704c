/* What is wrong with a catalog. A problem met on several chips is kept once. All zero is none. */
#ifndef KS_CATALOG_PROBLEMS_H
#define KS_CATALOG_PROBLEMS_H

#include "base/strset.h"
#include "base/yaml.h"

struct ks_problem {
    const char *file; /* "" if it has no one place */
    unsigned line;
    const char *message;
    ks_words chips; /* empty if it does not depend on the chip */
    bool harmless;  /* the file can be used in spite of it */
};

struct ks_problems {
    struct ks_problem *at;
    size_t count;
    size_t capacity;
    struct ks_strset texts;
    struct ks_arena arena;
};

/* `text` is an error's, and starts with "FILE:LINE: " if it has a place. `arch` may be NULL. */
struct ks_problem *ks_problems_add(struct ks_problems *problems, const char *arch,
                                   const char *text);
struct ks_problem *ks_problems_at(struct ks_problems *problems, const char *arch,
                                  const struct ks_yaml *node, const char *format, ...)
    KS_PRINTF(4, 5);

/* By file and line. Nothing may be added afterwards. */
void ks_problems_sort(struct ks_problems *problems);
void ks_problems_free(struct ks_problems *problems);

#endif
