/* Where a profile goes: the folder that the user named, and this process's rank in an MPI job. */
#ifndef KS_COLLECT_PLACE_H
#define KS_COLLECT_PLACE_H

#include "base/mem.h"

enum { KS_NO_RANK = -1 };

struct ks_place {
    const char *name;      /* -n: the folder is workloads/NAME/MODEL, or workloads/NAME/RANK */
    const char *directory; /* -d, which overrides that; a rank adds /RANK unless it has %rank% */
    const char *model;
    long rank;    /* or KS_NO_RANK */
    long ranks;   /* in the job; 0 if the launcher does not say */
    bool relayed; /* a launcher passes our output on, so a terminal there is not the user's */
};

/* Sets `rank`, `ranks` and `relayed` from the variables of mpirun, srun and their like. */
void ks_place_find_rank(struct ks_place *place);

/*
 * The folder of a rank, or with KS_NO_RANK, of a lone process. `directory` may hold %hostname%,
 * %gpumodel%, %rank% and %env{NAME}%. free() releases the result.
 */
char *ks_place_folder(const struct ks_place *place, long rank, struct ks_error *err);

#endif
