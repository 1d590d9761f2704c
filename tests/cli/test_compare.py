"""`compare`, its checks, and `analyze` of several paths."""

import csv
import io
import random
import statistics

from support import Case, launch, wide_rows, write_csv

UNLIKE = """\
chips: cdna, gfx1250
panel: {id: 30, title: Mine}
tables:
  - id: 1
    title: Sizes
    metrics:
      my.size: {name: Size, unit: {cdna: CUs, gfx1250: WGPs}, formula: grid_size, about: A size.}
"""


def hits(kernel, ns, hit=50, miss=50, **more):
    return launch(kernel, ns, TCC_HIT_sum=hit, TCC_MISS_sum=miss, **more)


def change(holder, key, field="metrics"):
    (found,) = (m for m in holder[field] if m["key"] == key)
    return found


class Runs(Case):
    def runs(self, *lists):
        return [
            self.workload({"pmc_perf.csv": wide_rows(launches)}, name=f"run{i}")
            for i, launches in enumerate(lists)
        ]

    def compare(self, *args, **options):
        return self.json("compare", *args, **options)["comparisons"][0]


class Pairing(Runs):
    def test_kernels_pair_by_name_with_the_largest_change_first(self):
        base = [launch(name, 1000) for name in ("same", "slower", "faster", "gone")]
        new = [launch("added"), launch("faster", 250), launch("slower", 3000), launch("same")]
        result = self.compare(*self.runs(base, new))
        self.assertEqual(
            [(k["name"], k["change_pct"]) for k in result["kernels"]],
            [("faster", -75), ("slower", 200), ("same", 0), ("gone", None), ("added", None)],
        )
        self.assertIsNone(result["kernels"][3]["new"])
        self.assertIsNone(result["kernels"][4]["base"])
        self.assertEqual((result["matched_kernels"], result["total_change_pct"]), (3, 31.25))
        self.assertIsNone(result["outcome"])

    def test_spread_tells_noise_from_change(self):
        times = dict(noisy=([90, 100, 120], [95, 105, 115]), real=([99, 100, 900], [109, 110, 900]))
        paths = self.runs(
            *([launch(name, ns) for name in times for ns in times[name][side]] for side in (0, 1))
        )
        real, noisy = self.compare(*paths)["kernels"]
        self.assertEqual((real["within_spread"], noisy["within_spread"]), (False, True))
        self.assertEqual((noisy["base"]["min_ns"], noisy["base"]["max_ns"]), (90, 120))
        self.assertRegex(
            self.run_tool("compare", *paths).stdout,
            r"noisy +100.00 ns +90-120 +105.00 ns +95-115 +\+5.00% +~",
        )

    def test_metrics_pair_by_key_overall_and_for_each_kernel(self):
        paths = self.runs(
            [hits("a", 100, 90, 10), hits("b", 900, 100, 900)],
            [hits("b", 900, 100, 900), hits("a", 100, 45, 55)],
        )
        result = self.compare(*paths, "--per-kernel", "-b", "l2.hit_rate")
        pooled = change(result, "l2.hit_rate")
        self.assertAlmostEqual(pooled["base"]["avg"], 100 * 190 / 1100)
        self.assertAlmostEqual(pooled["change"], -100 * 45 / 1100)
        self.assertEqual((pooled["new"]["min"], pooled["new"]["max"]), (10, 45))
        self.assertFalse(pooled["within_spread"])
        kernels = {k["name"]: k for k in result["kernels"]}
        self.assertEqual(change(kernels["a"], "l2.hit_rate")["change_pct"], -50)
        self.assertEqual(change(kernels["a"], "l2.hit_rate", "largest_changes")["change"], -45)
        self.assertEqual(kernels["b"]["largest_changes"], [])

    def test_zero_and_absent_give_no_infinity(self):
        paths = self.runs([hits("k", 100, 0, 10)], [hits("k", 100, 10, 10, SQ_WAVES=4)])
        result = self.compare(*paths, "--per-kernel")
        from_zero, absent = change(result, "l2.hit_rate"), change(result, "launch.waves")
        self.assertEqual((from_zero["change"], from_zero["change_pct"]), (50, None))
        self.assertEqual((absent["base"]["avg"], absent["change"]), (None, None))
        self.assertEqual(absent["base"]["flags"], ["not_collected"])
        for form in ("text", "csv"):
            text = self.run_tool("compare", *paths, "--all", "--format", form).stdout
            self.assertNotRegex(text, r"(?i)\b(inf|nan)\b")
        self.assertIn("from 0", self.run_tool("compare", *paths).stdout)

    def test_two_kernels_or_launches_of_one_run(self):
        (path,) = self.runs([hits("old", 400, 20, 80), hits("new", 100, 80, 20), hits("new", 300)])
        for args in ([path], [path, path]):
            (pair,) = self.compare(*args, "-k", "old", "-k", "new")["kernels"]
            self.assertEqual((pair["name"], pair["new"]["name"]), ("old", "new"))
            self.assertEqual(pair["change_pct"], -50)
        (pair,) = self.compare(path, "-d", "1", "-d", "2")["kernels"]
        self.assertEqual(pair["change_pct"], 200)

    def test_two_chips_pair_by_key_and_not_by_id_or_across_units(self):
        base, new = self.dir / "mi300", self.dir / "gfx1250"
        self.make_demo(base)
        self.make_demo(new, "--arch=gfx1250")
        result = self.compare(base, new)
        self.assertEqual(result["matched_kernels"], 4)
        own = [change(self.analyze(path), "sol.l2_hit_rate") for path in (base, new)]
        self.assertNotEqual(own[0]["id"], own[1]["id"])
        self.assertEqual(
            change(result, "sol.l2_hit_rate")["change"],
            own[1]["values"]["avg"] - own[0]["values"]["avg"],
        )
        self.assertIsNotNone(change(result, "sol.active_cus")["change"])

        (self.dir / "config").mkdir()
        (self.dir / "config/mine.yaml").write_text(UNLIKE)
        args = base, new, "--config-dir", self.dir / "config"
        unlike = change(self.compare(*args), "my.size")
        self.assertEqual((unlike["base"]["unit"], unlike["new"]["unit"]), ("CUs", "WGPs"))
        self.assertEqual((unlike["units_differ"], unlike["change"]), (True, None))
        self.assertIn("units differ: 1", " ".join(self.run_tool("compare", *args).stdout.split()))
        self.run_tool("compare", *args, "--fail-if", "change(my.size)>1", status=3)

    def test_a_metric_that_one_chip_lacks_has_no_unit_to_differ(self):
        files = {"pmc_perf.csv": wide_rows([launch(SQ_INSTS_MFMA=5)])}
        paths = [self.workload(files, arch, gpu_arch=arch) for arch in ("gfx908", "gfx90a")]
        self.assertNotIn("differ", self.run_tool("compare", *paths).stdout)

    def test_two_vendors_pair_by_function(self):
        (amd,) = self.runs([launch("void scale<float, 4>(float const*, int)", 4000)])
        row = {"ID": 0, "Process ID": 1, "Kernel Name": "scale<float,4>(const float *, int)"}
        row |= {"Block Size": "(256, 1, 1)", "Grid Size": "(8, 1, 1)", "CC": "9.0"}
        row |= {"Section Name": "Command line profiler metrics"}
        row |= {"Metric Name": "gpu__time_duration.sum", "Metric Unit": "us", "Metric Value": 3}
        write_csv(self.dir / "ncu.csv", [row], quoting=csv.QUOTE_ALL)
        result = self.compare(amd, self.dir / "ncu.csv")
        self.assertEqual([k["change_pct"] for k in result["kernels"]], [-25])
        self.assertEqual(change(result, "launch.duration")["change"], -1000)

    def test_random_runs_agree_with_python(self):
        rng = random.Random(5)
        sides = [
            [
                hits(f"k{rng.randrange(400)}", rng.randint(1, 10**6), rng.randint(1, 99))
                for _ in range(900)
            ]
            for _ in "ab"
        ]
        result = self.compare(*self.runs(*sides), "--per-kernel", "-b", "l2.hit_rate", "18")
        sizes = []
        for kernel in result["kernels"]:
            own = [[x for x in side if x["Kernel_Name"] == kernel["name"]] for side in sides]
            for role, launches in zip(("base", "new"), own, strict=True):
                hit = sum(x["TCC_HIT_sum"] for x in launches)
                want = 100 * hit / (hit + 50 * len(launches)) if launches else None
                self.assertAlmostEqual(change(kernel, "l2.hit_rate")[role]["avg"], want)
            if all(own):
                base, new = (statistics.median(x["ns"] for x in launches) for launches in own)
                self.assertAlmostEqual(kernel["change_pct"], 100 * (new / base - 1), delta=1e-6)
                sizes.append(max(base, new) / min(base, new))
        self.assertEqual(sizes, sorted(sizes, reverse=True))


