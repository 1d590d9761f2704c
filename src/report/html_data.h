/*
 * What the pages of `analyze` and `compare` share. Their data is JSON. Each kernel's metrics are a
 * JSON document of their own, gzipped and in base64, which the page opens when that kernel is
 * chosen.
 */
#ifndef KS_REPORT_HTML_DATA_H
#define KS_REPORT_HTML_DATA_H

#include "report/html.h"
#include "report/report.h"

/* Unless --per-kernel asks for everything, a page stays small enough to mail. */
enum { KS_PAGE_BYTES = 4700000, KS_PAGE_LIST_BYTES = 1500000, KS_PAGE_OBJECTIONS = 100 };

/* A page of a job has the metrics of at most so many kernels, each of which takes memory. */
enum { KS_PAGE_JOB_KERNELS = 1000 };

/* Significant digits of numbers that are read, and of those that are mostly seen as a colour. */
enum { KS_PAGE_DIGITS = 6, KS_PAGE_FEW_DIGITS = 4 };

extern const char ks_web_report_css[], ks_web_format_js[], ks_web_table_js[];

/* All zero is ready. */
struct ks_packer {
    struct ks_buf text;
    struct ks_buf packed;
    uint8_t *tables;
};

/* Write one object's members to what `begin` returns; `end` makes it a string in `page`. */
struct ks_json ks_packer_begin(struct ks_packer *packer);
void ks_packer_end(struct ks_packer *packer, struct ks_json *document, struct ks_json *page,
                   const char *key);
void ks_packer_free(struct ks_packer *packer);

/* `most` bytes, or no limit if the view asks for every kernel. */
size_t ks_page_allowance(const struct ks_view *view, size_t most);

#endif
