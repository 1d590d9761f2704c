#include "analysis/kernels.h"

static const struct ks_shape *shape_of(const struct ks_profile *profile, size_t launch)
{
    return ks_record_shape(profile, ks_profile_launch(profile, launch));
}

static int check_filter(const struct ks_filter *filter, const struct ks_profile *profile,
                        struct ks_error *err)
{
    struct ks_strset devices = {0};

    ks_filter_list_devices(filter, profile, &devices);

    int status = ks_filter_check(filter, profile->launch_count, &devices, err);
    ks_strset_free(&devices);
    return status;
}

void ks_kernel_set_times(struct ks_kernel *kernel, double *durations, size_t count)
{
    kernel->total_ns = count ? 0 : KS_ABSENT;
    kernel->min_ns = kernel->max_ns = count ? durations[0] : KS_ABSENT;
    for (size_t i = 0; i < count; i++) {
        kernel->min_ns = KS_MIN(kernel->min_ns, durations[i]);
        kernel->max_ns = KS_MAX(kernel->max_ns, durations[i]);
        kernel->total_ns += durations[i];
    }
    kernel->mean_ns = kernel->total_ns / (double)count;
    kernel->median_ns = count ? ks_quantile(durations, count, 0.5) : KS_ABSENT;
}

/* `durations` are those of `launches`, and are used up. */
static void time_kernel(struct ks_kernel *kernel, const struct ks_profile *profile,
                        const uint32_t *launches, double *durations)
{
    uint32_t longest = launches[0];
    double longest_ns = 0;
    size_t timed = 0;

    for (size_t i = 0; i < kernel->count; i++) {
        if (durations[i] > longest_ns) {
            longest = launches[i];
            longest_ns = durations[i];
        }
        if (!isnan(durations[i]))
            durations[timed++] = durations[i];
    }
    kernel->shape = *shape_of(profile, longest);
    ks_kernel_set_times(kernel, durations, timed);
}

/* The launches that -d and --gpu-id choose. Records are large, so they are only read in order. */
struct sorted {
    uint32_t *kernel_of; /* by launch; KS_NO_ID if it is not chosen */
    uint32_t *launches;  /* by kernel */
    size_t *ends;        /* by the profile's kernel id */
};

static size_t start_of(const struct sorted *sorted, const struct ks_kernel *kernel)
{
    return sorted->ends[kernel->source] - kernel->count;
}

static struct sorted list_kernels(ks_kernel_vec *list, const struct ks_profile *profile,
                                  const struct ks_filter *filter)
{
    size_t total = profile->launch_count;
    size_t *next = KS_NEW(size_t, profile->kernels.count);
    struct sorted sorted = {KS_NEW(uint32_t, total), KS_NEW(uint32_t, total), next};
    bool *chosen = ks_filter_launches(filter, profile);
    double *durations = KS_NEW(double, total);

    for (size_t i = 0; i < total; i++) {
        sorted.kernel_of[i] = chosen[i] ? shape_of(profile, i)->kernel : KS_NO_ID;
        if (chosen[i])
            next[sorted.kernel_of[i]]++;
    }
    for (size_t id = 0, begin = 0; id < profile->kernels.count; id++) {
        size_t count = next[id];

        if (count)
            KS_PUSH(*list,
                    {.name = profile->kernels.at[id].at, .count = count, .source = (uint32_t)id});
        next[id] = begin;
        begin += count;
    }
    for (uint32_t i = 0; i < total; i++) {
        if (!chosen[i])
            continue;
        durations[next[sorted.kernel_of[i]]] = ks_profile_launch(profile, i)->duration_ns;
        sorted.launches[next[sorted.kernel_of[i]]++] = i;
    }
    KS_EACH (kernel, *list) {
        size_t start = start_of(&sorted, kernel);

        if (kernel->source < profile->labels.count)
            kernel->labels = profile->labels.at[kernel->source];
        time_kernel(kernel, profile, sorted.launches + start, durations + start);
    }
    free(durations);
    free(chosen);
    return sorted;
}