class Checks(Runs):
    def status(self, base, new, *args, want):
        return self.run_tool("compare", *self.runs(base, new), *args, status=want)

    def test_max_slowdown_goes_by_the_median_and_allows_the_limit(self):
        base = [launch("k", ns) for ns in (900, 1000, 1100)]
        for median, want in ((500, 0), (1050, 0), (1051, 1)):
            new = [launch("k", ns) for ns in (100, median, 10**6)]
            self.status(base, new, "--max-slowdown", "5", want=want)
        self.status(base, base, "--max-slowdown", "0%", want=0)

    def test_one_small_kernel_is_enough_and_is_named(self):
        base, new = ([launch("big", 10**6), launch("small", ns)] for ns in (100, 110))
        done = self.status(base, new, "--max-slowdown", "5", want=1)
        self.assertRegex(done.stdout, r"FAILED .*1 failed, 0 undecided, 1 passed\n  small .*\+10%")
        self.assertIn("small", done.stderr)

    def test_missing_kernels_are_undecided_unless_another_fails(self):
        a, b = hits("a", 100), hits("b", 100)
        self.status([a, b], [a], want=0)
        self.status([a, b], [a], "--max-slowdown", "5", want=3)
        self.status([a], [a, b], "--max-slowdown", "5", want=3)
        self.status([a], [b], "--max-slowdown", "5", want=3)
        self.status([a], [b], "-k", "0", "--max-slowdown", "5", want=3)
        self.status([a, b], [a], "-k", "b", "--max-slowdown", "5", want=3)
        self.status([a, b], [a], "-k", "b", want=2)
        self.status([a, b], [a], "-k", "a", "--max-slowdown", "5", want=0)
        self.status([a, b], [hits("a", 200)], "--max-slowdown", "5", want=1)
        self.status([a, b], [a], "--fail-if", "l2.hit_rate<1", want=3)
        self.status([a], [a, b], "--fail-if", "l2.hit_rate<1", want=0)

    def test_missing_data_is_undecided(self):
        good = [hits("k", 100)]
        done = self.status(good, [launch("k", SQ_WAVES=1)], "--fail-if", "l2.hit_rate<1", want=3)
        self.assertIn("did not collect TCC_", done.stderr)
        self.status(good, [hits("k", 100, 0, 0)], "--fail-if", "l2.hit_rate<1", want=3)
        self.status(good, [hits("k", 100, 50, -25)], "--fail-if", "l2.hit_rate<1", want=3)
        self.status([hits("k", 100, 0, 9)], good, "--fail-if", "change(l2.hit_rate)<0", want=3)
        self.status([hits("k", 0)], good, "--max-slowdown", "5", want=3)
        self.status(good, [hits("k", 0)], "--max-slowdown", "5", want=3)

    def test_fail_if_reads_the_new_run(self):
        paths = self.runs([hits("k", 100, 80, 20)], [hits("k", 100, 30, 70), hits("k", 100)])
        for condition, want in {
            "l2.hit_rate<50": 1,
            "l2.hit_rate<40": 0,
            " L2.Hit_Rate <= 40 % ": 1,
            "17.1.2>40": 0,
            "l2.hit_rate>=4e1": 1,
            "l2.hit_rate==40": 1,
            "l2.hit_rate!=40": 0,
            "l2.hit_rate:min<35": 1,
            "change(l2.hit_rate)<-49": 1,
            "change(l2.hit_rate)<-50": 0,
        }.items():
            with self.subTest(condition):
                self.run_tool("compare", *paths, "--fail-if", condition, status=want)
                self.run_tool("compare", *paths, "-b", "7", "--fail-if", condition, status=want)

    def test_fail_if_reads_a_channel_that_the_report_leaves_out(self):
        rows = [launch(**{"TCC_HIT[3]": 1, "TCC_MISS[3]": 3})]
        paths = self.runs(rows, rows)
        for form in ("text", "csv"):
            for limit, want in ((26, 1), (25, 0)):
                check = ["--fail-if", f"l2_channel.hit_rate[3]<{limit}"]
                self.run_tool("compare", *paths, *check, "--format", form, status=want)

    def test_every_check_and_every_run_counts_in_every_format(self):
        paths = self.runs([hits("k", 100)], [hits("k", 100)], [hits("k", 200)])
        checks = ["--fail-if", "l2.hit_rate<1", "--max-slowdown", "5"]
        for form in ("text", "csv", "html"):
            self.run_tool("compare", *paths, *checks, "--format", form, status=1)
        first, second = self.json("compare", *paths, *checks, status=1)["comparisons"]
        self.assertEqual((first["outcome"], second["outcome"]), ("passed", "failed"))
        self.assertEqual([c["outcome"] for c in second["checks"]], ["passed", "failed"])
        self.assertEqual(second["checks"][1]["kernels"][0]["value"], 100)

    def test_bad_usage(self):
        paths = self.runs([hits("k", 100)], [hits("k", 100)])
        for args, phrase in (
            (["--fail-if", "l2.hit_rate"], "in quotes"),
            (["--fail-if", "l2.hit_rate=<3"], "in quotes"),
            (["--fail-if", "l2.hit_rate<nan"], "in quotes"),
            (["--fail-if", "l2.hit_rat<3"], "Did you mean l2.hit_rate"),
            (["--fail-if", "17<3"], "not one metric"),
            (["--fail-if", "l2.hit_rate:mode<3"], "l2.hit_rate:max"),
            (["--max-slowdown", "lots"], "percentage"),
            (["--format", "db"], "analyze"),
        ):
            self.assert_refused(["compare", *paths, *args], phrase)
        self.assert_refused(["compare", paths[0]], "two profiles")
        self.assert_refused(["compare", paths[0], self.dir / "no", "--max-slowdown", "5"], "no")


