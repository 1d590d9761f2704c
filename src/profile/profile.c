#include "profile/profile.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

struct ks_profile *ks_profile_new(void)
{
    struct ks_profile *profile = KS_NEW(struct ks_profile, 1);

    profile->device.arch = "unknown";
    profile->tidy_name = ks_buf_demangled;
    ks_store_init(&profile->store);
    return profile;
}

void ks_profile_drop_launches(struct ks_profile *profile)
{
    KS_EACH (details, profile->details)
        ks_details_free(details);
    free(profile->records.at);
    free(profile->launches);
    free(profile->joined);
    free(profile->idle_ns);
    profile->idle_ns = NULL;
    profile->records = (__typeof__(profile->records)){0};
    profile->launches = profile->joined = NULL;
    profile->details.count = profile->launch_count = 0;
    ks_store_free(&profile->store);
    ks_store_init(&profile->store);
    ks_hotspots_free(&profile->hotspots);
}

void ks_profile_free(struct ks_profile *profile)
{
    if (!profile)
        return;
    ks_profile_drop_launches(profile);
    ks_device_free(&profile->device);
    free(profile->notes.at);
    ks_strset_free(&profile->kernels);
    free(profile->labels.at);
    free(profile->details.at);
    ks_strset_free(&profile->counters);
    free(profile->skipped.at);
    ks_strset_free(&profile->shapes);
    ks_strset_free(&profile->layouts);
    free(profile->seen.at);
    ks_strset_free(&profile->described);
    free(profile->descriptions.at);
    free(profile->sources.at);
    ks_store_free(&profile->store);
    free(profile->passes.at);
    ks_strset_free(&profile->raw_names);
    free(profile->kernel_of_raw.at);
    ks_arena_free(&profile->arena);
    free(profile);
}

void ks_profile_add_source(struct ks_profile *profile, struct ks_source source)
{
    source.name = ks_arena_strdup(&profile->arena, source.name);
    if (source.run)
        source.run = ks_arena_strdup(&profile->arena, source.run);
    source.first_record = profile->records.count;
    source.record_count = 0;
    KS_PUSH(profile->sources, source);
}

void ks_profile_describe_counter(struct ks_profile *profile, const char *name, const char *label,
                                 const char *unit)
{
    if (ks_strset_add(&profile->described, ks_str_of(name)) == profile->descriptions.count)
        KS_PUSH(profile->descriptions,
                {ks_arena_strdup(&profile->arena, label), ks_arena_strdup(&profile->arena, unit)});
}

void ks_profile_note(struct ks_profile *profile, const char *format, ...)
{
    struct ks_error note;
    va_list args;

    va_start(args, format);
    vsnprintf(note.text, sizeof note.text, format, args);
    va_end(args);
    KS_EACH (old, profile->notes)
        if (!strcmp(*old, note.text))
            return;
    KS_PUSH(profile->notes, ks_arena_strdup(&profile->arena, note.text));
}

static int by_record(const void *record, const void *details)
{
    return KS_ORDER(*(const uint32_t *)record, ((const struct ks_details *)details)->record);
}

const struct ks_details *ks_profile_details(const struct ks_profile *profile, size_t launch)
{
    if (!profile->details.count)
        return NULL;
    return bsearch(&profile->launches[launch], profile->details.at, profile->details.count,
                   sizeof *profile->details.at, by_record);
}
