#include "analysis/hot_kernels.h"

struct ranker {
    struct ks_hot_kernels *ranked;
    const struct ks_profile *profile;
    const struct ks_selection *selection;
    const struct ks_filter *filter;

    struct ks_strset names;    /* as the spots have them */
    KS_VEC(uint32_t) of_name;  /* a position in `ranked`, or KS_NO_ID */
    struct ks_strset kept;     /* by position in `ranked`: its name */
    struct ks_strset briefs;   /* of the profile's kernels; made when first needed */
    KS_VEC(uint32_t) of_brief; /* the kernel, or KS_NO_ID if several have that name */
};

/* Counters and samples come from different runs, and a tool may have shortened the names of one. */
static uint32_t find_kernel(struct ranker *r, const char *name)
{
    const struct ks_strset *kernels = &r->profile->kernels;
    uint32_t id = ks_strset_find(kernels, ks_str_of(name));

    if (id != KS_NO_ID)
        return id;
    for (uint32_t i = r->briefs.count ? (uint32_t)kernels->count : 0; i < kernels->count; i++) {
        uint32_t brief = ks_strset_add(&r->briefs, ks_kernel_brief_name(kernels->at[i].at));

        if (brief == r->of_brief.count)
            KS_PUSH(r->of_brief, i);
        else
            r->of_brief.at[brief] = KS_NO_ID;
    }

    struct ks_str brief = ks_kernel_brief_name(name);
    id = ks_strset_find(&r->briefs, brief);
    id = id < r->of_brief.count ? r->of_brief.at[id] : KS_NO_ID;

    /* Two full names that differ are two overloads. */
    return id != KS_NO_ID && (ks_str_is(brief, name) || ks_str_equal(brief, kernels->at[id]))
               ? id
               : KS_NO_ID;
}

static bool is_asked_for(const struct ks_filter *filter, const char *name)
{
    uint64_t index;

    KS_EACH (word, filter->kernels)
        if (!ks_parse_uint(ks_str_of(*word), &index) && strstr(name, *word))
            return true;
    return !filter->kernels.count;
}

static uint32_t add_kernel(struct ranker *r, const char *name)
{
    uint32_t id = find_kernel(r, name);
    uint32_t position = id == KS_NO_ID ? id : r->selection->kernel_at[id];
    const struct ks_kernel *kernel =
        position == KS_NO_ID ? NULL : &r->selection->kernels.at[position];

    if (id == KS_NO_ID ? !is_asked_for(r->filter, name) : !kernel)
        return KS_NO_ID;
    name = kernel ? kernel->name : name;
    position = ks_strset_add(&r->kept, ks_str_of(name));
    if (position == r->ranked->count)
        KS_PUSH(*r->ranked, {.kernel = kernel, .name = name});
    return position;
}

static uint32_t position_of(struct ranker *r, const char *name)
{
    uint32_t id = ks_strset_add(&r->names, ks_str_of(name));

    if (id == r->of_name.count)
        KS_PUSH(r->of_name, add_kernel(r, name));
    return r->of_name.at[id];
}

static void merge(struct ks_hotspots *merged, struct ks_site place, const struct ks_spot *spot)
{
    struct ks_spot *into = ks_hotspots_spot(merged, place);

    ks_spot_merge(into, spot);
    if (!into->cause.text && !place.is_line)
        into->cause = spot->cause;
}

static void merge_all(struct ranker *r)
{
    struct ks_hot_kernels *ranked = r->ranked;
    const struct ks_hotspots *hot = ranked->profile;
    bool *has_lines = KS_NEW(bool, hot->spots.count);

    for (size_t i = 0; i < hot->spots.count; i++) {
        ranked->of_spot[i] = position_of(r, hot->spots.at[i].place.kernel);
        if (ranked->of_spot[i] != KS_NO_ID)
            has_lines[ranked->of_spot[i]] |= hot->spots.at[i].place.is_line != 0;
    }
    for (size_t i = 0; i < hot->spots.count; i++) {
        const struct ks_spot *spot = &hot->spots.at[i];
        struct ks_site place = spot->place;

        if (ranked->of_spot[i] == KS_NO_ID)
            continue;
        place.kernel = ranked->at[ranked->of_spot[i]].name;
        place.process = place.code_object = 0;
        merge(&ranked->merged, place, spot);
        if (place.source && !has_lines[ranked->of_spot[i]])
            merge(&ranked->merged,
                  (struct ks_site){place.kernel, spot->line_text, place.source, .is_line = true},
                  spot);
    }
    free(has_lines);
}

