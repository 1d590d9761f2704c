"""The summary, the roofline and the memory chart."""

import random
import re
import shlex
import unicodedata

from support import Case, launch, needs_shared, wide_rows, write_csv
from test_verdicts import CASES, CHIPS, COPY, GEMM, RECORDED, TINY, TRANSPOSE, Modelled

DEMO = dict(copy=COPY, gemm=GEMM, transpose=TRANSPOSE, tiny=TINY)
FAULTS = {rule: pair[0] for rule, pair in CASES.items()}


def width(line):
    return sum(2 if unicodedata.east_asian_width(c) == "W" else 1 for c in line)


class Fitting(Case):
    def text(self, *args, columns=100):
        """The output of `analyze`, which must fit the terminal and hold nothing but text."""
        text = self.run_tool("analyze", *args, env={"COLUMNS": str(columns)}).stdout
        self.assertLessEqual(max(map(width, text.splitlines())), columns, text)
        self.assertNotRegex(text, r"[\x00-\x09\x0b-\x1f]|\b(nan|inf)\b")
        return text

    def summary(self, *args, columns=100):
        text = self.text(*args, columns=columns)
        self.assertLessEqual(len(text.splitlines()), 60, text)
        self.assertLessEqual(max(map(width, text.splitlines())), 100, text)
        return text


class Summary(Modelled, Fitting):
    def test_it_says_what_to_fix_first(self):
        text = self.summary(self.model(DEMO, launches=8))
        self.assertIn("MI300X_A1 (gfx942): 32 launches of 4 kernels", text)
        self.assertRegex(text, r"0  gemm +5\d\.\d% .* 78% .* compute \(MFMA\)")
        self.assertRegex(text, r"copy .* 82%  memory \(HBM\)")
        self.assertRegex(text, r"1\. transpose \(#2\): save up to .*\n +Bank conflicts")
        self.assertLess(text.index("HBM's"), text.index("8 launches last"))  # 24% before 0.1%

    def test_the_command_to_dig_further_runs(self):
        folder = self.model(DEMO).rename(self.dir / "it's here")
        text = self.summary(folder, "-d", "1-3")
        command = shlex.split(re.search(r"^  kernscope analyze (.*)$", text, re.M)[1])
        shown = self.text(*command)
        self.assertIn("1 launch of 1 kernel", shown)
        self.assertIn("Bank Conflicts/Access", shown)

    def test_it_fits_whatever_the_kernels_are_called(self):
        rng = random.Random(5)
        letters = "ab<>, ()::_漢\x1b"
        kernels = {
            f"k{i}" + "".join(rng.choices(letters, k=rng.choice([3, 80, 2000]))) + "x": kernel
            for i, kernel in enumerate([*FAULTS.values()] * 2)
        }
        folder = self.model(kernels).rename(self.dir / ("long" * 60))
        for columns in (40, 60, 80, 100, 250):
            with self.subTest(columns):
                text = self.summary(folder, columns=columns)
                self.assertIn("Dig further", text)
                self.assertIn("  1. ", text)

    def test_one_finding_stands_for_its_like(self):
        text = self.summary(self.model({f"k{i}": COPY for i in range(9)}))
        self.assertEqual(text.count("Try:"), 1)
        self.assertIn("Likewise #1, #2, #3, #4, #5, #6 and 2 more.", text)

    def test_the_panel_of_kernels_has_every_finding(self):
        folder = self.model(FAULTS)
        text = self.text(folder, "-b", "0", "--max-stat-num", "0")
        self.assertEqual(text.count("Try:"), len(self.analyze(folder)["findings"]))

    def test_unknown_says_what_is_missing(self):
        text = self.summary(self.workload({"pmc_perf.csv": wide_rows([launch(ns=10**6, X=1)])}))
        self.assertRegex(text, r"unknown: .* VALU, .* HBM\.")

    @needs_shared
    def test_recordings(self):
        for folder in sorted(RECORDED.glob("*/")):
            with self.subTest(folder.name):
                self.summary(folder)
                self.text(folder, "-b", "3", "4")


