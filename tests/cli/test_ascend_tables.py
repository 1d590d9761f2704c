"""Ascend's CSV files, and the verdicts and findings that follow from them, on synthetic files."""

import csv
import io
import random
import unittest

from ascend_files import GIB, core_row, task, write_basic_info, write_launch, write_table
from browser import CHROMIUM, Browser
from support import Case, launch, metric, wide_rows, write_csv


def avg(run, key, column="avg"):
    return metric(run, key)["values"][column]


def findings(run):
    return {finding["rule"]: finding for finding in run["findings"]}


class OperatorFolders(Case):
    def mix(self, of):
        """A task of 7.9 us, whose ratios are of `of` us or else of each core's time."""
        write_basic_info(self.dir, "k", "mix", 7.9, 1)
        parts = (("cube0", 2), ("vector0", 4), ("vector1", 5))
        rows = [core_row(0, part, us, of, scalar=1) for part, us in parts]
        write_table(self.dir / "PipeUtilization.csv", rows)
        rows = [core_row(0, part, us) for part, us in parts]
        rows[1] |= {"aiv_vec_bank_cflt_ratio": f"{0.4 / (of or 4):.6f}"}
        rows[1] |= {"aiv_gm_to_ub_bw(GB/s)": 10}
        write_table(self.dir / "ResourceConflictRatio_20261010062730484.csv", rows)
        return self.analyze(self.dir)

    def test_a_mix_operators_ratios_become_shares_of_the_cores_own_time(self):
        for of in (7, None):
            run = self.mix(of)
            self.assertAlmostEqual(avg(run, "cube_core.pipe_active[0]", "scalar"), 50)
            self.assertEqual(avg(run, "vector_core.blocked[0]", "bank_cycles"), 660)
            self.assertAlmostEqual(avg(run, "vector_core.transfer_bw[0]"), 10 * GIB / 1e9, 3)

    def test_l2_misses_that_only_the_rate_shows_are_counted(self):
        write_launch(self.dir, blocks=[10])
        cells = {"aiv_r0_read_cache_hit": 20, "aiv_r1_read_cache_hit": 10}
        cells |= {"aiv_r0_read_cache_miss_allocate": 5, "aiv_read_hit_rate(%)": 60}
        write_table(self.dir / "L2Cache.csv", [core_row(0, "vector0", 10) | cells])
        run = self.analyze(self.dir)
        self.assertEqual((avg(run, "l2.hits"), avg(run, "l2.misses")), (30, 20))

    def test_many_launches_are_in_numeric_order_and_pooled_by_time(self):
        for n, us, vec in ((10, 90, 0.1), (2, 10, 0.9)):
            write_launch(self.dir / f"device0/a/{n}", "a", us, [us - 1, us - 3], vec=vec)
        write_launch(self.dir / "device1/b/0", "b", 5, [4], device=1)
        run = self.analyze(self.dir, "--per-kernel", "--list-stats")
        self.assertEqual([d["duration_ns"] for d in run["dispatches"]], [10000, 90000, 5000])
        first = run["kernels"][0]
        self.assertEqual([block["duration_ns"] for block in first["blocks"]], [49000, 47000])
        self.assertAlmostEqual(avg(first, "vector.active"), 18)
        self.assertEqual(self.analyze(self.dir, "--gpu-id", 1)["kernels"][0]["name"], "b")

    def test_launches_that_share_a_batch_keep_their_own_figures(self):
        for n in range(70):
            write_launch(self.dir / f"k{n}/0", f"k{n}", 100 + n, [n + 1] * (1 + n % 3), vec=n / 100)
        for kernel in self.analyze(self.dir, "--per-kernel")["kernels"]:
            n = int(kernel["name"][1:])
            durations = [block["duration_ns"] for block in kernel["blocks"]]
            self.assertEqual(durations, [1000 * (n + 1)] * (1 + n % 3))
            self.assertAlmostEqual(avg(kernel, "vector.active"), n, delta=0.1)
            self.assertEqual(kernel["op_type"], "vector")

    def test_one_table_finds_its_name_and_the_dump_names_the_chip(self):
        write_launch(self.dir)
        self.assertIn("soc:", self.analyze(self.dir)["notes"][0])
        named = self.analyze(self.dir, "--specs-correction", "soc:Ascend910B1")
        self.assertEqual(avg(named, "l2.bw", "peak"), 8000)
        (self.dir / "dump").mkdir()
        (self.dir / "dump/op_basic_info.txt").write_text("Run Soc Version=Ascend910B2\n")
        run = self.analyze(self.dir / "PipeUtilization.csv")
        self.assertEqual((run["arch"], run["kernels"][0]["name"]), ("Ascend910B2", "k"))

    def test_the_310p_has_one_averaged_row(self):
        write_basic_info(self.dir, "k", "AiCore", 30, 8)
        row = {"aic_time(us)": 20, "aic_total_cycles": 33000, "aic_vec_ratio": 0.9}
        write_table(self.dir / "PipeUtilization.csv", [row | {"aic_mte2_ratio": 0.25}])
        (kernel,) = self.analyze(self.dir)["kernels"]
        self.assertEqual((kernel["limiter"], kernel["blocks"]), ("Vector", []))
        self.assertEqual((kernel["compute_pct"], kernel["memory_pct"]), (90, 25))

    def test_thousands_of_blocks_all_count(self):
        run = self.analyze(write_launch(self.dir, us=500, blocks=[1] * 2999 + [4]))
        self.assertEqual(len(run["kernels"][0]["blocks"]), 3000)
        self.assertAlmostEqual(avg(run, "launch.mean_block"), 1001)
        self.assertNotIn("launch_overhead", findings(run))  # they ran in turn

    def test_a_cut_or_damaged_table_names_its_line(self):
        path = write_launch(self.dir) / "PipeUtilization.csv"
        whole = path.read_text()
        for text in (whole[:-4], whole[:-30], whole[:-9] + "x,\n"):
            path.write_text(text)
            self.assert_refused(["analyze", self.dir], f"{path}:3:")
        path.write_text("")
        self.assert_refused(["analyze", self.dir], f"{path}:1:")

    def test_a_row_of_no_known_sub_core_is_not_taken_for_the_cubes(self):
        path = write_launch(self.dir) / "PipeUtilization.csv"
        whole = path.read_text()
        for label in "", "<b>vector0":
            path.write_text(whole.replace("vector0", label))
            self.assert_refused(["analyze", self.dir], f"{path}:2:", "sub_block_id")

    def test_a_column_of_remarks_changes_nothing(self):
        path = write_launch(self.dir, vec=0.5) / "PipeUtilization.csv"
        clean = self.analyze(self.dir)
        header, *rows = path.read_text().splitlines()
        path.write_text(f"Remarks,{header}\n" + "".join(f"checked,{row}\n" for row in rows))
        self.assertEqual(self.analyze(self.dir), clean)

    def test_a_cut_in_the_only_row_of_the_base_information(self):
        path = write_launch(self.dir) / "OpBasicInfo.csv"
        path.write_text(path.read_text()[:-4])
        self.assert_refused(["analyze", self.dir], f"{path}:2:", "ends within this row")


