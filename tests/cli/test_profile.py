"""`kernscope profile` against the stand-in for rocprofv3. No test here touches a GPU."""

import contextlib
import csv
import fcntl
import gzip
import json
import os
import pty
import resource
import shutil
import signal
import subprocess
import sys

import standin  # also puts the demo on the path
import test_demo
from gpumodel import CHIPS, DEMO_KERNELS, schedule, write_workload
from support import KERNSCOPE, Case, metric
from test_demo import average, kernel

# Six counters of a block that has two slots.
THREE_PASSES = ["-b", "15.4.0", "15.4.1", "15.4.2", "15.4.3", "15.4.5", "15.4.6"]
ONE_PASS = ["-b", "l2.hit_rate"]


def snapshot(folder):
    return {p.name: p.read_bytes() for p in folder.iterdir() if p.is_file()}


def sysinfo(folder):
    with open(folder / "sysinfo.csv") as file:
        (row,) = csv.DictReader(file)
    return row


class ProfileCase(Case):
    def setUp(self):
        super().setUp()
        self.out, self.log = self.dir / "out", self.dir / "log"
        self.use("gfx942")

    def use(self, arch, **scene):
        self.env = standin.machine(self.dir, arch, log=self.log, **scene)

    def profile(self, *args, command=("true",), status=0, env=None, **options):
        self.log.unlink(missing_ok=True)
        place = [] if "-d" in args or "-n" in args else ["-d", self.out]
        args = ["profile", *place, *args, "--", *command]
        env = self.env | (env or {})
        return self.run_tool(*args, status=status, env=env, cwd=self.dir, **options)

    def runs(self):
        lines = self.log.read_text().splitlines() if self.log.exists() else []
        return [json.loads(line) for line in lines]

    def fail_in(self, run, *args, fault="crash"):
        return self.profile(*args, status=2, env={"STANDIN_FAULT": f"{run}:{fault}"}).stderr


