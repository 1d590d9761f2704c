"""kernscope explain. All data is synthetic."""

import csv

from support import Case, launch, wide_rows


class Explain(Case):
    def explain(self, *args):
        (found,) = self.json("explain", *args)["metrics"]
        return found

    def test_gives_the_definition_by_key_or_id(self):
        found = self.explain("l2.hit_rate", "--arch", "gfx942")
        self.assertEqual(found, self.explain("17.1.2", "--arch", "gfx942"))
        self.assertEqual((found["unit"], found["peak"]), ("%", "100"))
        self.assertEqual(found["expanded"], "100 * TCC_HIT_sum / (TCC_HIT_sum + TCC_MISS_sum)")
        self.assertEqual(found["counters"], ["TCC_HIT_sum", "TCC_MISS_sum"])
        self.assertTrue(found["description"])

    def test_without_a_chip_it_says_which_differ(self):
        found = self.json("explain", "sol.matrix_flops_f64")["metrics"][0]
        self.assertIn("gfx942", found["chips"])
        self.assertIn("gfx950", found["other_chips"])
        each = self.json("explain", "l2.hit_rate")["metrics"]
        self.assertEqual([m["arch"][:3] for m in each], ["gfx", "Asc", "sm_"])

    def test_text_has_every_part(self):
        text = self.run_tool("explain", "sol.vector_flops", "--arch", "gfx942").stdout
        for part in "GFLOP/s", "vector_flops / duration", "SQ_INSTS_VALU_FMA_F64", "$max_sclk":
            self.assertIn(part, text)
        self.assertLessEqual(max(map(len, text.splitlines())), 100)

    def test_text_leaves_a_very_long_expansion_to_its_terms(self):
        args = "l2.hit_rate", "--arch", "Ascend910B4"
        text = self.run_tool("explain", *args).stdout
        self.assertEqual(text.count("block_l2_hits_sum"), 2)  # in a term, and among the counters
        self.assertIn("block_l2_hits_sum", self.explain(*args)["expanded"])

    def test_a_misspelt_key_gets_suggestions(self):
        for chip in [], ["--arch", "gfx1250"]:
            self.assert_refused(["explain", "l2.hitrate", *chip], "Did you mean l2.hit_rate")
        self.assert_refused(["explain"], "name a metric")
        self.assert_refused(["explain", "2", "--arch", "gfx1"], "no chip 'gfx1'")

    def two_passes(self):
        first = [launch(ns=100, TCC_HIT_sum=90, TCC_REQ_sum=7), launch(ns=100, TCC_HIT_sum=1000)]
        second = [launch(ns=500, TCC_MISS_sum=10), launch(ns=700, TCC_MISS_sum=9000)]
        first[1]["TCC_REQ_sum"] = 9
        return self.workload(
            {"pmc_perf_0.csv": wide_rows(first), "pmc_perf_1.csv": wide_rows(second)}
        )

    def test_with_a_profile_it_gives_operands_and_passes(self):
        path = self.two_passes()
        found = self.explain("l2.hit_rate", "-p", path)
        self.assertAlmostEqual(found["values"]["avg"], 100 * 1090 / 10100)
        self.assertEqual(found["flags"], ["cross_pass"])
        hits, misses = found["operands"]
        self.assertEqual([hits[k] for k in ("name", "sum", "min")], ["TCC_HIT_sum", 1090, 90])
        self.assertEqual([misses[k] for k in ("value", "max")], [4505, 9000])
        self.assertIn("pmc_perf_0", hits["pass"])
        self.assertIn("pmc_perf_1", misses["pass"])
        self.assertEqual(
            self.explain("l2.hit_rate", "-p", path, "-d", 1)["operands"][0]["sum"], 1000
        )

    def test_operands_include_the_time_the_specification_and_what_is_missing(self):
        path = self.two_passes()
        found = self.explain("l2.bw", "-p", path, "--specs-correction", "max_sclk:1000")
        operands = {o["name"]: o for o in found["operands"]}
        self.assertEqual(operands["duration"]["sum"], 200)
        self.assertEqual(operands["$max_sclk"]["value"], 1000)
        self.assertEqual(operands["$max_sclk"]["source"], "--specs-correction")
        path = self.workload({"pmc_perf.csv": wide_rows([launch(TCC_HIT_sum=4)])}, "half")
        found = self.explain("l2.hit_rate", "-p", path)
        self.assertEqual(
            {o["name"]: (o["value"], o["pass"]) for o in found["operands"]},
            {"TCC_HIT_sum": (4, "pmc_perf.csv"), "TCC_MISS_sum": (None, None)},
        )

    def test_csv_has_a_line_for_each_fact(self):
        done = self.run_tool("explain", "l2.hit_rate", "-p", self.two_passes(), "--format", "csv")
        rows = {(r["item"], r["name"]): r for r in csv.DictReader(done.stdout.splitlines())}
        self.assertEqual(rows["operand", "TCC_HIT_sum"]["value"], "545")
        self.assertEqual(rows["unit", ""]["text"], "%")

    def test_a_rule_a_load_and_a_term(self):
        def keys(*words):
            return [m["key"] for m in self.json("explain", *words)["metrics"]]

        self.assertEqual(keys("HBM", "hbm_bytes", "--arch", "gfx942"), ["hbm_load", "hbm_bytes"])
        self.assertEqual(keys("compute_pct", "--arch", "sm_90"), ["sm_load"])
        text = self.run_tool("explain", "lds_bank_conflicts", "--arch", "gfx942").stdout
        for part in "when", "has_conflicts", "sol.lds_conflicts_per_access":
            self.assertIn(part, text)
        w = self.workload({"pmc_perf.csv": wide_rows([launch(TCC_HIT_sum=1, TCC_MISS_sum=1)])})
        self.assertEqual(keys("atomics", "l2.hit_rate", "-p", w), ["l2.hit_rate", "atomics"])
        self.assertEqual(keys("atomics", "-p", w), ["atomics"])
        self.assert_refused(["explain", "host_gaps", "-p", w], "gfx942 has no rule")
        self.assert_refused(["explain", "l2.hit_rate", w], f"-p {w}")

    def test_every_metric_of_every_chip_can_be_explained(self):
        for arch in "gfx908", "gfx950", "gfx1250":
            listed = self.json("analyze", "--list-metrics", arch)["metrics"]
            panels = dict.fromkeys(m["id"].split(".")[0] for m in listed)
            found = self.json("explain", *panels, "--arch", arch)["metrics"]
            self.assertEqual([m["id"] for m in found], [m["id"] for m in listed])
