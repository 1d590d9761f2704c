"""`kernscope plan`, judged by the rules in hardware.py."""

import csv
import json
import random
import re
import sys

import hardware
from support import ROOT, SHARED, Case, needs_shared

sys.path.insert(0, str(ROOT / "demo"))
from gpumodel import CHIPS, COPY, Sample  # noqa: E402

# Passes for everything: by default, and with --fewest-passes.
PASSES = dict(gfx908=(11, 10), gfx950=(16, 15), gfx1250=(24, 16))
PANELS = dict(gfx1250=range(2, 18), cdna=[2, 3, 5, 6, 7, *range(10, 19)])


def passes_of(plan):
    return [run["counters"] for run in plan["passes"]]


class PlanCase(Case):
    def plan(self, arch, *args):
        """A plan that has passed the checks that hold for all."""
        plan = self.json("plan", "--arch", arch, *args)
        passes = passes_of(plan)
        for names in passes:
            self.assertTrue(names and hardware.is_legal(arch, names), names)
            self.assertEqual(len(set(names)), len(names))
        self.assertLessEqual(plan["lower_bound"], plan["lower_bound_unsplit"])
        self.assertLessEqual(plan["lower_bound"], len(passes))
        return plan

    def pmc_file(self, *lines):
        path = self.dir / "counters.txt"
        path.write_text("".join(f"pmc: {' '.join(line)}\n" for line in lines))
        return path

    def assert_whole(self, plan, names):
        together = any(set(names) <= set(run) for run in passes_of(plan))
        self.assertTrue(together, names)


class Everything(PlanCase):
    def test_default_plans_are_as_short_as_can_be(self):
        for arch in hardware.ARCHS:
            plan = self.plan(arch)
            self.assertEqual(len(plan["passes"]), PASSES.get(arch, (12, 12))[0], arch)
            self.assertEqual(len(plan["passes"]), plan["lower_bound_unsplit"])

    def test_fewest_passes_reaches_the_lower_bound(self):
        for arch in hardware.ARCHS:
            plan = self.plan(arch, "--fewest-passes")
            names = sum(passes_of(plan), [])
            self.assertEqual(len(plan["passes"]), PASSES.get(arch, (12, 12))[1], arch)
            self.assertEqual(plan["lower_bound"], hardware.lower_bound(arch, names))
            self.assertEqual(len(plan["passes"]), plan["lower_bound"])
            self.assertEqual(set(names), set(sum(passes_of(self.plan(arch)), [])))

    def test_the_same_plan_every_time(self):
        args = ["plan", "--arch", "gfx950", "--fewest-passes"]
        first = self.run_tool(*args).stdout
        self.assertEqual(self.run_tool(*args, env={"KERNSCOPE_THREADS": "1"}).stdout, first)

    def test_every_counter_is_one_that_the_chip_has(self):
        for arch, chip in CHIPS.items():
            self.assertEqual(self.run_tool("plan", "--arch", arch).stderr, "")
            sample = Sample(COPY, chip)
            for name in sum(passes_of(self.plan(arch)), []):
                self.assertGreaterEqual(sample.counter(name), 0)

    def test_channels_stay_together(self):
        for arch, args, count in ("gfx90a", [], 32), ("gfx942", ["--l2-channels", 96], 96):
            for names in passes_of(self.plan(arch, "-b", 18, *args)):
                for stem in {name.split("[")[0] for name in names if "[" in name}:
                    channels = [name for name in names if name.startswith(stem + "[")]
                    self.assertEqual(channels, [f"{stem}[{i}]" for i in range(count)])

    def test_text_gives_the_bound_and_the_split_metrics(self):
        text = self.run_tool("plan", "--arch", "gfx950").stdout
        self.assertIn("gfx950: 16 passes. The lower bound is 15", text)
        self.assertIn("sol.vector_flops", text)  # twelve counters of a block that has eight slots
        self.assertIn("TCC_HIT[0-127]", text)
        self.assertLessEqual(max(map(len, text.splitlines())), 100)

    def test_csv_lists_the_same_counters(self):
        text = self.run_tool("plan", "--arch", "gfx942", "-b", "l2.hit_rate", "--format", "csv")
        self.assertIn("1,TCC,TCC_HIT_sum\n1,TCC,TCC_MISS_sum\n", text.stdout)


