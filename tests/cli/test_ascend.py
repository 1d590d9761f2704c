"""Ascend's JSON blocks and their container, in all three dialects, on synthetic files."""

import json
import random
import re

from ascend_files import GIB, MHZ, base, container, load_graph, load_table
from ascend_files import memory_graph as graph
from ascend_files import memory_table as table
from support import Case, metric

PIPES = ["instructions", "cycle", "wait cycles", "active rate(%)"]
TRANSFERS = ["requests", "throughput(GB/s)", "peak(%)"]
ROWS = dict(instructions=900, fp32=880, blocked=1980, group=1650, bank=330, wait=2, size=56320)


def values(run, key):
    return metric(run, key)["values"]


def vector_blocks(dialect):
    us = [10.0, 10.0, 9.0, 5.0]
    return [
        (5, base(dialect, us=13.06, blocks=us)),
        (6, load_graph(dialect, [0.006, 0.5, 0.4, 0.2], us)),
        (7, load_table(dialect, {0: ROWS, 1: ROWS | {"novel": 7}})),
    ]


class AscendCase(Case):
    def write(self, blocks, name="visualize_data.bin"):
        (self.dir / name).write_bytes(container(blocks))
        return self.dir / name

    def read(self, blocks, *options):
        return self.analyze(self.write(blocks), *options)

    def loose(self, blocks):
        """The blocks as files whose names say nothing."""
        folder = self.dir / "loose"
        folder.mkdir(exist_ok=True)
        for i, (_, content) in enumerate(reversed(blocks)):
            (folder / f"{i}.json").write_text(json.dumps(content, indent=1, sort_keys=True))
        return folder


class Dialects(AscendCase):
    def test_each_gives_the_same_figures_in_a_container_and_loose(self):
        for dialect in "ABC":
            for place in (self.write, self.loose):
                with self.subTest(dialect=dialect, place=place.__name__):
                    self.check(self.analyze(place(vector_blocks(dialect))))

    def check(self, run):
        (kernel,) = run["kernels"]
        self.assertEqual((run["vendor"], run["arch"]), ("ascend", "Ascend910B4"))
        self.assertEqual((kernel["name"], kernel["op_type"]), ("k", "vector"))
        self.assertEqual(kernel["total_ns"], 13060)
        self.assertEqual(
            [(b["id"], b["duration_ns"], b["underloaded"]) for b in kernel["blocks"]],
            [(0, 10000, False), (1, 10000, False), (2, 9000, False), (3, 5000, True)],
        )
        first, stalls = values(run, "vector_core.load[0]"), values(run, "vector_core.blocked[0]")
        self.assertAlmostEqual(first["active_pct"], 0.6)  # whatever its size suggests
        self.assertEqual([first[k] for k in ("instructions", "fp32", "misc")], [900, 880, None])
        self.assertEqual([stalls[k] for k in ("bank_group_cycles", "wait_ns")], [1650, 2000])
        self.assertIsNone(values(run, "vector_core.load[2]")["instructions"])
        self.assertIsNone(values(run, "inst.vector")["avg"])  # two blocks are not the launch
        self.assertAlmostEqual(values(run, "vector.bank_group_conflicts")["avg"], 10)
        self.assertAlmostEqual(kernel["compute_pct"], 100 * (0.06 + 5 + 3.6 + 1) / 34)

    def test_a_row_that_the_catalog_lacks_is_a_counter(self):
        run = self.read(vector_blocks("C"), "-b", "counters")
        self.assertEqual(values(run, "counter.aiv_bf16_instructions[1]")["avg"], 7)

    def test_every_mark_for_missing_is_absent(self):
        for mark in ("NA", "N/A", "", -1, None, "nan", "-nan", "inf", 2**64 - 1):
            rows = load_table("B", {0: {"instructions": mark, "fp32": 0}})
            load = values(self.read([(5, base("B")), (7, rows)]), "vector_core.load[0]")
            self.assertEqual((load["instructions"], load["fp32"]), (None, 0), mark)

    def test_mix_durations_come_as_lists_or_as_a_table(self):
        for dialect in "AC":
            run = self.read([(5, base(dialect, op_type="mix", blocks=[[8, 4, 9], [7, 3]]))])
            self.assertEqual([b["duration_ns"] for b in run["kernels"][0]["blocks"]], [9000, 7000])
            second = values(run, "block.duration[1]")
            self.assertEqual((second["vector0_ns"], second["vector1_ns"]), (3000, None))

    def test_a_cube_operator(self):
        pipes = {"Pipe": (PIPES, {"MTE2": [9, 3300, 0, 20], "Scalar": [0, 1650, 0, 10]})}
        run = self.read(
            [
                (5, base("C", op_type="cube", us=12, blocks=[10])),
                (8, graph("C", {4: (1000, 0)}, "cube", Cube=(14850, 16500))),
                (9, table("C", pipes, "cube")),
            ]
        )
        kernel = run["kernels"][0]
        self.assertEqual([kernel[k] for k in ("bound", "limiter")], ["compute", "Cube"])
        self.assertAlmostEqual(kernel["memory_pct"], 20)
        self.assertAlmostEqual(values(run, "chart.to_l0a_bw")["avg"], 1000 * 256 / 10000)