class Answers(ProfileCase, test_demo.KnownAnswers):
    def test_profile_then_analyze(self):
        for arch in "gfx90a", "gfx942", "gfx950", "gfx1250":
            with self.subTest(arch):
                self.use(arch)
                done = self.profile("--overwrite")
                self.assertIn("stream_copy", done.stdout)
                self.assertEqual(done.stderr, f"kernscope: the profile is in {self.out}\n")

                run = self.analyze(self.out, "--per-kernel")
                self.assertEqual((run["dispatch_count"], run["unmatched_dispatches"]), (8, 0))
                self.assertFalse(run["partial"])
                self.assert_known_answers(run, tolerance=0.05)  # each pass has its own times

                plan = json.loads((self.out / "kernscope.json").read_text())
                self.assertEqual(len(self.runs()), len(plan["passes"]))
                for row in run["metrics"]:
                    self.assertNotIn("not_collected", row["flags"], row)
                    self.assertNotIn("out_of_range", row["flags"], row)
                    if "cross_pass" in row["flags"]:
                        self.assertIn(row["key"], plan["split_metrics"])

    def test_triage_gives_the_answers_of_a_full_profile(self):
        def answers(run):
            names = {k["id"]: k["name"] for k in run["kernels"]}
            verdicts = {(k["name"], k["bound"]) for k in run["kernels"]}
            return verdicts, {(names[f["kernel"]], f["rule"]) for f in run["findings"]}

        for arch, chip in CHIPS.items():
            with self.subTest(arch):
                self.use(arch)
                self.profile("--set", "triage", "--overwrite")
                self.assertLessEqual(len(self.runs()), 4)
                triage = self.analyze(self.out)
                write_workload(self.dir / arch, schedule(DEMO_KERNELS, chip, 8))
                self.assertEqual(answers(triage), answers(self.analyze(self.dir / arch)))
                self.assertEqual(kernel(triage, "copy")["bound"], "memory")
                for row in triage["metrics"]:
                    if row["id"].startswith("4.2."):
                        self.assertNotIn("not_collected", row["flags"], row)

    def test_a_users_own_counter_metric_and_set(self):
        (self.dir / "mine.yaml").write_text(
            "chips: gfx1250\n"
            "counters: [{GRBM_*: {COUNT: 0}}]\n"
            "sets: {mine: {metrics: [mine.active]}}\n"
            "panel: {id: 90, title: Mine}\n"
            "tables:\n"
            "- {id: 1, title: Mine, metrics: {mine.active: {name: Active, about: A share., "
            "unit: '%', formula: 100 * GRBM_GUI_ACTIVE_sum / GRBM_COUNT_sum}}}\n"
        )
        self.use("gfx1250")
        self.profile("--config-dir", "mine.yaml", "--set", "mine", "--format", "json", "-o", "r")
        (run,) = json.loads((self.dir / "r").read_text())["runs"]
        self.assertEqual(average(run, "mine.active"), 100)

    def test_sp_counters_are_not_blinded(self):
        self.use("gfx1250")
        self.profile("-b", "2.1.1", "7.14", "--fewest-passes")
        gemm = kernel(self.analyze(self.out, "--per-kernel"), "gemm")
        self.assert_work(gemm, "2.1.1", 2 * 8192**2, 0.05)  # a multiply-add for each result

    def test_several_processes_stay_apart(self):
        self.use("gfx942", processes=3)
        self.profile(*THREE_PASSES)
        self.assertEqual(self.analyze(self.out)["dispatch_count"], 24)
        with gzip.open(self.out / "results_pmc_perf_0.csv.gz", "rt") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual({int(row["Dispatch_ID"]) for row in rows}, set(range(1, 25)))
        self.assertEqual(len({row["GUID"] for row in rows}), 3)

    def test_filters(self):
        (self.dir / "gemm").touch()  # a file of that name must not end the list
        self.use("gfx942", launches=24)
        self.profile(*ONE_PASS, "-k", "copy", "gemm", "--kernel-iteration-range", "1", "3:4,6")
        self.assertIn("[1,3-4,6]", self.runs()[0])
        self.assertEqual([k["count"] for k in self.analyze(self.out)["kernels"]], [4, 4])

    def test_plan_files_serve_rocprofv3_by_themselves(self):
        for arch in "gfx942", "gfx1250":
            self.use(arch)
            text = self.run_tool("plan", "--arch", arch, "-b", 2, "-o", "a b", cwd=self.dir).stdout
            script = text[text.index("    plan=") :].replace("COMMAND", "true")
            subprocess.run(
                ["sh", "-ec", script], cwd=self.dir, env=os.environ | self.env, check=True
            )
            copy = kernel(self.analyze(self.out, "--per-kernel"), "copy")
            self.assert_work(copy, "sol.fabric_read_bw", 2**30, 0.05)
            shutil.rmtree(self.out)

    def test_the_stand_in_refuses_an_overfull_pass(self):
        args = "rocprofv3 --pmc TD_TD_BUSY TD_TC_STALL TD_SPI_STALL --output-format csv -- true"
        done = subprocess.run(args.split(), env=os.environ | self.env, capture_output=True)
        self.assertIn(b"EXCEEDS_HW_LIMIT", done.stderr)


class Multiplexing(ProfileCase, test_demo.KnownAnswers):
    def test_one_run_gives_the_known_answers(self):
        for arch, launches in ("gfx942", 4 * 13), ("gfx1250", 4 * 29):
            self.use(arch, launches=launches)
            done = self.profile("--iteration-multiplexing", "--overwrite")
            self.assertEqual(len(self.runs()), 1)
            self.assertNotIn("missed", done.stderr)
            self.assertEqual("128 KiB" in done.stderr, arch == "gfx942")
            self.assert_known_answers(self.analyze(self.out, "--per-kernel"), tolerance=1e-6)

    def test_a_loop_as_long_as_the_plan_still_meets_every_group(self):
        self.use("gfx942", kernels=3, launches=30)
        done = self.profile(*THREE_PASSES, "--iteration-multiplexing", "kernel_launch_params")
        self.assertNotIn("missed", done.stderr)

    def test_kernels_that_missed_a_group_are_named(self):
        self.use("gfx942", kernels=2, launches=5)  # the copy gets groups 0, 2, 1; the GEMM 1, 0
        said = self.profile(*THREE_PASSES, "--iteration-multiplexing").stderr
        self.assertIn("missed 1 of 3 counter groups: void tiled_gemm", said)
        self.assertNotIn("stream_copy", said)
        self.assertNotIn("did not return", said)


