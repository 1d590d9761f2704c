"""What kernscope says to someone who has not read the manual. All data is synthetic."""

import json

from support import Case, launch, wide_rows


class Newcomer(Case):
    def profile(self, **counters):
        return self.workload({"pmc_perf.csv": wide_rows([launch(ns=100_000, **counters)])})

    def test_the_outputs_name_chooses_its_format_unless_one_is_given(self):
        w, out = self.profile(SQ_WAVES=1), self.dir / "out.JSON"
        self.run_tool("analyze", w, "-o", out)
        self.assertEqual(json.loads(out.read_text())["runs"][0]["dispatch_count"], 1)
        self.run_tool("analyze", w, "-o", out, "--format", "text")
        self.assertIn("What to change", out.read_text())

    def test_an_unknown_option_points_to_the_right_one(self):
        self.assert_refused(["analyze", "--gui"], "--format html")
        self.assert_refused(["analyze", "--per-kernal"], "did you mean --per-kernel?")
        self.assert_refused(["analyze", self.profile(SQ_WAVES=1), "-b", "SQ_WAVES"], "counter.SQ_")

    def test_cycles_far_past_the_launch_are_noted_in_every_view(self):
        specs = ["--specs-correction", "max_sclk:2000,num_xcd:1"]
        w = self.profile(GRBM_GUI_ACTIVE=2_000_000)
        for view in [], ["-b", "7"], ["--all"], ["--format", "json"]:
            text = " ".join(self.run_tool("analyze", w, *specs, *view).stdout.split())
            self.assertIn("is 10.0 times the launch", text)
        w = self.profile(GRBM_GUI_ACTIVE=210_000)
        self.assertNotIn("times the launch", self.run_tool("analyze", w, *specs).stdout)

    def test_an_unknown_verdict_names_counters_that_are_missing(self):
        text = " ".join(self.run_tool("analyze", self.profile(SQ_WAVES=1)).stdout.split())
        self.assertIn("It lacks SQ_ACTIVE_INST_VALU", text)

    def test_a_saving_written_as_a_percentage_is_refused(self):
        rule = self.dir / "rule.yaml"
        rule.write_text("rules:\n  mine: {when: 1, message: Slow., saves: 30}\n")
        arguments = ["analyze", self.profile(SQ_WAVES=1), "--config-dir", rule]
        self.assert_refused(arguments, "rule.yaml:2", "fraction")