class Memory(AscendCase):
    def test_gb_is_decimal_whether_from_requests_or_from_bandwidth(self):
        rate = 1000 * 128 / 10e-6 / GIB
        for dialect, soc, given in (("B", "910B", 0.03), ("C", "910B", rate), ("C", "910A5", rate)):
            info = base(dialect, blocks=[10], soc=f"Ascend{soc}")
            run = self.read([(5, info), (8, graph(dialect, {12: (1000, given)}, soc=soc))])
            self.assertAlmostEqual(values(run, "vector_core.transfer_bw[0]")["gm_to_ub"], 12.8)

    def test_a_mix_operator_is_over_the_task_and_has_two_vector_cores(self):
        rows = {"UB Read HBM": [2000, 0, 3.5], "UB Write Scalar": [10, 0, "NA"], "New": [1, 2, 3]}
        blocks = [
            (5, base("C", op_type="mix", us=20, blocks=[[10, 5, 8]])),
            (8, graph("C", {12: (1000, 0)}, "mix", Vector1=(6600, 8 * MHZ))),
            (9, table("C", {"UB Core1": (TRANSFERS, rows)}, "mix")),
        ]
        run = self.read(blocks)
        rates = [values(run, f"vector_core.transfer_bw[{i}]")["gm_to_ub"] for i in (0, 1)]
        self.assertEqual(rates, [6.4, 12.8])
        self.assertEqual(values(run, "vector_core.ceiling_use[1]")["gm_to_ub"], 3.5)
        self.assertAlmostEqual(values(run, "vector_core.load[1]")["active_pct"], 50)
        self.assertRegex(self.run_tool("analyze", self.write(blocks)).stdout, r"\n +0\.1 +50\.00")
        raw = self.read(blocks, "-b", "counters")
        self.assertEqual(values(raw, "counter.aiv_ub_new_requests[1]")["avg"], 1)

    def test_early_rates_are_fractions_and_later_ones_are_recomputed(self):
        early = {"Pipe": (PIPES[:2] + ["throughput", PIPES[3]], {"MTE2": [4, 900, 0, 3600, 0.25]})}
        later = {"Pipe": (PIPES, {"MTE2": [4, 4125, 0, 0]})}
        for dialect, tables in (("B", early), ("C", later)):
            run = self.read([(5, base(dialect, blocks=[10])), (9, table(dialect, tables))])
            self.assertAlmostEqual(values(run, "vector_core.pipe_active[0]")["mte2"], 25)

    def test_hits_are_not_taken_for_device_memory_traffic(self):
        tables = {
            "Cache": (["hit", "miss"], {"L2 Cache Read": [75, 25], "L2 Cache Total": [75, 25]}),
            "GM": (TRANSFERS, {"Read Main Memory": [100, 0]}),
        }
        for requests, expected in ((25, 25 * 128 / 20000), (100, None)):
            paths = graph("C", {0: (requests, 0)})
            run = self.read([(5, base("C", blocks=[10])), (8, paths), (9, table("C", tables))])
            self.assertEqual(values(run, "l2.hit_rate")["avg"], 75)
            self.assertEqual(values(run, "fabric.read_bw")["avg"], expected)


