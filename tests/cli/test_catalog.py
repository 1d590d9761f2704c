"""catalog export, verify, check and reference."""

import ast
import hashlib
import os
import random
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from support import KERNSCOPE, ROOT, SHARED, Case, launch, metric, needs_shared, wide_rows

CHIPS = ["gfx908", "gfx90a", "gfx940", "gfx941", "gfx942", "gfx950", "gfx1250"]
UNITS = ["per_kernel", "per_wave", "per_cycle", "per_second"]


def contents(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def comparable(run):
    """Each metric without its absent cells, which a panel file's row may not have at all."""
    return [
        {**m, "values": {k: v for k, v in m["values"].items() if v is not None}}
        for m in run["metrics"]
    ]


class Export(Case):
    @classmethod
    def setUpClass(cls):
        cls.scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(cls.scratch.cleanup)
        cls.tree = Path(cls.scratch.name) / "export"
        subprocess.run([KERNSCOPE, "catalog", "export", cls.tree], check=True, capture_output=True)

    def counters_of(self, arch):
        text = "".join(p.read_text() for p in (self.tree / arch).iterdir())
        formulas = "".join(re.findall(r"^ {10}(?!unit|about|key|name)\w+: (.*\n)", text, re.M))
        names = set(re.findall(r"(?<![$\w])[A-Z][A-Z0-9]*_[A-Z0-9_]+\w*(?:\[::_1\])?", formulas))
        return sorted({n.replace("::_1", str(i)) for n in names for i in range(4)})

    def random_workload(self, arch):
        """Synthetic: a fifth of the counts are zero, and some are missing from a launch."""
        rng = random.Random(arch)
        names = [*self.counters_of(arch), "SQ_WAVES"]
        launches = [
            launch(
                f"k{i % 2}",
                rng.randint(1000, 90000),
                **{n: rng.choice([0, 0, "", *rng.sample(range(1, 10**6), 7)]) for n in names},
            )
            for i in range(7)
        ]
        files = {"pmc_perf.csv": wide_rows(launches)}
        return self.workload(files, arch, gpu_arch=arch, total_l2_chan=4)

    def assert_same_analysis(self, path, *options):
        ours = self.analyze(path, *options)
        theirs = self.analyze(path, *options, "--config-dir", self.tree)
        for a, b in zip(comparable(ours), comparable(theirs), strict=True):
            self.assertEqual(a, b)
        for field in "kernels", "findings", "notes":
            self.assertEqual(ours[field], theirs[field])
        return ours

    def test_gives_the_builtin_numbers_on_every_chip_in_every_unit(self):
        for arch in CHIPS:
            path = self.random_workload(arch)
            for unit in UNITS:
                with self.subTest(arch=arch, unit=unit):
                    run = self.assert_same_analysis(path, "-n", unit)
                    known = [m for m in comparable(run) if set(m["values"]) - {"peak"}]
                    self.assertGreater(len(known), 0.8 * len(run["metrics"]))

    @needs_shared
    def test_gives_the_builtin_numbers_on_recordings(self):
        for path in sorted((SHARED / "workloads/amd").glob("*/")):
            with self.subTest(path=path.name):
                self.assert_same_analysis(path, "-n", "per_wave")

    def test_draws_the_same_pictures(self):
        args = "analyze", self.random_workload("gfx942"), "-b", "3", "4"
        self.assertEqual(
            self.run_tool(*args, "--config-dir", self.tree).stdout, self.run_tool(*args).stdout
        )

    def test_is_repeatable_and_hashed(self):
        self.run_tool("catalog", "export", self.dir / "a/b")
        files = contents(self.dir / "a/b")
        self.assertEqual(files, contents(self.tree))
        lines = files.pop("autogen_hash.yaml").decode().splitlines()
        self.assertEqual(
            dict(line.split(": ") for line in lines if not line.startswith("#")),
            {name: hashlib.sha256(data).hexdigest() for name, data in files.items()},
        )
        self.assertIn("metrics_description.yaml", files)
        for arch in CHIPS:
            for name in "_sets", "/0000_top_stats", "/0200_system_speed_of_light":
                self.assertIn(f"{arch}{name}.yaml", files)

    def test_formulas_are_python_with_only_upstreams_functions_and_names(self):
        calls = {"SUM", "AVG", "MIN", "MAX", "MEDIAN", "QUANTILE", "ROUND", "TO_INT", "MOD"}
        for path in self.tree.glob("*/*.yaml"):
            tables = re.findall(r"^ {6}metric:\n((?: {8}.*\n)+)", path.read_text(), re.M)
            for text in re.findall(r"^ {10}(?!unit:)\w+: \"?(.*?)\"?$", "".join(tables), re.M):
                for node in ast.walk(ast.parse(text.replace("$", "V_").replace("::_1", "0"))):
                    if isinstance(node, ast.Call):
                        self.assertIn(node.func.id, calls, path)
                    if isinstance(node, ast.Name):
                        self.assertTrue(node.id[0].isupper(), (path, node.id))

    def test_passes_its_own_check_and_plans_the_same(self):
        self.run_tool("catalog", "check", "--config-dir", self.tree)
        for arch in CHIPS:
            sets = self.json("plan", "--arch", arch, "--list-sets")["sets"]
            for choice in [["-b", "2"], *(["--set", s["name"]] for s in sets)]:
                plans = [
                    self.json("plan", "--arch", arch, *choice, *extra)["passes"]
                    for extra in ([], ["--config-dir", self.tree])
                ]
                counters = [{c for p in plan for c in p["counters"]} for plan in plans]
                self.assertEqual(*counters, (arch, choice))

    def test_an_edited_formula_takes_effect(self):
        mine = shutil.copytree(self.tree / "gfx942", self.dir / "gfx942")
        panel = mine / "1700_l2_cache.yaml"
        panel.write_text(panel.read_text().replace("100 * TCC_HIT_sum", "50 * TCC_HIT_sum"))
        path = self.workload({"pmc_perf.csv": wide_rows([launch(TCC_HIT_sum=3, TCC_MISS_sum=1)])})
        run = self.analyze(path, "--config-dir", mine, "-b", "l2.hit_rate")
        self.assertEqual(metric(run, "17.1.2")["values"]["avg"], 37.5)


class Verify(Case):
    def manifest(self, entries, head=""):
        lines = [f"{name}: {hashlib.sha256(data).hexdigest()}\n" for name, data in entries.items()]
        (self.dir / "root").mkdir(exist_ok=True)
        (self.dir / "root/hashes.yaml").write_text(head + "".join(lines))
        return self.dir / "root/hashes.yaml"

    def states(self, *args, status):
        result = self.json("catalog", "verify", *args, status=status)
        return {f["path"]: f["status"] for f in result["files"]}

    def test_names_changed_and_missing_files(self):
        path = self.manifest({"same": b"1", "changed": b"2", "gone": b"3"}, "a title\n\n# note\n")
        (path.parent / "same").write_text("1")
        (path.parent / "changed").write_text("two")
        self.assertEqual(
            self.run_tool("catalog", "verify", path, "--root", path.parent, status=1).stdout,
            "changed: changed\nmissing: gone\n1 of 3 files match, 1 changed, 1 missing\n",
        )

    def test_reads_a_manifest_as_editors_save_it(self):
        path = self.manifest({})
        (path.parent / "a b").write_text("1")
        digest = hashlib.sha256(b"1").hexdigest().upper()
        text = f"\ufeff---\n# note\n\"a b\": '{digest}' # why\n\n"
        for end in "\r\n", "\r":
            path.write_bytes(text.replace("\n", end).encode())
            self.assertEqual(self.states(path, status=0), {"a b": "ok"})
        path.write_bytes(text.encode("utf-16-le"))
        self.assert_refused(["catalog", "verify", path], "save it as UTF-8")

    def test_never_leaves_the_root(self):
        (self.dir / "rootless").write_text("1")
        names = [
            "../rootless",
            str(self.dir / "rootless"),
            "a/../../rootless",
            "link",
            "up/rootless",
        ]
        path = self.manifest(dict.fromkeys([*names, "pipe"], b"1"))
        (path.parent / "link").symlink_to(self.dir / "rootless")
        (path.parent / "up").symlink_to("..")
        os.mkfifo(path.parent / "pipe")
        self.assertEqual(
            self.states(path, status=1), {**dict.fromkeys(names, "outside"), "pipe": "missing"}
        )

    def test_refuses_what_is_no_manifest(self):
        path = self.manifest({"a": b"1"}, "b: 12ab\n")
        self.assert_refused(["catalog", "verify", path], "hashes.yaml:1:", "64 digits")
        self.assert_refused(["catalog", "verify", self.manifest({}, "title\n")], "no `PATH: HASH`")
        path = self.manifest({"a": b"1"})
        self.assert_refused(["catalog", "verify", path, "--root", self.dir / "no"], "not a folder")

    @needs_shared
    def test_reads_upstreams_manifest(self):
        states = self.states(SHARED / "samples/autogen_hash.yaml", "--root", self.dir, status=1)
        self.assertEqual(list(states.values()), ["missing"] * 115)


MISTAKES = """\
chips: gfx942
panel: {id: 30, title: Mine}
terms:
  ping: pong + 1
  pong: ping + 1
  unused: TCC_NOPE_sum
tables:
  - id: 1
    metrics:
      my.counter: {formula: TCC_HITT_sum, about: x}
      my.variable: {formula: $cu_per_gp, about: x}
      my.undescribed: {formula: 1}
      my.orphan: {about: x}
      my.field: {formula: 1, about: x, peek: 2}
      my.selector: {formula: {mi30: 1}, about: x}
      my.syntax: {formula: 1 +, about: x}
      my.channel: {formula: "TCC_HIT[i]", about: x}
      my.mixed: {formula: AVG(SQ_WAVES) + SQ_WAVES, about: x}
      my.id: {formula: 1, about: x, index: 1}
  - id: 2
    metrics:
      my.counter: {formula: 1, about: x}
      my.other: {formula: l2.hit_rat, about: x, about: y}
sets:
  mine: {metrics: [my.nothing]}
  empty: {title: Empty}
rules:
  mine: {when: l2.hit_rte > 1, message: x, evidence: [l2.nope]}
chart_arrows:
  - {from: cu, to: l1, label: x, metric: chart.nope}
rule: {}
"""


class Check(Case):
    def problems(self, text, name="mine.yaml"):
        (self.dir / name).parent.mkdir(exist_ok=True)
        (self.dir / name).write_text(text)
        found = self.json("catalog", "check", "--config-dir", self.dir, status=1)["problems"]
        self.assertEqual({p["file"] for p in found}, {str(self.dir / name)})
        return [(p["line"], p["message"]) for p in found]

    def assert_problems(self, found, expected):
        self.assertEqual([line for line, _ in found], [line for line, _ in expected], found)
        for (_, message), (_, phrase) in zip(found, expected, strict=True):
            self.assertIn(phrase, message)

    def test_the_builtin_catalog_is_clean(self):
        done = subprocess.run([KERNSCOPE, "catalog", "check"], capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout)

    def test_finds_each_kind_of_mistake_with_its_line(self):
        self.assert_problems(
            self.problems(MISTAKES),
            [
                (4, "cycle"),
                (5, "cycle"),
                (6, "unknown counter TCC_NOPE_sum"),
                (10, "unknown counter TCC_HITT_sum; did you mean TCC_HIT_sum?"),
                (11, "unknown variable $cu_per_gp; did you mean $cu_per_gpu?"),
                (12, "missing description"),
                (13, "orphaned description"),
                (14, "unknown field 'peek'; did you mean peak?"),
                (15, "'mi30'; did you mean mi300?"),
                (16, "expected a number"),
                (17, "`i` has a value only"),
                (18, "both inside and outside"),
                (19, "duplicate id 30.1.1"),
                (22, "duplicate key my.counter"),
                (23, "duplicate key 'about'"),
                (23, "did you mean l2.hit_rate?"),
                (25, "set mine names my.nothing"),
                (26, "set empty names no metric"),
                (28, "l2.hit_rte"),
                (28, "l2.nope"),
                (30, "chart.nope"),
                (31, "unknown section 'rule'; did you mean rules?"),
            ],
        )

    def test_finds_mistakes_in_panel_files(self):
        text = """\
Panel Config:
  id: 1700
  title: L2
  metrics_description: {A: x, B: x, Gone: x}
  data source:
  - metric_table:
      id: 1701
      metric:
        A: {value: AVG(TCC_HITT_sum / $nope)}
        B: {value: "CONCAT(1, 2)"}
        C: {value: AVG(TCC_HIT_sum)}
  - metric_table: {id: 1701, metric: {}}
"""
        self.assert_problems(
            self.problems(text, "gfx942/1700.yaml"),
            [
                (4, "orphaned description: the panel has no metric 'Gone'"),
                (9, "unknown counter TCC_HITT_sum"),
                (9, "unknown variable $nope"),
                (10, "no function named CONCAT"),
                (11, "missing description for C"),
                (12, "duplicate table id 1701"),
            ],
        )

    def test_finds_a_misspelt_field_of_a_rule(self):
        found = self.problems("rules:\n  mine: {when: 1, message: x, advise: y}\n")
        self.assert_problems(found, [(2, "did you mean advice?")])

    def test_finds_mistakes_in_rules_about_assembly(self):
        found = self.problems("isa_rules:\n  mine: {when: nope > 1, message: x}\n")
        self.assert_problems(found, [(2, "nope")])


class Keys(Case):
    def test_a_key_has_one_unit_on_every_chip(self):
        """Otherwise `compare` leaves it out."""
        units = {}
        for arch in *CHIPS, "sm_75", "sm_90", "sm_120", "Ascend910B4", "Ascend310P3":
            for m in self.json("analyze", "--list-metrics", arch)["metrics"]:
                units.setdefault(m["key"], {})[m["unit"]] = arch
        self.assertIn("l2.hits", units)
        self.assertEqual({key: found for key, found in units.items() if len(found) > 1}, {})


class Reference(Case):
    def test_is_current(self):
        self.run_tool("catalog", "reference", self.dir)
        kept = contents(ROOT / "docs/metrics")
        made = contents(self.dir)
        stale = [name for name in {*kept, *made} if kept.get(name) != made.get(name)]
        self.assertEqual(stale, [], "run `make reference`")

    def test_spares_a_readme_of_the_users(self):
        for _ in range(2):
            self.run_tool("catalog", "reference", self.dir / "again")
        (self.dir / "README.md").write_text("# My project\n")
        self.assert_refused(["catalog", "reference", self.dir], "README.md", "another folder")
        self.assertEqual((self.dir / "README.md").read_text(), "# My project\n")

    def test_lists_every_metric(self):
        self.run_tool("catalog", "reference", self.dir)
        for arch, page in ("gfx908", "cdna"), ("gfx950", "cdna"), ("gfx1250", "gfx1250"):
            text = (self.dir / f"{page}.md").read_text()
            for entry in self.json("analyze", "--list-metrics", arch)["metrics"]:
                self.assertIn(f"| `{entry['key']}` |", text)
