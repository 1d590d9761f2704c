"""--config-dir: files in the catalog's format, and rocprof-compute's. All data is synthetic."""

from support import Case, launch, metric, wide_rows

LAUNCHES = [
    launch(ns=100, TCC_HIT_sum=90, TCC_MISS_sum=10, SQ_WAVES=2, SQ_LEVEL_WAVES_ACCUM=8),
    launch(ns=300, TCC_HIT_sum=1000, TCC_MISS_sum=9000, SQ_WAVES=10, SQ_LEVEL_WAVES_ACCUM=20),
]

OURS = """\
chips: cdna
panel: {id: 30, title: Mine}
terms: {lookups: TCC_HIT_sum + TCC_MISS_sum}
tables:
  - id: 1
    title: Lookups
    metrics:
      my.lookups: {name: Lookups, unit: lookups, formula: lookups / $denom, about: All lookups.}
sets:
  mine: {metrics: [my.lookups]}
"""

PANEL = """\
---
Metric Description:
  L2: &anchor The cache
Panel Config:
  id: 1700
  title: L2 Cache
  metrics_description: {Hit Rate: Hits over lookups.}
  data source:
  - raw_csv_table: {id: 1709, title: Raw, source: a.csv}
  - None: {id: 1708}
  - metric_table: {id: 1707, title: Empty, header: {metric: Metric}, metric: }
  - metric_table:
      id: 1701
      title: L2 Speed-of-Light
      cli_style: simple_bar
      header: {metric: Metric, value: Avg, unit: Unit, peak: Peak, pop: Pct of Peak, tips: Tips}
      metric:
        Hit Rate:
          value: AVG(((100 * TCC_HIT_sum) / (TCC_HIT_sum + TCC_MISS_sum)) if ((TCC_HIT_sum
            + TCC_MISS_sum) != 0) else None)
          unit: pct
          peak: None
          pop: None
          tips: *anchor
        Misses:
          value: AVG(TCC_MISS_sum / $denom)
          unit: (Req  + $normUnit)
          peak: $cu_per_gpu * 10
          pop: AVG(TCC_MISS_sum) / 2
          xfer: Read
        Level:
          value: SUM(SQ_ACCUM_PREV_HIRES) / SUM(End_Timestamp - Start_Timestamp)
          peak: 0.14
          pop: true
          coll_level: SQ_LEVEL_WAVES
        Joined: {value: "CONCAT($cu_per_gpu, 1)", std dev: STD(SQ_WAVES)}
  - metric_table:
      id: 1702
      title: Spread
      header: {metric: Metric, expr: Expression}
      metric:
        Waves: {expr: SQ_WAVES}
  - metric_table:
      id: 1703
      title: Channels
      header: {metric: Channel, read req: L2 Read}
      metric:
        "::_1": {read req: "AVG(TO_INT(TCC_READ[::_1]) / $denom)"}
        placeholder_range: {"::_1": $total_l2_chan}
"""

SETS = """\
sets:
- title: Misses
  set_option: misses
  description: Only those.
  metric:
  - 17.1.1: Misses
"""


class ConfigCase(Case):
    def setUp(self):
        super().setUp()
        launches = [{**cells, "TCC_READ[0]": 3, "TCC_READ[1]": 5} for cells in LAUNCHES]
        self.path = self.workload({"pmc_perf.csv": wide_rows(launches)}, total_l2_chan=2)

    def config(self, files):
        for name, text in files.items():
            (self.dir / "config" / name).parent.mkdir(parents=True, exist_ok=True)
            (self.dir / "config" / name).write_text(text)
        return self.dir / "config"

    def planned(self, *args):
        passes = self.json("plan", "--arch", "gfx942", *args)["passes"]
        return {counter for each in passes for counter in each["counters"]}


