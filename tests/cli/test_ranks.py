"""A folder of ranks as one run. All the profiles here are synthetic."""

import csv
import io
import random
import shutil
import sqlite3
import statistics
import subprocess
import sys

import ascend_files
import samples
from support import (
    ROOT,
    SHARED,
    Case,
    launch,
    long_rows,
    metric,
    needs_shared,
    wide_rows,
    write_csv,
)

RANK_FIELDS = ("path", "notes", "ranks", "straggler", "damaged_ranks", "spread", "rank")


def hits(kernel, ns, hit=1, miss=1, **cells):
    return launch(kernel, ns, TCC_HIT_sum=hit, TCC_MISS_sum=miss, **cells)


def pairs(items, *keys):
    return [tuple(item[key] for key in keys) for item in items]


class JobCase(Case):
    def job(self, ranks, name="job", pattern="{}", **specs):
        """`ranks` is a list of each rank's launches, or a map from numbers to them."""
        for rank, launches in ranks.items() if isinstance(ranks, dict) else enumerate(ranks):
            files = {"pmc_perf.csv": wide_rows(launches)}
            self.workload(files, f"{name}/{pattern.format(rank)}", **specs)
        return self.dir / name

    def demo(self, folder, *options):
        script = [sys.executable, "-B", ROOT / "demo/make_demo.py"]
        subprocess.run([*script, self.dir / folder, *map(str, options)], check=True)

    def random_ranks(self, seed, count):
        rng = random.Random(seed)

        def one():
            counters = dict(SQ_WAVES=rng.randint(1, 99), GRBM_GUI_ACTIVE=rng.randint(1, 9999))
            name = f"k{rng.randrange(6)}"
            return hits(name, rng.randint(1, 9999), rng.randrange(99), rng.randrange(9), **counters)

        return [[one() for _ in range(rng.randint(1, 40))] for _ in range(count)]

    def assert_close(self, ours, theirs, where=""):
        if isinstance(theirs, dict):
            self.assertEqual(ours.keys() - RANK_FIELDS, theirs.keys() - RANK_FIELDS, where)
            for key in theirs.keys() - RANK_FIELDS:
                self.assert_close(ours[key], theirs[key], f"{where}.{theirs.get('key', '')}.{key}")
        elif isinstance(theirs, list):
            for a, b in zip(ours, theirs, strict=True):
                self.assert_close(a, b, where)
        elif isinstance(theirs, float) and ours is not None:
            self.assertAlmostEqual(ours, theirs, delta=1e-9 * abs(theirs) + 1e-12, msg=where)
        else:
            self.assertEqual(ours, theirs, where)

    def cut_short(self, job, rank):
        table = job / str(rank) / "pmc_perf.csv"
        table.write_text(table.read_text().rsplit(",", 4)[0])


