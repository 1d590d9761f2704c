"""What a release stored opens in every later one. The folders under tests/stored are synthetic.

The expected values are worked out from the rows of those files.
"""

import json
import shutil

import standin
from support import ROOT, Case, metric
from test_demo import average, kernel

FORMAT_1 = ROOT / "tests/stored/format-1"


class Format1(Case):
    def test_the_run_and_its_device(self):
        self.assertEqual(json.loads((FORMAT_1 / "kernscope.json").read_text())["format_version"], 1)
        run = self.analyze(FORMAT_1)
        wanted = dict(vendor="amd", arch="gfx942", pass_count=2, partial=False)
        wanted |= dict(dispatch_count=4, unmatched_dispatches=0)
        self.assertEqual({field: run[field] for field in wanted}, wanted)
        self.assertEqual((run["device"]["cu_per_gpu"], run["device"]["max_mclk"]), (304, 1300))
        self.assertIn("synthetic", run["device"]["command"])

    def test_values(self):
        run = self.analyze(FORMAT_1, "--per-kernel")
        copy, gemm = kernel(run, "stream_copy"), kernel(run, "tiled_gemm")
        self.assertEqual((copy["count"], copy["total_ns"]), (2, 2 * 501539))
        self.assertEqual((gemm["count"], gemm["total_ns"]), (2, 2 * 1074990))

        # The first pass.
        hits, misses = 8388608 + 59768832, 16777216 + 9437184
        self.assertAlmostEqual(average(run, "l2.hit_rate"), 100 * hits / (hits + misses))
        self.assertAlmostEqual(average(copy, "l2.hit_rate"), 100 / 3)
        self.assertEqual(average(gemm, "launch.grid_size"), 524288)

        # The second, in which the kernels ran in another order and took other times.
        self.assertEqual((average(copy, "inst.lds"), average(gemm, "inst.lds")), (0, 25165824))
        written = metric(copy, "sol.fabric_write_bw")["values"]
        self.assertAlmostEqual(written["avg"], 64 * 16777216 / 502049)
        self.assertAlmostEqual(written["peak"], 1.3 * 32 * 128)

        # Both, joined launch by launch.
        per_wave = kernel(self.analyze(FORMAT_1, "--per-kernel", "-n", "per_wave"), "tiled_gemm")
        self.assertEqual(average(per_wave, "inst.lds"), 25165824 / 8192)

    def test_an_interrupted_one_opens_and_resumes(self):
        folder = shutil.copytree(FORMAT_1, self.dir / "out")
        (folder / "results_pmc_perf_1.csv.gz").unlink()
        (folder / "partial.yaml").write_text("finished: 1\ntotal: 2\n")
        self.assertTrue(self.analyze(folder)["partial"])

        recipe = json.loads((folder / "kernscope.json").read_text())
        lines = [f"pmc: {' '.join(each['counters'])}\n" for each in recipe["passes"]]
        (self.dir / "pmc").write_text("".join(lines))
        args = "-d", folder, "--pmc-file", self.dir / "pmc", "--resume", "--", *recipe["command"]
        self.run_tool("profile", *args, env=standin.machine(self.dir, launches=4, kernels=2))

        run = self.analyze(folder, "--per-kernel")
        self.assertEqual((run["partial"], run["pass_count"]), (False, 2))
        self.assertEqual(kernel(run, "stream_copy")["total_ns"], 2 * 501539)
        self.assertEqual(average(kernel(run, "tiled_gemm"), "inst.lds"), 25165824)