class Selections(PlanCase):
    def test_a_ratio_of_two_counters(self):
        plan = self.plan("gfx90a", "-b", "17.2.1")
        self.assertEqual((len(plan["passes"]), plan["split_metrics"]), (1, []))
        self.assert_whole(plan, ["TCC_EA_RDREQ_sum", "TCC_EA_RDREQ_DRAM_sum"])

    def test_a_count_brings_what_it_is_normalised_by(self):
        plan = self.plan("gfx942", "-b", "inst.lds")
        self.assert_whole(plan, ["SQ_INSTS_LDS", "SQ_WAVES", "GRBM_GUI_ACTIVE"])

    def test_a_metric_with_no_counters_still_gets_a_pass(self):
        self.assertEqual(len(self.plan("gfx942", "-b", "launch.grid_size")["passes"]), 1)

    def test_sets(self):
        for arch in hardware.ARCHS:
            sets = [s["name"] for s in self.json("plan", "--arch", arch, "--list-sets")["sets"]]
            self.assertLessEqual({"mem_thruput", "launch_stats", "triage"}, set(sets))
            self.assertEqual(len(sets), 5)
            for name in sets:
                passes = self.plan(arch, "--set", name)["passes"]
                self.assertLessEqual(len(passes), 4 if name == "triage" else 1, (arch, name))

    def test_the_roofline_alone_or_left_out(self):
        for arch in "gfx942", "gfx1250":
            self.assertEqual(self.plan(arch, "--roof-only"), self.plan(arch, "-b", 4))
            split = self.plan(arch, "--no-roof")["split_metrics"]
            self.assertFalse([key for key in split if key.startswith("roofline.")])
        self.assertIn("roofline.flops", self.plan("gfx942")["split_metrics"])

    def test_random_panels(self):
        rng = random.Random(1)
        for _ in range(20):
            arch = rng.choice(hardware.ARCHS)
            panels = rng.sample(PANELS.get(arch, PANELS["cdna"]), rng.randint(1, 5))
            whole = self.plan(arch, "-b", *panels)
            fewest = self.plan(arch, "-b", *panels, "--fewest-passes")
            self.assertEqual(len(fewest["passes"]), fewest["lower_bound"], (arch, panels))
            self.assertLessEqual(set(whole["split_metrics"]), set(fewest["split_metrics"]))

    def test_random_groups_of_counters(self):
        """Here the test knows each group, since it writes them as the lines of a file."""
        rng = random.Random(2)
        for _ in range(40):
            arch = rng.choice(list(CHIPS))
            known = [name for name in Sample(COPY, CHIPS[arch]).recorded if "[" not in name]
            start = rng.choice(["", "S", "T"])
            pool = rng.sample([name for name in known if name.startswith(start)], 40)
            groups = [rng.sample(pool, rng.randint(1, 6)) for _ in range(rng.randint(1, 25))]
            groups.append(pool)  # too full for a pass, which has the whole file repacked
            whole = self.plan(arch, "--pmc-file", self.pmc_file(*groups))
            fewest = self.plan(arch, "--pmc-file", self.pmc_file(*groups), "--fewest-passes")
            for group in groups:
                if hardware.is_legal(arch, group):
                    self.assert_whole(whole, group)
            for plan in whole, fewest:
                self.assertEqual(set(sum(passes_of(plan), [])), set(pool))
                self.assertEqual(plan["lower_bound"], hardware.lower_bound(arch, pool))
            self.assertEqual(len(fewest["passes"]), fewest["lower_bound"], (arch, groups))

    def test_bad_choices(self):
        self.assert_refused(["plan"], "--arch", "gfx942")
        self.assert_refused(["plan", "--arch", "gfx1"], "'gfx1'", "gfx1250")
        plan = ["plan", "--arch", "gfx942"]
        self.assert_refused([*plan, "-b", "l2.hit_rat"], "l2.hit_rate")
        self.assert_refused([*plan, "--set", "none"], "mem_thruput")
        self.assert_refused([*plan, "--set", "mem_thruput", "-b", "2"], "only one of")


