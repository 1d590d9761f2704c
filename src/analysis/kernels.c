#include "analysis/kernels.h"

static const struct ks_shape *shape_of(const struct ks_profile *profile, size_t launch)
{
    return ks_record_shape(profile, ks_profile_launch(profile, launch));
}

static bool parse_range(struct ks_str text, uint64_t *first, uint64_t *last)
{
    text = ks_str_trim(text);
    if (ks_str_starts(text, ">")) {
        *last = UINT64_MAX;
        return ks_parse_uint(ks_str_trim(ks_str_skip(text, 1)), first) && ++*first;
    }
    if (ks_parse_uint(text, first)) {
        *last = *first;
        return true;
    }
    return ks_parse_uint(ks_str_cut(&text, memchr(text.at, ':', text.size) ? ':' : '-'), first) &&
           ks_parse_uint(text, last) && *first <= *last;
}

static int choose_launches(const struct ks_profile *profile, const ks_words *words, bool *chosen,
                           struct ks_error *err)
{
    size_t count = profile->launch_count;

    memset(chosen, !words->count, count);
    KS_EACH (word, *words) {
        for (struct ks_str rest = ks_str_of(*word); rest.size;) {
            uint64_t first;
            uint64_t last;

            if (!parse_range(ks_str_cut(&rest, ','), &first, &last))
                return ks_fail(err, "-d takes launch numbers such as 3, 5-9 or '>20', not '%s'",
                               *word);
            if (first >= count)
                return ks_fail(err, "-d %s: the launches are numbered 0 to %zu", *word, count - 1);
            memset(chosen + first, true, KS_MIN(last, count - 1) - first + 1);
        }
    }
    return 0;
}

static bool names_device(const char *word, uint32_t device)
{
    for (struct ks_str rest = ks_str_of(word); rest.size;) {
        uint64_t id;

        if (ks_parse_uint(ks_str_cut(&rest, ','), &id) && id == device)
            return true;
    }
    return false;
}

bool ks_filter_takes_device(const struct ks_filter *filter, uint32_t device)
{
    KS_EACH (word, filter->devices)
        if (names_device(*word, device))
            return true;
    return !filter->devices.count;
}

static int check_devices(const struct ks_profile *profile, const ks_words *words,
                         struct ks_error *err)
{
    struct ks_strset devices = {0};
    struct ks_buf list = {0};
    int status = 0;

    for (size_t i = 0; i < profile->launch_count && words->count; i++) {
        size_t before = devices.count;

        if (ks_strset_add(&devices, KS_KEY_OF(shape_of(profile, i)->device)) == before)
            ks_buf_printf(&list, "%s%u", before ? ", " : "", shape_of(profile, i)->device);
    }
    KS_EACH (word, *words) {
        bool found = false;

        KS_EACH (device, devices)
            found |= names_device(*word, *(const uint32_t *)(const void *)device->at);
        if (!found && !status)
            status = ks_fail(err, "--gpu-id %s: the launches ran on %s", *word, ks_buf_text(&list));
    }
    ks_strset_free(&devices);
    ks_buf_free(&list);
    return status;
}

/* A kernel of the profile, and where its chosen launches are in a list sorted by kernel. */
struct candidate {
    struct ks_kernel kernel;
    uint32_t profile_id;
    size_t begin;
    bool picked;
};

typedef KS_VEC(struct candidate) candidate_list;

static void time_kernel(struct ks_kernel *kernel, const struct ks_profile *profile,
                        const uint32_t *launches, double *scratch)
{
    size_t timed = 0;

    kernel->total_ns = 0;
    for (size_t i = 0; i < kernel->count; i++) {
        double duration = ks_profile_launch(profile, launches[i])->duration_ns;

        if (isnan(duration))
            continue;
        kernel->min_ns = timed ? KS_MIN(kernel->min_ns, duration) : duration;
        kernel->max_ns = timed ? KS_MAX(kernel->max_ns, duration) : duration;
        kernel->total_ns += duration;
        scratch[timed++] = duration;
    }
    if (!timed)
        kernel->total_ns = kernel->min_ns = kernel->max_ns = KS_ABSENT;
    kernel->mean_ns = kernel->total_ns / (double)timed;
    kernel->median_ns = timed ? ks_quantile(scratch, timed, 0.5) : KS_ABSENT;
}

static int by_time(const void *a, const void *b, void *unused)
{
    const struct ks_kernel *x = &((const struct candidate *)a)->kernel;
    const struct ks_kernel *y = &((const struct candidate *)b)->kernel;
    double x_time = isnan(x->total_ns) ? 0 : x->total_ns;
    double y_time = isnan(y->total_ns) ? 0 : y->total_ns;

    (void)unused;
    if (x_time != y_time)
        return KS_ORDER(y_time, x_time);
    return x->count != y->count ? KS_ORDER(y->count, x->count) : strcmp(x->name, y->name);
}