class UsersCatalog(Modelled, Fitting):
    def options(self, yaml):
        (self.dir / "config").mkdir(exist_ok=True)
        (self.dir / "config/mine.yaml").write_text(yaml)
        return self.model({"copy": COPY, "gemm": GEMM}), "--config-dir", self.dir / "config"

    def test_a_rule_is_added_and_another_turned_off(self):
        run = self.analyze(
            *self.options(
                "rules:\n"
                "  hbm_saturated: {when: 0}\n"
                "  cold_l2:\n"
                "    when: is_memory_bound and l2.hit_rate < 50\n"
                "    message: Only {l2.hit_rate:0}% hit, with {busiest_unit} full.\n"
                "    saves: 0.25\n"
            )
        )
        (finding,) = run["findings"]
        # Each line is read once, and written in two halves of which the second hits.
        self.assertEqual(finding["message"], "Only 33% hit, with HBM full.")
        self.assertEqual((finding["rule"], finding["evidence"]), ("cold_l2", ["l2.hit_rate"]))
        self.assertEqual(finding["max_saving_ns"], run["kernels"][1]["total_ns"] / 4)
        self.assertEqual(run["notes"], [])

    def test_a_threshold_is_replaced(self):
        run = self.analyze(*self.options("rule_terms: {hbm_saturated_pct: 95}"))
        self.assertEqual(run["findings"], [])

    def test_many_notes_and_long_advice_still_fit(self):
        rules = "".join(
            f"  typo{i}: {{when: l2.hitrate{i} > 1, message: m}}\n"
            f"  long{i}: {{when: 1, message: {'word ' * 500}, advice: {'x' * 3000}}}\n"
            for i in range(30)
        )
        text = self.summary(*self.options("rules:\n" + rules))
        self.assertRegex(text, r"(?s)Note: .*mine.yaml:2: 'l2.hitrate0' is neither")
        self.assertRegex(text, r"Notes: 2\d more")
        self.assertIn("Dig further", text)

    def test_an_arrow_with_no_straight_way_is_listed(self):
        yaml = "chart_arrows: [{from: hbm, to: cu, label: Direct, metric: chart.fabric_read_bw}]"
        text = self.text(*self.options(yaml), "-b", "3")
        self.assertRegex(text, r"HBM ► Compute units +Direct +[\d,]+ GB/s")

    def test_faults_name_their_place(self):
        for yaml, phrase in [
            ("rules: {r: {when: 1 +, message: m}}", "expected"),
            ("units: {u: {name: U, load: 1}}", "`side`"),
            ("verdict: {memory: 1}", "'memory'"),
            ("roofline_levels: {l3: {name: L3}}", "`intensity`"),
            ("chart_boxes: {b: {title: B, row: 1, column: 1}}", "overlaps l1"),
            ("chart_boxes: {b: {title: B, row: -1, column: 1}}", "`row`"),
            ("chart_arrows: [{from: cu, to: moon, label: L}]", "`chart_boxes`"),
        ]:
            with self.subTest(yaml):
                self.assert_refused(
                    ["analyze", *self.options(yaml), "--all"], "mine.yaml:1", phrase
                )


