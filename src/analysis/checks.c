#include "analysis/checks.h"

#include "catalog/select.h"

const char *const ks_outcome_names[3] = {"passed", "undecided", "failed"};

static bool parse_limit(struct ks_str text, double *limit)
{
    text = ks_str_trim(text);
    text.size -= ks_str_ends(text, "%");
    return ks_parse_double(ks_str_trim(text), limit);
}

int ks_check_parse_slowdown(struct ks_check *check, const char *text, struct ks_arena *arena,
                            struct ks_error *err)
{
    *check = (struct ks_check){.text = ks_arena_format(arena, "--max-slowdown %s", text),
                               .of_change = true,
                               .above = true};
    if (!parse_limit(ks_str_of(text), &check->limit))
        return ks_fail(err, "--max-slowdown takes a percentage, such as 5, not '%s'", text);
    return 0;
}

int ks_check_parse(struct ks_check *check, const char *text, struct ks_arena *arena,
                   struct ks_error *err)
{
    static const struct {
        const char *sign;
        bool below, equal, above;
    } relations[] = {
        {"<", true, false, false}, {"<=", true, true, false},  {">", false, false, true},
        {">=", false, true, true}, {"==", false, true, false}, {"!=", true, false, true},
    };
    struct ks_str subject = {text, strcspn(text, "<>=!")};
    struct ks_str sign = {text + subject.size, strspn(text + subject.size, "<>=!")};

    *check = (struct ks_check){.text = ks_arena_format(arena, "--fail-if '%s'", text)};
    subject = ks_str_trim(subject);
    if (ks_str_starts(subject, "change(") && ks_str_ends(subject, ")")) {
        check->of_change = true;
        subject.size--;
        subject = ks_str_trim(ks_str_skip(subject, strlen("change(")));
    }

    struct ks_str key = ks_str_cut(&subject, ':');
    check->key = ks_arena_copy(arena, key.at, key.size);
    check->cell = subject.size ? ks_arena_copy(arena, subject.at, subject.size) : NULL;
    for (size_t i = 0; i < KS_COUNT(relations) && key.size; i++) {
        if (ks_str_is(sign, relations[i].sign) &&
            parse_limit(ks_str_of(sign.at + sign.size), &check->limit)) {
            check->below = relations[i].below;
            check->equal = relations[i].equal;
            check->above = relations[i].above;
            return 0;
        }
    }
    return ks_fail(err,
                   "--fail-if takes a metric, one of < <= > >= == != and a number, in quotes, such "
                   "as 'l2.hit_rate<50' or 'change(l2.hit_rate)<-10'; not '%s'",
                   text);
}

/* Where a check's metric is in each run. Both are NULL for a run that lacks it. */
struct subject {
    const struct ks_row *rows[KS_ROLES];
    const struct ks_cell *cells[KS_ROLES];
    const char *damage; /* why no kernel can be judged, or NULL */
};

static int find_cell(struct subject *s, const struct ks_run *run, int side,
                     const struct ks_check *check, struct ks_error *err)
{
    const struct ks_row *row = s->rows[side];
    const struct ks_cell *cells = &run->program.cells.at[row->first_cell];
    struct ks_buf keys = {0};

    for (size_t i = 0; i < row->cell_count && !s->cells[side]; i++) {
        if (check->cell ? !strcasecmp(cells[i].key, check->cell)
                        : cells[i].kind != KS_CELL_COLUMN || row->cell_count == 1)
            s->cells[side] = &cells[i];
        ks_buf_printf(&keys, "%s%s:%s", i ? ", " : "", row->key, cells[i].key);
    }
    if (!s->cells[side])
        ks_error_set(err, "name one of %s", ks_buf_text(&keys));
    ks_buf_free(&keys);
    return s->cells[side] ? 0 : -1;
}

/* An id can mean different metrics on different chips, so the base's row is found by key. */
static int find_subject(struct subject *s, const struct ks_comparison *c,
                        const struct ks_check *check, struct ks_error *err)
{
    const struct ks_row *row = ks_program_row(&c->runs[KS_NEW_RUN]->program, check->key);

    *s = (struct subject){
        {ks_program_row(&c->runs[KS_BASE]->program, row ? row->key : check->key), row}, {0}, NULL};
    if (!row && !s->rows[KS_BASE])
        return ks_selector_check(&c->runs[KS_NEW_RUN]->chip, check->key, err)
                   ? -1
                   : ks_fail(err,
                             "'%s' is not one metric; name one by its key or id, and a channel "
                             "as in l2_channel.hit_rate[3]",
                             check->key);
    for (int side = 0; side < KS_ROLES; side++)
        if (s->rows[side] && find_cell(s, c->runs[side], side, check, err))
            return -1;
    return 0;
}

struct judging {
    struct ks_checked *checked;
    struct subject *subjects; /* by result */
};

/* Sets one side's reading for a kernel and returns NULL, or returns why there is none to trust. */
static const char *read_metric(struct ks_comparison *c, const struct subject *s, int side,
                               const struct ks_values *values, struct ks_reading *reading)
{
    const struct ks_run *run = c->runs[side];
    const char *name = ks_role_names[side];

    if (!s->rows[side])
        return ks_arena_format(&c->arena, "the %s run's chip has no such metric", name);
    *reading = ks_reading_of(run, values, s->rows[side], s->cells[side]);

    const char **missing = run->binding.rows[s->rows[side] - run->program.rows.at].missing;
    if (isnan(reading->value) && missing)
        return ks_arena_format(&c->arena, "the %s run did not collect %s", name, *missing);
    if (isnan(reading->value))
        return ks_arena_format(&c->arena, "it has no value in the %s run", name);
    if (reading->flags & KS_UNUSABLE)
        return ks_arena_format(&c->arena, "its value in the %s run is impossible", name);
    return NULL;
}

