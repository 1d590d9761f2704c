"""Each path that uses threads, on synthetic input large enough to split: many give what one does.

`make test-threads` runs these under ThreadSanitizer.
"""

import sqlite3
from contextlib import closing

from ncu import SOL, TIME, details, identity, raw
from support import Case, launch, long_rows, wide_rows, write_csv
from test_isa_pairs import row

LONG_NAME = "kernel<" + "float, " * 300


def launches(count, name="k"):
    return [
        launch(f"{name}{i % 7}", 1000 + i, TCC_HIT_sum=i, TCC_MISS_sum=3, SQ_WAVES=i % 5)
        for i in range(count)
    ]


class Threads(Case):
    def assert_same(self, *words):
        outputs = []
        for threads in "1", "4":
            self.run_tool(*words, "-o", self.dir / "out", env={"KERNSCOPE_THREADS": threads})
            outputs.append((self.dir / "out").read_bytes())
        self.assertTrue(outputs[0] and outputs[0] == outputs[1], words)

    def assert_same_analysis(self, path, *words):
        self.assert_same("analyze", path, "--format", "json", "--per-kernel", *words)

    def test_pieces_of_a_file(self):
        w = self.workload({"pmc_perf.csv": long_rows(launches(2000, LONG_NAME))})
        self.assert_same_analysis(w, "-b", "17")

    def test_passes_and_blocks_of_launches(self):
        self.make_demo(self.dir / "demo")
        self.assert_same_analysis(self.dir / "demo")
        w = self.workload({"pmc_perf.csv": wide_rows(launches(20_000))})
        for form in "text", "html", "db":
            self.assert_same("analyze", w, "-b", "17.1", "--format", form)
        self.assert_same("analyze", w, "-b", "17.1.2", "--per-dispatch", "--format", "csv")
        self.assert_same("compare", w, w)

    def test_values_that_overflow_to_a_file(self):
        header = "Dispatch_ID,Kernel_Name" + "".join(f",C{i}" for i in range(1000))
        rows = [f"{i},k{i % 7}" + f",{i}.1" * 1000 for i in range(9000)]
        (self.dir / "pmc_perf.csv").write_text("\n".join([header, *rows, ""]))
        self.assert_same_analysis(self.dir / "pmc_perf.csv", "-b", "counters")

    def test_ranges_of_a_database(self):
        self.make_demo(self.dir / "w", "--layout", "rocpd", "--launches", "4")
        for path in (self.dir / "w").rglob("*.db"):
            with closing(sqlite3.connect(path)) as db, db:
                query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name LIKE ?"
                for (table,) in db.execute(query, ["rocpd_pmc_event%"]).fetchall():
                    db.execute(f'UPDATE "{table}" SET id = id + 1e6 * event_id')
        self.assert_same_analysis(self.dir / "w")

    def test_ranks(self):
        for rank in range(9):
            self.workload({"pmc_perf.csv": wide_rows(launches(50 + rank))}, name=f"job/{rank}")
        self.assert_same_analysis(self.dir / "job", "-b", "17")
        self.assert_same("analyze", self.dir / "job")

    def test_nvidia(self):
        heads = [identity(i, f"{LONG_NAME}{i % 7}") for i in range(4500)]
        path = self.dir / "export.csv"
        path.write_text(raw(*((head, {TIME: 1000 + head["ID"]}) for head in heads)))
        self.assert_same_analysis(path)
        path.write_text(details(*((head, [(SOL, "Duration", "us", "2.5")]) for head in heads)))
        self.assert_same_analysis(path)

    def test_ascend(self):
        for i in range(12):
            folder = self.dir / f"OPPROF/add/{i}"
            basic = {"Op Name": "add", "Op Type": "vector", "Task Duration(us)": 2.5 + i}
            write_csv(folder / "OpBasicInfo.csv", [basic | {"Block Dim": 1}])
            pipes = {"block_id": 0, "sub_block_id": "vector0", "aiv_time(us)": 2 + i}
            write_csv(folder / "PipeUtilization.csv", [pipes | {"aiv_vec_ratio": 0.25}])
        self.assert_same_analysis(self.dir / "OPPROF")
        tasks = [
            {"Name": f"{LONG_NAME}{i % 7}", "Type": "Add", "Accelerator Core": "AI_CORE"}
            | {"Start Time(us)": 10 * i, "Duration(us)": 2.5}
            for i in range(4500)
        ]
        write_csv(self.dir / "kernel_details.csv", tasks)
        self.assert_same_analysis(self.dir / "kernel_details.csv")

    def test_pairs(self):
        write_csv(self.dir / "pairs.csv", [row(i, 100, 100) for i in range(500)])
        self.assert_same("isa", "--pairs", self.dir / "pairs.csv", "--format", "json")

    def test_the_first_error_is_the_one_reported(self):
        files = {f"pmc_perf_{i}.csv": wide_rows([launch(SQ_WAVES="x" * i or 1)]) for i in range(8)}
        self.assert_refused(
            ["analyze", self.workload(files)], "pmc_perf_1.csv:2", env={"KERNSCOPE_THREADS": "4"}
        )