class Findings(Case):
    def judge(self, us=100, blocks=(98,) * 40, **options):
        run = self.analyze(write_launch(self.dir, us=us, blocks=blocks, **options))
        return run["kernels"][0], findings(run)

    def test_the_limiting_pipe(self):
        for shares, bound, limiter, rule in (
            (dict(vec=0.9), "compute", "Vector", "compute_limit"),
            (dict(scalar=0.9), "compute", "Scalar", "scalar_limit"),
            (dict(mte2=0.9), "memory", "MTE2", "transfer_limit"),
            (dict(mte3=0.7), "memory", "MTE3", "transfer_limit"),
            ({}, "latency", None, "pipes_take_turns"),
        ):
            kernel, found = self.judge(**shares)
            self.assertEqual((kernel["bound"], kernel["limiter"], *found), (bound, limiter, rule))
            self.assertIn(limiter or "Vector", found[rule]["message"])

    def test_a_vector_operators_cube_pipes_are_idle_and_not_unmeasured(self):
        loads = self.judge()[0]["loads"]
        self.assertEqual([loads[unit] for unit in ("cube", "mte1", "fixp")], [0, 0, 0])
        (self.dir / "PipeUtilization.csv").unlink()
        self.assertIsNone(self.analyze(self.dir)["kernels"][0]["compute_pct"])

    def test_imbalance_names_the_blocks_and_the_time_at_stake(self):
        _, found = self.judge(blocks=[58] * 4 + [98] * 35 + [58])
        self.assertIn("Blocks 0 to 3 and 39 are underloaded", found["block_imbalance"]["message"])
        self.assertAlmostEqual(found["block_imbalance"]["max_saving_ns"], 5000)
        self.assertNotIn("block_imbalance", self.judge(blocks=[90, 98] * 20)[1])

    def test_idle_cores_overhead_and_a_low_clock(self):
        self.assertIn(
            "10 of the chip's 40", self.judge(blocks=[98] * 10)[1]["idle_cores"]["message"]
        )
        kernel, found = self.judge(us=12, blocks=[3] * 40, vec=0.9)
        self.assertEqual(kernel["bound"], "launch")
        self.assertAlmostEqual(found["launch_overhead"]["max_saving_ns"], 9000)
        self.assertIn("800 MHz", self.judge(mhz=800)[1]["low_clock"]["message"])

    def test_bank_conflicts_and_idle_cubes(self):
        write_basic_info(self.dir, "k", "mix", 10, 2)
        conflicts = {"aiv_vec_bankgroup_cflt_ratio": 0.2, "aiv_vec_bank_cflt_ratio": 0.05}
        rows = [core_row(i, "cube0", 10, cube=i) for i in (0, 1)]
        rows += [core_row(i, "vector0", 10) | conflicts for i in (0, 1)]
        write_table(self.dir / "ResourceConflictRatio.csv", rows)
        found = findings(self.analyze(self.dir))
        self.assertAlmostEqual(found["bank_conflicts"]["max_saving_pct"], 25)
        self.assertIn("1 of its 2 cube cores", found["idle_cubes"]["message"])


