"""`kernscope profile` against the stand-in for msprof. No Ascend device is involved."""

import json
import os
import sys

from support import ROOT, Case

RECORD = "import json, sys\njson.dump(sys.argv[1:], open('seen.json', 'w'))\n"


class Msprof(Case):
    def profile(self, *args, status=0, rank=None, **scene):
        env = {
            "PATH": f"{ROOT}/tests/standin/ascend:{os.path.dirname(sys.executable)}:/usr/bin:/bin",
            "KERNSCOPE_SYSFS": str(self.dir / "no-gpu"),
            "STANDIN_LOG": str(self.dir / "log"),
            **{f"STANDIN_{name.upper()}": value for name, value in scene.items()},
        }
        if rank is not None:
            env |= dict(PMI_RANK=str(rank), PMI_SIZE="2")
        return self.run_tool("profile", *args, status=status, env=env, cwd=self.dir)

    def options(self):
        return json.loads((self.dir / "log").read_text())

    def names(self, folder):
        return [kernel["name"] for kernel in self.analyze(self.dir / folder)["kernels"]]

    def test_it_collects_and_sums_up(self):
        done = self.profile("-n", "w", "--format", "json", "--", "true", "-x")
        self.assertEqual(json.loads(done.stdout)["runs"][0]["arch"], "Ascend910B4")
        self.assertEqual(self.options()[:2], ["op", "--aic-metrics=Default,Roofline,Occupancy"])
        self.assertEqual(self.options()[-2:], ["true", "-x"])
        self.assertEqual(self.names("workloads/w/ascend"), ["add_custom"])

    def test_arguments_reach_the_application_unchanged(self):
        (self.dir / "my app.py").write_text(RECORD)
        words = ["a  b", "", "it's", '"q"', "$HOME;`id`", "back\\slash", "*", "--output=x", "l\nf"]
        self.profile("-d", "my profile", "--", sys.executable, "my app.py", *words)
        self.assertEqual(json.loads((self.dir / "seen.json").read_text()), words)

    def test_choosing_launches_and_metrics(self):
        self.profile("-d", "a", "--launch-count", 3, "--", "true", kernels="x y x z")
        self.assertEqual(self.names("a"), ["x", "y"])
        chosen = ["-k", "y", "z", "--launch-skip", 2, "--warm-up", 0, "-b", "cores"]
        self.profile("-d", "b", *chosen, "--", "true", kernels="x y x z")
        self.assertEqual(self.names("b"), ["z"])
        self.assertEqual(
            self.options()[1:3], ["--aic-metrics=Default,Occupancy", "--kernel-name=y|z"]
        )

    def test_existing_data_outlives_refusal_and_failure(self):
        self.profile("-d", "w", "--", "true", kernels="old")
        (self.dir / "w/OPPROF_1_A.tar").write_text("mine")
        self.assertIn("--overwrite", self.profile("-d", "w", "--", "true", status=2).stderr)
        for command, fail in (("true", "exit"), ("true", "silent"), ("false", "")):
            done = self.profile("-d", "w", "--overwrite", "--", command, status=2, fail=fail)
            self.assertIn("old profile is untouched", done.stderr)
            self.assertEqual(self.names("w"), ["old"])
        self.profile("-d", "w", "--overwrite", "--", "true", kernels="new")
        self.assertEqual(self.names("w"), ["new"])
        self.assertEqual((self.dir / "w/OPPROF_1_A.tar").read_text(), "mine")

    def test_a_rank_that_runs_again_for_anothers_sake_replaces_its_results(self):
        self.profile("-d", "w", "--", "true", rank=0, kernels="old")
        self.profile("-d", "w", "--", "true", rank=1, fail="exit", status=2)
        self.profile("-d", "w", "--resume", "--", "true", rank=0, fail="silent", status=2)
        self.assertEqual(self.names("w/0"), ["old"])
        self.profile("-d", "w", "--resume", "--", "true", rank=0, kernels="new")
        self.assertEqual(self.names("w/0"), ["new"])

    def test_what_msprof_cannot_take_is_refused_before_it_runs(self):
        for args, phrase in (
            (["-k", "a.*"], "start of a kernel's name"),
            (["--launch-count", "5001"], "5000"),
            (["--launch-count", "0"], "cannot be 0"),
            (["--set", "triage"], "for AMD"),
            (["-b", "nonsense"], "nonsense"),
        ):
            self.assertIn(phrase, self.profile(*args, "--", "true", status=2).stderr)
        self.assertEqual(list(self.dir.iterdir()), [])

    def test_a_dry_run_and_a_missing_collector(self):
        done = self.profile("--arch", "Ascend310P3", "--dry-run", "--", "./app", "1")
        self.assertIn("op --aic-metrics=Default,Roofline --output=SCRATCH ./app 1", done.stdout)
        env = {"PATH": str(self.dir), "ASCEND_HOME_PATH": str(self.dir)}
        args = ["profile", "--arch", "ascend", "--", "/bin/true"]
        self.assertIn("CANN", self.run_tool(*args, status=2, env=env, cwd=self.dir).stderr)
        self.assertEqual(list(self.dir.iterdir()), [])