class Device(ProfileCase):
    def test_specification_from_the_topology(self):
        self.profile("-n", "app", *ONE_PASS)
        row = sysinfo(self.dir / "workloads/app/MI300X_A1")
        wanted = dict(gpu_arch="gfx942", cu_per_gpu=304, se_per_gpu=32, sqc_per_gpu=160, num_xcd=8)
        wanted |= dict(max_sclk=2100, max_mclk=1300, gpu_l1=32, gpu_l2=4096, max_waves_per_cu=32)
        wanted |= dict(total_l2_chan=128, num_memory_channels=128, gpu_series="MI300")
        self.assertEqual({k: row[k] for k in wanted}, {k: str(v) for k, v in wanted.items()})

    def test_a_partition(self):
        standin.add_gpu(self.dir / "sys", 1, "gfx942", num_xcc=1, simd_count=4 * 38, array_count=8)
        board = self.dir / "sys/class/drm/renderD128/device"
        board.mkdir(parents=True)
        (board / "current_memory_partition").write_text("NPS4\n")
        (board / "pp_dpm_mclk").write_text("0: 900Mhz *\n1: 1250Mhz\n")
        self.profile("-b", "18.2")
        row = sysinfo(self.out)
        got = [row[k] for k in ("total_l2_chan", "num_memory_channels", "max_mclk")]
        self.assertEqual(got, ["16", "32", "1250"])
        self.assertEqual(sum(word.startswith("TCC_HIT[") for word in self.runs()[0]), 16)

    def test_the_gpu_that_ran_the_kernels_is_the_one_recorded(self):
        standin.add_gpu(self.dir / "sys", 0, "gfx942", max_engine_clk_fcompute=1000)
        self.profile(*ONE_PASS)
        self.assertEqual(sysinfo(self.out)["max_sclk"], "2100")
        standin.add_gpu(self.dir / "sys", 0, "gfx90a")
        self.assertIn("give --arch gfx942", self.profile(*ONE_PASS, "--overwrite", status=2).stderr)

    def test_an_integrated_gpu_is_passed_over(self):
        standin.add_gpu(self.dir / "sys", 0, "gfx942", gfx_target_version=100306)
        self.profile(*ONE_PASS)
        self.assertEqual(sysinfo(self.out)["gpu_arch"], "gfx942")

    def test_no_topology(self):
        shutil.rmtree(self.dir / "sys")
        self.assertIn("--arch", self.profile(status=2).stderr)
        self.profile("--arch", "gfx942", *ONE_PASS)
        row = sysinfo(self.out)
        self.assertEqual([row[k] for k in ("cu_per_gpu", "max_mclk")], ["304", ""])

    def test_the_wrong_chip(self):
        self.assertIn("is a gfx942", self.profile("--arch", "gfx950", status=2).stderr)

    def test_what_the_installed_sdk_defines_is_not_defined_again(self):
        program = self.dir / "rocm/bin/rocprofv3"
        config = self.dir / "rocm/share/rocprofiler-sdk/config.yaml"
        for path in program, config:
            path.parent.mkdir(parents=True)
        program.touch(0o755)
        entry = dict(name="SQ_VMEM_TA_ADDR_FIFO_FULL", definitions=[dict(architectures=["gfx942"])])
        config.write_text(json.dumps({"rocprofiler-sdk": dict(counters=[entry])}))
        env = {"PATH": "/nonexistent", "ROCM_PATH": str(self.dir / "rocm")}
        for name, needs in ("SQ_VMEM_TA_ADDR_FIFO_FULL", False), ("SQ_VMEM_TA_CMD_FIFO_FULL", True):
            (self.dir / "pmc").write_text(f"pmc: {name}")
            text = self.profile("--pmc-file", "pmc", "--dry-run", env=env).stdout
            self.assertIn(str(program), text)
            self.assertEqual(" -E " in text, needs)