class Pooling(JobCase):
    def test_ratios_pool_over_ranks(self):
        job = self.job([[hits("a", 100, 90, 10)], [hits("a", 300, 1000, 9000)]])
        run = self.analyze(job)
        values = metric(run, "l2.hit_rate")["values"]
        self.assertAlmostEqual(values["avg"], 100 * 1090 / 10100)
        self.assertEqual((values["min"], values["max"]), (10, 90))
        self.assertEqual(pairs(run["ranks"], "rank", "total_ns"), [(0, 100), (1, 300)])
        self.assertEqual((run["dispatch_count"], run["notes"], run["damaged_ranks"]), (2, [], []))

    def test_a_job_equals_one_profile_of_all_its_launches(self):
        options = (["--per-kernel"], ["-k", 0, 3], ["-k", "k1", "-n", "per_wave"], ["-b", 99])
        for seed, words in enumerate(options):
            ranks = self.random_ranks(seed, 7)
            job = self.job(ranks, f"job{seed}")
            rows = wide_rows(one for launches in ranks for one in launches)
            whole = self.workload({"pmc_perf.csv": rows}, f"whole{seed}")
            with self.subTest(words):
                self.assert_close(self.analyze(job, *words), self.analyze(whole, *words))

    def test_one_rank_has_the_verdicts_findings_and_pictures_of_its_profile(self):
        self.demo("job/0")
        job = self.analyze(self.dir / "job", "--per-kernel")
        self.assertEqual(
            [k["bound"] for k in job["kernels"]], ["compute", "memory", "memory", "launch"]
        )
        self.assertTrue(job["findings"])
        self.assert_close(job, self.analyze(self.dir / "job/0", "--per-kernel"))

    def test_threads_do_not_change_a_byte(self):
        job = self.job(self.random_ranks(9, 20))
        words = ["analyze", job, "--per-kernel", "--format", "json"]
        outputs = {self.run_tool(*words, env={"KERNSCOPE_THREADS": n}).stdout for n in "137"}
        self.assertEqual(len(outputs), 1)

    def test_the_median_is_exact_for_many_launches(self):
        times = [[1 + (i * 7919 + rank) % 10007 for i in range(3000)] for rank in range(3)]
        job = self.job([[hits("a", ns) for ns in rank] for rank in times])
        (kernel,) = self.analyze(job, "-b", 0)["kernels"]
        self.assertEqual(kernel["median_ns"], statistics.median(sum(times, [])))

    def test_ranks_may_have_different_passes(self):
        for rank in range(11):  # more layouts than there are shared bindings
            rows = long_rows([launch("a", 10, **{f"X{rank}": 1, "TCC_HIT_sum": rank})])
            misses = long_rows([launch("a", 10, TCC_MISS_sum=5)])
            self.workload({"results_0.csv": rows, "results_1.csv": misses}, f"job/{rank}")
        rate = metric(self.analyze(self.dir / "job"), "l2.hit_rate")
        self.assertEqual((rate["values"]["avg"], rate["flags"]), (50, ["cross_pass"]))

    def test_a_kernel_that_missed_a_multiplexed_pass_is_not_collected(self):
        hit, miss = dict(TCC_HIT_sum=1), dict(TCC_MISS_sum=3)
        a = [launch("a", 900, **hit), launch("a", 900, **miss)]
        idle = [launch("idle", 50, TCC_HIT_sum=0), launch("idle", 50, TCC_MISS_sum=0)]
        ranks = [a + idle + [launch("b", 9, **hit)], a[::-1] + [launch("b", 9, **hit)]]
        for rank, launches in enumerate(ranks):
            self.workload({"results_0.csv": long_rows(launches)}, f"job/{rank}")
        kernels = self.analyze(self.dir / "job", "--per-kernel")["kernels"]
        self.assertEqual(
            [metric(kernel, "l2.hit_rate")["flags"] for kernel in kernels],
            [["cross_pass"], ["undefined"], ["not_collected"]],
        )
        whole = metric(self.analyze(self.dir / "job", "-k", "b"), "l2.hit_rate")
        self.assertEqual(whole["flags"], ["not_collected"])

    def test_a_rank_that_lacks_counters_is_named_and_not_counted_as_zero(self):
        run = self.analyze(self.job([[launch("a", SQ_WAVES=1)], [hits("a", 5, 3, 1, SQ_WAVES=1)]]))
        rate = metric(run, "l2.hit_rate")
        self.assertEqual((rate["values"]["avg"], rate["flags"]), (75, []))
        self.assertRegex(run["notes"][0], "^In rank 0: Some counters")

    def test_raw_counters_that_the_first_rank_lacks_are_named(self):
        job = self.job([[launch("a", ONE=1)], [launch("a", ONE=3, TWO=1)]])
        run = self.analyze(job, "-b", "counters")
        self.assertEqual(metric(run, "counter.ONE")["values"]["avg"], 2)
        self.assertRegex(run["notes"][0], "^In rank 1: .*--rank")

    def test_explain_sums_each_ranks_counters(self):
        job = self.job([[hits("a", 100, 90, 10)], [hits("a", 300, 1000, 9000)]])
        text = self.run_tool("explain", "l2.hit_rate", "-p", job).stdout
        for number in ("1,090", "9,010", "10.79"):
            self.assertIn(number, text)