class Accumulators(PlanCase):
    SEVEN = [f"SQ_INSTS_{kind}_sum" for kind in "ALL SALU SMEM VALU FLAT LDS TEX".split()]

    def test_a_reduced_accumulator_takes_two_slots(self):
        """Charged one slot for its name's sake, it made a pass that the hardware refused."""
        for name in "SQ_INST_LEVEL_LDS_ACCUM", "SQ_INST_LEVEL_LDS_ACCUM_sum":
            for others, passes in (self.SEVEN[:6], 1), (self.SEVEN, 2):
                plan = self.plan("gfx1250", "--pmc-file", self.pmc_file([name, *others]))
                self.assertEqual(len(plan["passes"]), passes)

    def test_its_second_slot_is_in_its_own_block(self):
        line = ["SQG_LEVEL_WGP_ACTIVE_ACCUM_sum", "SQ_WAVES", *self.SEVEN]
        self.assertEqual(len(self.plan("gfx1250", "--pmc-file", self.pmc_file(line))["passes"]), 1)

    def test_one_without_the_suffix_shares_no_pass_with_another(self):
        line = ["SQG_LEVEL_WGP_ACTIVE_sum", "SQ_IFETCH_LEVEL_ACCUM"]
        self.assertEqual(len(self.plan("gfx1250", "--pmc-file", self.pmc_file(line))["passes"]), 2)

    def test_a_derived_counter_is_charged_for_its_parts(self):
        others = [name.removesuffix("_sum") for name in self.SEVEN[1:5]] + ["SQ_WAVES"]
        for extra, passes in ([], 1), (["SQ_INSTS_LDS"], 1), (["SQ_INSTS"], 2):
            path = self.pmc_file(["LdsLatency", *others, *extra])
            plan = self.json("plan", "--arch", "gfx942", "--pmc-file", path)
            self.assertEqual(len(plan["passes"]), passes)

    def test_sp_never_meets_vmem(self):
        path = self.pmc_file(["SP_VALU_IOPS_sum", "SQ_VMEM_REQ_ROW0_BUSY_CYCLES_sum"])
        self.assertEqual(len(self.plan("gfx1250", "--pmc-file", path)["passes"]), 2)
        said = self.run_tool("plan", "--arch", "gfx1250", "--pmc-file", path).stderr
        self.assertIn("SP_VALU_* beside SQ_VMEM_*", said)