class Running(ProfileCase):
    def test_arguments_arrive_intact(self):
        words = ["a b", "$(touch x);*", "", "--", "-b", "'\"\n=é"]
        script = "import json, sys; print(json.dumps(sys.argv[1:]))"
        done = self.profile(*ONE_PASS, command=[sys.executable, "-c", script, *words])
        self.assertEqual(json.loads(done.stdout.splitlines()[0]), words)
        self.assertFalse((self.dir / "x").exists())
        record = json.loads((self.out / "kernscope.json").read_text())
        self.assertEqual((record["format_version"], record["command"][3:]), (1, words))

    def test_each_pass_reads_the_same_input(self):
        (self.dir / "in").write_text("hello\n")
        with open(self.dir / "in") as file:
            done = self.profile(*THREE_PASSES, command=["cat"], stdin=file)
        self.assertEqual(done.stdout.count("hello"), 3)

    def test_a_summary_in_json_has_standard_output_to_itself(self):
        for more in [], ["--overwrite", "-o", "-"]:
            done = self.profile(*ONE_PASS, "--format", "json", *more, command=["echo", "hello"])
            self.assertIn("hello", done.stderr)
            self.assertGreater(average(json.loads(done.stdout)["runs"][0], "l2.hit_rate"), 0)

    def test_progress_gives_the_time_left(self):
        said = self.profile(*THREE_PASSES, "-V").stderr
        self.assertRegex(said, r"pass 2 of 3, about \d+:\d\d:\d\d left\n.*rocprofv3 --pmc")

    def test_counters_that_did_not_come_back_are_named(self):
        self.use("gfx942", unknown="TCC_MISS_sum")
        self.assertIn("did not return TCC_MISS_sum\n", self.profile(*ONE_PASS).stderr)
        self.assertIn("not_collected", metric(self.analyze(self.out), "l2.hit_rate")["flags"])

    def test_a_pass_of_only_unknown_counters_does_not_stop_the_rest(self):
        (self.dir / "pmc").write_text("pmc: SQ_NEW\npmc: SQ_WAVES\n")
        self.assertIn("did not return SQ_NEW\n", self.profile("--pmc-file", "pmc").stderr)

    def test_an_application_that_varies(self):
        said = self.profile(*THREE_PASSES, env={"STANDIN_FAULT": "2:extra"}).stderr
        self.assertIn("pass 2 saw 9 launches", said)
        self.assertEqual(self.analyze(self.out)["unmatched_dispatches"], 1)

    def test_failures_before_any_data_leave_nothing_behind(self):
        for args, options, phrase in (
            ([], dict(command=["false"]), "exit status 1"),
            ([], dict(command=["./absent"]), "cannot run './absent'"),
            ([], dict(env={"STANDIN_LAUNCHES": "0"}), "launched no kernel"),
            (["-k", "nothing"], {}, "no launch matched"),
            (
                [],
                dict(env={"PATH": "/nonexistent", "ROCM_PATH": "/nonexistent"}),
                "rocprofiler-sdk",
            ),
            (["--kernel-iteration-range", "0"], {}, "counted from 1"),
            (["--kernel-iteration-range", "5-3"], {}, "'5-3'"),
            (["--kernel-iteration-range", "1-99999999999"], {}, "at most"),
            (["-d", "%env{UNSET_VARIABLE}%"], {}, "is not set"),
            (["true"], {}, "put `--` before"),
        ):
            self.assertIn(phrase, self.profile(*args, status=2, **options).stderr)
            self.assertLessEqual(len(self.runs()), 1)
            self.assertFalse(self.out.exists())

    def test_dry_run_and_list_sets_touch_nothing(self):
        text = self.profile(*THREE_PASSES, "--dry-run", command=["app", "a b"]).stdout
        self.assertEqual(text.count("-- app 'a b'\n"), 3)
        self.assertIn("launch_stats", self.run_tool("profile", "--list-sets", env=self.env).stdout)
        self.assertFalse(self.out.exists() or self.runs())


