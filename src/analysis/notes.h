/* Telling the user what a profile lacks, and how to supply it. */
#ifndef KS_ANALYSIS_NOTES_H
#define KS_ANALYSIS_NOTES_H

#include "analysis/program.h"
#include "profile/profile.h"

/* Adds notes to the profile on unmatched launches, missing times and unknown specifications. */
void ks_note_gaps(struct ks_profile *profile, const struct ks_program *program);

#endif
