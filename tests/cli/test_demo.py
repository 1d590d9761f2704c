"""Known answers: what `analyze` must find in the demo, worked out from what its kernels do."""

import csv
import gzip
import json

from support import Case, metric

GIB = 2**30
ARCHS = ["gfx908", "gfx90a", "gfx942", "gfx950", "gfx1250"]


def kernel(run, name):
    (found,) = (k for k in run["kernels"] if name in k["name"])
    return found


def average(holder, key):
    return metric(holder, key)["values"]["avg"]


class KnownAnswers:
    """For any workload of the demo's four kernels, analysed with --per-kernel."""

    def assert_work(self, holder, key, amount, tolerance):
        """A rate in giga-units a second, times nanoseconds, is an amount."""
        found = average(holder, key) * holder["mean_ns"]
        self.assertAlmostEqual(found / amount, 1, delta=tolerance, msg=key)

    def assert_known_answers(self, run, tolerance=1e-9):
        copy, gemm = kernel(run, "stream_copy"), kernel(run, "tiled_gemm")
        transpose, tiny = kernel(run, "transpose"), kernel(run, "update_scalars")
        lanes = 32 if run["arch"] == "gfx1250" else 64

        self.assert_work(copy, "sol.fabric_read_bw", GIB, tolerance)
        self.assert_work(copy, "sol.fabric_write_bw", GIB, tolerance)
        self.assertEqual(average(copy, "launch.waves"), GIB / 16 / lanes)
        self.assertEqual(average(copy, "ta.global"), 2 * GIB / 16 / lanes)
        self.assertEqual(average(copy, "inst.lds"), 0)

        # Each of 32 x 32 tiles reads 512 rows of 8192 halves, and one line in eight misses.
        self.assert_work(gemm, "sol.fabric_read_bw", 32 * 32 * 512 * 8192 * 2 / 8, tolerance)
        self.assert_work(gemm, "sol.fabric_write_bw", 8192**2 * 2, tolerance)
        self.assertEqual(average(gemm, "sol.lds_conflicts_per_access"), 0)
        if run["arch"] != "gfx908":
            self.assert_work(gemm, "sol.matrix_flops_f16", 2 * 8192**3, tolerance)
            self.assertEqual(average(gemm, "sol.matrix_flops_f64"), 0)

        # Half of the accesses are loads, and each takes 31 extra turns.
        self.assertEqual(average(transpose, "sol.lds_conflicts_per_access"), 31 / 2)
        self.assertEqual(average(transpose, "inst.lds"), 2 * 16384**2 / lanes)
        self.assert_work(transpose, "sol.fabric_read_bw", 16384**2 * 2, tolerance)

        self.assertEqual(average(tiny, "launch.groups"), 1)
        self.assert_work(tiny, "sol.fabric_write_bw", 256 * 4, tolerance)


class Demo(Case, KnownAnswers):
    def demo(self, *args, name="demo"):
        self.make_demo(self.dir / name, *map(str, args))
        return self.dir / name

    def test_known_answers_on_every_chip(self):
        for arch in ARCHS:
            with self.subTest(arch):
                run = self.analyze(self.demo("--arch", arch, name=arch), "--per-kernel")
                self.assertEqual((run["arch"], run["dispatch_count"]), (arch, 32))
                self.assert_known_answers(run)

    def test_known_answers_in_every_layout(self):
        for layout in "wide", "long", "rocpd", "rocprofv3":
            with self.subTest(layout):
                folder = self.demo("--layout", layout, "--launches", 8, name=layout)
                self.assert_known_answers(self.analyze(folder, "--per-kernel"))

    def test_it_records_the_passes_of_a_plan(self):
        plan = self.json("plan", "--arch", "gfx942", "--set", "triage")
        (self.dir / "plan.json").write_text(json.dumps(plan))
        folder = self.demo("--plan", self.dir / "plan.json", "--launches", 4)
        self.assertEqual(len(list(folder.glob("results_*"))), len(plan["passes"]))
        for index, planned in enumerate(plan["passes"]):
            with gzip.open(folder / f"results_pmc_perf_{index}.csv.gz", "rt") as file:
                recorded = {row["Counter_Name"] for row in csv.DictReader(file)}
            self.assertEqual(recorded, set(planned["counters"]))
        copy = kernel(self.analyze(folder, "--per-kernel"), "stream_copy")
        self.assert_work(copy, "sol.fabric_read_bw", GIB, 1e-9)

    def test_verdicts(self):
        for arch in ARCHS[1:]:  # gfx908 cannot count the GEMM's work
            run = self.analyze(self.demo("--arch", arch, name=arch))
            for name, bound, rules in (
                ("stream_copy", "memory", ["hbm_saturated"]),
                ("tiled_gemm", "compute", []),
                ("transpose", "memory", ["lds_bank_conflicts"]),
                ("update_scalars", "launch", ["tiny_launches"]),
            ):
                found = kernel(run, name)
                said = [f["rule"] for f in run["findings"] if f["kernel"] == found["id"]]
                self.assertEqual((found["bound"], said), (bound, rules), (arch, name))

    def test_nothing_is_missing_or_impossible(self):
        for arch in ARCHS:
            folder = self.demo("--arch", arch, "--kernels", 24, "--launches", 24, name=arch)
            for holder in self.analyze(folder, "--per-kernel")["kernels"]:
                for row in holder["metrics"]:
                    faults = {"not_collected", "out_of_range"} & set(row["flags"])
                    self.assertFalse(faults, (arch, holder["name"], row))

    def test_channels_add_up(self):
        copy = kernel(self.analyze(self.demo(), "--per-kernel", "-b", "18.3"), "stream_copy")
        requests = [row["values"]["avg"] for row in copy["metrics"]]
        self.assertEqual(len(requests), 128)
        self.assertAlmostEqual(sum(requests), GIB / 128 + GIB / 64, delta=1e-3)
        self.assertLess(min(requests), max(requests))

    def test_it_says_that_it_is_synthetic(self):
        device = self.analyze(self.demo())["device"]
        self.assertIn("synthetic", device["workload_name"])
        self.assertIn("synthetic", device["command"])

    def test_the_seed_decides_the_jitter(self):
        first, again, other = (
            (self.demo("--seed", seed, name=name) / "results_pmc_perf_0.csv.gz").read_bytes()
            for name, seed in (("a", 1), ("b", 1), ("c", 2))
        )
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)