class Safety(ProfileCase):
    def assert_partial(self, folder, finished):
        run = self.analyze(folder)
        self.assertEqual((run["partial"], run["pass_count"]), (True, finished))
        self.assertIn(f"partial: {finished} of 3 passes", self.run_tool("analyze", folder).stdout)

    def assert_resumes(self, passes, *args):
        self.profile(*THREE_PASSES, "--resume", *args)
        self.assertEqual(len(self.runs()), passes)
        run = self.analyze(self.out)
        self.assertEqual((run["partial"], run["pass_count"]), (False, 3))
        self.assertEqual(list(self.out.glob(".*")), [])

    def test_a_folder_in_use_is_refused(self):
        self.out.mkdir()
        (self.out / "notes.txt").write_text("mine")
        self.assertIn("--overwrite", self.profile(status=2).stderr)
        self.assertIn("no profile", self.profile("--resume", status=2).stderr)
        self.assertEqual((snapshot(self.out), self.runs()), ({"notes.txt": b"mine"}, []))

    def test_overwrite_replaces_the_profile_and_nothing_else(self):
        self.profile(*THREE_PASSES)
        (self.out / "notes.csv").write_text("mine")
        (self.out / "pmc_perf.csv").write_text("of an older layout")
        self.profile(*ONE_PASS, "--overwrite")
        names = "kernscope.json notes.csv perfmon profiling_config.yaml results_pmc_perf_0.csv.gz"
        self.assertEqual(sorted(os.listdir(self.out)), [*names.split(), "sysinfo.csv"])
        self.assertEqual(os.listdir(self.out / "perfmon"), ["pmc_perf_0.yaml"])

    def test_overwrite_spares_files_that_only_look_like_a_workloads(self):
        mine = "SQLite_notes.db pmc_perf_backup.csv pmc_performance.db SQ_LEVEL_WAVES.old.csv"
        mine += " empirRoof_gpu-notes.txt"
        old = "pmc_perf_3.csv pmc_perf_3_4100.db SQ_LEVEL_WAVES.db SQC_DCACHE_INFLIGHT_LEVEL.csv"
        old += " results_SQ_IFETCH_LEVEL.csv results_pmc_perf_SQ_LEVEL_WAVES_ACCUM.csv.gz"
        old += " empirRoof_gpu-0_FP32.pdf"
        self.out.mkdir()
        for name in mine.split() + old.split():
            (self.out / name).touch()
        self.profile(*ONE_PASS, "--overwrite")
        left = set(os.listdir(self.out))
        self.assertEqual((set(mine.split()) - left, set(old.split()) & left), (set(), set()))

    def test_a_failure_leaves_a_folder_that_the_user_made(self):
        self.out.mkdir()
        self.fail_in(1, *ONE_PASS)
        self.assertEqual(os.listdir(self.out), [])

    def test_a_failed_resumption_deletes_nothing(self):
        self.fail_in(3, *THREE_PASSES)
        (self.out / "partial.yaml").write_text("")  # as a power cut may leave it
        before = snapshot(self.out)
        self.fail_in(1, *THREE_PASSES, "--resume")
        for name in "results_pmc_perf_0.csv.gz", "results_pmc_perf_1.csv.gz":
            self.assertEqual((self.out / name).read_bytes(), before[name])
        self.assert_resumes(3)

    def test_the_old_profile_stays_until_the_new_is_complete(self):
        self.profile(*ONE_PASS)
        before = snapshot(self.out)
        for run in 1, 3:
            self.assertIn("untouched", self.fail_in(run, *THREE_PASSES, "--overwrite"))
            self.assertEqual(snapshot(self.out), before)
            self.assertFalse(self.analyze(self.out)["partial"])
        self.assert_partial(self.out / ".kernscope-new", 2)
        self.assert_resumes(1, "--overwrite")

    def test_a_move_that_was_cut_off_is_finished(self):
        self.profile(*THREE_PASSES)
        (self.out / ".kernscope-ready").mkdir()
        for name in "perfmon", "results_pmc_perf_2.csv.gz":
            (self.out / name).rename(self.out / ".kernscope-ready" / name)
        (self.out / "partial.yaml").write_text("finished: 0\ntotal: 3\n")
        self.assert_resumes(0)

    def test_a_crash(self):
        said = self.fail_in(2, *THREE_PASSES)
        self.assertRegex(said, "pass 2 of 3: .*signal 9.*1 finished pass.*--resume")
        self.assert_partial(self.out, 1)
        self.assertIn("--resume", self.profile(*THREE_PASSES, status=2).stderr)
        self.assert_resumes(2)
        self.assert_resumes(0)

    def test_resuming_needs_the_same_job(self):
        self.fail_in(2, *THREE_PASSES)
        before = snapshot(self.out)
        self.profile(*ONE_PASS, "--resume", status=2)
        said = self.profile(*THREE_PASSES, "--resume", command=["echo"], status=2).stderr
        self.assertIn("another command", said)
        self.assertEqual(snapshot(self.out), before)

    def test_a_full_disk_under_the_collector(self):
        self.assertIn("counter_collection.csv", self.fail_in(3, *THREE_PASSES, fault="truncate"))
        self.assert_partial(self.out, 2)
        self.assert_resumes(1)

    def test_a_full_disk_under_kernscope(self):
        """In its second run, the application takes away kernscope's right to write large files."""
        script = (
            "import os, resource, sys\n"
            "kernscope = int(open(f'/proc/{os.getppid()}/stat').read().split()[3])\n"
            "if len(open(sys.argv[1]).readlines()) == 2:\n"
            f"    resource.prlimit(kernscope, {resource.RLIMIT_FSIZE}, (200, 200))\n"
        )
        done = self.profile(
            *THREE_PASSES, command=[sys.executable, "-c", script, self.log], status=2
        )
        self.assertRegex(done.stderr, "results_pmc_perf_1.csv.gz: File too large.*--resume")
        self.assert_partial(self.out, 1)

    def test_signals(self):
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGKILL:
            shutil.rmtree(self.out, ignore_errors=True)
            self.log.unlink(missing_ok=True)
            with subprocess.Popen(
                [KERNSCOPE, "profile", "-d", self.out, *THREE_PASSES, "--", "true"],
                env=os.environ | self.env | {"STANDIN_FAULT": "2:hang"},
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            ) as tool:
                collector = int(tool.stdout.readline().split()[1])
                tool.send_signal(number)
                if number == signal.SIGKILL:
                    os.kill(collector, number)
                said = tool.communicate()[1]
            self.assertEqual(tool.returncode, -number)
            self.assertEqual(b"--resume" in said, number != signal.SIGKILL)
            self.assert_partial(self.out, 1)
            self.assert_resumes(2)

    def test_two_at_once(self):
        self.out.mkdir()
        lock = os.open(self.out, os.O_RDONLY)
        self.addCleanup(os.close, lock)
        fcntl.flock(lock, fcntl.LOCK_EX)
        self.assertIn("another kernscope", self.profile("--overwrite", status=2).stderr)


