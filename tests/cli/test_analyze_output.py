"""The options and output formats of analyze."""

import csv
import io
import os
import pty
import subprocess

from support import KERNSCOPE, Case, launch, metric, wide_rows

LAUNCHES = [
    launch("gemm", 1000, TCC_HIT_sum=10, TCC_MISS_sum=90),
    launch("copy", 9000, TCC_HIT_sum=20, TCC_MISS_sum=80),
    launch("gemm", 2000, TCC_HIT_sum=30, TCC_MISS_sum=70, GPU_ID=1),
    launch("gemm", 4000, TCC_HIT_sum=80, TCC_MISS_sum=20, GPU_ID=1),
]


class Output(Case):
    def setUp(self):
        super().setUp()
        self.w = self.workload({"pmc_perf.csv": wide_rows(LAUNCHES)})

    def hit_rate(self, *arguments):
        return metric(self.analyze(self.w, *arguments), "l2.hit_rate")["values"]["avg"]

    def text(self, *arguments, **options):
        return self.run_tool("analyze", self.w, *arguments, **options).stdout

    def test_kernels_by_total_time(self):
        copy, gemm = self.analyze(self.w)["kernels"]
        self.assertEqual((copy["id"], copy["name"], copy["pct"]), (0, "copy", 56.25))
        self.assertEqual((gemm["count"], gemm["total_ns"], gemm["median_ns"]), (3, 7000, 2000))

    def test_filters(self):
        self.assertEqual(self.hit_rate("-k", "0"), 20)
        self.assertEqual(self.hit_rate("-k", "emm"), 40)
        self.assertEqual(self.hit_rate("-k", "0", "1"), 35)
        self.assertEqual(self.hit_rate("-d", "0", "3"), 45)
        self.assertEqual(self.hit_rate("-d", "0-2"), 20)
        self.assertEqual(self.hit_rate("-d", "> 1"), 55)
        self.assertEqual(self.hit_rate("--gpu-id", "0"), 15)
        self.assertEqual(self.hit_rate("--gpu-id", "0", "-k", "gemm"), 10)

    def test_a_filter_that_matches_nothing_is_an_error(self):
        for arguments, phrase in (
            (["-k", "2"], "0 to 1"),
            (["-k", "conv"], "--list-stats"),
            (["-d", "4"], "0 to 3"),
            (["-d", "3-1"], "3-1"),
            (["--gpu-id", "5"], "0, 1"),
            (["-b", "17.77"], "--list-metrics"),
            (["-b", "l2.hitrate"], "l2.hit_rate"),
            (["-n", "per_day"], "per_wave"),
            (["--specs-correction", "max_sclk"], "NAME:VALUE"),
            (["--specs-correction", "max_sclk:fast"], "number"),
            (["--specs-correction", "max_slck:2100"], "max_sclk"),
            (["--specs-correction", "sclk:2100"], "max_sclk"),
            (["--specs-correction", "memory_speed:1300"], "max_mclk"),
            (["--frobnicate"], "--frobnicate"),
        ):
            self.assert_refused(["analyze", self.w, *arguments], phrase)

    def test_a_correction_needs_a_formula_that_reads_it(self):
        correction = ["--specs-correction", "budget_ns:1"]
        self.assert_refused(["analyze", self.w, *correction], "no field budget_ns", "cu_per_gpu")
        (self.dir / "mine").mkdir()
        rule = "rules:\n  late:\n    when: mean_ns > $budget_ns\n    message: Late.\n"
        (self.dir / "mine/rules.yaml").write_text(rule)
        run = self.analyze(self.w, *correction, "--config-dir", self.dir / "mine")
        self.assertIn("late", [finding["rule"] for finding in run["findings"]])
        self.assertNotIn("no effect", " ".join(run["notes"]))
        run = self.analyze(self.w, "--specs-correction", "cube_cores:20")
        self.assertIn("cube_cores has no effect", " ".join(run["notes"]))

    def test_blocks(self):
        def ids(*blocks):
            return [m["id"] for m in self.analyze("-b", *blocks, self.w)["metrics"]]

        self.assertEqual(
            ids("17.1.2", "18.2.37", "sol.fabric_read_bw"), ["2.1.23", "17.1.2", "18.2.37"]
        )
        self.assertEqual(ids("l2"), ids("17"))
        self.assertEqual(len(ids("18.2")), 128)
        self.assertEqual(ids("counters"), ["99.1.0", "99.1.1"])

    def test_one_filter_for_each_path(self):
        runs = self.json("analyze", "-p", self.w, "-k", "0", "-p", self.w, "-k", "1")["runs"]
        self.assertEqual([run["kernels"][0]["name"] for run in runs], ["copy", "gemm"])

    def test_every_key_and_id_is_unique(self):
        metrics = self.analyze(self.w)["metrics"]
        for field in ("id", "key"):
            self.assertEqual(len({m[field] for m in metrics}), len(metrics))

    def test_csv_has_the_numbers_of_json(self):
        rows = list(csv.DictReader(io.StringIO(self.text("--format", "csv", "--per-dispatch"))))
        rates = {r["dispatch"]: float(r["avg"]) for r in rows if r["key"] == "l2.hit_rate"}
        self.assertEqual(rates, {"": 35, "0": 10, "1": 20, "2": 30, "3": 80})
        self.assertTrue(all(None not in row and None not in row.values() for row in rows))

    def test_time_unit_and_decimals(self):
        self.assertRegex(self.text("-b", "0", "-t", "ms", "--decimal", "4"), r"copy +1 +0\.0090 ")
        self.assertRegex(self.text("-b", "7.2.0", "-t", "ns"), r"4,000\.00 .* ns\n")
        self.assertEqual(metric(self.analyze(self.w, "-t", "s"), "7.2.0")["values"]["avg"], 4000)

    def test_lists(self):
        self.assertNotIn("gemm", self.text("-b", "0", "--max-stat-num", "1"))
        self.assertRegex(self.text("--list-stats"), r"\n +3 +1 +gemm +1 +65,536 +4\.00\n")
        listed = self.run_tool("analyze", "--list-metrics", "gfx942").stdout
        self.assertRegex(listed, r"17\.1\.2 +l2\.hit_rate +Hit Rate")
        self.assertEqual(listed, self.text("--list-metrics"))
        self.assert_refused(["analyze", "--list-metrics", "gfx1"], "gfx950")

    def test_panel_with_nothing_collected_takes_one_line(self):
        lines = self.text("-b", "12", "13").split("\n\n")[-1].splitlines()
        self.assertEqual([line.split(".")[0] for line in lines], ["12", "13"])
        self.assertTrue(all("not collected; needs SQ" in line for line in lines))

    def test_long_names_stay_distinct_and_fit(self):
        pad = "ck::tensor_operation::device::Sequence<1, 2, 3>, " * 6
        names = [f"void gemm<{pad}{a}, {pad}{b}, {pad}>(float*)" for a in (64, 128) for b in "xy"]
        self.w = self.workload({"pmc_perf.csv": wide_rows(launch(n, SQ_WAVES=1) for n in names)})
        self.assertEqual({k["name"] for k in self.analyze(self.w)["kernels"]}, set(names))
        for width in (60, 100, 200):
            lines = self.text("-b", "0", env={"COLUMNS": str(width)}).splitlines()
            self.assertEqual(len({line[5:] for line in lines[-4:]}), 4)
            self.assertLessEqual(max(map(len, lines)), width)

    def test_names_stay_text(self):
        name = '=cmd|"x"\x1b[2J</script>'
        self.w = self.workload({"pmc_perf.csv": wide_rows([launch(name, SQ_WAVES=1)])})
        self.assertEqual(self.analyze(self.w)["kernels"][0]["name"], name)
        self.assertNotIn("\x1b", self.text("--all", "--per-kernel"))
        cells = [c for row in csv.reader(io.StringIO(self.text("--format", "csv"))) for c in row]
        self.assertTrue(any(cell.startswith("'=cmd") for cell in cells))
        self.assertFalse(any(cell.startswith("=") for cell in cells))

    def test_colour_only_on_a_terminal(self):
        def on_terminal(**env):
            reader, writer = pty.openpty()
            command = [KERNSCOPE, "analyze", self.w, "-b", "17.1.2"]
            env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **env}
            subprocess.run(command, stdout=writer, env=env, check=True)
            output = os.read(reader, 1 << 16)
            os.close(reader)
            os.close(writer)
            return output

        self.assertIn(b"\x1b[1m", on_terminal())
        self.assertNotIn(b"\x1b", on_terminal(NO_COLOR="1"))
        self.assertNotIn("\x1b", self.text())

    def test_output_file_survives_a_failure(self):
        out = self.dir / "out.json"
        self.assertEqual(self.text("--output-format", "json", "-o", out), "")
        good = out.read_text()
        self.assertEqual(good, self.text("--format", "json"))
        self.run_tool("analyze", self.dir / "absent", "-o", out, status=2)
        self.assertEqual(out.read_text(), good)
        self.assert_refused(["analyze", self.w, "-o", "/dev/full"], "No space left")

    def test_output_never_replaces_the_input(self):
        before = (self.w / "pmc_perf.csv").read_bytes()
        self.assert_refused(["analyze", self.w, "-o", self.w / "pmc_perf.csv"], "pmc_perf.csv")
        self.assertEqual((self.w / "pmc_perf.csv").read_bytes(), before)
