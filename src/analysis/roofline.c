#include "analysis/roofline.h"

/* Boost clocks and rounding let a benchmark pass the specification by a little. */
static const double spec_tolerance = 1.02;

static int load_roofs(struct ks_roofline *roofline, struct ks_rules *rules, const char *section,
                      const char *field, struct ks_error *err)
{
    ks_yaml_list entries = {0};
    int status = 0;

    ks_chip_named(rules->chip, section, &entries);
    for (size_t i = 0; i < entries.count && !status; i++) {
        const struct ks_yaml *entry = entries.at[i];
        struct ks_ceiling roof = {
            .key = ks_yaml_key(entry),
            .name = ks_chip_text(rules->chip, entry, "name"),
        };

        if (!roof.name || !ks_yaml_get(entry, field))
            status = ks_yaml_fail(err, entry, "the roof %s needs `name` and `%s`", roof.key, field);
        else if ((roof.kernel_node = ks_rules_field(rules, entry, field, err)) == KS_NO_ID ||
                 (roof.measured_node = ks_rules_field(rules, entry, "measured", err)) == KS_NO_ID ||
                 (roof.specified_node = ks_rules_field(rules, entry, "specified", err)) == KS_NO_ID)
            status = -1;
        KS_PUSH(roofline->roofs, roof);
    }
    free(entries.at);
    return status;
}

int ks_roofline_load(struct ks_roofline *roofline, struct ks_rules *rules, struct ks_error *err)
{
    ks_node_list roots = {0};

    if (load_roofs(roofline, rules, "roofline_levels", "intensity", err))
        return -1;
    roofline->level_count = roofline->roofs.count;
    if (load_roofs(roofline, rules, "roofline_precisions", "rate", err))
        return -1;
    KS_EACH (roof, roofline->roofs) {
        KS_PUSH(roots, roof->kernel_node);
        KS_PUSH(roots, roof->measured_node);
        KS_PUSH(roots, roof->specified_node);
    }
    ks_graph_order(&rules->graph, roots.at, roots.count, &roofline->order);
    free(roots.at);
    return 0;
}

void ks_roofline_free(struct ks_roofline *roofline)
{
    free(roofline->roofs.at);
    free(roofline->points);
    free(roofline->order.at);
    free(roofline->numbers);
    *roofline = (struct ks_roofline){0};
}

const char *ks_ceiling_source(const struct ks_ceiling *roof)
{
    return isnan(roof->value) ? NULL : isnan(roof->measured) ? "specification" : "measured";
}

static size_t numbers_per_kernel(const struct ks_roofline *roofline)
{
    return roofline->level_count + 2 * roofline->roofs.count;
}

void ks_roofline_start(struct ks_roofline *roofline, size_t kernel_count)
{
    if (!roofline->roofs.count)
        return;
    roofline->kernel_count = kernel_count;
    roofline->points = KS_NEW(struct ks_point, kernel_count);
    roofline->numbers = KS_NEW(double, numbers_per_kernel(roofline) * kernel_count);
}

static double positive(double value)
{
    return value > 0 && isfinite(value) ? value : KS_ABSENT;
}

static double height(const struct ks_ceiling *roof, const double *values)
{
    double measured = positive(values[roof->measured_node]);

    return isnan(measured) ? positive(values[roof->specified_node]) : measured;
}

/* The sum over the precisions that were counted. It is zero only if all were, and else unknown. */
static void find_rate(const struct ks_roofline *roofline, const double *values,
                      struct ks_point *point)
{
    double most = 0, sum = 0;
    bool all_counted = true;

    for (size_t i = roofline->level_count; i < roofline->roofs.count; i++) {
        double rate = values[roofline->roofs.at[i].kernel_node];

        all_counted &= rate >= 0;
        sum += rate >= 0 ? rate : 0;
        if (rate > most) {
            most = rate;
            point->precision = &roofline->roofs.at[i];
        }
    }
    point->rate = sum > 0 || all_counted ? sum : KS_ABSENT;
}

/* The lowest roof is unknown unless all those above the kernel are known. */
static void find_roof(const struct ks_roofline *roofline, const double *values,
                      struct ks_point *point)
{
    const struct ks_ceiling *lowest = point->precision;
    double attainable = height(lowest, values);

    for (size_t i = 0; i < roofline->level_count && !isnan(attainable); i++) {
        const struct ks_ceiling *level = &roofline->roofs.at[i];
        double allowed = point->intensities[i] * height(level, values);

        if (!isnan(point->intensities[i]) && !(allowed >= attainable)) {
            attainable = allowed;
            lowest = level;
        }
    }
    point->pct_of_roof = positive(100 * point->rate / attainable);
    point->roof = isnan(point->pct_of_roof) ? NULL : lowest;
}

void ks_roofline_place(const struct ks_roofline *roofline, const struct ks_case *c, size_t kernel)
{
    if (!roofline->points)
        return;

    struct ks_point *point = &roofline->points[kernel];
    double *number = roofline->numbers + kernel * numbers_per_kernel(roofline);

    *point = (struct ks_point){.intensities = number, .pct_of_roof = KS_ABSENT};
    ks_graph_evaluate(&c->facts->rules.graph, &roofline->order, c->values);
    for (size_t i = 0; i < roofline->level_count; i++)
        *number++ = positive(c->values[roofline->roofs.at[i].kernel_node]);
    KS_EACH (roof, roofline->roofs) {
        *number++ = positive(c->values[roof->measured_node]);
        *number++ = positive(c->values[roof->specified_node]);
    }
    find_rate(roofline, c->values, point);
    if (point->precision)
        find_roof(roofline, c->values, point);
}

void ks_roofline_finish(struct ks_roofline *roofline)
{
    KS_EACH (roof, roofline->roofs)
        roof->measured = roof->specified = KS_ABSENT;
    for (size_t kernel = 0; kernel < roofline->kernel_count; kernel++) {
        const struct ks_point *point = &roofline->points[kernel];
        const double *pair = point->intensities + roofline->level_count;

        for (size_t i = 0; i < roofline->roofs.count; i++, pair += 2) {
            struct ks_ceiling *roof = &roofline->roofs.at[i];

            roof->measured = isnan(roof->measured) ? pair[0] : roof->measured;
            roof->specified = isnan(roof->specified) ? pair[1] : roof->specified;
            roof->used |= i < roofline->level_count ? point->rate > 0 && point->intensities[i] > 0
                                                    : point->precision == roof;
        }
    }
    KS_EACH (roof, roofline->roofs) {
        roof->value = isnan(roof->measured) ? roof->specified : roof->measured;
        roof->above_spec = roof->measured > spec_tolerance * roof->specified;
    }
}