class Ranks(ProfileCase):
    def rank(self, rank, size, *args, fault="", **options):
        env = dict(OMPI_COMM_WORLD_RANK=str(rank), OMPI_COMM_WORLD_SIZE=str(size))
        env |= dict(SLURM_PROCID="0", SLURM_NTASKS="1", STANDIN_FAULT=fault)  # mpirun in sbatch
        return self.profile(*args, env=env, **options)

    def test_each_has_its_folder_and_all_one_plan(self):
        summaries = [self.rank(rank, 2, "-n", "job", "-b", 12).stdout for rank in range(2)]
        self.assertEqual([bool(text) for text in summaries], [True, False])
        first, second = (self.dir / f"workloads/job/{rank}/kernscope.json" for rank in range(2))
        self.assertEqual(first.read_text(), second.read_text())

    def test_a_rank_that_uses_no_gpu_keeps_in_step(self):
        self.use("gfx942", launches=0)
        self.rank(0, 2, *THREE_PASSES)
        self.assertEqual(len(self.runs()), 3)

    def test_a_launchers_terminal_gets_no_colour(self):
        """mpirun gives each process a terminal, wherever its own output goes."""
        for size in 0, 1, 2:
            env = dict(TERM="xterm", NO_COLOR="")
            if size:
                env |= dict(OMPI_COMM_WORLD_RANK="0", OMPI_COMM_WORLD_SIZE=str(size))
            ours, its = pty.openpty()
            self.addCleanup(os.close, ours)
            args = [KERNSCOPE, "profile", "-d", self.dir / f"{size}", *ONE_PASS, "--", "true"]
            env = os.environ | self.env | env
            with subprocess.Popen(args, env=env, stdout=its, stderr=subprocess.DEVNULL) as tool:
                os.close(its)
                text = b""
                with contextlib.suppress(OSError):  # how a terminal ends
                    while piece := os.read(ours, 4096):
                        text += piece
            self.assertEqual(tool.returncode, 0)
            self.assertIn(b"stream_copy", text)
            self.assertEqual(b"\033[" in text, not size)

    def test_placeholders(self):
        env = dict(SLURM_PROCID="3", SLURM_NTASKS="4", TAG="t")
        self.profile("-d", "50%/%gpumodel%-%env{TAG}%-%rank%", *ONE_PASS, env=env)
        self.assertTrue((self.dir / "50%/MI300X_A1-t-3/sysinfo.csv").exists())

    def test_a_batch_script_is_no_rank(self):
        self.profile(*ONE_PASS, env=dict(SLURM_PROCID="0", SLURM_NTASKS="1"))
        self.assertTrue((self.out / "sysinfo.csv").exists())

    def test_all_resume_from_the_slowest(self):
        self.rank(0, 2, *THREE_PASSES, fault="3:crash", status=2)
        self.rank(1, 2, *THREE_PASSES, fault="2:crash", status=2)
        self.rank(0, 2, *THREE_PASSES, "--resume")
        self.assertEqual(len(self.runs()), 2)

    def test_overwriting_with_fewer_ranks_leaves_no_old_one(self):
        self.profile(*ONE_PASS)
        self.assertIn("--overwrite", self.rank(1, 3, *ONE_PASS, status=2).stderr)
        for size in 3, 2:
            for rank in range(size):
                self.rank(rank, size, *ONE_PASS, "--overwrite")
        self.assertEqual(sorted(os.listdir(self.out)), ["0", "1"])


