/* Recognising a job: a folder with one profile for each rank, in folders such as 0 and rank_1. */
#ifndef KS_IMPORT_RANK_FOLDERS_H
#define KS_IMPORT_RANK_FOLDERS_H

#include <stdint.h>

#include "base/mem.h"

struct ks_rank_folder {
    uint32_t number;
    const char *path;
};

typedef KS_VEC(struct ks_rank_folder) ks_rank_folders;

/* All zero is empty. */
struct ks_job_folder {
    ks_rank_folders ranks; /* by number; none if the path is not a job */
    ks_words others;       /* the names of the folders beside them */
    struct ks_arena arena;
};

/*
 * Looks in `path`, and on down while there is just one folder. It reads no file, and leaves a path
 * that cannot be listed for the readers to complain of. Two folders for one rank are an error.
 */
int ks_job_folder_find(struct ks_job_folder *job, const char *path, struct ks_error *err);
void ks_job_folder_free(struct ks_job_folder *job);

/* Whether `file` is in the folder of one of the ranks that `path` has. */
bool ks_job_folder_holds(const char *path, const char *file);

#endif
