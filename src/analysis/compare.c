#include "analysis/compare.h"

#include "analysis/kept.h"

const char *const ks_role_names[KS_ROLES] = {"base", "new"};

static double finite_or_absent(double value)
{
    return isfinite(value) ? value : KS_ABSENT;
}

static struct ks_reading make_reading(double value, double min, double max, unsigned flags)
{
    return (struct ks_reading){value, min, max, finite_or_absent(50 * (max - min) / fabs(value)),
                               flags};
}

struct ks_reading ks_reading_of(const struct ks_run *run, const struct ks_values *values,
                                const struct ks_row *row, const struct ks_cell *cell)
{
    const struct ks_program *program = &run->program;
    size_t index = (size_t)(row - program->rows.at);
    bool ranges = cell->kind == KS_CELL_AVG;

    return make_reading(values->cells[cell - program->cells.at],
                        ranges ? ks_values_get(values, program, index, KS_CELL_MIN) : KS_ABSENT,
                        ranges ? ks_values_get(values, program, index, KS_CELL_MAX) : KS_ABSENT,
                        values->flags[index]);
}

static bool spans(struct ks_reading range, double value)
{
    return range.min <= value && value <= range.max;
}

struct ks_change ks_change_between(struct ks_reading base, struct ks_reading now, double scale)
{
    double larger = fmax(fabs(base.value), fabs(now.value));
    struct ks_change change = {
        .sides = {base, now},
        .delta = finite_or_absent(now.value - base.value),
        .within_spread = spans(base, now.value) && spans(now, base.value),
    };

    if (isnan(change.delta)) {
        change.pct = KS_ABSENT;
        change.size = -1;
    } else if (change.delta != 0) {
        change.pct = finite_or_absent(100 * change.delta / fabs(base.value));
        change.size = fmin(fabs(change.delta) / fmax(scale, larger), 1);
    }
    return change;
}

bool ks_change_stands_out(const struct ks_change *change)
{
    const double least_size = 0.005;

    return change->measure->headline && change->size >= least_size && !change->within_spread &&
           !((change->sides[KS_BASE].flags | change->sides[KS_NEW_RUN].flags) & KS_UNUSABLE);
}

/* Kernels */

const char *ks_match_name(const struct ks_match *pair)
{
    return pair->kernels[pair->kernels[KS_BASE] ? KS_BASE : KS_NEW_RUN]->name;
}

const struct ks_verdict *ks_match_verdict(const struct ks_comparison *c,
                                          const struct ks_match *pair, int side)
{
    const struct ks_run *run = c->runs[side];

    if (!pair->kernels[side] || !run->diagnosis.verdicts)
        return NULL;
    return &run->diagnosis.verdicts[pair->kernels[side] - run->selection.kernels.at];
}

static struct ks_str whole_name(const char *name, struct ks_buf *unused)
{
    (void)unused;
    return ks_str_of(name);
}

/* Vendors' tools disagree on return types, parameter lists and spaces, so this leaves them out. */
static struct ks_str function_name(const char *name, struct ks_buf *text)
{
    struct ks_str brief = ks_kernel_brief_name(name);

    text->count = 0;
    for (size_t i = 0; i < brief.size; i++)
        if (brief.at[i] != ' ')
            ks_buf_putc(text, brief.at[i]);
    return ks_buf_view(text);
}

struct matching {
    const struct ks_selection *sides[KS_ROLES];
    const struct ks_kernel **partners[KS_ROLES]; /* by position in the selection */
};

static void join(struct matching *m, const size_t *positions)
{
    for (int side = 0; side < KS_ROLES; side++)
        m->partners[side][positions[side]] = &m->sides[!side]->kernels.at[positions[!side]];
}

/* Pairs the kernels with no partner yet whose key occurs just once on each side. */
static void match_by(struct matching *m, struct ks_str (*key_of)(const char *, struct ks_buf *))
{
    struct use {
        size_t counts[KS_ROLES];
        size_t positions[KS_ROLES];
    };
    KS_VEC(struct use) uses = {0};
    struct ks_strset keys = {0};
    struct ks_buf text = {0};

    for (int side = 0; side < KS_ROLES; side++) {
        for (size_t i = 0; i < m->sides[side]->kernels.count; i++) {
            if (m->partners[side][i])
                continue;

            uint32_t id = ks_strset_add(&keys, key_of(m->sides[side]->kernels.at[i].name, &text));
            if (id >= uses.count)
                KS_PUSH(uses, {0});
            uses.at[id].counts[side]++;
            uses.at[id].positions[side] = i;
        }
    }
    KS_EACH (use, uses)
        if (use->counts[KS_BASE] == 1 && use->counts[KS_NEW_RUN] == 1)
            join(m, use->positions);
    free(uses.at);
    ks_strset_free(&keys);
    ks_buf_free(&text);
}

