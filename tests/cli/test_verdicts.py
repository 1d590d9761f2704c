"""Verdicts and findings, for synthetic kernels whose faults are known from their descriptions."""

import csv
import io
import json
import re
import sys
from dataclasses import replace

from support import ROOT, SHARED, Case, launch, metric, needs_shared, wide_rows

sys.path.insert(0, str(ROOT / "demo"))
from gpumodel import CHIPS, COPY, GEMM, TINY, TRANSPOSE, Kernel, schedule, write_workload

RECORDED = SHARED / "workloads/amd"

STREAM = Kernel("", work_items=1 << 24, loads=2, stores=1, access_bytes=16, efficiency=0.65)
MATH = Kernel("", work_items=1 << 24, loads=1, stores=1, fma={"F32": 2000}, efficiency=0.9)
CHASE = Kernel("", work_items=1 << 22, loads=64, loads_in_flight=1, efficiency=0.2)
TILED = Kernel("", work_items=1 << 24, lds_bytes=4096, lds_loads=400, lds_access_bytes=16)
CACHED = Kernel("", work_items=1 << 22, loads=256, access_bytes=16, loads_in_flight=64)
INTEGER = replace(MATH, fma={}, integer_ops=2000)

# For each rule: a kernel that has the fault, and one much like it that does not.
CASES = {
    "hbm_saturated": (COPY, replace(COPY, efficiency=0.65)),
    "l2_saturated": (replace(CACHED, l2_hit=0.99), replace(CACHED, l2_hit=0.99, efficiency=0.7)),
    "l1_saturated": (replace(CACHED, l1_hit=0.99), replace(CACHED, l1_hit=0.99, efficiency=0.7)),
    "lds_saturated": (TILED, replace(TILED, bank_ways=8)),
    "valu_saturated": (INTEGER, replace(INTEGER, efficiency=0.7)),
    "matrix_saturated": (replace(GEMM, efficiency=0.9), GEMM),
    "scalar_saturated": (replace(MATH, scalar_ops=9000), replace(MATH, scalar_ops=1000)),
    "small_grid": (
        replace(MATH, work_items=16 * 256, fma={"F32": 200000}),
        replace(MATH, work_items=16 * 256, fma={"F32": 1}),
    ),
    "occupancy_registers": (replace(CHASE, vector_regs=256), replace(MATH, vector_regs=256)),
    "occupancy_lds": (
        replace(CHASE, lds_bytes=60 << 10, group_size=128),
        replace(CHASE, lds_bytes=1024),
    ),
    "scratch_spills": (replace(STREAM, scratch_bytes=64, spills=16), STREAM),
    "lds_bank_conflicts": (TRANSPOSE, replace(STREAM, lds_bytes=64, lds_loads=1, bank_ways=2)),
    "uncoalesced_access": (
        replace(STREAM, access_bytes=4, stride=32),
        replace(STREAM, access_bytes=8),
    ),
    "divergence": (replace(MATH, active_lanes=0.25), replace(STREAM, active_lanes=0.25)),
    "partial_waves": (replace(MATH, group_size=16, active_lanes=0.25), MATH),
    "matrix_cores_unused": (MATH, INTEGER),
    "fp64_hot_path": (replace(MATH, fma={"F64": 2000}), replace(STREAM, fma={"F64": 2})),
    "l2_channel_imbalance": (replace(STREAM, hot_channel=0.3), STREAM),
    "atomics": (replace(STREAM, loads=1, stores=0, atomics=4), replace(CACHED, atomics=1)),
    "short_waves": (replace(STREAM, efficiency=0.2), STREAM),
    "exposed_latency": (CHASE, replace(CHASE, vector_regs=256)),
}

# gfx1250 counts neither active lanes nor scalar time. The model leaves its channels even, and
# cannot fill its GL0.
NOT_ON_GFX1250 = {"divergence", "scalar_saturated", "l2_channel_imbalance", "l1_saturated"}


def rules_for(run, name):
    (kernel,) = (k for k in run["kernels"] if k["name"] == name)
    return {f["rule"] for f in run["findings"] if f["kernel"] == kernel["id"]}


class Modelled(Case):
    def model(self, kernels, arch="gfx942", launches=1):
        """Writes a workload of `kernels`, a map from names to descriptions."""
        named = [replace(kernel, name=name) for name, kernel in kernels.items()]
        folder = self.dir / f"{arch}-{len(list(self.dir.iterdir()))}"
        write_workload(folder, schedule(named, CHIPS[arch], launches * len(named), jitter=0))
        return folder


