"""`analyze --format db`."""

import json
import os
import pty
import resource
import signal
import sqlite3
import subprocess
from contextlib import closing

from support import KERNSCOPE, Case, launch, metric, wide_rows, write_csv

NAME = "x'); DROP TABLE compute_kernel; --\"é"
LAUNCHES = [
    launch(NAME, 400, TCC_HIT_sum=90, TCC_MISS_sum=10),
    launch("b", 30, TCC_HIT_sum=0, TCC_MISS_sum=0),
    launch(NAME, 100, TCC_HIT_sum=1000, TCC_MISS_sum=9000, GPU_ID=1),
    launch("b", 10, TCC_HIT_sum=0, TCC_MISS_sum=0),
    launch("b", 200, TCC_HIT_sum=0, TCC_MISS_sum=0),
]
CLOCK = 2**60 + 1


class Database(Case):
    def setUp(self):
        super().setUp()
        self.path = self.workload({"pmc_perf.csv": wide_rows(LAUNCHES, clock=CLOCK)})
        self.file = self.dir / "out.db"

    def export(self, *args):
        """A function that runs a query."""
        self.run_tool("analyze", *args, "--output-format", "db", "-o", self.file)
        db = sqlite3.connect(self.file)
        self.addCleanup(db.close)
        self.assertEqual(db.execute("PRAGMA integrity_check").fetchall(), [("ok",)])
        self.assertEqual(db.execute("PRAGMA foreign_key_check").fetchall(), [])
        return lambda sql, *values: db.execute(sql, values).fetchall()

    def test_kernels_and_launches(self):
        query = self.export(self.path)
        self.assertEqual(query("SELECT schema_version FROM compute_metadata"), [("2.0.0",)])
        self.assertEqual(
            query("""SELECT kernel_name, dispatch_count, duration_ns_sum, duration_ns_min,
                duration_ns_max, duration_ns_median, duration_ns_mean FROM compute_kernel_view"""),
            [(NAME, 2, 500, 100, 400, 250, 250), ("b", 3, 240, 10, 200, 30, 80)],
        )
        self.assertEqual(
            query("SELECT * FROM compute_dispatch WHERE dispatch_id = 2"),
            [(3, 1, 2, 1, CLOCK + 630, CLOCK + 730)],
        )
        self.assertEqual(query("SELECT * FROM compute_pc_sampling_view"), [])

    def test_millions_of_uncollected_values_are_stored_once(self):
        launches = [launch(f"k{i}", 9000 - i, TCC_HIT_sum=i, TCC_MISS_sum=7) for i in range(1700)]
        many = self.workload({"pmc_perf.csv": wide_rows(launches)}, "many")
        few = self.workload({"pmc_perf.csv": wide_rows(launches[:3])}, "few")

        def rows(name, *paths):
            self.run_tool("analyze", *paths, "--format", "db", "-o", self.dir / name)
            query = "SELECT * FROM compute_kernel_metric_value WHERE kernel_uuid <= 6 ORDER BY 1"
            with closing(sqlite3.connect(self.dir / name)) as db:
                return db.execute(query).fetchall()

        self.assertEqual(rows("large.db", few, many), rows("small.db", few, few))
        self.assertLess((self.dir / "large.db").stat().st_size, 5e6)

    def test_values_are_pooled_and_absence_is_null(self):
        query = self.export(self.path)
        values = query("""SELECT kernel_name, value_name, round(value, 2)
            FROM compute_kernel_metric_view WHERE metric_id = '17.1.2' ORDER BY value_uuid""")
        names = ["Avg", "Min", "Max", "Peak", "Pct of Peak"]
        self.assertEqual(
            values,
            [(NAME, *cell) for cell in zip(names, [10.79, 10, 90, 100, 10.79], strict=True)]
            + [("b", *cell) for cell in zip(names, [None, None, None, 100, None], strict=True)],
        )
        self.assertEqual(
            query("""SELECT metric_name, table_name, sub_table_name, unit, round(value, 2)
                FROM compute_workload_metric_view WHERE metric_id = '17.1.2' AND value_name = 'Avg'
            """),
            [("Hit Rate", "L2 Cache", "L2 Speed-of-Light", "%", 10.79)],
        )

    def test_workload_holds_the_device_and_its_ceilings(self):
        write_csv(self.path / "roofline.csv", [dict(device=0, HBMBw=4000.5, HBMBwLow=1, L2Bw=0)])
        ((_, name, sub_name, system, ceilings, config),) = self.export(self.path)(
            "SELECT * FROM compute_workload"
        )
        self.assertEqual((name, sub_name), (self.dir.name, "w"))
        self.assertEqual(json.loads(system)["cu_per_gpu"], 304)
        self.assertEqual(json.loads(ceilings), {"HBMBw": 4000.5})
        self.assertEqual(json.loads(config)["normal_unit"], "per_kernel")

    def test_a_second_workload_agrees_with_json(self):
        demo = self.dir / "demo"
        self.make_demo(demo, "--kernels=6", "--layout=wide")
        query, run = self.export(self.path, demo), self.analyze(demo, "--per-kernel")
        for kernel in run["kernels"]:
            rows = query(
                """SELECT metric_id, value FROM compute_kernel_metric_view
                WHERE workload_id = 2 AND kernel_name = ? AND value_name = 'Avg'""",
                kernel["name"],
            )
            want = {m["id"]: m["values"]["avg"] for m in kernel["metrics"] if "avg" in m["values"]}
            self.assertEqual(dict(rows), want)
            point = kernel["roofline"]
            self.assertEqual(
                query(
                    """SELECT total_flops, l1_cache_data, hbm_cache_data FROM compute_kernel
                    JOIN compute_kernel_roofline_data USING (kernel_uuid) WHERE kernel_name = ?""",
                    kernel["name"],
                ),
                [(point["gflops"], point["intensity"]["l1"], point["intensity"]["hbm"])],
            )
        self.assertEqual(
            query("SELECT workload_id, l2_cache_data FROM compute_workload_roofline_data"),
            [(2, metric(run, "roofline.l2_intensity")["values"]["avg"])],
        )

    def command(self, *args, **options):
        command = [KERNSCOPE, "analyze", self.path, "--format", "db", *args]
        return subprocess.run(command, stderr=subprocess.PIPE, **options)

    def test_a_pipe_gets_the_same_bytes_and_leaves_nothing(self):
        self.export(self.path)
        done = self.command(stdout=subprocess.PIPE, env={**os.environ, "TMPDIR": str(self.dir)})
        self.assertEqual(done.stdout, self.file.read_bytes())
        self.assertEqual(sorted(os.listdir(self.dir)), ["out.db", "w"])

    def test_a_terminal_is_refused(self):
        ends = pty.openpty()
        for end in ends:
            self.addCleanup(os.close, end)
        for args in ([], ["-o", os.ttyname(ends[1])]):
            done = self.command(*args, stdout=ends[1], timeout=60)
            self.assertEqual(done.returncode, 2)
            self.assertIn(b"-o profile.db", done.stderr)

    def test_a_failed_write_keeps_the_old_file(self):
        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

        self.file.write_text("old")
        done = self.command("-o", self.file, preexec_fn=limit_files)
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"out.db", done.stderr)
        self.assertEqual(self.file.read_text(), "old")
        self.assertEqual(sorted(os.listdir(self.dir)), ["out.db", "w"])
