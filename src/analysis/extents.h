/*
 * A device's *extents* are the fields that count rows, such as an Ascend launch's blocks. They size
 * a program's tables, so a job's program has the largest of any rank's.
 */
#ifndef KS_ANALYSIS_EXTENTS_H
#define KS_ANALYSIS_EXTENTS_H

#include "profile/device.h"

void ks_extents_pack(struct ks_buf *out, const struct ks_device *device);
/* Takes packed extents out of `*from`, and raises the device's to them. Returns whether any grew.
 */
bool ks_extents_raise(struct ks_device *device, struct ks_str *from);

#endif