static struct ks_str any_name(const char *name, struct ks_buf *unused)
{
    (void)name;
    return whole_name("", unused);
}

static struct ks_reading time_of(const struct ks_kernel *kernel)
{
    return kernel ? make_reading(kernel->median_ns, kernel->min_ns, kernel->max_ns, 0)
                  : make_reading(KS_ABSENT, KS_ABSENT, KS_ABSENT, 0);
}

static void add_pair(struct ks_comparison *c, const struct ks_kernel *base,
                     const struct ks_kernel *now)
{
    KS_PUSH(c->pairs, {{base, now}, ks_change_between(time_of(base), time_of(now), KS_ABSENT)});
    c->matched += base && now;
}

static int by_time_change(const void *a, const void *b, void *unused)
{
    const struct ks_match *x = a;
    const struct ks_match *y = b;
    int x_lacks = !x->kernels[KS_NEW_RUN] + 2 * !x->kernels[KS_BASE];
    int y_lacks = !y->kernels[KS_NEW_RUN] + 2 * !y->kernels[KS_BASE];
    int side = x->kernels[KS_BASE] ? KS_BASE : KS_NEW_RUN;

    (void)unused;
    if (x_lacks != y_lacks)
        return KS_ORDER(x_lacks, y_lacks);
    if (x->time.size != y->time.size)
        return KS_ORDER(y->time.size, x->time.size);
    return KS_ORDER(x->kernels[side], y->kernels[side]);
}

static void pair_kernels(struct ks_comparison *c, bool each_side)
{
    struct matching m;

    for (int side = 0; side < KS_ROLES; side++) {
        m.sides[side] = &c->runs[side]->selection;
        m.partners[side] =
            KS_ARENA_NEW(&c->arena, const struct ks_kernel *, m.sides[side]->kernels.count);
    }
    match_by(&m, whole_name);
    if (strcmp(c->runs[KS_BASE]->chip.vendor, c->runs[KS_NEW_RUN]->chip.vendor) != 0)
        match_by(&m, function_name);
    if (each_side)
        match_by(&m, any_name);

    for (size_t i = 0; i < m.sides[KS_BASE]->kernels.count; i++)
        add_pair(c, &m.sides[KS_BASE]->kernels.at[i], m.partners[KS_BASE][i]);
    for (size_t i = 0; i < m.sides[KS_NEW_RUN]->kernels.count; i++)
        if (!m.partners[KS_NEW_RUN][i])
            add_pair(c, NULL, &m.sides[KS_NEW_RUN]->kernels.at[i]);
    KS_SORT(c->pairs, by_time_change, NULL);
}

/* Metrics */

/* The measures that one run offers, each filled in for its own side. */
struct offer {
    struct ks_strset keys;
    KS_VEC(struct ks_measure) measures; /* by key */
};

static void offer_row(struct offer *offer, struct ks_comparison *c, int side,
                      const struct ks_row *row)
{
    const struct ks_cell *cells = &c->runs[side]->program.cells.at[row->first_cell];

    for (size_t i = 0; i < row->cell_count; i++) {
        struct ks_measure measure = {.key = row->key, .name = row->metric->name};

        if (cells[i].kind == KS_CELL_COLUMN)
            measure.key = ks_arena_format(&c->arena, "%s:%s", row->key, cells[i].key);
        else if (i)
            continue;
        if (row->instance >= 0)
            measure.name = ks_arena_format(&c->arena, "%s [%s]", measure.name, row->name);
        if (cells[i].kind == KS_CELL_COLUMN)
            measure.name = ks_arena_format(&c->arena, "%s: %s", measure.name, cells[i].name);
        measure.rows[side] = row;
        measure.cells[side] = &cells[i];
        if (ks_strset_add(&offer->keys, ks_str_of(measure.key)) == offer->measures.count)
            KS_PUSH(offer->measures, measure);
    }
}

