/* Numbers to and from text, whatever the locale. Throughout kernscope an absent number is NaN. */
#ifndef KS_BASE_NUMBER_H
#define KS_BASE_NUMBER_H

#include <math.h>
#include <stdint.h>

#include "base/buf.h"

#define KS_ABSENT ((double)NAN)

/* Whether all of `text` is one finite decimal number, such as `-1.5` or `8.1E+14`. */
bool ks_parse_double(struct ks_str text, double *value);
/* Whether all of `text` is decimal digits that fit 64 bits. */
bool ks_parse_uint(struct ks_str text, uint64_t *value);
/* Whether `text` is one of the ways that tools write "no value": empty, `N/A`, `nan`... */
bool ks_means_absent(struct ks_str text);

void ks_buf_uint(struct ks_buf *buf, uint64_t value);
/* A finite `value`, in a short form that reads back to exactly the same double. */
void ks_buf_double(struct ks_buf *buf, double value);
/* A finite `value` for people: `decimals` places, and commas between thousands. */
void ks_buf_fixed(struct ks_buf *buf, double value, int decimals);
/* A finite `value` for a sentence: about three significant digits, and all the whole ones. */
void ks_buf_rounded(struct ks_buf *buf, double value);

/* Rising ids for a sentence: "6 and 7", "0 to 3, 8 and 9". A long list ends in "and 40 more". */
void ks_buf_id_list(struct ks_buf *buf, const uint32_t *ids, size_t count);

/* The `q` quantile, 0 to 1, of `count` > 0 numbers, interpolated linearly. Reorders them. */
double ks_quantile(double *values, size_t count, double q);

#endif