class VendorsOwn(AscendCase):
    def test_advice_is_marked_and_is_no_finding(self):
        cores = {"advice": "\t1) core1 is slow\n\t2) \x1b[2Jcore0 misses\n", "op_detail": []}
        blocks = [(5, base("C")), (8, graph("C", {}, advice=["low", "low"])), (12, cores)]
        run = self.read(blocks)
        self.assertEqual(
            [(a["topic"], a["text"]) for a in run["kernels"][0]["vendor_advice"]][:2],
            [("Memory graph, block 0", "low"), ("Inter-core load", "core1 is slow")],
        )
        self.assertNotIn("core1", json.dumps(run["findings"]))
        text = self.run_tool("analyze", self.write(blocks)).stdout
        self.assertRegex(text, r"vendor's own advice.*\n.*low")
        self.assertNotIn("\x1b", text)

    def test_vector_cores_pair_up(self):
        part = dict(subcore_type="vector", subcore_id="0", throughput="64", L2cache_hit_rate="50")
        cores = [dict(core_id=i, core_detail=[part | {"cycles": 100 * i + 100}]) for i in range(3)]
        path = self.write([(12, dict(advice="", op_type="vector", op_detail=cores))])
        self.assertRegex(self.run_tool("analyze", path, "-b", "18").stdout, r"1\.0 +300 +64 +50")
        self.assertAlmostEqual(values(self.analyze(path), "cores.vector_imbalance")["avg"], 100 / 3)

    def test_the_roofline_is_in_decimal_units_and_tells_the_cores(self):
        l0a = 24 * 256 * MHZ * 1e6 / 2**40
        roof = dict(computility=324.4, computility_name="Cube_FP", point=[2, 1], ratio="0.1")
        charts = [
            dict(title="HBM/L2", rooflines=[roof | dict(bw=0.8, bw_name="HBM Read + Write")]),
            dict(
                title="Memory Unit(Cube)", rooflines=[roof | dict(bw=l0a, bw_name="Write to L0A")]
            ),
        ]
        blocks = [(5, base("C")), (13, dict(advice="memory bound", multiple_rooflines=charts))]
        run = self.read(blocks)
        gm, on_chip = run["kernels"][0]["vendor_roofline"]["points"]
        self.assertEqual((gm["chart"], gm["path"]), ("GM/L2", "GM Read + Write"))
        self.assertEqual((gm["peak_gbs"], gm["gops"], gm["pct_of_roof"]), (800, 1000, 62.5))
        self.assertAlmostEqual(on_chip["peak_gbs"], 24 * 256 * 1.65)
        self.assertEqual(run["device"]["cube_cores"], 24)
        self.assertIn("62.50", self.run_tool("analyze", self.write(blocks), "-b", "4").stdout)

    def hot(self, blocks):
        return self.run_tool("analyze", self.write(blocks), "-b", "21").stdout

    def test_the_simulators_hot_spots_add_cores_and_show_the_source(self):
        def row(cycles, **cells):
            return {"Cycles": cycles, "Instructions Executed": 2, **cells}

        code = {"AscendC Inner Code": "/a.cpp:2", "Pipe": "VECTOR"}
        instructions = [
            row([10, 20], Address="0x10", Source="VMUL", **code),
            row([40.0, 30.0], Address="0x18", Source="VADD", **code),
        ]
        files = [{"Source": "/a.cpp", "Lines": [row([50, 50], Line=2)]}]
        text = self.hot(
            [
                (1, ("/a.cpp", "int a;\r\n  Add(z, x, y);\r\n")),
                (2, {"traceEvents": []}),
                (3, {"Cores": ["0", "1"], "Files": files}),
                (4, {"Cores": ["0", "1"], "Instructions": instructions}),
            ]
        )
        self.assertRegex(text, r"70\.0% +70 +0x18 +VADD +a\.cpp:2 +VECTOR +4\n.*30\.0%")
        self.assertRegex(text, r"100% +100 +Add\(z, x, y\); +a\.cpp:2")

    def test_a_devices_hot_spots_are_stall_samples(self):
        samples = {"Percent": 1, "Details": {"Active": 10, "Nop_Cycles": 30}}
        row = {"Address": "0x8", "Source": "LD", "Stall Sampling(All Samples)": samples}
        text = self.hot([(5, base("C")), (4, {"Cores": ["ALL"], "Instructions": [row]})])
        self.assertRegex(text, r"100% +40 +0x8 +LD +Nop_Cycles 75")

    def test_warp_stalls(self):
        run = self.read([(5, base("C")), (15, {"top_stall_reason_table": {"IBuf_Empty": 12}})])
        self.assertEqual(values(run, "warp_stall.no_instruction")["avg"], 12)