/* Fills `sorted` with the chosen launches, by kernel, and returns their kernels, by time. */
static candidate_list rank_kernels(const struct ks_profile *profile, const bool *chosen,
                                   uint32_t *sorted)
{
    size_t *next = KS_NEW(size_t, profile->kernels.count);
    double *scratch = KS_NEW(double, profile->launch_count);
    candidate_list list = {0};
    double total_ns = 0;

    for (size_t i = 0; i < profile->launch_count; i++)
        next[shape_of(profile, i)->kernel] += chosen[i];
    for (size_t id = 0, begin = 0; id < profile->kernels.count; id++) {
        size_t count = next[id];

        if (count)
            KS_PUSH(
                list,
                {{.name = profile->kernels.at[id].at, .count = count}, (uint32_t)id, begin, false});
        next[id] = begin;
        begin += count;
    }
    for (uint32_t i = 0; i < profile->launch_count; i++)
        if (chosen[i])
            sorted[next[shape_of(profile, i)->kernel]++] = i;

    KS_EACH (c, list) {
        if (c->profile_id < profile->labels.count)
            c->kernel.labels = profile->labels.at[c->profile_id];
        time_kernel(&c->kernel, profile, sorted + c->begin, scratch);
        total_ns += isnan(c->kernel.total_ns) ? 0 : c->kernel.total_ns;
    }
    KS_SORT(list, by_time, NULL);
    KS_EACH (c, list) {
        c->kernel.id = (unsigned)(c - list.at);
        c->kernel.pct = 100 * c->kernel.total_ns / total_ns;
    }
    free(next);
    free(scratch);
    return list;
}

static int pick_kernels(candidate_list *list, const ks_words *words, struct ks_error *err)
{
    KS_EACH (c, *list)
        c->picked = !words->count;
    KS_EACH (word, *words) {
        uint64_t index;
        bool is_index = ks_parse_uint(ks_str_of(*word), &index);
        bool found = false;

        KS_EACH (c, *list)
            if (is_index ? index == c->kernel.id : strstr(c->kernel.name, *word) != NULL)
                found = c->picked = true;
        if (found)
            continue;
        if (is_index)
            ks_error_set(err, "-k %s: the kernels are numbered 0 to %zu; --list-stats lists them",
                         *word, list->count - 1);
        else
            ks_error_set(err, "-k %s: no kernel's name has that in it; --list-stats lists them",
                         *word);
        err->missing_kernel = true;
        return -1;
    }
    return 0;
}

static void keep_picked(struct ks_selection *s, const struct ks_profile *profile,
                        const candidate_list *list, const bool *chosen, const uint32_t *sorted)
{
    size_t kernels = profile->kernels.count;

    s->ends = KS_NEW(size_t, list->count);
    s->by_kernel = KS_NEW(uint32_t, profile->launch_count);
    s->in_order = KS_NEW(uint32_t, profile->launch_count);
    s->kernel_at = memset(KS_NEW(uint32_t, kernels), 0xff, kernels * sizeof(uint32_t));
    s->total_ns = KS_ABSENT;
    KS_EACH (c, *list) {
        if (!c->picked)
            continue;
        memcpy(s->by_kernel + s->launch_count, sorted + c->begin, c->kernel.count * sizeof *sorted);
        s->launch_count += c->kernel.count;
        s->ends[s->kernels.count] = s->launch_count;
        s->kernel_at[c->profile_id] = (uint32_t)s->kernels.count;
        if (!isnan(c->kernel.total_ns))
            s->total_ns = (isnan(s->total_ns) ? 0 : s->total_ns) + c->kernel.total_ns;
        c->kernel.details =
            ks_kernel_details_new(profile, sorted + c->begin, c->kernel.count, c->kernel.median_ns);
        KS_PUSH(s->kernels, c->kernel);
    }
    for (uint32_t i = 0, kept = 0; i < profile->launch_count; i++)
        if (chosen[i] && s->kernel_at[shape_of(profile, i)->kernel] != KS_NO_ID)
            s->in_order[kept++] = i;
}

int ks_select(struct ks_selection *selection, const struct ks_profile *profile,
              const struct ks_filter *filter, struct ks_error *err)
{
    bool *chosen = KS_NEW(bool, profile->launch_count);
    uint32_t *sorted = KS_NEW(uint32_t, profile->launch_count);
    candidate_list list = {0};
    int status = choose_launches(profile, &filter->launches, chosen, err) ||
                 check_devices(profile, &filter->devices, err);

    *selection = (struct ks_selection){0};
    if (!status) {
        for (size_t i = 0; i < profile->launch_count; i++)
            chosen[i] &= ks_filter_takes_device(filter, shape_of(profile, i)->device);
        list = rank_kernels(profile, chosen, sorted);
        status = list.count ? pick_kernels(&list, &filter->kernels, err)
                            : ks_fail(err, "no launch matches both -d and --gpu-id");
    }
    if (!status)
        keep_picked(selection, profile, &list, chosen, sorted);
    free(list.at);
    free(sorted);
    free(chosen);
    return status ? -1 : 0;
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

struct ks_groups ks_groups_of_kernels(const struct ks_selection *selection, const size_t *positions,
                                      size_t count, struct ks_arena *arena)
{
    size_t *ends = KS_ARENA_NEW(arena, size_t, count);
    size_t total = 0;

    for (size_t i = 0; i < count; i++)
        ends[i] = total += selection->kernels.at[positions[i]].count;

    uint32_t *launches = KS_ARENA_NEW(arena, uint32_t, total);
    for (size_t i = 0; i < count; i++) {
        size_t size = selection->kernels.at[positions[i]].count;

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