class Rules(Modelled):
    def check_rules(self, arch, left_out=frozenset()):
        cases = {rule: pair for rule, pair in CASES.items() if rule not in left_out}
        kernels = {f"{rule}_{i}": pair[i] for rule, pair in cases.items() for i in (0, 1)}
        run = self.analyze(self.model(kernels, arch), "--per-kernel")
        for rule in cases:
            with self.subTest(rule):
                self.assertIn(rule, rules_for(run, f"{rule}_0"))
                self.assertNotIn(rule, rules_for(run, f"{rule}_1"))
        for finding in run["findings"]:
            with self.subTest(finding["rule"]):
                self.assertNotRegex(finding["message"] + finding["advice"], r"[?{}|]")
                self.assertTrue(finding["advice"] and finding["evidence"])
                for key in finding["evidence"]:
                    value = metric(run["kernels"][finding["kernel"]], key)["values"]["avg"]
                    self.assertIsNotNone(value)

    def test_mi200(self):
        self.check_rules("gfx90a")

    def test_mi300(self):
        self.check_rules("gfx942")

    def test_gfx1250(self):
        self.check_rules("gfx1250", NOT_ON_GFX1250)

    def test_every_rule_has_a_case(self):
        text = (ROOT / "catalog/amd/rules.yaml").read_text().partition("\nrules:\n")[2]
        self.assertEqual(set(re.findall(r"^  (\w+):", text, re.M)), set(CASES))

    def test_tiny_launches(self):
        many = self.analyze(self.model({"tiny": TINY, "long": COPY}, launches=50))
        self.assertEqual(rules_for(many, "tiny"), {"tiny_launches"})
        self.assertNotIn("tiny_launches", rules_for(many, "long"))
        few = self.analyze(self.model({"tiny": TINY}, launches=3))
        self.assertEqual((few["kernels"][0]["bound"], few["findings"]), ("launch", []))
        each_once = self.analyze(self.model({f"k{i}": TINY for i in range(8)}))
        self.assertEqual([f["rule"] for f in each_once["findings"]], ["tiny_launches"] * 8)
        for arch in CHIPS:
            findings = self.analyze(self.model({"tiny": TINY}, arch, launches=9))["findings"]
            self.assertIn("launch.grid_size", findings[0]["evidence"])

    def test_healthy_kernels_get_no_finding(self):
        healthy = {"gemm": GEMM, "stream": STREAM, "integer": replace(INTEGER, efficiency=0.7)}
        for arch in CHIPS:
            with self.subTest(arch):
                self.assertEqual(self.analyze(self.model(healthy, arch))["findings"], [])

    def test_occupancy_is_explained_by_the_calculator(self):
        # 512 registers for each lane of a SIMD: 256 allow 2 waves, and 168 allow 3.
        # 64 KiB of LDS: one group of 4 waves at 60 KiB, and two at 32 KiB.
        faults = dict(a=replace(CHASE, vector_regs=256), b=replace(CHASE, lds_bytes=60 << 10))
        said = {
            f["rule"]: f["message"] + f["advice"]
            for f in self.analyze(self.model(faults))["findings"]
        }
        self.assertIn("2 of 8 waves", said["occupancy_registers"])
        self.assertIn("88 fewer VGPRs give 3 waves", said["occupancy_registers"])
        self.assertIn("1 of 8 waves", said["occupancy_lds"])
        self.assertIn("28,672 fewer bytes of LDS give 2 waves", said["occupancy_lds"])

    def test_a_saving_bounds_what_the_cure_gains(self):
        cures = {
            "lds_bank_conflicts": dict(bank_ways=1),
            "uncoalesced_access": dict(stride=1),
            "l2_channel_imbalance": dict(hot_channel=0),
            "occupancy_registers": dict(vector_regs=32),
            "occupancy_lds": dict(lds_bytes=0),
            "fp64_hot_path": dict(fma={"F32": 2000}),
        }
        kernels = {rule: replace(CASES[rule][0], efficiency=1) for rule in cures}
        kernels |= {f"cured {rule}": replace(kernels[rule], **cures[rule]) for rule in cures}
        run = self.analyze(self.model(kernels))
        by_name = {k["name"]: k for k in run["kernels"]}
        for rule in cures:
            with self.subTest(rule):
                faulty = by_name[rule]
                gain = faulty["total_ns"] - by_name[f"cured {rule}"]["total_ns"]
                (finding,) = (
                    f for f in run["findings"] if (f["rule"], f["kernel"]) == (rule, faulty["id"])
                )
                self.assertLessEqual(gain, finding["max_saving_ns"] * 1.001)
                self.assertLess(finding["max_saving_ns"], faulty["total_ns"])

    def test_findings_are_ranked_by_time_saved(self):
        run = self.analyze(self.model({rule: pair[0] for rule, pair in CASES.items()}))
        savings = [f["max_saving_ns"] for f in run["findings"]]
        bounded = sorted((s for s in savings if s is not None), reverse=True)
        self.assertGreater(len(bounded), 5)
        self.assertEqual(savings, bounded + [None] * (len(savings) - len(bounded)))