class Damage(AscendCase):
    def test_unknown_blocks_are_skipped_and_the_first_of_a_kind_counts(self):
        run = self.read([(99, {}), (5, base("C", name="first")), (14, {}), (5, base("C"))])
        self.assertEqual(run["kernels"][0]["name"], "first")
        self.assertIn("repeats the base information", run["notes"][0])

    def test_a_cut_container_names_the_block_that_is_cut(self):
        blocks, path = vector_blocks("C"), self.dir / "visualize_data.bin"
        starts = [len(container(blocks[:i])) for i in range(3)]
        whole = container(blocks)
        for size in [0, 5, starts[1] + 11, *random.Random(1).sample(range(len(whole)), 12)]:
            if size not in starts[1:]:
                path.write_bytes(whole[:size])
                start = max(start for start in starts if start <= size)
                self.assert_refused(["analyze", path], f"{path}: at byte {start}:", "truncated")

    def test_damage_names_its_offset(self):
        path, whole = self.dir / "visualize_data.bin", container(vector_blocks("C"))
        second, comma = len(container(vector_blocks("C")[:1])), whole.rindex(b",")
        for at, place in ((second + 11, second), (comma, comma)):
            path.write_bytes(whole[:at] + b"!" + whole[at + 1 :])
            self.assert_refused(["analyze", path], f"at byte {place}:")
        path.write_bytes(whole.replace(b'"880"', b'"8x0"'))
        self.assert_refused(["analyze", path], "at byte", "compute load table", "'8x0'")

    def test_a_cut_json_file_names_its_line(self):
        folder = self.loose(vector_blocks("A"))
        lines = (folder / "0.json").read_text().splitlines()
        (folder / "0.json").write_text("\n".join(lines[:20]))
        self.assert_refused(["analyze", folder], "0.json:20:", "cut short")

    def test_values_of_the_wrong_shape_are_reported_or_ignored(self):
        pick = random.Random(2)
        pipes = {"Pipe": (PIPES, {"MTE2": [4, 4125, 0, 0]})}
        blocks = [*vector_blocks("C"), (8, graph("C", {12: (1, 1)})), (9, table("C", pipes))]
        text = json.dumps(blocks)
        for found in pick.sample(list(re.finditer(r'(?<=": )("[^"]*"|[\d.]+|\[\])', text)), 25):
            odd = pick.choice(["null", "[]", "{}", '"x"', "1e308", "-5", "[[1]]", "true"])
            path = self.write(json.loads(text[: found.start()] + odd + text[found.end() :]))
            try:
                self.analyze(path)
            except AssertionError:
                self.assert_refused(["analyze", path], "at byte")

    def test_a_rep_bundle_is_recognised(self):
        (self.dir / "out.rep").write_bytes(b"cann-rep" + bytes(40))
        self.assert_refused(["analyze", self.dir / "out.rep"], ".rep bundle", "OPPROF")