class OurFormat(ConfigCase):
    def test_adds_to_the_builtin_metrics(self):
        config = self.config({"sub/mine.yml": OURS, "notes.txt": "{"})
        run = self.analyze(self.path, "--config-dir", config, "-n", "per_wave")
        self.assertEqual(metric(run, "30.1.0")["unit"], "lookups per wave")
        self.assertAlmostEqual(metric(run, "my.lookups")["values"]["avg"], 10100 / 12)
        self.assertAlmostEqual(metric(run, "l2.hit_rate")["values"]["avg"], 109000 / 10100)

    def test_reaches_every_command(self):
        option = "--config-dir", self.config({"mine.yaml": OURS})
        self.assertLessEqual({"TCC_HIT_sum"}, self.planned("--set", "mine", *option))
        self.assertIn("All lookups.", self.run_tool("explain", "my.lookups", *option).stdout)
        listed = self.run_tool("analyze", "--list-metrics", "gfx908", *option)
        self.assertIn("my.lookups", listed.stdout)

    def test_a_key_is_redefined_wherever_it_is_used(self):
        text = "panel: {id: 17}\ntables: [{id: 1, metrics: {l2.hit_rate: {formula: SQ_WAVES}}}]"
        run = self.analyze(
            self.path, "--config-dir", self.config({"a.yaml": "chips: cdna\n" + text})
        )
        self.assertEqual(metric(run, "l2.hit_rate")["id"], "17.1.2")
        self.assertEqual(metric(run, "l2.hit_rate")["unit"], "%")
        for key in "l2.hit_rate", "sol.l2_hit_rate":
            self.assertEqual(metric(run, key)["values"]["avg"], 6)

    def test_a_key_moves_to_the_table_that_redefines_it(self):
        text = "panel: {id: 30}\ntables: [{id: 2, metrics: {l2.hit_rate: {name: Mine}}}]"
        run = self.analyze(self.path, "--config-dir", self.config({"a.yaml": text}))
        self.assertEqual(metric(run, "l2.hit_rate")["id"], "30.2.0")
        self.assertEqual(
            metric(run, "17.1.3")["key"], metric(self.analyze(self.path), "17.1.3")["key"]
        )

    def test_mistakes_are_refused_with_their_place(self):
        for text, *phrases in [
            (OURS.replace("formula", "fromula"), "a.yaml:8:", "did you mean formula?"),
            (OURS.replace("/ $denom", "/ / 2"), "a.yaml:8:", "expected a number"),
            (OURS.replace("+ TCC_MISS_sum", "+ lookups"), "a.yaml:3:", "cycle"),
            ("tables: {id: [", "a.yaml:"),
            (OURS.replace("\n  ", "\n\t"), "a.yaml:5:", "not tabs"),
            (OURS.replace("chips: ", "chips:\u00a0"), "a.yaml:2:", "no-break spaces"),
            ("just text", "a.yaml:1:", "must be a map"),
        ]:
            config = self.config({"a.yaml": text})
            self.assert_refused(["analyze", self.path, "--all", "--config-dir", config], *phrases)
        self.assert_refused(["analyze", self.path, "--config-dir", self.path], "no .yaml file")
        self.assert_refused(["analyze", self.path, "--config-dir", self.dir / "no"], "No such file")

    def test_a_flag_in_any_case(self):
        text = "sets: {mine: {metrics: [l2.hit_rate], verdicts: %s}}"
        off, on, capital = (
            self.planned("--set", "mine", "--config-dir", self.config({"a.yaml": text % word}))
            for word in ("false", "true", "True")
        )
        self.assertLess(off, on)
        self.assertEqual(capital, on)

    def test_no_part_of_a_file_is_lost_in_silence(self):
        args = ["analyze", self.path, "--config-dir", self.config({"a.yaml": OURS + "---\n"})]
        self.assertIn("my.lookups", self.run_tool(*args, "--format", "json").stdout)
        self.config({"a.yaml": OURS + "---\nterms: {lookups: 1}\n"})
        self.assert_refused(args, "a.yaml:12: a second document")
        (args[-1] / "a.yaml").write_bytes(OURS.replace("All", "\xb5").encode("latin-1"))
        self.assert_refused(args, "a.yaml:8:", "save the file as UTF-8")

    def test_merge_keys(self):
        text = """\
panel: {id: 30, title: Mine}
tables:
- id: 1
  metrics:
    my.a: &a {formula: SQ_WAVES, unit: waves, name: A}
    my.b: &b {formula: 2 * SQ_WAVES, <<: *a, name: B}
    my.c: {<<: [{unit: things}, *b, *a]}
"""
        run = self.analyze(self.path, "--config-dir", self.config({"a.yaml": text}), "-b", 30)
        self.assertEqual(
            [(m["name"], m["unit"], m["values"]["avg"]) for m in run["metrics"]],
            [("A", "waves", 6), ("B", "waves", 12), ("B", "things", 12)],
        )

    def test_a_launch_counts_or_not_wherever_it_stands(self):
        """One with no weight once reached the maximum from some places in a block of launches."""
        text = "panel: {id: 30}\ntables: [{id: 1, metrics: {my.x: {formula: 'either(A / B, A)'}}}]"
        config, found = self.config({"a.yaml": text}), []
        for place in 0, 4:
            launches = [launch(A=6, B=2) for _ in range(4)]
            launches.insert(place, launch(A=50, B=""))
            path = self.workload({"pmc_perf.csv": wide_rows(launches)})
            found.append(metric(self.analyze(path, "--config-dir", config), "my.x")["values"])
        self.assertEqual(*found)

    def test_an_unknown_chip_is_a_warning(self):
        config = self.config({"a.yaml": OURS.replace("cdna", "cnda")})
        done = self.run_tool("analyze", self.path, "--config-dir", config)
        self.assertIn("a.yaml:1: no chip, vendor or group", done.stderr)


