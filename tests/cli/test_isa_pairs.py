"""`kernscope isa --pairs`: corpora of SASS and RDNA."""

import csv
import gzip
import io
import json

from isa_support import IsaCase, amdgpu, sass
from support import write_csv


def row(number, sass_size=4, rdna_size=6, **cells):
    """A pair with this many instructions; 8 registers in SASS, and 4 in RDNA."""
    return {
        "sass": sass(f"MOV R5, {number:#x} ;\n" * (sass_size - 1), name=f"s{number}", registers=8),
        "rdna": amdgpu(f"v_mov_b32 v3, {number}\n" * (rdna_size - 1), name=f"r{number}"),
        "function_hash": f"{number:032x}",
        "file_hash": f"{number // 2:040x}",
        **cells,
    }


def json_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


class Pairs(IsaCase):
    def pairs(self, rows, *args, name="pairs.csv", dialect=None, **options):
        write_csv(self.dir / name, rows, **(dialect or {}))
        return self.json("isa", "--pairs", self.dir / name, *args, **options)

    def test_records_and_summary(self):
        result = self.pairs([row(0), row(1, 10, 10), row(2, 2, 4)])
        first, summary = result["pairs"][0], result["summary"]
        self.assertEqual((first["sass"]["name"], first["rdna"]["name"]), ("s0", "r0"))
        self.assertEqual((first["function_hash"], first["truncated"]), ("0" * 32, False))
        self.assertEqual((first["instruction_ratio"], first["register_ratio"]), (1.5, 0.5))
        self.assertEqual((summary["pairs"], summary["complete"], summary["files"]), (3, 3, 2))
        spread = dict(pairs=3, pooled=1.25, min=1, q1=1.25, median=1.5, q3=1.75, max=2)
        self.assertEqual(summary["instruction_ratio"], spread)
        self.assertEqual(
            (summary["sass"]["mix"]["vector"], summary["rdna"]["mix"]["vector"]), (13, 17)
        )
        occupancy = summary["sass"]["occupancy"]
        self.assertEqual(
            [occupancy[key] for key in ("mean_pct", "upper_bound", "arch_assumed")],
            [100, True, True],
        )

    def test_every_way_in_gives_the_same(self):
        rows = [row(i, 2 + i % 7, 2 + i % 5) for i in range(300)]
        expected = self.pairs(rows)
        shouting = [{key.upper(): cell for key, cell in reversed(r.items())} for r in rows]
        lines = json_lines(rows)
        pasted = [
            {**r, "sass": r["sass"].replace("\n", "\r"), "rdna": r["rdna"].replace("\n", "\n\xa0")}
            for r in rows
        ]
        worded = [{key.replace("_", " "): cell for key, cell in r.items()} for r in pasted]
        for result in (
            self.pairs(worded, dialect=dict(quoting=csv.QUOTE_ALL), name="a.csv"),
            self.json("isa", "--pairs", self.write(json_lines(pasted))),
            self.pairs(rows, name="pairs.csv.gz"),
            self.pairs(rows, env={"KERNSCOPE_THREADS": "1", "KERNSCOPE_PORTABLE": "1"}),
            self.pairs(rows, env={"KERNSCOPE_THREADS": "7"}),
            self.pairs(shouting, dialect=dict(delimiter=";", lineterminator="\r\n"), name="b.csv"),
            self.json("isa", "--pairs", "-", input=(self.dir / "pairs.csv").read_text()),
            self.json("isa", "--pairs", "-", input=lines.rstrip()),
            self.json("isa", "--pairs", self.write(gzip.compress(lines.encode()))),
            self.json("isa", "--pairs", self.write("\ufeff" + lines.replace("\n", "\r\n\r\n"))),
            self.json(
                "isa",
                "--pairs",
                self.write(json_lines(shouting[:9]), "a"),
                self.write(json_lines(rows[9:])),
            ),
        ):
            self.assertEqual(result, expected)

    def test_cells_of_5_mb(self):
        rows = [row(0), row(1, 350_000, 320_000), row(2)]
        for result in self.pairs(rows), self.json("isa", "--pairs", "-", input=json_lines(rows)):
            self.assertEqual([p["rdna"]["instructions"] for p in result["pairs"]], [6, 320_000, 6])

    def test_truncated_cells_give_only_what_they_show(self):
        whole = row(0)
        cut_sass = whole["sass"].split("s0:")[0] + ".other s..."
        cut_rdna = amdgpu("v_mov_b32 v1, 0\nv_mov_b32 v20", end="").rstrip() + "..."
        result = self.pairs([row(0, sass=cut_sass, rdna=cut_rdna), row(1, sass=cut_sass)])
        both, one = result["pairs"]
        self.assertEqual((both["truncated"], one["truncated"]), (True, True))
        self.assertEqual(
            (both["sass"]["instructions"], both["sass"]["registers"]["vector"]), (None, 8)
        )
        rdna = both["rdna"]
        self.assertEqual((rdna["instructions"], rdna["instructions_seen"]), (None, 1))
        self.assertEqual(
            (rdna["registers"]["vector"], rdna["occupancy"]["waves_per_simd"]), (None, None)
        )
        self.assertEqual((one["rdna"]["instructions"], one["instruction_ratio"]), (6, None))
        self.assertEqual(result["summary"]["instruction_ratio"]["median"], None)

    def test_cut_without_an_ellipsis(self):
        trap = sass("BPT.TRAP 0x1 ;", end=".L_x_0:\nBRA `(.L_x_0);\n")
        (pair,) = self.pairs([row(0, sass=trap, rdna=amdgpu("v_mov_b32 v1, 0", end=""))])["pairs"]
        found = pair["truncated"], pair["sass"]["status"], pair["rdna"]["status"]
        self.assertEqual(found, (True, "complete", "truncated"))

    def test_a_corpus_is_not_read_as_a_listing(self):
        self.pairs([row(0)])
        for path in self.dir / "pairs.csv", self.write(json_lines([row(0)])):
            self.assert_refused(["isa", path], "add --pairs")

    def test_cells_without_code(self):
        cells = ["", "lorem ipsum", amdgpu(".long 1\n.long 2", end="")]
        result = self.pairs([row(i, rdna=cell) for i, cell in enumerate(cells)])
        found = [(p["rdna"]["status"], p["rdna"]["instructions"]) for p in result["pairs"]]
        self.assertEqual(found, [("empty", None), *[("not_understood", None)] * 2])
        self.assertEqual(result["summary"]["unread"], 3)

    def test_kernel_among_its_callees(self):
        cell = amdgpu("s_setpc_b64 s[30:31]", name="helper", end="") + amdgpu("s_nop 0")
        self.assertEqual(self.pairs([row(0, rdna=cell)])["pairs"][0]["rdna"]["name"], "k")

    def test_duplicates_outliers_and_mismatches(self):
        rows = [row(i) for i in range(8)]
        rows += [
            row(8, function_hash=rows[1]["function_hash"]),
            row(9, sass=rows[2]["sass"].replace("s2", "renamed"), rdna=rows[2]["rdna"]),
            row(10, 4, 60),
            row(11, rdna=amdgpu("ds_load_b32 v3, v0\ns_barrier\ns_nop 0\ns_nop 0")),
            row(12, sass=row(12, 4, 4)["rdna"]),
        ]
        summary = self.pairs(rows)["summary"]
        repeats = [(d["row"], d["same_hash_as"], d["same_code_as"]) for d in summary["duplicates"]]
        self.assertEqual(repeats, [(8, 1, None), (9, None, 2)])
        self.assertEqual([outlier["row"] for outlier in summary["outliers"]], [10])
        self.assertEqual(
            [(m["row"], m["reasons"]) for m in summary["mismatched"]],
            [(11, ["shared_memory", "barriers"]), (12, ["wrong_language"])],
        )
        text = self.run_tool("isa", "--pairs", self.dir / "pairs.csv").stdout
        self.assertRegex(text, r"\n +10 +0+ +4 +60 +8 +4 +100 +100\n")
        self.assertIn("the code of row 2", text)

    def test_csv_output(self):
        self.pairs([row(0), row(1, function_hash="=1+1")])
        text = self.run_tool("isa", "--pairs", self.dir / "pairs.csv", "--format", "csv").stdout
        found = [
            (r["function_hash"], r["rdna_instructions"]) for r in csv.DictReader(io.StringIO(text))
        ]
        self.assertEqual(found, [("0" * 32, "6"), ("'=1+1", "6")])

    def test_the_conversion_of_parquet_names_the_file_if_that_is_safe(self):
        for name, shown in (
            ("a b.parquet", self.dir / "a b.parquet"),
            ("$a'.parquet", "FILE.parquet"),
        ):
            self.assert_refused(["isa", "--pairs", self.write(b"PAR1", name)], f"FROM '{shown}'")

    def test_bad_corpora(self):
        good = json_lines([row(0)])
        for content, *phrases in (
            (b"PAR1\x15\x04", "Parquet", "duckdb"),
            ("sass,function_hash\na,b\n", "rdna"),
            ("sass,rdna\n", "no rows"),
            (json.dumps([row(0)]), "jq"),
            (good + good[:50], ":2", "JSON object"),
            (good.strip() + good, ":1", "JSON object"),
            (good.replace("\n", "\r") * 2, ":1", "lone CR"),
            (good + '{"sass": ""}\n', ":2", '"rdna"'),
        ):
            self.assert_refused(["isa", "--pairs", self.write(content)], "k.s", *phrases)