class Files(PlanCase):
    def test_legal_passes_are_kept_as_written(self):
        lines = [["SQ_WAVES"], ["TCC_HIT[0]", "TCC_HIT[1]", "TCC_HIT_sum"]]
        self.assertEqual(passes_of(self.plan("gfx942", "--pmc-file", self.pmc_file(*lines))), lines)

    def test_a_full_pass_is_explained(self):
        path = self.pmc_file(["SQ_WAVES"], ["TD_TD_BUSY", "TD_TC_STALL", "TD_SPI_STALL"])
        said = self.run_tool("plan", "--arch", "gfx942", "--pmc-file", path).stderr
        self.assertIn("counters.txt:2: this pass is too full", said)
        self.assertIn("3 slots of TD, which has 2", said)

    def test_files_as_people_save_them(self):
        for text in (
            "\ufeffPMC : SQ_WAVES,\tTCC_HIT_sum # both\r\n\r\ngpu:\r\n",
            "My counters\n# pmc: SQ_INSTS\npmc: sq_waves TCC_HIT_sum",
            "# mine\rpmc: SQ_WAVES\u00a0TCC_HIT_SUM\rgpu:\r",
            "jobs:\n- pmc:\n  - SQ_WAVES\n  - TCC_HIT_sum\n",
            "\ufeff# mine\rJOBS :\r\r- PMC: [SQ_WAVES, TCC_HIT_sum]\r",
            '{"jobs": [{"pmc": ["SQ_WAVES", "TCC_HIT_sum"]}]}',
        ):
            (self.dir / "f").write_text(text, newline="")
            plan = self.plan("gfx942", "--pmc-file", self.dir / "f")
            self.assertEqual(passes_of(plan), [["SQ_WAVES", "TCC_HIT_sum"]], text)

    def test_derived_counters_and_channels_in_any_case(self):
        path = self.pmc_file(["fetch_size", "tcc_hit[I]"], ["LDSLATENCY"], ["SQ_NEW_MAX"])
        plan = self.json("plan", "--arch", "gfx90a", "--l2-channels", 2, "--pmc-file", path)
        self.assertEqual(
            passes_of(plan),
            [["FETCH_SIZE", "TCC_HIT[0]", "TCC_HIT[1]"], ["LdsLatency"], ["SQ_NEW_MAX"]],
        )

    def test_ranges_of_channels(self):
        path = self.pmc_file(["TCC_READ[1-3]", "TCC_READ[3-4]", "TCC_HIT[127-127]"])
        self.assertEqual(
            passes_of(self.plan("gfx942", "--pmc-file", path)),
            [["TCC_HIT[127]", *(f"TCC_READ[{i}]" for i in range(1, 5))]],
        )
        for range_ in "[0-128]", "[3-1]", "[128]", "[0-]", "[-1]", "[0-3", "[0:3]":
            args = ["plan", "--arch", "gfx942", "--pmc-file", self.pmc_file(["TCC_HIT" + range_])]
            self.assert_refused(args, "txt:1: TCC_HIT" + range_, "0 to 127")

    def test_bad_files(self):
        args = ["plan", "--arch", "gfx942", "--pmc-file"]
        self.assert_refused([*args, self.pmc_file([], ["VALUBusy"])], "txt:2", "VALUBusy")
        self.assert_refused([*args, self.pmc_file(["SQ_WAVES[0-3]"])], "SQ_WAVES[0-3]")
        self.assert_refused([*args, self.pmc_file()], "names no counters")
        self.assert_refused([*args, self.pmc_file(*[["SQ_WAVES"]] * 257)], "more than 256")
        self.assert_refused([*args, self.pmc_file([f"SQ_{i}" for i in range(9000)])], "more than")
        self.assert_refused([*args, self.pmc_file(["TCC_HIT[i]"] * 9000)], "more than")
        self.assert_refused([*args, self.dir / "absent"], "absent")

    def test_an_unlisted_counter_gets_a_slot_and_a_mention(self):
        done = self.run_tool("plan", "--arch", "gfx942", "--pmc-file", self.pmc_file(["SQ_NEW"]))
        self.assertIn("SQ_NEW", done.stderr)
        self.assertIn("SQ=1/8", done.stdout)

    def test_written_passes_read_back(self):
        self.plan("gfx950", "-o", self.dir)
        passes = passes_of(self.plan("gfx950", "-b", 18, "-o", self.dir))
        self.assertEqual(len(list(self.dir.glob("pmc_perf_*"))), 2 * len(passes))
        for index, names in enumerate(passes):
            text, job = self.dir / f"pmc_perf_{index}.txt", self.dir / f"pmc_perf_{index}.json"
            self.assertEqual(text.read_text(), f"pmc: {' '.join(names)}\n\ngpu:\nrange:\nkernel:\n")
            self.assertEqual(json.loads(job.read_text()), {"jobs": [{"pmc": names}]})
            self.assertEqual(passes_of(self.plan("gfx950", "--pmc-file", text)), [names])

    def test_a_config_file_of_the_users_is_spared(self):
        args = ["plan", "--arch", "gfx1250", "-b", 2, "-o"]
        for _ in range(2):
            self.run_tool(*args, self.dir / "again")
        for name in "config.yaml", "counter_defs.yaml":
            (self.dir / "mine").mkdir(exist_ok=True)
            (self.dir / "mine" / name).write_text("learning_rate: 0.1\n")
            self.assert_refused([*args, self.dir / "mine"], name, "another folder")
            (kept,) = (self.dir / "mine").iterdir()
            self.assertEqual(kept.read_text(), "learning_rate: 0.1\n")
            kept.unlink()

    def test_the_longest_definitions_fit_an_environment_variable(self):
        stems = "RDREQ_DRAM WRREQ_DRAM RDREQ_GMI WRREQ_GMI".split()
        path = self.pmc_file([f"TCC_EA0_{stem}_CREDIT_STALL[i]" for stem in stems])
        self.plan("gfx950", "--pmc-file", path, "-o", self.dir)
        text = (self.dir / "counter_def_0.yaml").read_text()
        self.assertEqual(text.count("select("), 512)
        self.assertLess(len("ROCPROF_EXTRA_COUNTERS_CONTENTS=" + text), 128 * 1024)