class Views(Runs):
    def test_analyze_of_two_paths(self):
        base, new = self.runs([hits("k", 100)], [hits("k", 150, 10, 90)])
        for args in ([], ["-b", "17.1"], ["--format", "html"]):
            self.assertEqual(
                self.run_tool("analyze", "-p", base, "-p", new, *args).stdout,
                self.run_tool("compare", base, new, *args).stdout,
            )
        both = self.json("analyze", "-p", base, "-p", new)
        self.assertEqual(both["runs"], [self.analyze(base), self.analyze(new)])
        self.assertEqual(both["comparisons"], [self.compare(base, new)])

    def test_names_stay_text(self):
        name = '=cmd|"x",\x1b[2J'
        paths = self.runs([hits(name, 100)], [hits(name, 150)])
        done = self.run_tool("compare", *paths, "--max-slowdown", "1", status=1)
        self.assertNotIn("\x1b", done.stdout + done.stderr)
        text = self.run_tool("compare", *paths, "--format", "csv", "--per-kernel").stdout
        rows = list(csv.DictReader(io.StringIO(text)))
        (row,) = (row for row in rows if row["key"] == "kernel.median_time")
        self.assertEqual(row["base_kernel"], '\'=cmd|"x",\ufffd[2J')
        self.assertEqual((row["base"], row["new"], row["change_pct"]), ("100", "150", "50"))
        self.assertEqual(sum(row["key"] == "l2.hit_rate" for row in rows), 2)

    def test_text_fits_the_terminal(self):
        names = [f"void kernel<{'Tile, ' * 40}{i}>(float*)" for i in range(40)]
        paths = self.runs(
            [hits(name, 1000) for name in names[:30]],
            [hits(name, 10**12, 10**13, 1) for name in names[10:]],
        )
        for args in ([], ["--all"], ["--per-kernel"]):
            text = self.run_tool("compare", *paths, *args, "--max-slowdown", "1", status=1).stdout
            self.assertLessEqual(max(map(len, text.splitlines())), 100)
        self.assertLessEqual(len(self.run_tool("compare", *paths).stdout.splitlines()), 65)
