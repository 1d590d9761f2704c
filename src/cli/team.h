/* The processes that analyse together: this one alone, or in kernscope-mpi all of MPI's. */
#ifndef KS_CLI_TEAM_H
#define KS_CLI_TEAM_H

#include "base/team.h"

/* A process joins once, and leaves as soon as the analysis is done. */
struct ks_team ks_team_join(void);
void ks_team_leave(void);

#endif