class Roofline(Modelled, Fitting):
    def roofs(self, run):
        return {r["key"]: r for roofs in run["roofline"].values() for r in roofs}

    def test_points_follow_from_the_work(self):
        # 2 x 8192^3 matrix operations and 128 multiply-adds for each work-item. Its 1,024 groups
        # each read 8 MiB, of which an eighth misses the L2, and the result is 128 MiB.
        flops = 2 * 8192**3 + 2 * 128 * GEMM.work_items
        read, written = 8 << 30, 128 << 20
        for arch, line in [("gfx90a", 64), ("gfx942", 128), ("gfx950", 128)]:
            with self.subTest(arch):
                (kernel,) = self.analyze(self.model({"gemm": GEMM}, arch))["kernels"]
                point = kernel["roofline"]
                self.assertAlmostEqual(point["gflops"] * kernel["total_ns"] / flops, 1)
                self.assertAlmostEqual(point["intensity"]["hbm"], flops / (read / 8 + written))
                for level in ("l1", "l2"):  # a write of 64 bytes counts as a line
                    moved = read + written * line / 64
                    self.assertAlmostEqual(point["intensity"][level], flops / moved)
                self.assertEqual((point["precision"], point["roof"]), ("matrix_f16", "matrix_f16"))
                self.assertAlmostEqual(point["pct_of_roof"], 78, delta=1)

    def test_roofs_say_where_they_come_from(self):
        folder = self.model(DEMO)
        roofs = self.roofs(self.analyze(folder))
        self.assertEqual({r["source"] for r in roofs.values()}, {"specification"})
        self.assertAlmostEqual(roofs["hbm"]["value"], 5324.8)
        self.assertAlmostEqual(roofs["matrix_f16"]["value"], 2048 * 304 * 2.1)

        write_csv(folder / "roofline.csv", [dict(device=0, HBMBw=4000, L2Bw=50000, FP64Flops=0)])
        roofs = self.roofs(self.analyze(folder))
        found = {k: (r["source"], r["above_specification"]) for k, r in roofs.items()}
        self.assertEqual(found["hbm"], ("measured", False))
        self.assertEqual(found["l2"], ("measured", True))
        self.assertEqual(found["vector_f64"], ("specification", False))
        text = self.text(folder, "-b", "4")
        self.assertRegex(text, r"HBM +4,000 +GB/s +measured +5,325\n")
        self.assertRegex(text, r"L2 +50,000 +GB/s +measured +34,406 +! above the specification")

    def test_a_kernel_without_flops_is_listed(self):
        plot, _, tables = self.text(self.model(DEMO), "-b", "4").partition("FLOPs per byte\n")
        self.assertEqual(set(re.findall(r"[●■▲◆](\d)", plot)), {"0", "3"})
        self.assertRegex(tables, r"no floating-point work:\n +1 +copy\n +2 +transpose\n")

    def test_mi100_has_no_flops_to_plot(self):
        folder = self.model({"gemm": GEMM}, "gfx908")
        self.assertIsNone(self.analyze(folder)["kernels"][0]["roofline"]["gflops"])
        self.assertRegex(self.text(folder, "-b", "4"), r"lacks their FLOPs.*\n +0 +gemm")

    def test_a_mark_stands_where_the_axes_say(self):
        lines = self.text(self.model({"gemm": GEMM}), "-b", "4").splitlines()
        row = next(line for line in lines if "●0" in line)
        axis = next(i for i, line in enumerate(lines) if "└" in line)
        ticks = {m[0]: m.start() for m in re.finditer(r"\S+", lines[axis + 1])}
        self.assertRegex(row, r"MFMA FP16|1M ┤")  # 1.01 million GFLOP/s
        self.assertAlmostEqual(row.index("●"), ticks["1K"], delta=1)  # 910 FLOPs per byte


class Chart(Modelled, Fitting):
    def test_it_shows_the_traffic_above_its_table(self):
        folder = self.model({"copy": COPY})
        rate = 2**30 / self.analyze(folder)["kernels"][0]["total_ns"]
        text = self.text(folder, "-b", "3")
        self.assertRegex(text, rf"▲ Read {rate:,.0f} GB/s \(41%\)\n +▼ Write {rate:,.0f} GB/s")
        self.assertLess(text.index("┌ L2 "), text.index("3.1.0"))
        self.assertNotIn("┌", self.text(folder, "-b", "3.1"))

    def test_each_kernel_gets_its_own(self):
        text = self.text(self.model(DEMO), "-b", "3", "--per-kernel")
        self.assertEqual(len(set(re.findall(r"▲ Read [\d,.]+ GB/s", text))), 4)

    def test_every_chip_has_a_chart_of_its_own_metrics(self):
        for arch in CHIPS:
            with self.subTest(arch):
                folder = self.model({"gemm": GEMM}, arch)
                run = self.analyze(folder, "-b", "3")
                boxes, arrows = run["memory_chart"]["boxes"], run["memory_chart"]["arrows"]
                figures = arrows + [figure for box in boxes for figure in box["figures"]]
                self.assertLessEqual(
                    {f["metric"] for f in figures}, {m["key"] for m in run["metrics"]}
                )
                self.assertNotIn(None, [arrow["column"] for arrow in arrows])
                for columns in (80, 100, 200):
                    text = self.text(folder, "-b", "3", "4", columns=columns)
                    self.assertEqual(text.count("┌"), len(boxes))
                self.assertIn("needs a terminal", self.text(folder, "-b", "3", "4", columns=70))
