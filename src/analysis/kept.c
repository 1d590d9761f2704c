#include "analysis/kept.h"

enum { BATCH_CELLS = 1 << 19 };

size_t ks_kept_count(const struct ks_run *run)
{
    return KS_MIN(run->selection.kernels.count,
                  run->ranks ? run->request.detailed_kernels : SIZE_MAX);
}

size_t ks_kept_batch(const struct ks_run *run)
{
    return 1 + BATCH_CELLS / (run->program.cells.count + KS_LANES);
}

bool *ks_kept_varying(const struct ks_run *run, struct ks_arena *arena)
{
    struct ks_valuer valuer;

    ks_valuer_init(&valuer, &run->binding);

    bool *varying = ks_arena_copy(arena, valuer.changes, run->program.rows.count * sizeof *varying);
    ks_valuer_free(&valuer);
    return varying;
}

struct keeper {
    const struct ks_program *program;
    struct ks_values *values;
};

static void keep(void *context, const struct ks_group_result *result)
{
    const struct keeper *keeper = context;

    ks_values_copy(&keeper->values[result->group], result->values, keeper->program);
}

struct ks_values *ks_kept_values(const struct ks_run *run, const size_t *positions, size_t count,
                                 struct ks_arena *arena, struct ks_error *err)
{
    struct keeper keeper = {&run->program, KS_ARENA_NEW(arena, struct ks_values, count)};
    struct ks_groups groups = ks_groups_of_kernels(&run->selection, positions, count, arena);

    for (size_t i = 0; i < count; i++)
        keeper.values[i] = ks_values_new(&run->program, arena);
    return count && ks_evaluate(&run->binding, groups, keep, &keeper, NULL, err) ? NULL
                                                                                 : keeper.values;
}

int ks_kept_visit(const struct ks_run *run, ks_kept_fn *visit, void *context, struct ks_error *err)
{
    size_t total = ks_kept_count(run);
    int status = 0;

    for (size_t first = 0; first < total && !status; first += ks_kept_batch(run)) {
        size_t count = KS_MIN(ks_kept_batch(run), total - first);
        struct ks_arena arena = {0};
        size_t *positions = KS_ARENA_NEW(&arena, size_t, count);

        for (size_t i = 0; i < count; i++)
            positions[i] = first + i;

        const struct ks_values *values = ks_kept_values(run, positions, count, &arena, err);
        status = values ? 0 : -1;
        for (size_t i = 0; i < count && !status; i++)
            status = visit(context, first + i, &values[i], err);
        ks_arena_free(&arena);
    }
    return status < 0 ? -1 : 0;
}
