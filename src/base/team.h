/*
 * Processes that divide work among them, as MPI's do. The first leads and the others help. Calls
 * may come from any thread, but never two at once. They do not fail: a broken link ends the whole
 * team.
 */
#ifndef KS_BASE_TEAM_H
#define KS_BASE_TEAM_H

#include "base/buf.h"

/* The functions may be NULL in a team of one. */
struct ks_team {
    unsigned index; /* of this process */
    unsigned size;
    /* Every process calls it, and the helpers' `message` becomes the leader's. */
    void (*broadcast)(struct ks_buf *message);
    /* From a helper to the leader, in order. It waits until the leader is ready. */
    void (*send)(struct ks_buf *message);
    void (*receive)(struct ks_buf *message, unsigned helper);
};

#endif