/* `values` may be NULL. */
static bool has_value_in(const struct ks_comparison *c, const struct ks_measure *measure, int side,
                         const struct ks_values *values)
{
    return values && !isnan(values->cells[measure->cells[side] - c->runs[side]->program.cells.at]);
}

static bool has_value(const struct ks_comparison *c, const struct ks_measure *measure, int side)
{
    return has_value_in(c, measure, side, &c->runs[side]->values);
}

static void match_measures(struct ks_comparison *c, struct offer *offers)
{
    for (int side = 0; side < KS_ROLES; side++) {
        KS_EACH (measure, offers[side].measures) {
            uint32_t id = ks_strset_find(&offers[!side].keys, ks_str_of(measure->key));
            const struct ks_measure *other = id == KS_NO_ID ? NULL : &offers[!side].measures.at[id];

            c->one_sided[side] += measure->rows[side]->instance < 0 &&
                                  has_value(c, measure, side) &&
                                  !(other && has_value(c, other, !side));
            if (!other || side != KS_BASE)
                continue;
            measure->rows[!side] = other->rows[!side];
            measure->cells[!side] = other->cells[!side];
            measure->units_differ =
                strcmp(measure->cells[side]->unit, other->cells[!side]->unit) != 0;
            c->unlike_units +=
                measure->units_differ && has_value(c, measure, side) && has_value(c, other, !side);
            KS_PUSH(c->measures, *measure);
        }
    }
}

/* Overview panels come first and repeat the detailed ones, so the last of equal formulas counts. */
static void choose_headlines(struct ks_comparison *c)
{
    struct ks_strset formulas = {0};

    for (size_t i = c->measures.count; i--;) {
        struct ks_measure *measure = &c->measures.at[i];
        ks_node_id nodes[] = {measure->cells[KS_BASE]->node, measure->cells[KS_NEW_RUN]->node};
        size_t next = formulas.count;

        measure->headline = measure->rows[KS_BASE]->instance < 0 &&
                            ks_strset_add(&formulas, KS_KEY_OF(nodes)) == next;
    }
    ks_strset_free(&formulas);
}

static void pair_metrics(struct ks_comparison *c)
{
    struct offer offers[KS_ROLES] = {0};

    for (int side = 0; side < KS_ROLES; side++)
        KS_EACH (row, c->runs[side]->program.rows)
            offer_row(&offers[side], c, side, row);
    match_measures(c, offers);
    choose_headlines(c);
    for (int side = 0; side < KS_ROLES; side++) {
        ks_strset_free(&offers[side].keys);
        free(offers[side].measures.at);
    }
}

/*
 * Going from 0.1% to 0.3% is a small change: a share or a rate is measured against its peak. A
 * count has none, and would always win by going to or from zero, so it gets at most half the scale.
 */
static double scale_of(const struct ks_comparison *c, const struct ks_measure *measure,
                       const struct ks_values *base, const struct ks_reading *sides)
{
    const struct ks_program *program = &c->runs[KS_BASE]->program;
    size_t row = (size_t)(measure->rows[KS_BASE] - program->rows.at);
    double peak = base && measure->cells[KS_BASE]->kind == KS_CELL_AVG
                      ? ks_values_get(base, program, row, KS_CELL_PEAK)
                      : KS_ABSENT;

    if (!strcmp(measure->cells[KS_BASE]->unit, "%"))
        return 100;
    return peak > 0 ? peak
                    : 2 * fmax(1, fmax(fabs(sides[KS_BASE].value), fabs(sides[KS_NEW_RUN].value)));
}

static struct ks_change change_of(const struct ks_comparison *c, const struct ks_measure *measure,
                                  const struct ks_values *const *values)
{
    struct ks_reading sides[KS_ROLES];

    for (int side = 0; side < KS_ROLES; side++)
        sides[side] = values[side] ? ks_reading_of(c->runs[side], values[side], measure->rows[side],
                                                   measure->cells[side])
                                   : time_of(NULL);

    struct ks_change change =
        ks_change_between(sides[KS_BASE], measure->units_differ ? time_of(NULL) : sides[KS_NEW_RUN],
                          scale_of(c, measure, values[KS_BASE], sides));
    /* The launches of several kernels differ by more than noise. */
    for (int side = 0; side < KS_ROLES; side++)
        change.within_spread &=
            values[side] != &c->runs[side]->values || c->runs[side]->selection.kernels.count == 1;
    change.measure = measure;
    change.sides[KS_NEW_RUN] = sides[KS_NEW_RUN];
    return change;
}