static int by_time(const void *a, const void *b, void *unused)
{
    const struct ks_kernel *x = a;
    const struct ks_kernel *y = b;
    double x_time = isnan(x->total_ns) ? 0 : x->total_ns;
    double y_time = isnan(y->total_ns) ? 0 : y->total_ns;

    (void)unused;
    if (x_time != y_time)
        return KS_ORDER(y_time, x_time);
    return x->count != y->count ? KS_ORDER(y->count, x->count) : strcmp(x->name, y->name);
}

static bool names_kernel(const char *word, const struct ks_kernel *kernel)
{
    uint64_t index;

    return ks_parse_uint(ks_str_of(word), &index) ? index == kernel->id
                                                  : strstr(kernel->name, word) != NULL;
}

bool ks_filter_takes_kernel(const struct ks_filter *filter, const struct ks_kernel *kernel)
{
    if (filter->names)
        return ks_strset_find(filter->names, ks_str_of(kernel->name)) != KS_NO_ID;
    KS_EACH (word, filter->kernels)
        if (names_kernel(*word, kernel))
            return true;
    return !filter->kernels.count;
}

static int check_kernel(const char *word, const ks_kernel_vec *list, struct ks_error *err)
{
    uint64_t index;

    KS_EACH (kernel, *list)
        if (names_kernel(word, kernel))
            return 0;
    if (ks_parse_uint(ks_str_of(word), &index))
        ks_error_set(err, "-k %s: the kernels are numbered 0 to %zu; --list-stats lists them", word,
                     list->count - 1);
    else
        ks_error_set(err, "-k %s: no kernel's name has that in it; --list-stats lists them", word);
    err->missing_kernel = true;
    return -1;
}

/* Numbers the selection's kernels by time, and keeps those that the filter takes. */
static int pick_kernels(struct ks_selection *s, const struct ks_filter *filter,
                        struct ks_error *err)
{
    double all_ns = 0;
    size_t kept = 0;

    if (!s->kernels.count && !filter->of_rank)
        return ks_fail(err, "no launch matches both -d and --gpu-id");
    KS_EACH (kernel, s->kernels)
        all_ns += isnan(kernel->total_ns) ? 0 : kernel->total_ns;
    KS_SORT(s->kernels, by_time, NULL);
    KS_EACH (kernel, s->kernels) {
        kernel->id = (unsigned)(kernel - s->kernels.at);
        kernel->pct = 100 * kernel->total_ns / all_ns;
    }
    KS_EACH (word, filter->kernels)
        if (!filter->of_rank && check_kernel(*word, &s->kernels, err))
            return -1;

    s->total_ns = KS_ABSENT;
    KS_EACH (kernel, s->kernels) {
        if (!ks_filter_takes_kernel(filter, kernel))
            continue;
        s->launch_count += kernel->count;
        if (!isnan(kernel->total_ns))
            s->total_ns = (isnan(s->total_ns) ? 0 : s->total_ns) + kernel->total_ns;
        s->kernels.at[kept++] = *kernel;
    }
    s->kernels.count = kept;
    return 0;
}

static uint32_t *no_positions(size_t kernels)
{
    return memset(KS_NEW(uint32_t, kernels), 0xff, kernels * sizeof(uint32_t));
}

static void list_launches(struct ks_selection *s, const struct ks_profile *profile,
                          const struct sorted *sorted)
{
    s->ends = KS_NEW(size_t, s->kernels.count);
    s->by_kernel = KS_NEW(uint32_t, s->launch_count);
    s->in_order = KS_NEW(uint32_t, s->launch_count);
    s->kernel_at = no_positions(profile->kernels.count);
    for (size_t i = 0, end = 0; i < s->kernels.count; i++) {
        struct ks_kernel *kernel = &s->kernels.at[i];
        const uint32_t *launches = sorted->launches + start_of(sorted, kernel);

        memcpy(s->by_kernel + end, launches, kernel->count * sizeof(uint32_t));
        s->ends[i] = end += kernel->count;
        s->kernel_at[kernel->source] = (uint32_t)i;
        kernel->details =
            ks_kernel_details_new(profile, launches, kernel->count, kernel->median_ns);
    }
    for (uint32_t i = 0, kept = 0; i < profile->launch_count; i++)
        if (sorted->kernel_of[i] != KS_NO_ID && s->kernel_at[sorted->kernel_of[i]] != KS_NO_ID)
            s->in_order[kept++] = i;
}