class Spread(JobCase):
    def uneven(self):
        return self.job(
            [
                [hits("a", 100), hits("a", 100), hits("b", 50)],
                [hits("a", 190), hits("b", 50)],
                [hits("a", 210), hits("b", 170), hits("c", 20)],
            ]
        )

    def test_each_kernels_time_across_ranks(self):
        a, b, c = (kernel["spread"] for kernel in self.analyze(self.uneven())["kernels"])
        self.assertEqual(
            a,
            dict(
                ranks=3,
                min_ns=190,
                mean_ns=200,
                max_ns=210,
                imbalance_pct=5,
                fastest_rank=1,
                slowest_rank=2,
            ),
        )
        self.assertEqual((b["mean_ns"], b["fastest_rank"], c["ranks"]), (90, 0, 1))

    def test_the_straggler_and_where_it_loses_time(self):
        job = self.uneven()
        found = self.analyze(job)["straggler"]
        self.assertAlmostEqual(found.pop("excess_pct"), 100 * 155 / 245)
        self.assertEqual(
            found, dict(rank=2, total_ns=400, others_median_ns=245, kernel=1, kernel_excess_ns=120)
        )
        for words in ([], ["-b", 0], ["--all"]):
            self.assertIn("straggler is rank 2", self.run_tool("analyze", job, *words).stdout)

    def test_even_ranks_have_no_straggler(self):
        job = self.job([[hits("a", 1000)], [hits("a", 1049)]])
        self.assertIsNone(self.analyze(job)["straggler"])
        self.assertIn("No rank lags. The slowest is rank 1", self.run_tool("analyze", job).stdout)

    def test_the_summary_keeps_to_its_size(self):
        self.demo("job/0", "--kernels", 30, "--layout", "wide")
        for rank in range(1, 40, 2):
            shutil.copytree(self.dir / "job/0", self.dir / f"job/{rank}")
            if rank % 3:
                self.cut_short(self.dir / "job", rank)
        lines = self.run_tool("analyze", self.dir / "job").stdout.splitlines()
        self.assertLessEqual(len(lines), 60)
        self.assertLessEqual(max(map(len, lines)), 100)

    def test_csv(self):
        text = self.run_tool("analyze", self.uneven(), "--format", "csv", "--list-stats").stdout
        rows = list(csv.DictReader(io.StringIO(text)))

        def lines(key, *columns):
            return pairs([row for row in rows if row["key"] == key], *columns)

        totals = [("0", "250"), ("1", "240"), ("2", "400")]
        self.assertEqual(lines("rank.total_time", "name", "avg"), totals)
        self.assertEqual(lines("rank.straggler", "name"), [("2",)])
        self.assertEqual(lines("kernel.rank_time", "min", "avg", "max")[0], ("190", "200", "210"))
        last = (str(self.dir / "job/2"), "2", "2", "20")
        self.assertEqual(lines("kernel.launch_time", "path", "kernel", "dispatch", "avg")[-1], last)

    def test_database(self):
        self.run_tool("analyze", self.uneven(), "--format", "db", "-o", self.dir / "job.db")
        db = sqlite3.connect(self.dir / "job.db")
        self.addCleanup(db.close)
        query = """SELECT rank, sum(end_timestamp - start_timestamp) FROM compute_dispatch
            JOIN compute_kernel USING (kernel_uuid) JOIN kernscope_rank ON
            dispatch_uuid - first_dispatch_uuid BETWEEN 0 AND dispatch_count - 1
            WHERE kernel_name = 'b' GROUP BY rank"""
        self.assertEqual(db.execute(query).fetchall(), [(0, 50), (1, 50), (2, 170)])

    def test_page(self):
        page = self.run_tool("analyze", self.uneven(), "--format", "html").stdout
        self.assertRegex(page, r'"straggler": ?\{"rank": ?2,')


