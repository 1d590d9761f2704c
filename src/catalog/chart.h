/*
 * The layout of a chip's memory chart: boxes on a grid, with the cores in the top row, and arrows
 * between them. Each figure in it is a metric. Every view draws from this one layout.
 */
#ifndef KS_CATALOG_CHART_H
#define KS_CATALOG_CHART_H

#include "catalog/chip.h"

enum { KS_CHART_GRID_LIMIT = 16 };

struct ks_chart_figure {
    const char *label;
    const struct ks_metric *metric;
};

struct ks_chart_box {
    const char *key;
    const char *title;
    unsigned row;
    unsigned column;
    unsigned span; /* in columns */
    KS_VEC(struct ks_chart_figure) figures;
};

/* It points the way that the data moves. */
struct ks_chart_arrow {
    const struct ks_chart_box *from;
    const struct ks_chart_box *to;
    struct ks_chart_figure figure;
    int column; /* where it can run straight up or down without meeting a box; or -1 */
};

/* A chip with no chart has no boxes. */
struct ks_chart {
    KS_VEC(struct ks_chart_box) boxes;
    KS_VEC(struct ks_chart_arrow) arrows;
    unsigned rows;
    unsigned columns;
};

/* Figures and arrows for metrics that the chip lacks are left out. Free it even if this fails. */
int ks_chart_load(struct ks_chart *chart, const struct ks_chip *chip, struct ks_error *err);
void ks_chart_free(struct ks_chart *chart);

#endif
