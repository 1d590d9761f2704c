/* `kernscope profile` on an Ascend device: from the options to a job for `msprof op`. */
#include "base/json.h"
#include "base/text.h"
#include "catalog/select.h"
#include "cli/profile.h"
#include "collect/gpu.h"
#include "collect/msprof.h"

bool ks_profile_is_for_ascend(const struct ks_profile_options *o)
{
    struct ks_error ignored;
    ks_gpu_list gpus = {0};

    if (o->planning.arch)
        return !strncasecmp(o->planning.arch, "ascend", strlen("ascend"));
    ks_gpus_find(&gpus);

    char *msprof = gpus.count ? NULL : ks_msprof_find(&ignored);
    bool found = msprof;
    free(msprof);
    ks_gpus_free(&gpus);
    return found;
}

static int refuse_amd_options(const struct ks_profile_options *o, struct ks_error *err)
{
    const struct ks_planning *planning = &o->planning;
    const char *option = planning->set || planning->list_sets ? "--set and --list-sets are"
                         : planning->pmc_file                 ? "--pmc-file is"
                         : planning->fewest                   ? "--fewest-passes is"
                         : o->multiplexing                    ? "--iteration-multiplexing is"
                         : o->ranges.count                    ? "--kernel-iteration-range is"
                         : o->sampling_method || o->sampling_interval
                             ? "the settings of --pc-sampling are"
                             : NULL;

    if (option)
        return ks_fail(err,
                       "%s for AMD GPUs; on Ascend, choose with -b or --aic-metrics, and -k, "
                       "--launch-count and --launch-skip",
                       option);
    if (o->aic_metrics && (planning->blocks.count || planning->roof_only || planning->no_roof))
        return ks_fail(
            err, "--aic-metrics replaces -b, --roof-only and --no-roof; give one or the other");
    return 0;
}

static bool wants_panel(const struct ks_planning *planning, const struct ks_panel *panel)
{
    bool is_roofline = panel->alias && !strcmp(panel->alias, "roofline");

    if (is_roofline && (planning->roof_only || planning->no_roof))
        return planning->roof_only;
    KS_EACH (word, planning->blocks)
        KS_EACH (table, panel->tables)
            KS_EACH (metric, (*table)->metrics)
                if (ks_selector_matches(*word, *metric, -1))
                    return true;
    return !planning->blocks.count && !planning->roof_only;
}

static int choose_metrics(const struct ks_profile_options *o, struct ks_buf *metrics,
                          struct ks_error *err)
{
    const struct ks_chip *chip = &o->planning.chip;
    ks_yaml_list extras = {0};

    KS_EACH (word, o->planning.blocks)
        if (ks_selector_check(chip, *word, err))
            return -1;
    ks_buf_puts(metrics, o->aic_metrics ? o->aic_metrics : "Default");
    if (!o->aic_metrics)
        ks_chip_section(chip, "aic_metrics", &extras);
    KS_EACH (extra, extras) {
        const char *text = ks_yaml_text(ks_chip_pick(chip, *extra));
        uint64_t id;

        KS_EACH (panel, chip->panels)
            if (text && ks_parse_uint(ks_str_of(text), &id) && id == (*panel)->id &&
                wants_panel(&o->planning, *panel))
                ks_buf_printf(metrics, ",%s", ks_yaml_key(*extra));
    }
    ks_buf_puts(metrics, o->sampling ? ",Source" : "");
    ks_buf_text(metrics);
    free(extras.at);
    return 0;
}

static void show_command(const struct ks_profile_options *o, const struct ks_msprof *msprof,
                         struct ks_buf *out)
{
    struct ks_buf command = {0};

    ks_msprof_describe(msprof, &command);
    if (o->planning.format == KS_PLAN_JSON) {
        struct ks_json json = ks_json_begin(out);

        command.count--;
        ks_json_string(&json, "arch", o->planning.chip.arch);
        ks_json_string(&json, "folder", o->folder);
        ks_json_string(&json, "command", ks_buf_text(&command));
        ks_json_finish(&json);
    } else {
        ks_buf_puts(out, "Would write ");
        ks_buf_terminal(out, ks_str_of(o->folder));
        ks_buf_printf(out, ", by running:\n%s", ks_buf_text(&command));
    }
    ks_buf_free(&command);
}

static int collect(struct ks_profile_options *o, struct ks_msprof *msprof, struct ks_buf *out,
                   struct ks_error *err)
{
    struct ks_planning *planning = &o->planning;

    if (refuse_amd_options(o, err) ||
        ks_chip_load(&planning->chip, &planning->catalog, "ascend",
                     planning->arch ? planning->arch : "ascend", err) ||
        choose_metrics(o, &msprof->metrics, err))
        return -1;
    KS_EACH (kernel, o->kernels)
        if (ks_msprof_add_kernels(msprof, *kernel, err))
            return -1;
    o->place.model = planning->chip.entry ? planning->chip.arch : "ascend";
    if ((!(msprof->program = ks_msprof_find(err)) && !o->dry_run) ||
        ks_profile_options_job(o, &msprof->job, err))
        return -1;
    if (o->dry_run) {
        show_command(o, msprof, out);
        return 0;
    }
    if (!o->launch_count && o->place.rank <= 0)
        ks_say("msprof op records the first launch%s; --launch-count N records more",
               o->kernels.count ? " that matches" : "");
    return ks_msprof_run(msprof, err);
}

int ks_profile_ascend(struct ks_profile_options *o, struct ks_buf *out, struct ks_error *err)
{
    struct ks_msprof msprof = {
        .application = o->command,
        .launch_count = o->launch_count,
        .launch_skip = o->launch_skip,
        .warm_up = o->warm_up,
    };
    int status = collect(o, &msprof, out, err);

    ks_msprof_free(&msprof);
    return status;
}