/* Each of these sets `*value`, or returns why it cannot. */

static const char *measure_time(const struct ks_match *pair, double *value)
{
    *value = pair->time.pct;
    if (!(pair->time.sides[KS_BASE].value > 0))
        return "it has no time in the base run";
    return pair->time.sides[KS_NEW_RUN].value > 0 ? NULL : "it has no time in the new run";
}

static const char *measure_metric(struct ks_comparison *c, const struct ks_check *check,
                                  const struct subject *s, const struct ks_values *const *values,
                                  double *value)
{
    struct ks_reading sides[KS_ROLES] = {0};
    const char *gap = read_metric(c, s, KS_NEW_RUN, values[KS_NEW_RUN], &sides[KS_NEW_RUN]);

    *value = sides[KS_NEW_RUN].value;
    if (gap || !check->of_change ||
        (gap = read_metric(c, s, KS_BASE, values[KS_BASE], &sides[KS_BASE])))
        return gap;
    if (strcmp(s->cells[KS_BASE]->unit, s->cells[KS_NEW_RUN]->unit) != 0)
        return "the runs measure it in different units";
    *value = ks_change_between(sides[KS_BASE], sides[KS_NEW_RUN], KS_ABSENT).pct;
    return isnan(*value) ? "it is zero in the base run, so its change has no percentage" : NULL;
}

static const char *describe_failure(struct ks_arena *arena, const struct ks_check *check,
                                    double value)
{
    if (!check->key)
        return ks_arena_format(arena, "its median time changed by %+.4g%%", value);
    if (check->of_change)
        return ks_arena_format(arena, "%s changed by %+.4g%%", check->key, value);
    return ks_arena_format(arena, "%s is %.6g", check->key, value);
}

/* What the rest of a job shows might not hold with the rank that could not be read. */
static const char *find_damage(struct ks_comparison *c)
{
    for (int side = 0; side < KS_ROLES; side++) {
        const struct ks_ranks *ranks = c->runs[side]->ranks;

        if (ranks && ranks->damaged.count)
            return ks_arena_format(&c->arena, "rank %u of the %s run is damaged",
                                   ranks->damaged.at[0].number, ks_role_names[side]);
    }
    return NULL;
}

static void judge(struct ks_comparison *c, struct ks_check_result *result, const struct subject *s,
                  const struct ks_match *pair, const struct ks_values *const *values)
{
    const struct ks_check *check = result->check;
    struct ks_objection objection = {pair, KS_UNDECIDED, KS_ABSENT, NULL};
    double value = KS_ABSENT;

    if (s->damage)
        objection.reason = s->damage;
    else if (!pair->kernels[KS_NEW_RUN])
        objection.reason = "the new run lacks this kernel";
    else if (!pair->kernels[KS_BASE] && check->of_change)
        objection.reason = "the base run lacks this kernel";
    else if (check->key && values)
        objection.reason = measure_metric(c, check, s, values, &value);
    else
        objection.reason = measure_time(pair, &value);

    if (!objection.reason) {
        bool fails = value < check->limit   ? check->below
                     : value > check->limit ? check->above
                                            : check->equal;

        objection = (struct ks_objection){pair, fails ? KS_FAILED : KS_PASSED, value,
                                          fails ? describe_failure(&c->arena, check, value) : NULL};
    }
    result->counts[objection.outcome]++;
    result->outcome = KS_MAX(result->outcome, objection.outcome);
    if (objection.outcome != KS_PASSED)
        KS_PUSH(result->objections, objection);
}

/* `values` is NULL if no check reads a metric. */
static int judge_pair(void *context, size_t pair, const struct ks_values *const *values,
                      struct ks_error *err)
{
    const struct judging *j = context;
    struct ks_comparison *c = &j->checked->comparison;

    (void)err;
    for (size_t i = 0; i < j->checked->results.count; i++)
        judge(c, &j->checked->results.at[i], &j->subjects[i], &c->pairs.at[pair], values);
    return 0;
}

static int failures_first(const void *a, const void *b, void *unused)
{
    const struct ks_objection *x = a;
    const struct ks_objection *y = b;

    (void)unused;
    return x->outcome != y->outcome ? KS_ORDER(y->outcome, x->outcome) : KS_ORDER(x->pair, y->pair);
}

int ks_checks_run(struct ks_checked *checked, const ks_checks *checks, struct ks_error *err)
{
    struct ks_comparison *c = &checked->comparison;
    struct judging j = {checked, KS_ARENA_NEW(&c->arena, struct subject, checks->count)};
    bool reads_metrics = false;

    KS_EACH (check, *checks) {
        if (check->key && find_subject(&j.subjects[checked->results.count], c, check, err))
            return ks_fail_within(err, "%s", check->text);
        j.subjects[checked->results.count].damage = find_damage(c);
        reads_metrics |= check->key != NULL;
        KS_PUSH(checked->results, {.check = check});
    }
    if (reads_metrics && ks_comparison_visit(c, c->pairs.count, judge_pair, &j, err))
        return -1;
    for (size_t pair = 0; !reads_metrics && pair < c->pairs.count; pair++)
        judge_pair(&j, pair, NULL, err);

    KS_EACH (result, checked->results) {
        KS_SORT(result->objections, failures_first, NULL);
        checked->outcome = KS_MAX(checked->outcome, result->outcome);
    }
    return 0;
}

void ks_checked_free(struct ks_checked *checked)
{
    KS_EACH (result, checked->results)
        free(result->objections.at);
    free(checked->results.at);
    ks_comparison_free(&checked->comparison);
}