class Choosing(JobCase):
    def test_folder_names(self):
        launches = {0: [hits("a", 1)], 1: [hits("a", 2)], 2: [hits("a", 3)]}
        for i, pattern in enumerate(["rank{}", "rank_{}", "Rank-0{}", "{}/MI300X", "app/{}"]):
            run = self.analyze(self.job(launches, f"job{i}", pattern))
            self.assertEqual(pairs(run["ranks"], "rank", "total_ns"), [(0, 1), (1, 2), (2, 3)])

    def test_ranks_are_in_numeric_order_and_gaps_and_strays_are_noted(self):
        job = self.job({rank: [hits("a", 1)] for rank in (10, 0, 2)})
        (job / "logs").mkdir()
        run = self.analyze(job)
        self.assertEqual(pairs(run["ranks"], "rank"), [(0,), (2,), (10,)])
        self.assertEqual(run["notes"][0], "There is no folder for ranks 1, 3-9.")
        self.assertIn("'logs'", run["notes"][1])

    def test_what_is_not_a_job(self):
        workload = self.workload({"pmc_perf.csv": wide_rows([hits("a", 1)])})
        (workload / "1").mkdir()
        self.assertNotIn("ranks", self.analyze(workload))
        self.assert_refused(["analyze", workload, "--rank", 0], "is one profile")
        self.job([[hits("a", 1)]] * 2, "named", "run{}")
        self.assert_refused(["analyze", self.dir / "named"], "several workloads")
        self.job([[hits("a", 1)]], "twice")
        twice = self.job([[hits("a", 1)]], "twice", "rank{}")
        self.assert_refused(["analyze", twice], "both rank 0")

    def test_rank(self):
        job = self.job([[hits("a", 10**rank)] for rank in range(5)])
        for words, total in ([3], 1000), (["0-1", 4], 10011), (["1,2"], 110), ([">2"], 11000):
            self.assertEqual(self.analyze(job, "--rank", *words)["kernels"][0]["total_ns"], total)
        self.assert_refused(["analyze", job, "--rank", 9], "the job has ranks 0-4")
        self.assert_refused(["analyze", job, "--rank", "first"], "--rank takes numbers")

    def test_an_index_is_in_the_jobs_list_and_not_a_ranks(self):
        job = self.job(
            [[hits("a", 60, 1, 0), hits("b", 50, 1, 3)], [hits("b", 90, 1, 3)], [hits("c", 5)]]
        )
        run = self.analyze(job, "-k", 0)
        self.assertEqual(pairs(run["kernels"], "id", "name", "count"), [(0, "b", 2)])
        self.assertEqual(metric(run, "l2.hit_rate")["values"]["avg"], 25)
        self.assertEqual(pairs(run["ranks"], "total_ns"), [(50,), (90,), (0,)])
        self.assertEqual(pairs(self.analyze(job, "-k", 2)["kernels"], "name"), [("c",)])
        self.assert_refused(["analyze", job, "-k", 3], "numbered 0 to 2")

    def test_launches_and_devices_need_match_in_only_some_rank(self):
        job = self.job([[hits("a", 1)], [hits("a", 10, GPU_ID=1), hits("a", 100, GPU_ID=1)]])
        for words, total in (["-d", 1], 100), (["-d", 0], 11), (["--gpu-id", 0, 1], 111):
            self.assertEqual(self.analyze(job, *words)["kernels"][0]["total_ns"], total)
        self.assert_refused(["analyze", job, "-d", 2], "numbered 0 to 1")
        self.assert_refused(["analyze", job, "--gpu-id", 0, 7], "ran on 0, 1")
        self.assert_refused(["analyze", job, "-b", "nonsense"], "nonsense")

    def test_each_launch_has_its_rank_and_the_jobs_kernel(self):
        job = self.job([[hits("a", 60, 1, 0), hits("b", 50, 1, 3)], [hits("b", 90, 3, 1)]])
        launches = self.analyze(job, "--per-dispatch", "-b", "l2.hit_rate")["dispatches"]
        self.assertEqual(pairs(launches, "rank", "id", "kernel"), [(0, 0, 1), (0, 1, 0), (1, 0, 0)])
        self.assertEqual([one["metrics"][0]["values"]["avg"] for one in launches], [100, 25, 75])
        text = self.run_tool("analyze", job, "--per-dispatch", "--list-stats", "-k", "b").stdout
        self.assertIn("Launches of rank 1", text)
        self.assertIn("Launch 1 of rank 0: b", text)

    def test_output_cannot_replace_a_ranks_file(self):
        job = self.job([[hits("a", 1)]] * 3)
        self.cut_short(job, 2)
        for rank in (1, 2):
            (job / f"{rank}/pmc_perf.csv").rename(table := job / f"{rank}/pmc_perf_{rank}.csv")
            self.assert_refused(["analyze", job, "-o", table], "part of the profile")