class Verdicts(Modelled):
    def test_each_verdict(self):
        kernels = dict(copy=COPY, gemm=GEMM, math=MATH, tile=TRANSPOSE, chase=CHASE, tiny=TINY)
        run = self.analyze(self.model(kernels))
        found = {k["name"]: k for k in run["kernels"]}
        self.assertEqual(
            {name: (k["bound"], k["limiter"]) for name, k in found.items()},
            dict(
                copy=("memory", "HBM"),
                gemm=("compute", "MFMA"),
                math=("compute", "VALU"),
                tile=("memory", "LDS"),
                chase=("latency", None),
                tiny=("launch", None),
            ),
        )
        self.assertAlmostEqual(found["copy"]["memory_pct"], 82, delta=0.5)
        self.assertAlmostEqual(found["gemm"]["compute_pct"], 78, delta=0.5)

    def test_mi100_cannot_see_its_matrix_cores(self):
        run = self.analyze(self.model(dict(gemm=GEMM, copy=COPY, chase=CHASE), "gfx908"))
        self.assertEqual(
            {k["name"]: k["bound"] for k in run["kernels"]},
            dict(gemm="unknown", copy="memory", chase="latency"),
        )

    def test_answers_ignore_unit_blocks_and_threads(self):
        folder = self.model({rule: pair[0] for rule, pair in CASES.items()})

        def answers(*args, **options):
            run = self.analyze(folder, *args, **options)
            return [(k["bound"], k["loads"]) for k in run["kernels"]], run["findings"]

        usual = answers(env={"KERNSCOPE_THREADS": "1"})
        self.assertEqual(answers("-n", "per_wave", "-b", "13"), usual)
        self.assertEqual(answers(env={"KERNSCOPE_THREADS": "4"}), usual)

    def test_csv_has_the_same_answers(self):
        folder = self.model({"=tile": TRANSPOSE})
        text = self.run_tool("analyze", folder, "--format", "csv").stdout
        rows = {row["key"]: row for row in csv.DictReader(io.StringIO(text))}
        (finding,) = self.analyze(folder)["findings"]
        self.assertEqual(rows["kernel.bound"]["column"], "memory")
        self.assertEqual(rows["kernel.limiter"]["column"], "LDS")
        self.assertEqual(rows["kernel.bound"]["name"], "'=tile")
        row = rows["finding.lds_bank_conflicts"]
        self.assertEqual((row["name"], row["column"]), (finding["message"], finding["advice"]))
        self.assertEqual(float(row["avg"]), finding["max_saving_ns"])


