/*
 * The folder that a profile is collected into, step by step, so that no interruption loses data.
 *
 *   kernscope.json      the recipe: what is being collected. Resuming needs the same one
 *   partial.yaml        `finished` and `total` steps; there from first to last, and then removed
 *   .kernscope-new/     when overwriting, all of the above and the new data, until it is complete
 *   .kernscope-ready/   the same while its files move up; the next opening finishes a cut-off move
 *
 * Overwriting removes only what `owned` names. A user's other files stay.
 */
#ifndef KS_COLLECT_FOLDER_H
#define KS_COLLECT_FOLDER_H

#include "base/mem.h"
#include "base/str.h"

struct ks_folder {
    /* Set these before opening. */
    const char *path;
    const char *owned; /* the names that are part of a profile, as `a|b*` patterns for fnmatch() */
    struct ks_str recipe;
    size_t total; /* steps */
    bool overwrite, resume;

    const char *work; /* where the new files go: `path`, or the hidden folder in it */
    size_t finished;
    bool begun; /* by this process, rather than resumed */
    bool made;  /* `path` did not exist before */
    int lock;
    struct ks_arena arena;
};

/* Makes the folder if need be, and locks it. Call ks_folder_close even if this fails. */
int ks_folder_open(struct ks_folder *folder, struct ks_error *err);
/* Flushes the files so far to disk, and then records that this many steps are finished. */
int ks_folder_mark(struct ks_folder *folder, size_t finished, struct ks_error *err);
/* Declares the profile complete, and puts it in the place of any old one. */
int ks_folder_complete(struct ks_folder *folder, struct ks_error *err);
/* If this process began the profile and finished no step, this takes back what it wrote. */
void ks_folder_close(struct ks_folder *folder);

/* A new hidden folder in `work`, by its absolute path, for a collector's raw output. */
const char *ks_folder_scratch(struct ks_folder *folder, struct ks_error *err);
void ks_folder_drop_scratch(const struct ks_folder *folder);

/* Removes from `work` what matches `pattern`: the results of an earlier run of a step. */
int ks_folder_drop(const struct ks_folder *folder, const char *pattern, struct ks_error *err);

/* The steps that resuming would skip in another rank's folder. */
size_t ks_folder_finished_in(const struct ks_folder *folder, const char *path);
/* Whether another folder has files of a profile. */
bool ks_folder_found_in(const struct ks_folder *folder, const char *path);
/* Removes the profile from another folder, and the folder if that empties it. */
int ks_folder_clear(const struct ks_folder *folder, const char *path, struct ks_error *err);

#endif