class Chips(JobCase):
    def mixed(self):
        self.job({0: [hits("a", 1)], 2: [hits("a", 2)]})
        self.job({1: [hits("b", 4)], 4: [hits("b", 8)]}, gpu_arch="gfx90a", gpu_model="MI250")
        return self.job({3: [hits("a", 16)]}, cu_per_gpu=38)

    def test_each_chip_is_a_run(self):
        runs = self.json("analyze", self.mixed())["runs"]
        self.assertEqual(
            [(run["arch"], [r["rank"] for r in run["ranks"]]) for run in runs],
            [("gfx942", [0, 2]), ("gfx90a", [1, 4]), ("gfx942", [3])],
        )
        self.assertEqual([run["kernels"][0]["total_ns"] for run in runs], [3, 12, 16])
        self.assertIn("reported apart", runs[0]["notes"][0])
        page = self.run_tool("analyze", self.dir / "job", "--format", "html").stdout
        self.assertIn('"gfx90a"', page)

    def test_hosts_and_measured_ceilings_do_not_set_ranks_apart(self):
        for rank in range(2):
            job = self.job({rank: [hits("a", 1)]}, hostname=f"n{rank}", cur_sclk=100 + rank)
            write_csv(job / f"{rank}/roofline.csv", [dict(device=0, HBMBw=4000 + rank)])
        self.assertEqual(len(self.json("analyze", job)["runs"]), 1)

    def test_many_chips_take_turns(self):
        kinds = [dict(gpu_arch=a, max_sclk=m) for a in ("gfx90a", "gfx942") for m in (7, 8, 9)]
        order = random.Random(1).choices(range(len(kinds)), k=30)
        for rank, kind in enumerate(order):
            job = self.job({rank: [hits("a", 1)]}, **kinds[kind])
        self.assertEqual(
            [[r["rank"] for r in run["ranks"]] for run in self.json("analyze", job)["runs"]],
            [[i for i, k in enumerate(order) if k == kind] for kind in dict.fromkeys(order)],
        )

    def test_ascend_ranks_with_different_numbers_of_blocks_are_one_run(self):
        for rank, blocks in enumerate([(10, 12), (10, 14, 16, 18), (10, 10, 11)]):
            ascend_files.write_launch(self.dir / f"job/{rank}", blocks=blocks)
            ascend_files.write_launch(self.dir / f"OPPROF_1/k/{rank}", blocks=blocks)
        (run,) = self.json("analyze", self.dir / "job")["runs"]
        self.assertEqual(
            [block["duration_ns"] for block in run["kernels"][0]["blocks"]],
            [10000, 12000, 13500, 18000],
        )
        self.assert_close(run | {"device": 0}, self.analyze(self.dir / "OPPROF_1") | {"device": 0})
        self.assertNotIn("other ranks", " ".join(run["notes"]))
        launches = self.analyze(self.dir / "job", "--per-dispatch")["dispatches"]
        self.assertEqual(pairs(launches, "rank"), [(0,), (1,), (2,)])

    def test_a_correction_applies_to_every_rank(self):
        self.job({0: [hits("a", 1)]}, max_sclk=1)
        job = self.job({1: [hits("a", 1)]}, max_sclk=2)
        (run,) = self.json("analyze", job, "--specs-correction", "max_sclk:2100")["runs"]
        self.assertEqual(run["dispatch_count"], 2)

    def test_a_kernel_of_one_chip(self):
        (run,) = self.json("analyze", self.mixed(), "-k", "b")["runs"]
        self.assertEqual(run["arch"], "gfx90a")
        self.assertIn("Nothing is shown of ranks 0, 2", run["notes"][0])

    def test_compare_needs_one_chip(self):
        job = self.mixed()
        self.assert_refused(["compare", job, job], "different chips", "--rank")
        self.run_tool("compare", job, job, "--rank", 0, 2, "--max-slowdown", 1)


