"""PC samples in `analyze`. All data is synthetic."""

import csv
import gzip
import json
import random
import re
import resource
import sqlite3
from collections import Counter
from contextlib import closing

from samples import (
    CODE,
    KERNELS,
    LAUNCHES,
    entry,
    results,
    sample,
    write_disassembly,
    write_results,
    write_sample_csv,
)
from support import Case, launch, wide_rows

SAMPLES = [
    *[sample(4, reason="WAITCNT", waves=10)] * 5,
    sample(4, dispatch=3, reason="ARBITER_NOT_WIN", mask=0xF, waves=4),
    *[sample(5)] * 2,
    sample(1, reason="WAITCNT"),
    sample(2),
    *[sample(7, dispatch=2)] * 2,
]


def weights(kernel, part="instructions", key="address"):
    return [(row[key], row["weight"]) for row in kernel[part]]


class Samples(Case):
    def kernels(self, *args):
        return self.analyze(*args)["hotspots"]["kernels"]

    def complete(self):
        folder = write_results(self.dir / "w", results(SAMPLES)).parent
        write_disassembly(folder)
        (folder / "src/src").mkdir(parents=True)
        (folder / "src/src/a.hip").write_text("1\n2\n3\n4\n    x *= x; // <b>\r\n")
        return folder

    def test_ranks_instructions_and_lines(self):
        run = self.analyze(self.complete())
        self.assertEqual((run["arch"], run["device"]["cu_per_gpu"]), ("gfx942", 304))
        self.assertEqual(
            [(k["count"], k["total_ns"]) for k in run["kernels"]], [(2, 8000), (1, 1000)]
        )
        scale, fill = run["hotspots"]["kernels"]
        self.assertEqual((scale["kernel"], scale["weight"], fill["weight"]), (0, 10, 2))
        self.assertEqual(weights(scale), [(0x101C, 6), (0x1020, 2), (0x1008, 1), (0x100C, 1)])
        self.assertEqual(
            sorted(weights(scale, "lines", "source")),
            [("/src/a.hip:2", 1), ("/src/a.hip:3", 1), ("/src/a.hip:5", 8)],
        )
        self.assertEqual(scale["lines"][0]["text"], "x *= x; // <b>")
        self.assertEqual(scale["instructions"][0]["pct"], 60)
        self.assertEqual(
            scale["instructions"][0]["figures"], dict(issued=0, stalled=6, lanes=54, waves=9)
        )
        self.assertEqual(fill["lines"], [])

    def test_reasons_count_only_where_the_wave_did_not_issue(self):
        scale, fill = self.kernels(self.complete())
        self.assertEqual(scale["stall_reasons"], {"WAITCNT": 6, "ARBITER_NOT_WIN": 1})
        self.assertEqual((fill["stall_reasons"], fill["issued_types"]), ({}, {"VALU": 2}))

    def test_a_stalled_wait_names_its_load(self):
        rows = self.kernels(self.complete())[0]["instructions"]
        self.assertEqual(
            {row["address"]: row["waits_for"] for row in rows if "waits_for" in row},
            {  # vmcnt(1) lets the later of the two loads stay outstanding
                0x101C: dict(address=0x100C, instruction=CODE[2][1], source="/src/a.hip:3"),
                0x1008: dict(address=0x1000, instruction=CODE[0][1], source="/src/a.hip:2"),
            },
        )

    def test_host_trap_samples_have_no_reasons(self):
        run = self.analyze(write_results(self.dir, results(SAMPLES, "host_trap")))
        scale = run["hotspots"]["kernels"][0]
        self.assertEqual(run["hotspots"]["method"], "host-trap sampling")
        self.assertEqual((scale["weight"], scale["stall_reasons"]), (10, {}))
        self.assertEqual(list(scale["figures"]), ["lanes"])

    def test_csv_agrees_with_json_and_is_not_added_to_it(self):
        for method in "stochastic", "host_trap":
            folder = self.dir / method
            path = write_sample_csv(folder, SAMPLES, method, delimiter=";", lineterminator="\r\n")
            from_csv = self.kernels(folder)
            self.assertEqual(self.kernels(path), from_csv)
            write_results(folder, results(SAMPLES, method))
            for a, b in zip(from_csv, self.kernels(folder), strict=True):
                for kernel in a, b:
                    rows = [{**row, "address": None} for row in kernel["instructions"]]
                    kernel["instructions"] = sorted(rows, key=lambda row: row["instruction"])
                self.assertEqual(a, b)

    def test_whole_numbers_as_pandas_saves_them(self):
        path = write_sample_csv(self.dir, SAMPLES)
        expected = self.kernels(path)
        path.write_text(re.sub(r"(?<=,)(\d\d?)(?=[,\n])", r"\1.0", path.read_text()))
        self.assertEqual(self.kernels(path), expected)

    def test_rounded_masks_give_no_lanes_rather_than_wrong_ones(self):
        path = write_sample_csv(self.dir, SAMPLES)
        text = path.read_text()
        path.write_text(text.replace(",15,", ",15.0,"))
        self.assertEqual(self.kernels(path)[0]["instructions"][0]["figures"]["lanes"], 54)
        for rounded in "1.84467E+19", "18446744073709500000", "1.8446744073709552e+19":
            path.write_text(text.replace(str(2**64 - 1), rounded))
            run = self.analyze(path)
            figures = run["hotspots"]["kernels"][0]["instructions"][0]["figures"]
            self.assertEqual(figures, dict(issued=0, stalled=6, waves=9))
            self.assertIn("Exec_Mask has lost digits", " ".join(run["notes"]))

    def test_a_large_csv_is_counted_in_pieces(self):
        path = write_sample_csv(self.dir, SAMPLES)
        header, rows = path.read_text().split("\n", 1)
        copies = (17 << 20) // len(rows)
        half = rows * copies
        first = rows.split("\n")[0]
        # The middle of the file is inside this cell, whose lines look like rows.
        decoy = '"' + (first.replace('"', "") + "\n") * 50 + '"' + first[1:] + "\n"
        for middle, extra in ("", 0), (decoy, 1):
            path.write_text(f"{header}\n{half}{middle}{half}")
            scale, fill = self.kernels(path)
            self.assertEqual((scale["weight"], fill["weight"]), (20 * copies + extra, 4 * copies))
            self.assertEqual(scale["stall_reasons"]["ARBITER_NOT_WIN"], 2 * copies)
        path.write_text(f"{header}\n{half}{half}1,1,x,a,b,1,1,c,d,1\n")
        self.assert_refused(["analyze", path], f":{24 * copies + 2}: Dispatch_Id")

    def test_a_file_whose_name_starts_with_another_is_still_read(self):
        path = write_results(self.dir, results(SAMPLES))
        path.with_name(path.name[:3]).write_text("a log")
        path.with_name(path.name + ".gz").write_bytes(gzip.compress(path.read_bytes()))
        self.assertEqual([k["weight"] for k in self.kernels(self.dir)], [10, 2])

    def test_csv_without_its_trace_says_so(self):
        write_sample_csv(self.dir, SAMPLES)
        (self.dir / "ps_file_kernel_trace.csv").unlink()
        run = self.analyze(self.dir)
        self.assertEqual([k["weight"] for k in run["hotspots"]["kernels"]], [12])
        self.assertIn("--kernel-trace", " ".join(run["notes"]))

    def test_kernels_are_found_by_address_if_launches_are_not_recorded(self):
        tool = results(SAMPLES)
        del tool["buffer_records"]["kernel_dispatch"]
        found = self.kernels(write_results(self.dir, tool))
        self.assertEqual(
            [(k["name"], k["weight"]) for k in found], [(KERNELS[7], 10), (KERNELS[9], 2)]
        )

    def test_processes_add_up_though_their_ids_differ(self):
        write_results(self.dir, results(SAMPLES))
        other = json.dumps(results(SAMPLES[:3], pid=42)).replace('"kernel_id": 7', '"kernel_id": 5')
        write_results(self.dir, json.loads(other.replace('object_id": 2', 'object_id": 4')))
        for threads in "1", "4":
            run = self.analyze(self.dir, env={"KERNSCOPE_THREADS": threads})
            self.assertEqual(weights(run["hotspots"]["kernels"][0])[0], (0x101C, 9))
            self.assertEqual(run["dispatch_count"], 6)

    def beside_counters(self, name="w"):
        launches = [launch("scale", 900, SQ_WAVES=4), launch("unsampled", 100, SQ_WAVES=2)]
        folder = self.workload({"pmc_perf.csv": wide_rows(launches)}, name)
        write_results(folder, results(SAMPLES))
        return folder

    def test_beside_counters_they_add_no_launches(self):
        run = self.analyze(self.beside_counters())
        self.assertEqual([k["total_ns"] for k in run["kernels"]], [900, 100])
        self.assertEqual(
            [(k["kernel"], k["name"]) for k in run["hotspots"]["kernels"]],
            [(0, "scale"), (None, KERNELS[9])],
        )
        self.assertNotIn("hotspots", self.analyze(self.dir / "w", "-b", "2"))

    def test_the_ranks_of_a_job_add_up(self):
        for rank in range(3):
            write_disassembly(self.beside_counters(f"job/{rank}"))
        scale = self.kernels(self.dir / "job")[0]
        self.assertEqual((scale["kernel"], weights(scale)[0]), (0, (0x101C, 18)))
        self.assertEqual(scale["instructions"][0]["waits_for"]["address"], 0x100C)
        self.assertEqual(self.kernels(self.dir / "job", "--rank", "1")[0]["weight"], 10)

    def test_k_chooses_kernels(self):
        folder = self.complete()
        for choice in "1", "fill":
            (fill,) = self.kernels(folder, "-b", "21", "-k", choice)
            self.assertEqual((fill["name"], fill["pct"]), (KERNELS[9], 100))

    def test_text(self):
        folder = self.complete()
        for options in [], ["-b", "21"]:
            text = self.run_tool("analyze", folder, *options).stdout
            self.assertRegex(text, r"60.0%.* 6 .*s_waitcnt vmcnt\(1\) +a.hip:5 +WAITCNT 83.3%")
            self.assertRegex(text, r"waits for global_load_dword v1.* a.hip:3")
            self.assertLessEqual(max(map(len, text.splitlines())), 100)
        plain = self.workload({"pmc_perf.csv": wide_rows([launch()])}, "plain")
        self.assertIn("--pc-sampling", self.run_tool("analyze", plain, "-b", "21").stdout)

    def test_csv_output(self):
        text = self.run_tool("analyze", self.complete(), "-b", "21", "--format", "csv").stdout
        name = "0x101c s_waitcnt vmcnt(1) @ /src/a.hip:5"
        rows = {
            r["column"]: r["avg"] for r in csv.DictReader(text.splitlines()) if r["name"] == name
        }
        self.assertEqual((rows["weight"], rows["stall: WAITCNT"]), ("6", "5"))

    def test_database(self):
        folder = self.complete()
        self.run_tool("analyze", folder, folder, "--format", "db", "-o", self.dir / "a.db")
        with closing(sqlite3.connect(self.dir / "a.db")) as db:
            self.assertEqual(db.execute("PRAGMA foreign_key_check").fetchall(), [])
            rows = db.execute(
                "SELECT workload_id, kernel_name, count, count_issue, count_stall, stall_reason "
                'FROM compute_pc_sampling_view WHERE "offset" = 0x101C'
            ).fetchall()
            objects = db.execute("SELECT * FROM compute_code_object_store").fetchall()
        self.assertEqual([row[:5] for row in rows], [(n, KERNELS[7], 6, 0, 6) for n in (1, 2)])
        self.assertEqual(json.loads(rows[1][5]), {"WAITCNT": 5, "ARBITER_NOT_WIN": 1})
        self.assertEqual(objects, [(n, n, 41, 2, 1 << 40) for n in (1, 2)])

    def test_any_layout_of_the_json_gives_the_counted_weights(self):
        rng = random.Random(1)
        samples = [sample(rng.randrange(7), rng.choice([1, 2, 3])) for _ in range(3000)]
        counted = Counter(
            (KERNELS[LAUNCHES[s["dispatch"]][0]], CODE[s["index"]][0]) for s in samples
        )
        tool = results(samples)
        backwards = dict(reversed(tool.items()))
        backwards["buffer_records"] = dict(reversed(tool["buffer_records"].items()))
        styles = [dict(indent=4), dict(indent="\t", sort_keys=True), dict(separators=(",", ":"))]
        for layout, style in [(tool, style) for style in styles] + [(backwards, {})]:
            path = write_results(self.dir, layout, **style)
            packed = self.dir / "packed/samples.json.gz"
            packed.parent.mkdir(exist_ok=True)
            packed.write_bytes(gzip.compress(path.read_bytes().replace(b"\n", b"\r\n"), 1))
            for source in path, packed.parent:
                found = {(k["name"], at): n for k in self.kernels(source) for at, n in weights(k)}
                self.assertEqual(found, counted)

    def test_damage_is_named(self):
        path = write_results(self.dir, results(SAMPLES))
        whole = path.read_text()
        for size in 0, 40, len(whole) // 2, len(whole) - 1:
            path.write_text(whole[:size])
            self.assert_refused(["analyze", self.dir], path.name, "cut short")
        path.write_text(whole.replace('"inst_index": 5', '"inst_index" 5'))
        self.assert_refused(["analyze", path], "byte ", "expected ':'")
        path.write_text(whole.replace('"inst_index": 5', '"inst_index": 99'))
        run = self.analyze(path)
        self.assertIsNone(run["hotspots"]["kernels"][0]["instructions"][1]["instruction"])
        self.assertIn("does not list", " ".join(run["notes"]))

    def test_source_is_read_only_from_the_workload(self):
        folder = self.complete()
        (self.dir / "outside.hip").write_text("private\n" * 9)
        tool = results(SAMPLES)
        tool["strings"]["pc_sample_comments"][4:6] = [
            "../../outside.hip:5",
            f"{self.dir}/outside.hip:5",
        ]
        write_results(folder, tool)
        self.assertNotIn("private", json.dumps(self.kernels(folder)))

    def test_memory_does_not_follow_the_samples(self):
        def peak_kib(count):
            item = json.dumps(entry(SAMPLES[0], "stochastic"))
            head, tail = write_results(self.dir, results(SAMPLES[:1])).read_text().split(item)
            with open(self.dir / "41_ps_file_results.json", "w") as file:
                file.writelines([head, *[(item + ",") * 1000] * (count // 1000), item, tail])
            self.assertEqual(self.kernels(self.dir, "-b", "21")[0]["weight"], count + 1)
            return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss

        small = peak_kib(1000)
        self.assertLess(peak_kib(200_000) - small, 8 << 10)
