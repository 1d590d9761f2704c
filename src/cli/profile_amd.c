/* `kernscope profile` on an AMD GPU: from the options and the device to a job for rocprofv3. */
#include "base/text.h"
#include "cli/profile.h"
#include "collect/amd_job.h"

static const char sampling_panel[] = "21";

/* The first GPU of the chip that --arch names, or else of any that can be planned for. */
static int choose_gpu(struct ks_profile_options *o, struct ks_amd_job *amd, struct ks_error *err)
{
    const char *arch = o->planning.arch;
    const ks_gpu_list *gpus = amd->gpus;

    KS_EACH (gpu, *gpus) {
        if (arch ? !strcasecmp(arch, gpu->device.arch)
                 : ks_planning_supports(&o->planning, gpu->device.arch)) {
            amd->device = &gpu->device;
            return ks_planning_load(&o->planning, gpu->device.arch, err);
        }
    }
    if (!arch && !gpus->count)
        return ks_fail(err, "found no AMD GPU in /sys/class/kfd; load the amdgpu driver, give a "
                            "container /dev/kfd and /dev/dri, or name the chip with --arch. For "
                            "Ascend, put msprof on $PATH");
    if (arch && gpus->count && !o->dry_run && !o->planning.list_sets)
        return ks_fail(err, "--arch %s: this machine's GPU is a %s", arch, gpus->at[0].device.arch);
    return ks_planning_load(&o->planning, arch ? arch : gpus->at[0].device.arch, err);
}

/* rocprof-compute also asks for sampling as `-b 21`. */
static void take_sampling_panel(struct ks_profile_options *o)
{
    ks_words *blocks = &o->planning.blocks;
    size_t kept = 0;

    KS_EACH (block, *blocks) {
        if (!strcmp(*block, sampling_panel))
            o->sampling = true;
        else
            blocks->at[kept++] = *block;
    }
    blocks->count = kept;
}

static int make_request(struct ks_profile_options *o, struct ks_amd_job *amd, struct ks_error *err)
{
    struct ks_rocprof *rocprof = &amd->rocprof;
    double channels = ks_gpu_number(&o->planning.chip, amd->device, "total_l2_chan");

    if (o->aic_metrics || o->launch_count || o->launch_skip || o->warm_up)
        return ks_fail(err, "--aic-metrics, --launch-count, --launch-skip and --warm-up are for "
                            "Ascend; on an AMD GPU, choose with -b and --kernel-iteration-range");
    take_sampling_panel(o);
    rocprof->application = o->command;
    rocprof->multiplexing = o->multiplexing;
    rocprof->sampling = (struct ks_sampling){o->sampling_method, NULL, o->sampling_interval};
    KS_EACH (kernel, o->kernels)
        ks_buf_printf(&rocprof->kernels, "%s%s", rocprof->kernels.count ? "|" : "", *kernel);
    KS_EACH (range, o->ranges)
        if (ks_rocprof_add_range(rocprof, *range, err))
            return -1;
    if (o->sampling && ks_rocprof_choose_sampling(rocprof, err))
        return -1;
    if (o->sampling && (o->kernels.count || o->ranges.count))
        ks_say("PC sampling covers every launch; choose among them with `kernscope analyze -k`");
    if (o->sampling && !ks_planning_chooses(&o->planning))
        return 0;
    return ks_planning_make(&o->planning, channels < UINT16_MAX ? (unsigned)channels : 0, err);
}

static void show_commands(const struct ks_profile_options *o, const struct ks_rocprof *rocprof,
                          struct ks_buf *out)
{
    if (rocprof->plan->passes.count || o->planning.format != KS_PLAN_TEXT)
        ks_report_plan(out, rocprof->plan, o->planning.format);
    if (o->planning.format != KS_PLAN_TEXT)
        return;
    ks_buf_puts(out, "\nWould write ");
    ks_buf_terminal(out, ks_str_of(o->folder));
    ks_buf_puts(out, ", by running:\n");
    for (size_t run = 0; run < ks_rocprof_runs(rocprof); run++) {
        struct ks_command command = {0};
        struct ks_buf text = {0};

        ks_rocprof_command(rocprof, run, o->folder, "SCRATCH", &command);
        ks_buf_command(&text, &command);
        ks_buf_terminal(out, ks_buf_view(&text));
        ks_buf_putc(out, '\n');
        ks_buf_free(&text);
        ks_command_free(&command);
    }
}

static int collect(struct ks_profile_options *o, struct ks_amd_job *amd, struct ks_buf *out,
                   struct ks_error *err)
{
    const struct ks_chip *chip = &o->planning.chip;
    const char *model = ks_gpu_model(chip, amd->device).name;

    o->place.model = model ? model : chip->arch;
    if (make_request(o, amd, err) || (ks_rocprof_find(&amd->rocprof, err) && !o->dry_run) ||
        ks_profile_options_job(o, &amd->job, err) ||
        ks_amd_job_fit(amd, ks_planning_goal(&o->planning), err))
        return -1;
    if (o->dry_run) {
        show_commands(o, &amd->rocprof, out);
        return 0;
    }
    if (!o->place.rank && ks_rocprof_runs(&amd->rocprof) > 1)
        ks_say(
            "each rank runs the command %zu times; if MPI cannot start twice under one launcher, "
            "use --iteration-multiplexing",
            ks_rocprof_runs(&amd->rocprof));
    return ks_amd_job_run(amd, err);
}

int ks_profile_amd(struct ks_profile_options *o, struct ks_buf *out, struct ks_error *err)
{
    static const struct ks_device unknown;
    ks_gpu_list gpus = {0};
    struct ks_amd_job amd = {
        .rocprof.plan = &o->planning.plan,
        .gpus = &gpus,
        .device = &unknown,
    };

    ks_gpus_find(&gpus);

    int status = choose_gpu(o, &amd, err);
    if (!status && o->planning.list_sets)
        ks_report_sets(out, &o->planning.chip, o->planning.format);
    else if (!status)
        status = collect(o, &amd, out, err);
    ks_rocprof_free(&amd.rocprof);
    ks_gpus_free(&gpus);
    return status;
}
