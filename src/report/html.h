/*
 * The frame of every HTML output: one file that works offline, in light and dark.
 *
 * Styles and scripts are the files of src/report/web, compiled in: declare `listing.css` as
 * `extern const char ks_web_listing_css[]`. Every page gets page.css and page.js before its own.
 * The page's policy lets the browser use exactly those and fetch nothing, so `style` and `on...`
 * attributes do not work, nor does innerHTML. Write users' text with ks_buf_html or as JSON data.
 */
#ifndef KS_REPORT_HTML_H
#define KS_REPORT_HTML_H

#include "base/json.h"

enum { KS_PAGE_ASSETS = 16 };

struct ks_page {
    const char *title;
    const char *subtitle; /* may be NULL */
    const char *styles[KS_PAGE_ASSETS];
    const char *scripts[KS_PAGE_ASSETS]; /* joined in order; they run once the body is there */
};

/* What goes between these two is the content of <main>. */
void ks_page_begin(struct ks_buf *out, const struct ks_page *page);
void ks_page_end(struct ks_buf *out, const struct ks_page *page);

/* A JSON object that scripts get from `readData(id)`. */
struct ks_json ks_page_data_begin(struct ks_buf *out, const char *id);
void ks_page_data_end(struct ks_json *json);

/* <TAG class="CLASSES">TEXT</TAG>. `text` is escaped; `classes` is a literal, or NULL. */
void ks_html_element(struct ks_buf *out, const char *tag, const char *classes, const char *text);

#endif
