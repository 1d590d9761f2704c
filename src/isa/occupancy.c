#include "isa/occupancy.h"

#include "base/number.h"

/* Far above any chip's resources, and low enough that no sum or rounding overflows. */
enum { AMOUNT_LIMIT = 1 << 28 };

static const struct {
    const char *key;
    const char *name[KS_ISA_COUNT];
} limiters[KS_LIMITER_COUNT] = {
    [KS_LIMIT_HARDWARE] = {"hardware", {"hardware", "hardware"}},
    [KS_LIMIT_GROUP_SIZE] = {"group_size", {"work-group size", "block size"}},
    [KS_LIMIT_VECTOR] = {"vector_registers", {"VGPRs", "registers"}},
    [KS_LIMIT_SHARED] = {"shared_memory", {"LDS", "shared memory"}},
    [KS_LIMIT_SCALAR] = {"scalar_registers", {"SGPRs", "uniform registers"}},
    [KS_LIMIT_BARRIERS] = {"barriers", {"barriers", "barriers"}},
};

/* A demand on a chip, with wave64 and CU mode folded into the chip's figures. */
struct problem {
    struct ks_limits chip;
    unsigned amount[KS_LIMITER_COUNT];
    unsigned fewest_waves, most_waves; /* in a group */
};

struct fit {
    unsigned groups;
    unsigned waves;    /* of those groups, on the unit */
    unsigned per_simd; /* as LLVM counts: the register limit is not cut down to whole groups */
};

static unsigned divide_up(unsigned x, unsigned by)
{
    return (x + by - 1) / by;
}

static unsigned round_up(unsigned x, unsigned granule)
{
    return divide_up(x, granule) * granule;
}

static unsigned bounded(unsigned amount)
{
    return KS_MIN(amount, (unsigned)AMOUNT_LIMIT);
}

static unsigned vector_total(const struct ks_limits *chip, const struct ks_demand *demand)
{
    unsigned vector = bounded(demand->vector), accum = bounded(demand->accum);

    return accum && chip->accum_granule ? round_up(vector, chip->accum_granule) + accum
                                        : KS_MAX(vector, accum);
}

static struct problem pose(const struct ks_limits *limits, const struct ks_demand *demand)
{
    struct problem p = {.chip = *limits};
    struct ks_limits *chip = &p.chip;

    if (demand->wave_size == 2 * chip->wave_size) {
        chip->wave_size *= 2;
        chip->register_file /= 2;
        chip->register_granule = divide_up(chip->register_granule, 2);
    }
    if (demand->cu_mode && chip->compute_units > 1) {
        chip->simds = divide_up(chip->simds, chip->compute_units);
        chip->max_groups /= chip->compute_units;
        chip->shared_bytes /= chip->compute_units;
    }
    if (demand->shared_pool)
        chip->shared_bytes = demand->shared_pool;

    unsigned size = demand->group_size       ? demand->group_size
                    : demand->max_group_size ? KS_MIN(demand->max_group_size, chip->max_group_size)
                                             : chip->max_group_size;
    p.most_waves = divide_up(bounded(size), chip->wave_size);
    p.fewest_waves = demand->group_size ? p.most_waves : 1;
    p.amount[KS_LIMIT_VECTOR] = vector_total(chip, demand);
    p.amount[KS_LIMIT_SCALAR] = demand->scalar;
    p.amount[KS_LIMIT_SHARED] = bounded(demand->shared_bytes);
    p.amount[KS_LIMIT_BARRIERS] = demand->barriers;
    return p;
}

/* The waves that one SIMD's registers hold. */
static unsigned register_limit(const struct problem *p)
{
    const struct ks_limits *chip = &p->chip;
    unsigned vector = KS_MAX(p->amount[KS_LIMIT_VECTOR], 1);
    unsigned waves = chip->register_file / round_up(vector, chip->register_granule);
    unsigned by_scalar = chip->max_waves;

    for (size_t i = 0; i < KS_SCALAR_STEPS && chip->scalar_steps[i].registers; i++) {
        by_scalar = KS_MIN(chip->max_waves, chip->scalar_steps[i].waves);
        if (p->amount[KS_LIMIT_SCALAR] <= chip->scalar_steps[i].registers)
            break;
    }
    return vector > chip->max_registers ? 0 : KS_MIN(waves, by_scalar);
}

