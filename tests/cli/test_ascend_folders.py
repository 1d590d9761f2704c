"""Folders that hold several of Ascend's application profiles. All data is synthetic."""

from ascend_files import task, write_table
from support import Case

TABLE = "ASCEND_PROFILER_OUTPUT/kernel_details.csv"
SUMMARY = "PROF_1/mindstudio_profiler_output/op_summary_20260101000000.csv"


class Folders(Case):
    def record(self, path, us):
        (self.dir / path).parent.mkdir(parents=True, exist_ok=True)
        write_table(self.dir / path, [task("add", us, vec=0.9)])

    def ranks(self):
        return [(rank["rank"], rank["total_ns"]) for rank in self.analyze(self.dir)["ranks"]]

    def test_a_workers_rank_is_in_the_name_of_its_profiler_info(self):
        for rank, worker in (1, "node7_11_2026_ascend_pt"), (0, "rank5_12_2026_ascend_ms"):
            self.record(f"{worker}/{TABLE}", 10 + rank)
            (self.dir / worker / f"profiler_info_{rank}.json").write_text("{}")
        self.assertEqual(self.ranks(), [(0, 10000), (1, 11000)])

    def test_or_else_starts_the_name_of_its_folder(self):
        for rank in 0, 1:
            self.record(f"rank{rank}_2026_ascend_pt/{TABLE}", 10 + rank)
        self.assertEqual(self.ranks(), [(0, 10000), (1, 11000)])

    def test_recordings_without_a_rank_each_are_one_run(self):
        for count, worker in enumerate(["rank0_1", "rank0_2", "rank1_1", "node7_1"], 1):
            self.record(f"{worker}_ascend_pt/{TABLE}", 10)
            run = self.analyze(self.dir)
            self.assertEqual(run["kernels"][0]["total_ns"], 10000 * count)
            self.assertFalse(run.get("ranks"))

    def test_a_summary_that_is_left_out_is_named_unless_it_is_the_tables_own(self):
        self.record(f"a_ascend_pt/{TABLE}", 10)
        self.record(f"a_ascend_pt/{SUMMARY}", 10)
        self.assertEqual(self.analyze(self.dir)["notes"], [])
        self.record(f"other/{SUMMARY}", 99)
        run = self.analyze(self.dir)
        self.assertEqual(run["kernels"][0]["total_ns"], 10000)
        self.assertIn(f"other/{SUMMARY} is left out", run["notes"][0])
