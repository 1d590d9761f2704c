#include "report/html.h"

#include <sha2.h>

#include "base/strset.h"
#include "base/text.h"

extern const char ks_web_page_css[], ks_web_page_js[];

static void join(struct ks_buf *out, const char *first, const char *const *rest)
{
    ks_buf_puts(out, first);
    for (size_t i = 0; i < KS_PAGE_ASSETS && rest[i]; i++)
        ks_buf_puts(out, rest[i]);
}

/* A directive that allows the one inline element that `join` fills. */
static void allow(struct ks_buf *out, const char *directive, const char *first,
                  const char *const *rest)
{
    struct ks_buf text = {0};
    uint8_t digest[SHA256_DIGEST_LENGTH];
    SHA2_CTX hash;

    join(&text, first, rest);
    SHA256Init(&hash);
    SHA256Update(&hash, (const uint8_t *)text.at, text.count);
    SHA256Final(digest, &hash);
    ks_buf_printf(out, "; %s 'sha256-", directive);
    ks_buf_base64(out, KS_KEY_OF(digest));
    ks_buf_putc(out, '\'');
    ks_buf_free(&text);
}

void ks_html_element(struct ks_buf *out, const char *tag, const char *classes, const char *text)
{
    ks_buf_putc(out, '<');
    ks_buf_puts(out, tag);
    if (classes) {
        ks_buf_puts(out, " class=\"");
        ks_buf_puts(out, classes);
        ks_buf_putc(out, '"');
    }
    ks_buf_putc(out, '>');
    ks_buf_html(out, ks_str_of(text));
    ks_buf_puts(out, "</");
    ks_buf_puts(out, tag);
    ks_buf_putc(out, '>');
}

void ks_page_begin(struct ks_buf *out, const struct ks_page *page)
{
    ks_buf_puts(out, "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                     "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                     "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'");
    allow(out, "style-src", ks_web_page_css, page->styles);
    allow(out, "script-src", ks_web_page_js, page->scripts);
    ks_buf_puts(out, "\">\n"
                     "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                     "<meta name=\"generator\" content=\"kernscope " KS_VERSION "\">\n");
    ks_html_element(out, "title", NULL, page->title);
    ks_buf_puts(out, "\n<style>");
    join(out, ks_web_page_css, page->styles);
    ks_buf_puts(out, "</style>\n</head>\n<body>\n<header class=\"top\">\n"
                     "<span class=\"brand\">kernscope</span>\n<div class=\"titles\">");
    ks_html_element(out, "h1", NULL, page->title);
    ks_html_element(out, "p", "dim", page->subtitle ? page->subtitle : "");
    ks_buf_puts(out, "</div>\n<button id=\"theme\" type=\"button\" hidden></button>\n"
                     "</header>\n<main>\n");
}

void ks_page_end(struct ks_buf *out, const struct ks_page *page)
{
    ks_buf_puts(out, "</main>\n<footer class=\"dim\">Written by kernscope " KS_VERSION
                     "</footer>\n<script>");
    join(out, ks_web_page_js, page->scripts);
    ks_buf_puts(out, "</script>\n</body>\n</html>\n");
}

struct ks_json ks_page_data_begin(struct ks_buf *out, const char *id)
{
    struct ks_json json = {.out = out, .tight = true};

    ks_buf_printf(out,
                  "<noscript><p class=\"note\">This page needs JavaScript.</p></noscript>\n"
                  "<script type=\"application/json\" id=\"%s\">",
                  id);
    ks_json_open_flat(&json, NULL, '{');
    return json;
}

void ks_page_data_end(struct ks_json *json)
{
    ks_json_close(json, '}');
    ks_buf_puts(json->out, "</script>\n");
}