class PanelFiles(ConfigCase):
    def test_are_evaluated_as_written(self):
        config = self.config(
            {"gfx942/1700_l2.yaml": PANEL, "gfx90a/1700_l2.yaml": "Panel Config: ["}
        )
        run = self.analyze(self.path, "--config-dir", config, "-n", "per_wave")
        for found in run["metrics"][:4]:
            self.assertEqual((found["values"].pop("min"), found["values"].pop("max")), (None, None))
        self.assertEqual(
            {m["id"]: (m["unit"], m["values"]) for m in run["metrics"]},
            {
                "17.1.0": ("%", {"avg": 50}),
                "17.1.1": ("Req per wave", {"avg": 452.5, "peak": 3040, "pct_of_peak": 2252.5}),
                "17.1.2": ("", {"avg": 0.07, "peak": 0.14, "pct_of_peak": 100 * 0.07 / 0.14}),
                "17.1.3": ("", {"avg": None, "std dev": 32**0.5}),
                "17.2.0": ("", {"avg": 6, "min": 2, "q1": 4, "median": 6, "q3": 8, "max": 10}),
                "17.3.0": ("per wave", {"read req": (3 / 2 + 3 / 10) / 2}),
                "17.3.1": ("per wave", {"read req": (5 / 2 + 5 / 10) / 2}),
            },
        )
        self.assertEqual([m["key"] for m in run["metrics"][:2]], ["l2.hit_rate", "l2.misses"])
        (note,) = (note for note in run["notes"] if "--config-dir" in note)
        self.assertIn("1700_l2.yaml:36: there is no function named CONCAT", note)

    def test_as_editors_save_them(self):
        config = self.config({"gfx942/1700_l2.yaml": PANEL, "gfx942_sets.yaml": SETS})
        args = "--config-dir", config
        wanted = self.analyze(self.path, *args)["metrics"], self.planned("--set", "misses", *args)
        for end, encoding in ("\r", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16"):
            for name, text in ("gfx942/1700_l2.yaml", PANEL), ("gfx942_sets.yaml", SETS):
                (config / name).write_bytes(f"# mine\n\n{text}".replace("\n", end).encode(encoding))
            self.assertEqual(self.analyze(self.path, *args)["metrics"], wanted[0])
            self.assertEqual(self.planned("--set", "misses", *args), wanted[1])
        self.config({"gfx942/1700_l2.yaml": PANEL.replace("Panel Config", "panel config")})
        self.assert_refused(["analyze", self.path, *args], "1700_l2.yaml:2: unknown section")

    def test_one_folder_serves_as_the_root_does(self):
        config = self.config({"gfx942/1700_l2.yaml": PANEL, "copy/1700_l2.yaml": PANEL})
        for folder in "gfx942", "gfx942/.", "copy":
            run = self.analyze(self.path, "--config-dir", f"{config}/{folder}", "-b", "l2")
            self.assertEqual(len(run["metrics"]), 7)

    def test_a_tree_for_other_chips_says_so(self):
        config = self.config({"gfx90a/1700_l2.yaml": PANEL, "template.yaml": "panels: []"})
        run = self.analyze(self.path, "--config-dir", config)
        self.assertEqual(run["metrics"], self.analyze(self.path)["metrics"])
        self.assertIn("has no panels for gfx942", " ".join(run["notes"]))

    def test_verdicts_keep_the_builtin_definitions(self):
        config = self.config({"gfx942/1700_l2.yaml": PANEL})
        self.assertEqual(
            self.analyze(self.path, "--config-dir", config)["kernels"],
            self.analyze(self.path)["kernels"],
        )

    def test_their_sets_can_be_planned(self):
        config = self.config({"gfx942/1700_l2.yaml": PANEL, "sets/gfx942_sets.yaml": SETS})
        planned = self.planned("--set", "misses", "--config-dir", config)
        self.assertEqual(planned - {"SQ_WAVES", "GRBM_GUI_ACTIVE"}, {"TCC_MISS_sum"})

    def test_a_builtin_set_keeps_the_metrics_that_they_lack(self):
        option = "--config-dir", self.config({"gfx942/1700_l2.yaml": PANEL})
        for name in "triage", "mem_thruput":
            self.assertEqual(self.planned("--set", name, *option), self.planned("--set", name))
