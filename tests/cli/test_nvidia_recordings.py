"""Extra tests on real exports in ../shared. The expected values were read from the files."""

import csv

from support import SHARED, Case, metric, needs_shared

DATA = SHARED / "reference/nvidia/data"

# Architecture, nanoseconds, compute %, memory %, verdict, limiter, first finding.
KERNELS = {
    "cc75_details_separators": ("sm_75", 21058944, 1.3, 61.84, "memory", "DRAM", "hbm_below_peak"),
    "cc90_name_value": ("sm_90", 741860, 27.81, 85.59, "memory", "DRAM", "hbm_saturated"),
    "cc100_details_live_log": (
        "sm_100",
        406240,
        23.59,
        21.68,
        "latency",
        None,
        "occupancy_registers",
    ),
    "cc100_raw": ("sm_100", 6400, 30.132462, 17.261867, "unknown", None, None),
    "cc120_k01_details": ("sm_120", 6750, 9.15, 19.66, "latency", None, "small_grid"),
    "cc120_k02_details": ("sm_120", 18340, 22.47, 54.36, "latency", None, "occupancy_registers"),
    "cc120_k08_details": ("sm_120", 7580, 2.66, 49.42, "latency", None, "small_grid"),
    "cc120_k19_details": ("sm_120", 18080, 6.76, 78.21, "memory", "L2", "l2_saturated"),
}

METRICS = {
    "cc75_details_separators": {
        "hbm.bw": 196.45617785963,
        "l1.hit_rate": 0.46,
        "l2.hit_rate": 4.58,
        "occupancy.achieved": 96.26,
        "occupancy.groups": 4,
        "occupancy.limited_by_warps": 100,
        "occupancy.limited_by_registers": 0,
        "launch.rounds": 6.4,
        "launch.vector_regs": 32,
        "wave.cycles_per_instruction": 933.13,
        "inst.total": 16105472,
    },
    "cc90_name_value": {
        "stall.long_scoreboard": 100 * 5.78 / 13.63,
        "hbm.bytes": 1.07e9 + 1.05e9,
        "hbm.peak_bw": 1280 * 2.62,
        "l2.hit_rate": 50.11,
        "occupancy.limited_by_registers": 100,
        "launch.rounds": 62.06,
        "launch.grid_size": 8388608,
        "roofline.flops": (529.58 + 462.05 + 909.89) * 1.59,
    },
    "cc100_raw": {
        "occupancy.achieved": 75.796713,
        "launch.shared_pool_bytes": 32768,
        "hbm.peak_bw": 2 * 3.996 * 7680 / 8,
    },
    "cc120_k01_metrics": {"hbm.read_bytes": 2.33e6, "hbm.write_bytes": 0},
    "cc120_k02_SpeedOfLight_RooflineChart": {
        "roofline.flops": (2.97 + 475.67) * 2.01,
        "roofline.hbm_intensity": (2.97 + 475.67) * 2.01 / 958.09,
        "hbm.peak_bw": 128 * 13.77,
    },
}


@needs_shared
class Recordings(Case):
    def test_kernels(self):
        for name, expected in KERNELS.items():
            with self.subTest(name):
                run = self.analyze(DATA / f"{name}.csv")
                fields = ["total_ns", "compute_pct", "memory_pct", "bound", "limiter"]
                first = run["findings"][0]["rule"] if run["findings"] else None
                found = (run["arch"], *(run["kernels"][0][field] for field in fields), first)
                self.assertEqual(found, expected)

    def test_metrics(self):
        for name, expected in METRICS.items():
            run = self.analyze(DATA / f"{name}.csv")
            for key, value in expected.items():
                with self.subTest(name, key=key):
                    self.assertAlmostEqual(metric(run, key)["values"]["avg"], value)

    def test_the_roofline_agrees_with_dram_throughput(self):
        run = self.analyze(DATA / "cc120_k02_SpeedOfLight_RooflineChart.csv")
        self.assertAlmostEqual(run["kernels"][0]["roofline"]["pct_of_roof"], 54.36, places=2)

    def test_every_export_gives_a_report_with_nothing_impossible(self):
        for path in sorted(DATA.glob("cc*.csv")):
            with self.subTest(path.name):
                run = self.analyze(path)
                self.assertEqual((run["vendor"], run["dispatch_count"]), ("nvidia", 1))
                self.assertFalse([m for m in run["metrics"] if "out_of_range" in m["flags"]])
                self.assertIn(
                    "1 launch of 1 kernel", self.run_tool("analyze", path, "--all").stdout
                )

    def test_every_share_of_the_listing_can_be_listed(self):
        path = DATA / "cc90_name_value.csv"
        run = self.analyze(path, "-b", "counters")
        found = {m["name"].lower(): m["values"]["avg"] for m in run["metrics"]}
        with open(path, encoding="utf-8-sig", newline="") as file:
            shares = {name: text for name, text in csv.reader(file) if name.endswith(" [%]")}
        del shares["Estimated Speedup [%]"]
        self.assertGreater(len(shares), 400)
        for name, text in shares.items():
            self.assertEqual(found[name[:-4].lower()], float(text.split()[0]), name)

    def test_the_sections_of_one_launch_join(self):
        for path in DATA.glob("cc120_k01_*.csv"):
            (self.dir / path.name).symlink_to(path)
        run = self.analyze(self.dir)
        (kernel,) = run["kernels"]
        self.assertEqual((kernel["count"], kernel["total_ns"]), (1, 6750))
        self.assertAlmostEqual(kernel["roofline"]["pct_of_roof"], 19.66, places=1)

    def test_errors_are_shown(self):
        self.assert_refused(["analyze", DATA / "error_only.csv"], "did not match any section")
