/* What `plan` and `profile` share: the options that choose counters, and the plan they lead to. */
#ifndef KS_CLI_PLANNING_H
#define KS_CLI_PLANNING_H

#include "cli/cli.h"
#include "report/plan.h"

struct ks_planning {
    const char *arch;
    ks_words blocks;
    const char *set;
    const char *pmc_file;
    bool roof_only, no_roof, fewest, list_sets;
    enum ks_plan_format format;

    struct ks_catalog catalog;
    struct ks_chip chip;
    struct ks_plan plan;
};

enum {
    KS_OPTION_ARCH = KS_OPTION_LONG,
    KS_OPTION_SET,
    KS_OPTION_LIST_SETS,
    KS_OPTION_PMC_FILE,
    KS_OPTION_ROOF_ONLY,
    KS_OPTION_NO_ROOF,
    KS_OPTION_FEWEST,
    KS_OPTION_CONFIG_DIR,
    KS_OPTION_FORMAT,
    KS_OPTION_AFTER_PLANNING
};

/* clang-format off */
#define KS_PLANNING_OPTIONS                                   \
    {"arch", required_argument, NULL, KS_OPTION_ARCH},         \
    {"block", required_argument, NULL, 'b'},                   \
    {"set", required_argument, NULL, KS_OPTION_SET},           \
    {"list-sets", no_argument, NULL, KS_OPTION_LIST_SETS},     \
    {"pmc-file", required_argument, NULL, KS_OPTION_PMC_FILE}, \
    {"roof-only", no_argument, NULL, KS_OPTION_ROOF_ONLY},     \
    {"no-roof", no_argument, NULL, KS_OPTION_NO_ROOF},         \
    {"fewest-passes", no_argument, NULL, KS_OPTION_FEWEST},    \
    {"config-dir", required_argument, NULL, KS_OPTION_CONFIG_DIR}, \
    {"format", required_argument, NULL, KS_OPTION_FORMAT}
/* clang-format on */

#define KS_PLANNING_HELP                                                                  \
    "What to collect (by default, every metric):\n"                                       \
    "  -b, --block ID...    these panels, tables or metrics: 17, l2, 17.1, l2.hit_rate\n" \
    "  --set NAME           a set of metrics; `triage` is enough for the summary\n"       \
    "  --list-sets          list the chip's sets\n"                                       \
    "  --pmc-file FILE      the counters of a `pmc:` file or a rocprofv3 job file\n"      \
    "  --roof-only          the roofline's counters\n"                                    \
    "  --no-roof            all but the roofline panel\n"                                 \
    "  --config-dir DIR     with your own metrics, sets and counters\n"                   \
    "  --fewest-passes      the shortest plan, even if it splits a ratio between passes\n"

void ks_planning_init(struct ks_planning *planning);
void ks_planning_free(struct ks_planning *planning);

/* Takes one of KS_PLANNING_OPTIONS. Fails for KS_OPTION_ERROR, whose message is in `err`. */
int ks_planning_option(struct ks_planning *planning, int option, int argc, char **argv,
                       struct ks_error *err);
/* Whether the options choose anything. */
bool ks_planning_chooses(const struct ks_planning *planning);
enum ks_plan_goal ks_planning_goal(const struct ks_planning *planning);

/* Whether the catalog has counters for a chip. */
bool ks_planning_supports(const struct ks_planning *planning, const char *arch);
/* Loads the chip and its counters, or fails with a list of the chips that have any. */
int ks_planning_load(struct ks_planning *planning, const char *arch, struct ks_error *err);
/* Makes the plan for a device with this many L2 channels, or with 0, for the largest. */
int ks_planning_make(struct ks_planning *planning, unsigned channels, struct ks_error *err);

#endif