class Damage(JobCase):
    def test_damaged_ranks_are_named_in_every_format(self):
        job = self.job([[hits("a", 10**rank)] for rank in range(4)])
        self.cut_short(job, 0)
        (job / "2/pmc_perf.csv").write_bytes(b"")
        (job / "4").mkdir()
        (job / "5").symlink_to("nowhere")
        run = self.analyze(job)
        self.assertEqual(run["kernels"][0]["total_ns"], 1010)
        self.assertEqual(pairs(run["damaged_ranks"], "rank"), [(0,), (2,), (4,), (5,)])
        self.assertIn("0/pmc_perf.csv:2", run["damaged_ranks"][0]["reason"])
        for form in ("text", "json", "csv", "html", "db"):
            done = self.run_tool("analyze", job, "--format", form, "-o", self.dir / "out")
            self.assertIn("left out: ranks 0, 2, 4-5", done.stderr)
        self.assertIn("left out: ranks 0, 2, 4-5", self.run_tool("analyze", job).stdout)

    def test_no_readable_rank(self):
        job = self.job([[hits("a", 1)]] * 2)
        self.cut_short(job, 0)
        self.cut_short(job, 1)
        self.assert_refused(["analyze", job], "no rank could be read", "pmc_perf.csv:2")

    def test_unmatched_launches_add_up_and_say_where(self):
        for rank, extra in enumerate([0, 1, 1]):
            first = long_rows([launch("a", TCC_HIT_sum=1)] * (1 + extra))
            second = long_rows([launch("a", TCC_MISS_sum=1)])
            self.workload({"results_0.csv": first, "results_1.csv": second}, f"job/{rank}")
        run = self.analyze(self.dir / "job")
        self.assertEqual(run["unmatched_dispatches"], 2)
        self.assertRegex(run["notes"][0], "^In ranks 1-2: 1 launch is not in every pass")

    def test_checks_are_undecided(self):
        base = self.job([[hits("a", 100)]] * 3, "base")
        new = self.job([[hits("a", 100)], [hits("a", 100)], [hits("a", 200)]], "new")
        self.run_tool("compare", base, new, "--max-slowdown", 5)
        self.run_tool("compare", new, "--rank", 0, "--rank", 2, "--max-slowdown", 5, status=1)
        self.cut_short(new, 2)
        for check in (["--max-slowdown", 5], ["--fail-if", "l2.hit_rate<1"]):
            done = self.run_tool("compare", base, new, *check, status=3)
            self.assertIn("rank 2 of the new run is damaged", done.stdout)
        self.run_tool("compare", new, base, "--max-slowdown", 5, status=3)
        self.run_tool("compare", base, new, "--rank", "0-1", "--max-slowdown", 5)


class HotSpots(JobCase):
    def test_samples_add_up_over_ranks(self):
        wait, work = samples.sample(4, reason="WAITCNT"), samples.sample(5)
        for rank, taken in enumerate([[work, wait], [wait] * 3]):
            folder = self.dir / f"job/{rank}"
            samples.write_results(folder, samples.results(taken))
            samples.write_disassembly(folder)
        (kernel,) = self.analyze(self.dir / "job")["hotspots"]["kernels"]
        self.assertEqual((kernel["kernel"], kernel["weight"]), (0, 5))
        self.assertEqual(
            pairs(kernel["instructions"], "address", "weight"), [(0x101C, 4), (0x1020, 1)]
        )
        one = (self.analyze(self.dir / "job", "--rank", 1), self.analyze(self.dir / "job/1"))
        self.assert_close(*one)


@needs_shared
class Recordings(JobCase):
    def job_of(self, profile, ranks):
        job = self.dir / f"job{len(list(self.dir.iterdir()))}"
        for rank in range(ranks):
            (job / str(rank)).mkdir(parents=True)
            (job / str(rank) / profile.name).symlink_to(profile.resolve())
        return job

    def test_a_job_of_one_rank_equals_its_profile_for_each_vendor(self):
        ascend, nvidia = (SHARED / f"reference/{vendor}/data" for vendor in ("ascend", "nvidia"))
        profiles = [SHARED / "workloads/amd/mi300x-vcopy", nvidia / "cc120_k02_details.csv"]
        for profile in [*profiles, *ascend.glob("opprof/*"), *ascend.glob("bin/*")]:
            with self.subTest(profile.name):
                self.assert_close(self.analyze(self.job_of(profile, 1)), self.analyze(profile))

    def test_blocks_are_means_over_the_ranks(self):
        profile = SHARED / "reference/ascend/data/opprof/add_custom"
        (job,), (one,) = (self.analyze(p)["kernels"] for p in (self.job_of(profile, 2), profile))
        self.assertTrue(one["blocks"])
        self.assertEqual((job["count"], job["blocks"]), (2 * one["count"], one["blocks"]))

    def test_a_kernels_numbered_launches_are_not_ranks(self):
        (kernel,) = SHARED.glob("reference/ascend/data/opprof/OPPROF_*/*/")
        shutil.copytree(kernel, self.dir / "renamed/kernel")
        for path in (kernel.parent, self.dir / "renamed", self.dir / "renamed/kernel"):
            run = self.analyze(path)
            self.assertEqual((run["dispatch_count"], run.get("ranks")), (3, None))
