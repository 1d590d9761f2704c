#include "analysis/isa/files.h"

#include "base/text.h"

struct ks_isa_file {
    struct ks_code_file source;
    struct ks_listing listing;
};

static bool is_wanted(const char *symbol, const char *const *names, size_t count)
{
    struct ks_buf readable = {0};
    bool wanted = !count;

    if (count)
        ks_buf_demangled(&readable, ks_str_of(symbol));
    for (size_t i = 0; i < count; i++)
        wanted |= strstr(symbol, names[i]) || strstr(ks_buf_text(&readable), names[i]);
    ks_buf_free(&readable);
    return wanted;
}

static int load_file(struct ks_isa_files *all, const char *path, const char *const *names,
                     size_t name_count, struct ks_error *err)
{
    struct ks_isa_file *file = KS_NEW(struct ks_isa_file, 1);

    KS_PUSH(all->files, file);
    file->source.path = path;
    file->listing.opcodes = all->opcodes;
    if (ks_listing_load(&file->listing, &file->source, all->analyser.options->arch[KS_ISA_AMDGPU],
                        err))
        return -1;
    KS_EACH (function, file->listing.functions) {
        struct ks_isa_result result;

        if (!is_wanted(function->name, names, name_count))
            continue;
        if (ks_isa_analyse(&all->analyser, &file->listing, function, &result, err))
            return -1;
        result.path = path;
        result.disassembled = file->source.disassembled;
        KS_PUSH(all->results, result);
    }
    return 0;
}

/* Sets each `partner[i]` of the first file's functions to one of the second's with its name. */
static size_t pair_by_name(const struct ks_isa_files *all, size_t first_count, size_t *partner)
{
    size_t *later = KS_NEW(size_t, all->results.count); /* the next of the same name */
    size_t *earliest = KS_NEW(size_t, all->results.count);
    struct ks_strset names = {0};
    size_t paired = 0;

    for (size_t i = all->results.count; i-- > first_count;) {
        uint32_t id = ks_strset_add(&names, ks_str_of(all->results.at[i].code->name));

        later[i] = earliest[id];
        earliest[id] = i;
    }
    for (size_t i = 0; i < first_count; i++) {
        uint32_t id = ks_strset_find(&names, ks_str_of(all->results.at[i].code->name));

        if (id != KS_NO_ID && earliest[id]) {
            partner[i] = earliest[id];
            earliest[id] = later[partner[i]];
            paired++;
        }
    }
    ks_strset_free(&names);
    free(earliest);
    free(later);
    return paired;
}

/* Pairs the first `first_count` results with the rest: by name, or failing that in order. */
static void make_groups(struct ks_isa_files *all, size_t first_count)
{
    const struct ks_isa_result *results = all->results.at;
    size_t *partner = KS_NEW(size_t, all->results.count);
    bool *taken = KS_NEW(bool, all->results.count);

    if (first_count && !pair_by_name(all, first_count, partner) &&
        2 * first_count == all->results.count)
        for (size_t i = 0; i < first_count; i++)
            partner[i] = first_count + i;
    for (size_t i = 0; i < all->results.count; i++) {
        if (partner[i]) {
            KS_PUSH(all->groups, {{&results[i], &results[partner[i]]}, 2});
            taken[partner[i]] = true;
        } else if (!taken[i]) {
            KS_PUSH(all->groups, {{&results[i]}, 1});
        }
    }
    free(partner);
    free(taken);
}

int ks_isa_files_load(struct ks_isa_files *all, const char *const *paths, size_t path_count,
                      const char *const *names, size_t name_count, struct ks_error *err)
{
    size_t before_last = 0;

    if (ks_opcodes_load(all->opcodes, all->analyser.catalog, err))
        return -1;
    for (size_t i = 0; i < path_count; i++) {
        before_last = all->results.count;
        if (load_file(all, paths[i], names, name_count, err))
            return -1;
    }
    if (!all->results.count)
        return ks_fail(err, "no function's name contains '%s'; without -k, all are listed",
                       names[0]);
    make_groups(all, path_count == 2 ? before_last : 0);
    return 0;
}

void ks_isa_files_free(struct ks_isa_files *all)
{
    KS_EACH (file, all->files) {
        ks_listing_free(&(*file)->listing);
        ks_buf_free(&(*file)->source.text);
        free(*file);
    }
    free(all->files.at);
    free(all->results.at);
    free(all->groups.at);
    ks_opcodes_free(all->opcodes);
    ks_isa_analyser_free(&all->analyser);
}