static struct fit fit_groups_of(const struct problem *p, unsigned group_waves,
                                unsigned by_registers)
{
    const struct ks_limits *chip = &p->chip;
    unsigned shared = p->amount[KS_LIMIT_SHARED] + chip->shared_reserved;
    unsigned groups = chip->max_waves * chip->simds / group_waves;
    struct fit fit;

    if (group_waves * chip->wave_size > chip->max_group_size)
        groups = 0;
    if (group_waves > 1 || chip->isa == KS_ISA_SASS) /* AMD counts barriers; one wave needs none */
        groups = KS_MIN(groups, chip->max_groups);
    if (shared)
        groups = KS_MIN(groups, chip->shared_bytes / round_up(shared, chip->shared_granule));
    if (chip->barriers && p->amount[KS_LIMIT_BARRIERS])
        groups = KS_MIN(groups, chip->barriers / p->amount[KS_LIMIT_BARRIERS]);

    fit.per_simd = KS_MIN(divide_up(groups * group_waves, chip->simds), by_registers);
    fit.groups = KS_MIN(groups, by_registers * chip->simds / group_waves);
    fit.waves = fit.groups * group_waves;
    return fit;
}

/* The best over the group sizes that are open. One wave for each SIMD is nearly always it. */
static struct fit solve(const struct problem *p)
{
    unsigned by_registers = register_limit(p);
    unsigned likely = KS_MAX(p->fewest_waves, KS_MIN(p->chip.simds, p->most_waves));
    struct fit best = fit_groups_of(p, likely, by_registers);

    for (unsigned n = p->fewest_waves;
         n <= p->most_waves && best.waves < by_registers * p->chip.simds; n++) {
        struct fit fit = fit_groups_of(p, n, by_registers);
        unsigned per_simd = KS_MAX(best.per_simd, fit.per_simd);

        if (fit.waves > best.waves)
            best = fit;
        best.per_simd = per_simd;
    }
    return best;
}

/* The waves on a unit if the kernel asked for `amount` of one resource, and for nothing else. */
static unsigned waves_with_only(struct problem p, enum ks_limiter resource, unsigned amount)
{
    memset(p.amount, 0, sizeof p.amount);
    p.amount[resource] = amount;
    return solve(&p).waves;
}

struct ks_occupancy ks_occupancy_of(const struct ks_limits *limits, const struct ks_demand *demand)
{
    struct problem p = pose(limits, demand);
    struct fit fit = solve(&p);
    bool for_unit = limits->isa == KS_ISA_SASS;
    double scale = for_unit ? 1 : p.chip.simds;
    struct ks_occupancy result = {
        .waves = for_unit ? fit.waves : fit.per_simd,
        .max_waves = limits->max_waves * (for_unit ? limits->simds : 1),
        .groups = fit.groups,
        .resident = fit.waves / scale,
        .upper_bound = !demand->group_size,
    };

    result.allowed[KS_LIMIT_HARDWARE] = result.max_waves;
    for (enum ks_limiter r = KS_LIMIT_GROUP_SIZE; r < KS_LIMITER_COUNT; r++) {
        result.allowed[r] = waves_with_only(p, r, p.amount[r]) / scale;
        if (result.allowed[r] < result.allowed[result.limiter])
            result.limiter = r;
    }
    return result;
}