static int by_size(const void *a, const void *b, void *unused)
{
    const struct ks_change *x = a;
    const struct ks_change *y = b;

    (void)unused;
    return x->size != y->size ? KS_ORDER(y->size, x->size) : KS_ORDER(x->measure, y->measure);
}

void ks_comparison_changes(const struct ks_comparison *c, const struct ks_values *const *values,
                           bool headlines_only, ks_changes *changes)
{
    changes->count = 0;
    KS_EACH (measure, c->measures)
        if (!headlines_only ||
            (measure->headline && (has_value_in(c, measure, KS_BASE, values[KS_BASE]) ||
                                   has_value_in(c, measure, KS_NEW_RUN, values[KS_NEW_RUN]))))
            KS_PUSH(*changes, change_of(c, measure, values));
    KS_SORT(*changes, by_size, NULL);
}

void ks_compare(struct ks_comparison *c, const struct ks_run *base, const struct ks_run *new_run,
                bool each_side)
{
    *c = (struct ks_comparison){
        .runs = {base, new_run},
        .total = ks_change_between(
            make_reading(base->selection.total_ns, KS_ABSENT, KS_ABSENT, 0),
            make_reading(new_run->selection.total_ns, KS_ABSENT, KS_ABSENT, 0), KS_ABSENT),
    };
    pair_kernels(c, each_side);
    pair_metrics(c);
    ks_comparison_changes(c, (const struct ks_values *[]){&base->values, &new_run->values}, false,
                          &c->changes);
}

void ks_comparison_free(struct ks_comparison *c)
{
    free(c->pairs.at);
    free(c->measures.at);
    free(c->changes.at);
    ks_arena_free(&c->arena);
}

/* Visiting pairs */

/* The values of each kernel that one side has among these pairs. */
static struct ks_values *evaluate_side(const struct ks_comparison *c, int side, size_t begin,
                                       size_t end, struct ks_arena *arena, struct ks_error *err)
{
    const struct ks_run *run = c->runs[side];
    size_t *positions = KS_ARENA_NEW(arena, size_t, end - begin);
    size_t count = 0;

    for (const struct ks_match *pair = c->pairs.at + begin; pair < c->pairs.at + end; pair++)
        if (pair->kernels[side])
            positions[count++] = (size_t)(pair->kernels[side] - run->selection.kernels.at);
    return ks_kept_values(run, positions, count, arena, err);
}

static bool is_kept(const struct ks_comparison *c, const struct ks_match *pair)
{
    for (int side = 0; side < KS_ROLES; side++)
        if (pair->kernels[side] && pair->kernels[side] >= c->runs[side]->selection.kernels.at +
                                                              ks_kept_count(c->runs[side]))
            return false;
    return true;
}

int ks_comparison_visit(const struct ks_comparison *c, size_t count, ks_match_fn *visit,
                        void *context, struct ks_error *err)
{
    size_t batch = KS_MIN(ks_kept_batch(c->runs[KS_BASE]), ks_kept_batch(c->runs[KS_NEW_RUN]));
    int status = 0;

    for (size_t pair = 0; pair < count; pair++)
        if (!is_kept(c, &c->pairs.at[pair]))
            count = pair;
    for (size_t pair = 0; pair < count && !status;) {
        size_t end = KS_MIN(pair + batch, count);
        const struct ks_values *next[KS_ROLES] = {0};
        struct ks_arena arena = {0};

        for (int side = 0; side < KS_ROLES && !status; side++)
            status = (next[side] = evaluate_side(c, side, pair, end, &arena, err)) ? 0 : -1;
        for (; pair < end && !status; pair++) {
            const struct ks_values *values[KS_ROLES];

            for (int side = 0; side < KS_ROLES; side++)
                values[side] = c->pairs.at[pair].kernels[side] ? next[side]++ : NULL;
            status = visit(context, pair, values, err);
        }
        ks_arena_free(&arena);
    }
    return status < 0 ? -1 : 0;
}