static int by_sum(const void *a, const void *b, void *hot)
{
    const struct ks_spot_value *x = a;
    const struct ks_spot_value *y = b;
    const struct ks_spot_column *columns = ((const struct ks_hotspots *)hot)->columns.at;
    enum ks_spot_kind kind = columns[x->column].kind;

    if (kind != columns[y->column].kind)
        return KS_ORDER(kind, columns[y->column].kind);
    return kind >= KS_SPOT_REASON && x->sum != y->sum ? KS_ORDER(y->sum, x->sum)
                                                      : KS_ORDER(x->column, y->column);
}

static int by_weight(const void *a, const void *b, void *unused)
{
    const struct ks_spot *x = *(const struct ks_spot *const *)a;
    const struct ks_spot *y = *(const struct ks_spot *const *)b;

    (void)unused;
    return x->weight != y->weight                 ? KS_ORDER(y->weight, x->weight)
           : x->place.address != y->place.address ? KS_ORDER(x->place.address, y->place.address)
                                                  : KS_ORDER(x, y);
}

static int by_total(const void *a, const void *b, void *unused)
{
    const struct ks_hot_kernel *x = a;
    const struct ks_hot_kernel *y = b;

    (void)unused;
    return x->total.weight != y->total.weight ? KS_ORDER(y->total.weight, x->total.weight)
                                              : strcmp(x->name, y->name);
}

/* With inlining, lines can overlap, so a total comes from the instructions if there are any. */
static void finish_kernel(struct ks_hot_kernels *ranked, struct ks_hot_kernel *kernel)
{
    const ks_spot_list *parts = kernel->instructions.count ? &kernel->instructions : &kernel->lines;

    KS_EACH (spot, *parts)
        ks_spot_merge(&kernel->total, *spot);
    KS_SORT(kernel->total.values, by_sum, (void *)ranked->profile);
    KS_SORT(kernel->instructions, by_weight, NULL);
    KS_SORT(kernel->lines, by_weight, NULL);
    if (kernel->lines.count) /* a file that lists only some instructions gives too little */
        kernel->total.weight = fmax(kernel->total.weight, kernel->lines.at[0]->weight);
    ranked->weight += kernel->total.weight;
}

static void sort_kernels(struct ranker *r)
{
    struct ks_hot_kernels *ranked = r->ranked;
    uint32_t *moved_to = KS_NEW(uint32_t, ranked->count);

    KS_SORT(*ranked, by_total, NULL);
    for (uint32_t i = 0; i < ranked->count; i++)
        moved_to[ks_strset_find(&r->kept, ks_str_of(ranked->at[i].name))] = i;
    for (size_t i = 0; i < ranked->profile->spots.count; i++)
        if (ranked->of_spot[i] != KS_NO_ID)
            ranked->of_spot[i] = moved_to[ranked->of_spot[i]];
    free(moved_to);
}

void ks_hot_kernels_rank(struct ks_hot_kernels *ranked, struct ks_profile *profile,
                         const struct ks_selection *selection, const struct ks_filter *filter)
{
    struct ranker r = {ranked, profile, selection, .filter = filter};

    *ranked = (struct ks_hot_kernels){.profile = &profile->hotspots};
    ranked->of_spot = KS_NEW(uint32_t, profile->hotspots.spots.count);
    merge_all(&r);
    KS_EACH (spot, ranked->merged.spots) {
        struct ks_hot_kernel *kernel =
            &ranked->at[ks_strset_find(&r.kept, ks_str_of(spot->place.kernel))];
        ks_spot_list *list = spot->place.is_line ? &kernel->lines : &kernel->instructions;

        KS_SORT(spot->values, by_sum, &profile->hotspots);
        KS_PUSH(*list, spot);
    }
    KS_EACH (kernel, *ranked)
        finish_kernel(ranked, kernel);
    sort_kernels(&r);
    if (ranked->count && (filter->launches.count || filter->devices.count))
        ks_profile_note(profile, "Hot spots are kept by kernel, so they cover all of a kernel's "
                                 "launches, whatever -d and --gpu-id select.");

    ks_strset_free(&r.names);
    ks_strset_free(&r.kept);
    ks_strset_free(&r.briefs);
    free(r.of_name.at);
    free(r.of_brief.at);
}

void ks_hot_kernels_free(struct ks_hot_kernels *ranked)
{
    KS_EACH (kernel, *ranked) {
        free(kernel->total.values.at);
        free(kernel->instructions.at);
        free(kernel->lines.at);
    }
    free(ranked->at);
    free(ranked->of_spot);
    ks_hotspots_free(&ranked->merged);
    *ranked = (struct ks_hot_kernels){0};
}

const struct ks_hot_kernel *ks_hot_kernels_find(const struct ks_hot_kernels *ranked,
                                                const struct ks_kernel *kernel)
{
    KS_EACH (hot, *ranked)
        if (hot->kernel == kernel)
            return hot;
    return NULL;
}