/* The most of a resource, up to what is asked now, that allows more than `waves`. */
static unsigned most_allowed(const struct problem *p, enum ks_limiter resource, unsigned waves)
{
    unsigned low = 0, high = p->amount[resource];

    if (waves_with_only(*p, resource, high) > waves)
        return high;
    while (high - low > 1) {
        unsigned middle = low + (high - low) / 2;

        if (waves_with_only(*p, resource, middle) > waves)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static void cut_vector(const struct ks_limits *chip, struct ks_demand *demand, unsigned total)
{
    if (vector_total(chip, demand) <= total)
        return;
    if (!demand->accum || !chip->accum_granule) {
        demand->vector = KS_MIN(demand->vector, total);
        demand->accum = KS_MIN(demand->accum, total);
    } else if (demand->accum + chip->accum_granule <= total) {
        demand->vector = (total - demand->accum) / chip->accum_granule * chip->accum_granule;
    } else {
        demand->vector = KS_MIN(demand->vector, total / 2);
        demand->accum = total - KS_MIN(total, round_up(demand->vector, chip->accum_granule));
    }
}

/* The group size that admits the most waves, and of those the nearest to the present one. */
static unsigned better_group_size(const struct problem *p, unsigned waves)
{
    unsigned now = p->most_waves, best = now;

    for (unsigned n = 1; n * p->chip.wave_size <= p->chip.max_group_size; n++) {
        unsigned admitted = fit_groups_of(p, n, register_limit(p)).waves;

        if (admitted > waves ||
            (admitted == waves && abs((int)n - (int)now) < abs((int)best - (int)now))) {
            waves = admitted;
            best = n;
        }
    }
    return best * p->chip.wave_size;
}

bool ks_occupancy_next(const struct ks_limits *limits, const struct ks_demand *demand,
                       struct ks_demand *next)
{
    struct problem p = pose(limits, demand);
    unsigned waves = solve(&p).waves;

    *next = *demand;
    if (waves_with_only(p, KS_LIMIT_GROUP_SIZE, 0) > waves) {
        cut_vector(limits, next, most_allowed(&p, KS_LIMIT_VECTOR, waves));
        next->scalar = most_allowed(&p, KS_LIMIT_SCALAR, waves);
        next->shared_bytes = most_allowed(&p, KS_LIMIT_SHARED, waves);
        next->barriers = most_allowed(&p, KS_LIMIT_BARRIERS, waves);
    } else if (demand->group_size) {
        next->group_size = better_group_size(&p, waves);
    }
    p = pose(limits, next);
    return solve(&p).waves > waves;
}

/* The group size that a step assumes, if the size is open and the largest gains nothing; or 0. */
static unsigned size_that_gains(const struct ks_limits *limits, const struct ks_demand *demand,
                                const struct ks_demand *next)
{
    struct problem before = pose(limits, demand);
    struct problem after = pose(limits, next);
    struct fit best = solve(&after);

    before.fewest_waves = after.fewest_waves = before.most_waves;
    if (demand->group_size || solve(&after).waves > solve(&before).waves)
        return 0;
    return best.waves / best.groups * after.chip.wave_size;
}

bool ks_buf_occupancy_step(struct ks_buf *buf, const struct ks_limits *limits,
                           const struct ks_demand *demand)
{
    bool sass = limits->isa == KS_ISA_SASS;
    struct ks_demand next;
    unsigned parts = 0, last = 0;

    if (!ks_occupancy_next(limits, demand, &next))
        return false;

    const struct {
        unsigned fewer;
        const char *noun, *of;
    } cuts[] = {
        {demand->vector - next.vector, sass ? "register" : "VGPR", ""},
        {demand->accum - next.accum, "AGPR", ""},
        {demand->scalar - next.scalar, "SGPR", ""},
        {demand->shared_bytes - next.shared_bytes, "byte", sass ? " of shared memory" : " of LDS"},
        {demand->barriers - next.barriers, "barrier", ""},
    };
    for (size_t i = 0; i < KS_COUNT(cuts); i++) {
        if (!cuts[i].fewer)
            continue;
        last = cuts[i].fewer;
        ks_buf_puts(buf, parts++ ? " and " : "");
        ks_buf_fixed(buf, last, 0);
        ks_buf_printf(buf, " fewer %s%s%s", cuts[i].noun, last == 1 ? "" : "s", cuts[i].of);
    }
    if (!parts)
        ks_buf_printf(buf, "%s of %u", sass ? "blocks" : "work-groups", next.group_size);

    double waves = ks_occupancy_of(limits, &next).resident;
    ks_buf_puts(buf, parts == 1 && last == 1 ? " gives " : " give ");
    ks_buf_double(buf, waves);
    ks_buf_printf(buf, " %s%s", sass ? "warp" : "wave", waves == 1 ? "" : "s");

    unsigned size = size_that_gains(limits, demand, &next);
    if (size)
        ks_buf_printf(buf, " in %s of %u", sass ? "blocks" : "work-groups", size);
    return true;
}

const char *ks_limiter_key(enum ks_limiter limiter)
{
    return limiters[limiter].key;
}

const char *ks_limiter_name(enum ks_isa isa, enum ks_limiter limiter)
{
    return limiters[limiter].name[isa];
}
