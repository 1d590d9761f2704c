/* The ordinary binary's team, which is just itself. */
#include "cli/team.h"

struct ks_team ks_team_join(void)
{
    return (struct ks_team){.size = 1};
}

void ks_team_leave(void)
{
}
