/* Telling the user what a profile lacks, and how to supply it. */
#ifndef KS_ANALYSIS_NOTES_H
#define KS_ANALYSIS_NOTES_H

#include "analysis/program.h"
#include "profile/profile.h"

/* Each adds notes to the profile. The first is on unmatched launches and missing times. */
void ks_note_launches(struct ks_profile *profile);
void ks_note_specs(struct ks_profile *profile, const struct ks_program *program);
void ks_note_panel_files(struct ks_profile *profile, const struct ks_chip *chip);
void ks_note_no_metrics(struct ks_profile *profile, const char *arch);
/* The same as an error, for a selector that asks for some. Returns -1. */
int ks_fail_no_metrics(struct ks_error *err, const char *arch, const char *selector);

#endif
