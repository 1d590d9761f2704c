/* Which load each stalled wait is waiting for, from the disassembly that came with the samples. */
#ifndef KS_ANALYSIS_HOT_WAITS_H
#define KS_ANALYSIS_HOT_WAITS_H

#include "catalog/catalog.h"
#include "profile/hotspots.h"

/* Sets the `cause` of each spot that is such a wait. */
int ks_hotspots_find_causes(struct ks_hotspots *hot, const struct ks_catalog *catalog,
                            const char *arch, struct ks_error *err);

#endif