TASKS = [
    task("add", 10, 1, aiv_vec=0.9, aiv_mte2=0.2),
    task("matmul", 100, 2, "AI_CORE", 24, aic_mac=0.3, aic_mte2=0.85),
    task("add", 30, 0, aiv_vec=0.5, aiv_mte2=0.2),
    task("fused", 50, 3, "MIX_AIC", 24, aic_mac=0.7, aic_mte2=0.1, aiv_vec=0.2, aiv_mte2=0.4),
    task("allreduce", 310, 4, "HCCL", 0),
]
RENAMED = {
    "Name": "Op Name",
    "Type": "OP Type",
    "Accelerator Core": "Task Type",
    "Start Time(us)": "Task Start Time(us)",
    "Duration(us)": "Task Duration(us)",
    "Wait Time(us)": "Task Wait Time(us)",
    "Block Dim": "Block Num",
}


class Summaries(Case):
    def write(self, rows=TASKS, name="kernel_details.csv", **dialect):
        write_csv(self.dir / name, rows, **dialect)
        return self.dir / name

    def test_both_sets_of_headings_however_they_were_saved(self):
        renamed = [{RENAMED.get(k, k): v for k, v in row.items()} for row in TASKS]
        lowered = [{k.lower(): v for k, v in row.items()} for row in TASKS]
        for rows, dialect in (
            (TASKS, {}),
            (renamed, dict(lineterminator="\r\n")),
            (lowered, dict(delimiter=";", quoting=csv.QUOTE_ALL)),
        ):
            run = self.analyze(self.write(rows, "any.csv", **dialect))
            fields = ("name", "op_type", "total_ns", "bound", "compute_pct", "memory_pct")
            self.assertEqual(
                [tuple(kernel[field] for field in fields) for kernel in run["kernels"]],
                [
                    ("allreduce", "communication", 310000, "unknown", None, None),
                    ("matmul", "cube", 100000, "memory", 30, 85),
                    ("fused", "mix", 50000, "compute", 70, 40),
                    ("add", "vector", 40000, "compute", 60, 20),
                ],
            )
            self.assertEqual(run["kernels"][1]["operator"], "Matmul")
            self.assertEqual(run["findings"][0]["rule"], "communication_time")
            self.assertEqual(run["findings"][0]["evidence"], ["launch.duration"])

    def test_an_unused_side_is_absent_and_a_nanosecond_orders_launches(self):
        run = self.analyze(self.write(), "-k", "add", "--per-dispatch")
        self.assertEqual([d["duration_ns"] for d in run["dispatches"]], [30000, 10000])
        self.assertIsNone(avg(run, "sol.matrix_utilization"))

    def test_a_zero_among_shares_stays_zero_whatever_is_selected(self):
        path = self.write([task("k", 9, aiv_scalar=1.0), task("blank", 9, aiv_vec=0)])
        run = self.analyze(path, "-b", "vector.active", "--per-kernel")
        self.assertEqual([avg(kernel, "vector.active") for kernel in run["kernels"]], [None, 0])

    def test_one_long_gap_is_not_said_of_each_launch(self):
        starts = [1000 * (11 * i + 594 * (i >= 3)) for i in range(6)]
        rows = [task("k", 10, starts[i], wait=595 if i == 3 else 1, aiv_vec=0.9) for i in range(6)]
        message = findings(self.analyze(self.write(rows)))["host_gaps"]["message"]
        self.assertRegex(message, r"6 launches add up to 600 us, .* take 60(\.0)? us")
        rows.append(task("allReduce", 590, 33_000, core="HCCL"))  # which fills the long gap
        self.assertNotIn("host_gaps", findings(self.analyze(self.write(rows))))

    def test_slices_add_up_and_repeated_exports_do_not(self):
        for name in ("0_20240101000000", "0_20240202000000", "1_20240202000001"):
            self.write(name=f"PROF_1/mindstudio_profiler_output/op_summary_slice_{name}.csv")
        self.assertEqual(self.analyze(self.dir)["dispatch_count"], 10)
        self.write(name="ASCEND_PROFILER_OUTPUT/kernel_details.csv")
        self.assertEqual(self.analyze(self.dir)["dispatch_count"], 5)

    def test_a_large_file_in_pieces_with_a_short_row_and_a_cut(self):
        pick = random.Random(1)
        rows = [
            task(f"{'k' * 900}{i % 3}", pick.randrange(1, 99), i, aiv_vec=0.5) for i in range(9000)
        ]
        path = self.write(rows)
        lines = path.read_text().splitlines(keepends=True)
        lines[8000] = lines[8000].replace(",0.5,", ",")
        path.write_text("".join(lines))
        run = self.analyze(path, "-b", "0")
        totals = [1000 * sum(row["Duration(us)"] for row in rows[i::3]) for i in range(3)]
        self.assertEqual([k["total_ns"] for k in run["kernels"]], sorted(totals, reverse=True))
        self.assertIn("kernel_details.csv:8001: a row lacks a cell", run["notes"][0])
        self.assertEqual(run, self.analyze(path, "-b", "0", env={"KERNSCOPE_THREADS": "1"}))
        path.write_text("".join(lines)[:-6])
        self.assert_refused(["analyze", path], f"{path}:9001:", "truncated")