class Sampling(ProfileCase):
    def sampled(self, *args):
        """The stand-in's arguments for the last run."""
        self.assertIn("stream_copy", self.profile("--overwrite", "--pc-sampling", *args).stdout)
        self.assertFalse((self.out / "partial.yaml").exists())
        return " ".join(self.runs()[-1])

    def test_alone(self):
        self.use("gfx942", processes=2)
        for _ in range(2):
            words = self.sampled()
        self.assertIn("stochastic --pc-sampling-unit cycles --pc-sampling-interval 1048576", words)
        self.assertEqual(len(self.runs()), 1)
        self.assertEqual(len(list(self.out.glob("[0-9]*_ps_file_results.json"))), 2)
        self.assertEqual(sysinfo(self.out)["gpu_arch"], "gfx942")

    def test_after_counters(self):
        words = self.sampled(
            *ONE_PASS, "--pc-sampling-method=host_trap", "--pc-sampling-interval=7"
        )
        self.assertIn("host_trap --pc-sampling-unit time --pc-sampling-interval 7", words)
        self.assertEqual(len(self.runs()), 2)
        self.assertGreater(average(self.analyze(self.out), "l2.hit_rate"), 0)

    def test_what_a_chip_offers(self):
        self.assertIn("power of two", self.profile("--pc-sampling-interval", 1000, status=2).stderr)
        self.use("gfx90a")
        self.assertIn("host_trap", self.sampled())
        said = self.profile("--pc-sampling-method", "stochastic", status=2).stderr
        self.assertIn("use --pc-sampling-method host_trap", said)
        self.use("gfx908")
        self.assertIn("cannot sample", self.profile("-b", 21, status=2).stderr)
