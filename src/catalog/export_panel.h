/* One panel in rocprof-compute's format, whose formulas give the built-in numbers bit for bit. */
#ifndef KS_CATALOG_EXPORT_PANEL_H
#define KS_CATALOG_EXPORT_PANEL_H

#include "catalog/scope.h"

/* `scope` is the panel's chip's, with no device and no unit. */
int ks_export_panel(struct ks_buf *out, struct ks_scope *scope, const struct ks_panel *panel,
                    struct ks_error *err);

/* Appends a YAML scalar that reads back as exactly this text. */
void ks_export_text(struct ks_buf *out, const char *text);
/* Appends a line `KEY: TEXT`. With NULL for `text`, the value follows on later lines. */
void ks_export_member(struct ks_buf *out, unsigned indent, const char *key, const char *text);

#endif