class PartialData(Case):
    """One launch of 1 ms on an MI300X: 2.1 million cycles, 304 CUs, and 5,324.8 GB/s."""

    def judge(self, valu=None, hbm=None, cycles=2_100_000, **specs):
        cells = dict(GRBM_GUI_ACTIVE=8 * cycles)
        if valu is not None:
            cells["SQ_ACTIVE_INST_VALU"] = round(valu / 100 * 2_100_000 * 304)
        if hbm is not None:
            cells["TCC_EA0_RDREQ_sum"] = round(hbm / 100 * 5324.8e6 / 64)
            cells |= dict(TCC_EA0_RDREQ_32B_sum=0, TCC_BUBBLE_sum=0)
            cells |= dict(TCC_EA0_WRREQ_sum=0, TCC_EA0_WRREQ_64B_sum=0)
        rows = wide_rows([launch(ns=1_000_000, Grid_Size=1 << 24, **cells)])
        run = self.analyze(self.workload({"pmc_perf.csv": rows}, **specs))
        return run["kernels"][0], [f["rule"] for f in run["findings"]]

    def test_one_side_decides_only_when_saturated(self):
        for loads, bound in [
            (dict(hbm=90), "memory"),
            (dict(hbm=65), "unknown"),
            (dict(hbm=65, valu=10), "memory"),
            (dict(valu=90), "compute"),
            (dict(valu=70), "unknown"),
            (dict(hbm=10, valu=10), "unknown"),  # the caches were not measured
            (dict(), "unknown"),
        ]:
            with self.subTest(loads):
                kernel, _ = self.judge(**loads)
                self.assertEqual(kernel["bound"], bound)
                self.assertEqual(kernel["compute_pct"] is None, "valu" not in loads)
                self.assertEqual(kernel["memory_pct"] is None, "hbm" not in loads)

    def test_a_message_does_not_guess_at_an_occupancy_that_is_unknown(self):
        (self.dir / "mine").mkdir()
        (self.dir / "mine/rules.yaml").write_text(
            "rules: {mine: {when: launches, message: '{occupancy_limiter}; {occupancy_step}'}}"
        )
        w = self.workload({"pmc_perf.csv": wide_rows([launch(Arch_VGPR="", SQ_WAVES=1)])})
        (finding,) = self.analyze(w, "--config-dir", self.dir / "mine")["findings"]
        self.assertEqual(finding["message"], "?; ?")

    def test_an_unknown_memory_clock_gives_no_memory_verdict(self):
        kernel, findings = self.judge(hbm=90, valu=10, max_mclk="")
        self.assertEqual((kernel["bound"], kernel["memory_pct"], findings), ("unknown", None, []))

    def test_the_profilers_cycles_do_not_hide_a_busy_pipe(self):
        kernel, findings = self.judge(valu=90, hbm=5, cycles=21_000_000)
        self.assertEqual((kernel["bound"], findings), ("compute", ["valu_saturated"]))
        self.assertAlmostEqual(kernel["compute_pct"], 90)

    def test_just_over_full_is_a_verdict_but_no_evidence(self):
        kernel, findings = self.judge(valu=100.5, hbm=60)
        self.assertEqual((kernel["bound"], kernel["compute_pct"], findings), ("compute", 100, []))

    def test_an_impossible_load_gives_no_verdict(self):
        kernel, findings = self.judge(valu=150, hbm=90)
        self.assertEqual((kernel["bound"], kernel["compute_pct"], findings), ("unknown", None, []))


@needs_shared
class Recordings(Case):
    def test_mixbench(self):
        run = self.analyze(RECORDED / "mi200-mixbench-v1")
        sweep = {
            int(match[1]): kernel
            for kernel in run["kernels"]
            if (match := re.search(r"<float, 256, 8u, (\d+)u>", kernel["name"]))
        }
        self.assertLessEqual({0, 10, 80, 512}, set(sweep))
        for n, kernel in sweep.items():
            with self.subTest(n):
                if n <= 10:
                    self.assertEqual((kernel["bound"], kernel["limiter"]), ("memory", "HBM"))
                    self.assertAlmostEqual(kernel["memory_pct"] * 16.384, 1450, delta=40)
                    self.assertEqual(rules_for(run, kernel["name"]), {"hbm_saturated"})
                if n >= 80:
                    self.assertEqual((kernel["bound"], kernel["limiter"]), ("compute", "VALU"))
                    self.assertGreater(kernel["compute_pct"], 90)
        self.assertNotIn("uncoalesced", json.dumps(run["findings"]))

    def test_small_recordings(self):
        for name, bound, rules in [
            ("mi100-vcopy", "memory", set()),
            ("mi200-vcopy", "memory", set()),
            ("mi300x-vcopy", "latency", {"short_waves"}),
            ("mi200-vmem", "launch", {"tiny_launches"}),
            ("mi300x-l2-only", "unknown", set()),
            ("mi300x-vcopy-long", "unknown", set()),
            ("mi300x-vcopy-rounded-timestamps", "unknown", set()),
            ("mi350-vcopy", "unknown", set()),
        ]:
            with self.subTest(name):
                run = self.analyze(RECORDED / name)
                self.assertEqual({k["bound"] for k in run["kernels"]}, {bound})
                self.assertEqual({f["rule"] for f in run["findings"]}, rules)