class OtherCommands(Case):
    def test_compare_across_vendors_by_key(self):
        amd = self.workload({"pmc_perf.csv": wide_rows([launch("k", 10000, TCC_HIT_sum=1)])})
        ascend = write_launch(self.dir / "a", us=20)
        done = self.run_tool("compare", amd, ascend, "--max-slowdown", 50, status=1)
        self.assertIn(
            "launch.duration", self.run_tool("compare", amd, ascend, "--format=csv").stdout
        )
        self.assertIn("k", done.stdout)

    def test_explain_and_every_format(self):
        folder = write_launch(self.dir / "a")
        self.assertIn("aiv_vec_pct", self.run_tool("explain", "vector.active", "-p", folder).stdout)
        text = self.run_tool("analyze", folder, "--format", "csv").stdout
        rows = [
            row for row in csv.DictReader(io.StringIO(text)) if row["key"] == "block.duration[1]"
        ]
        self.assertEqual(float(rows[0]["avg"]), 18000)
        self.run_tool("analyze", folder, "--format", "db", "-o", self.dir / "a.db")

    @unittest.skipUnless(CHROMIUM, "needs Chromium")
    def test_the_page_shows_blocks_and_the_compute_load(self):
        page = self.dir / "page.html"
        folder = write_launch(self.dir / "a", blocks=[18, 9], vec=0.375)
        self.run_tool("analyze", folder, "--format", "html", "-o", page)
        browser = Browser(self.dir / "browser")
        self.addCleanup(browser.close)
        browser.open(page)
        browser.wait_for(".card", "1 underloaded")
        self.assertEqual(browser.texts(".blocks > *"), ["018 µs", "19 µs"])
        self.assertIn("37.50", browser.texts(".instances.full")[0])
        self.assertEqual(browser.problems, [])