int ks_select(struct ks_selection *selection, const struct ks_profile *profile,
              const struct ks_filter *filter, struct ks_error *err)
{
    *selection = (struct ks_selection){0};
    if (!filter->of_rank && check_filter(filter, profile, err))
        return -1;

    struct sorted sorted = list_kernels(&selection->kernels, profile, filter);
    int status = pick_kernels(selection, filter, err);

    if (!status)
        list_launches(selection, profile, &sorted);
    free(sorted.launches);
    free(sorted.ends);
    free(sorted.kernel_of);
    return status;
}

int ks_select_pooled(struct ks_selection *selection, ks_kernel_vec kernels,
                     const struct ks_filter *filter, struct ks_error *err)
{
    *selection = (struct ks_selection){.kernels = kernels, .pooled = true};
    if (pick_kernels(selection, filter, err))
        return -1;

    size_t count = selection->kernels.count;
    selection->kernel_at = no_positions(kernels.count);
    selection->ends = KS_NEW(size_t, count);
    selection->by_kernel = KS_NEW(uint32_t, count);
    selection->in_order = KS_NEW(uint32_t, 1);
    for (uint32_t i = 0; i < count; i++) {
        selection->kernel_at[selection->kernels.at[i].source] = i;
        selection->by_kernel[i] = KS_FIRST_KERNEL_SET + selection->kernels.at[i].source;
        selection->ends[i] = i + 1;
    }
    selection->in_order[0] = KS_WHOLE_SET;
    return 0;
}

void ks_selection_free(struct ks_selection *selection)
{
    KS_EACH (kernel, selection->kernels)
        ks_kernel_details_free(kernel->details);
    free(selection->kernels.at);
    free(selection->ends);
    free(selection->by_kernel);
    free(selection->in_order);
    free(selection->kernel_at);
    *selection = (struct ks_selection){0};
}

static int by_id(const void *id, const void *kernel)
{
    return KS_ORDER(*(const unsigned *)id, ((const struct ks_kernel *)kernel)->id);
}

size_t ks_selection_position(const struct ks_selection *selection, unsigned id)
{
    const ks_kernel_vec *kernels = &selection->kernels;

    if (id < kernels->count && kernels->at[id].id == id)
        return id;

    const struct ks_kernel *found = bsearch(&id, kernels->at, kernels->count, sizeof *found, by_id);
    return (size_t)(found - kernels->at);
}

static size_t group_size(const struct ks_selection *selection, size_t position)
{
    return selection->pooled ? 1 : selection->kernels.at[position].count;
}

struct ks_groups ks_groups_of_kernels(const struct ks_selection *selection, const size_t *positions,
                                      size_t count, struct ks_arena *arena)
{
    size_t *ends = KS_ARENA_NEW(arena, size_t, count);
    size_t total = 0;

    for (size_t i = 0; i < count; i++)
        ends[i] = total += group_size(selection, positions[i]);

    uint32_t *launches = KS_ARENA_NEW(arena, uint32_t, total);
    for (size_t i = 0; i < count; i++) {
        size_t size = group_size(selection, positions[i]);

        memcpy(launches + ends[i] - size,
               selection->by_kernel + selection->ends[positions[i]] - size,
               size * sizeof *launches);
    }
    return (struct ks_groups){launches, ends, count};
}

struct ks_str ks_kernel_brief_name(const char *name)
{
    struct ks_str brief = ks_str_of(name);
    int depth = 0;

    if (ks_str_starts(brief, "void "))
        brief = ks_str_skip(brief, strlen("void "));
    for (size_t i = ks_str_ends(brief, ")") ? brief.size : 0; i-- > 1;) {
        depth += (brief.at[i] == ')') - (brief.at[i] == '(');
        if (!depth)
            return (struct ks_str){brief.at, i};
    }
    return brief;
}