@needs_shared
class Upstream(PlanCase):
    def table(self, name):
        with open(SHARED / "reference/amd" / name) as file:
            return list(csv.DictReader(file, delimiter="\t"))

    def test_upstreams_formulas_are_whole(self):
        for arch in hardware.ARCHS:
            name = "gfx1250/metrics.tsv" if arch == "gfx1250" else f"metrics/{arch}.tsv"
            passes = [hardware.events(names) for names in passes_of(self.plan(arch))]
            for row in self.table(name):
                if row.get("note") or row["id"] == "18.1.0":
                    continue  # ours differs
                formula = row["formula"].replace("_PER_XCD", "")
                if arch in ("gfx908", "gfx90a"):
                    formula = formula.replace("EA0", "EA")
                names = hardware.events(re.findall(r"\b[A-Z][A-Z0-9]+_[A-Z]\w+", formula))
                names -= {"TO_INT", "LDS_Per_Workgroup"}
                if hardware.is_legal(arch, names):
                    self.assertTrue(any(names <= run for run in passes), (arch, row["id"], names))

    def test_gfx1250_event_numbers(self):
        self.plan("gfx1250", "-o", self.dir)
        text = (self.dir / "config.yaml").read_text()
        ours = set(re.findall(r'name: "(\w+)".*block: (\w+), event: (\d+)', text))
        theirs = {tuple(row.values()) for row in self.table("gfx1250/events.tsv")}
        self.assertEqual(ours, theirs)

    def test_sample_file_is_one_legal_pass(self):
        path = SHARED / "samples/pmc_gfx950.txt"
        (names,) = passes_of(self.plan("gfx950", "--pmc-file", path))
        self.assertEqual(set(names), set(path.read_text().split("\n")[0].split()[1:]))


class DerivedSizes(Case):
    def test_they_cost_the_slots_of_the_counters_behind_them(self):
        """Reads take two L2 slots on MI200 and three on MI300, writes two; a pass has four."""
        path = self.dir / "sizes.txt"
        path.write_text("pmc: FETCH_SIZE WRITE_SIZE\n")
        for arch, passes in (("gfx90a", 1), ("gfx942", 2)):
            plan = self.json("plan", "--arch", arch, "--pmc-file", path)["passes"]
            self.assertEqual(len(plan), passes)
            self.assertEqual({c for p in plan for c in p["counters"]}, {"FETCH_SIZE", "WRITE_SIZE"})
