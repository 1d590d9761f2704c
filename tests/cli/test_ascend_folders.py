"""Folders that hold several Ascend profiles, and naming their chip. All data is synthetic."""

from ascend_files import task, write_launch, write_table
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

    def test_recordings_side_by_side_are_pooled_with_a_note(self):
        for folder in "before/device0/a/0", "before/device0/a/1", "before/device1/b/0":
            write_launch(self.dir / folder)
        self.assertNotIn("pools", str(self.analyze(self.dir)["notes"]))
        write_launch(self.dir / "after")
        self.assertIn("2 recordings, such as after and before.", self.analyze(self.dir)["notes"][0])


class Chips(Case):
    def notes(self, soc=None):
        folder = write_launch(self.dir)
        (folder / "OpBasicInfo.csv").write_text(
            "Op Name,Op Type,Task Duration(us),Block Dim,Rated Freq,\nk,vector,20,2,1800,\n"
        )
        options = ["--specs-correction", f"soc:{soc}"] if soc else []
        return " ".join(self.analyze(folder, *options)["notes"])

    def test_only_chips_of_the_recorded_clock_are_offered(self):
        self.assertIn("Ascend910B2, Ascend910B2C, Ascend910B3", self.notes())
        self.assertNotIn("Ascend910B4", self.notes())

    def test_a_name_that_cannot_be_right_is_noted(self):
        self.assertEqual(self.notes("Ascend910B2"), "")
        self.assertIn("1800 MHz, which is not that of Ascend910B4", self.notes("Ascend910B4"))
        self.assertIn("no chip 910B2", self.notes("910B2"))
