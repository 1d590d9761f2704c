#include "analysis/notes.h"

static void note_times(struct ks_profile *profile)
{
    size_t untimed = 0;

    for (size_t i = 0; i < profile->launch_count; i++)
        untimed += isnan(ks_profile_launch(profile, i)->duration_ns) != 0;
    if (untimed && !profile->details.count) /* a reader of details says why itself */
        ks_profile_note(
            profile,
            "%zu of %zu launches have no usable duration: %s. Times and rates leave them out.",
            untimed, profile->launch_count,
            profile->why_untimed
                ? profile->why_untimed
                : "their timestamps are missing, equal, or rounded as a spreadsheet does");
}

void ks_note_specs(struct ks_profile *profile, const struct ks_program *program)
{
    struct ks_strset unknown = {0};
    struct ks_buf option = {0};

    KS_EACH (row, program->rows) {
        struct ks_str name = ks_str_of(row->unknown_spec ? row->unknown_spec + 1 : "");
        size_t before = unknown.count;

        /* Measured ceilings come from a benchmark, and not from the user. */
        if (name.size && !ks_str_ends(name, "_empirical_peak") &&
            ks_strset_add(&unknown, name) == before)
            ks_buf_printf(&option, "%s%s:%s", before ? "," : "", name.at,
                          ks_str_ends(name, "clk") ? "MHZ" : "VALUE");
    }
    if (unknown.count)
        ks_profile_note(profile,
                        "The device's specification is incomplete, so some peaks or metrics are "
                        "unknown. Supply it with --specs-correction %s",
                        ks_buf_text(&option));
    ks_strset_free(&unknown);
    ks_buf_free(&option);
}

void ks_note_panel_files(struct ks_profile *profile, const struct ks_chip *chip)
{
    if (chip->upstream_lacks_chip)
        ks_profile_note(profile,
                        "--config-dir has no panels for %s, so these are the built-in ones.",
                        chip->arch);
    if (chip->faults.count)
        ks_profile_note(
            profile,
            "%zu of the metrics in --config-dir cannot be evaluated in full; `kernscope "
            "catalog check --config-dir` lists them. The first is at %s",
            chip->faults.count, chip->faults.at[0]);
}

static const char *how_to_get_metrics(const char *arch)
{
    return strcmp(arch, "unknown")
               ? "Define some with --config-dir."
               : "Name the chip with --specs-correction gpu_arch:gfx942 or the like.";
}

void ks_note_no_metrics(struct ks_profile *profile, const char *arch)
{
    ks_profile_note(profile,
                    "The catalog has no metrics for the chip '%s', so only kernels, times and raw "
                    "counters are shown. %s",
                    arch, how_to_get_metrics(arch));
}

int ks_fail_no_metrics(struct ks_error *err, const char *arch, const char *selector)
{
    return ks_fail(err,
                   "-b %s: the catalog has no metrics for the chip '%s'. %s `-b 0 counters` shows "
                   "kernels, times and raw counters",
                   selector, arch, how_to_get_metrics(arch));
}

void ks_note_launches(struct ks_profile *profile)
{
    if (profile->unmatched)
        ks_profile_note(profile, "%zu %s not in every pass, and left out.", profile->unmatched,
                        profile->unmatched == 1 ? "launch is" : "launches are");
    if (profile->multiplexed)
        ks_profile_note(profile, "The counters were multiplexed: for those that a launch did not "
                                 "read, its kernel's mean stands in.");
    note_times(profile);
}
