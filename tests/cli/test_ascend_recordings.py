"""Extra tests on real Ascend profiles in ../shared. Expected values are read from the files."""

import collections
import csv
import json
import struct

from support import SHARED, Case, metric, needs_shared

DATA = SHARED / "reference/ascend/data"
DECIMAL = 2**30 / 1e9


def values(run, key):
    return metric(run, key)["values"]


def blocks_of(path):
    data, found = path.read_bytes(), {}
    while data:
        size, kind, pad = struct.unpack_from("<QBB", data)
        found[kind], data = json.loads(data[12 : 12 + size - pad]), data[12 + size :]
    return found


def rows_of(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


@needs_shared
class Recordings(Case):
    def assert_close(self, got, expected, error=1e-4):
        self.assertAlmostEqual(got, float(expected), delta=error * max(float(expected), 1))

    def test_every_profile_gives_text_and_a_page(self):
        paths = [DATA / "sin_custom"]
        for pattern in (
            "bin/*",
            "json/*",
            "json/*/*",
            "opprof/*",
            "op_summary/*",
            "kernel_details/*",
        ):
            paths += DATA.glob(pattern)
        for path in paths:
            with self.subTest(path=path):
                text = self.run_tool("analyze", path).stdout
                self.assertLessEqual(len(text.splitlines()), 60)
                text += self.run_tool("analyze", path, "--all").stdout
                self.assertNotRegex(text, r"\b(nan|inf)\b| \? |Impossible")
                self.assertLessEqual(max(map(len, text.splitlines())), 100)
                self.assertIn("</html>", self.run_tool("analyze", path, "--format=html").stdout)

    def test_sin_custom(self):
        text = self.run_tool("analyze", DATA / "sin_custom").stdout
        for pattern in (
            r"Ascend910B4: .* 13\.06 us",
            r"sin_custom +vector",
            r"8 blocks",
            r"Blocks 6 and 7 are underloaded: blocks take from 3\.97 to 7\.41 us",
            r"\n  0 +56\.30 +3,606 +3,584 ",
            r"\n  0 +2,184 +1,892 ",
            r"\n  2 +55\.02 +- +- ",
        ):
            self.assertRegex(text, pattern)

    def test_each_early_containers_blocks(self):
        for path in DATA.glob("bin/sin*/*.bin"):
            blocks, run = blocks_of(path), self.analyze(path)
            for got, entry in zip(
                run["kernels"][0]["blocks"], blocks[5]["block_detail"], strict=True
            ):
                self.assert_close(got["duration_ns"], 1000 * entry["duration"][0])
            for entry in blocks.get(6, {}).get("subblock_detail", []):
                pct = (
                    100 * entry["data_detail"]["value"]
                    if "data_detail" in entry
                    else entry["value"]
                )
                got = values(run, f"vector_core.load[{entry['block_id']}]")["active_pct"]
                self.assertAlmostEqual(got, pct, delta=0.011)

    def test_the_mix_operators_memory_graph_and_pipes(self):
        path = DATA / "bin/matmul_leakyrelu_mix/visualize_data.bin"
        blocks, run = blocks_of(path), self.analyze(path)
        for b, block in enumerate(blocks[8]["core_memory_map"]):
            paths = {entry["memory_path"]: entry for entry in block["memory_unit"]}
            for i, key, column in (
                (0, f"block.gm_bw[{b}]", "read_gbs"),
                (1, f"block.gm_bw[{b}]", "write_gbs"),
                (2, f"cube_core.transfer_bw[{b}]", "gm_to_l1"),
                (5, f"cube_core.transfer_bw[{b}]", "to_l0b"),
                (8, f"cube_core.operand_bw[{b}]", "cube_to_l0c"),
                (13, f"vector_core.transfer_bw[{2 * b}]", "ub_to_gm"),
                (18, f"vector_core.transfer_bw[{2 * b + 1}]", "ub_to_vec"),
            ):
                self.assert_close(values(run, key)[column] / DECIMAL, paths[i]["bandwidth"])
            hit_rate = values(run, f"block.l2_hit_rate[{b}]")["avg"]
            self.assert_close(hit_rate, block["L2cache"]["hit_ratio"])
            tables = {t["table_name"]: t for t in blocks[9]["table_per_block"][b]["table_detail"]}
            for row in tables["Pipe Cube"]["row"]:
                got = values(run, f"cube_core.pipe_active[{b}]")[row["name"].lower()]
                self.assert_close(got, row["value"][3])

    def test_operator_folders(self):
        for folder in (DATA / "opprof/add_custom", *DATA.glob("opprof/vec_add*")):
            run = self.analyze(folder)
            pipes, memory = (
                [row for row in rows_of(folder / name) if row["sub_block_id"] != "cube0"]
                for name in ("PipeUtilization.csv", "Memory.csv")
            )
            for i, (row, moved) in enumerate(zip(pipes, memory, strict=True)):
                share = 100 * float(row["aiv_mte2_time(us)"]) / float(row["aiv_time(us)"])
                self.assert_close(values(run, f"vector_core.pipe_active[{i}]")["mte2"], share)
                for key, expected in (
                    ("pipe_active_bw", row["aiv_mte2_active_bw(GB/s)"]),
                    ("transfer_bw", moved["aiv_gm_to_ub_bw(GB/s)"]),
                ):
                    self.assert_close(
                        values(run, f"vector_core.{key}[{i}]")["avg"] / DECIMAL, expected
                    )

    def test_the_folder_of_several_launches(self):
        run = self.analyze(*DATA.glob("opprof/OPPROF*"), "--list-stats", "--per-kernel")
        self.assertEqual(
            [round(d["duration_ns"]) for d in run["dispatches"]], [40680, 28640, 28360]
        )
        self.assertEqual(values(run, "cube_core.load[0]")["active_cycles"], 5268)
        self.assertEqual(values(run, "cube.idle_cores")["avg"], 6)

    def test_application_profiles(self):
        for path in (*DATA.glob("op_summary/*"), *DATA.glob("kernel_details/*/*")):
            times, busy = collections.Counter(), collections.Counter()
            for row in rows_of(path):
                name = row.get("Name") or row["Op Name"]
                us = float(row.get("Duration(us)") or row["Task Duration(us)"])
                times[name] += us
                if row.get("Accelerator Core") == "AI_CORE" and "aic_mac_ratio" in row:
                    busy[name] += us * float(row["aic_mac_ratio"])
            kernels = {kernel["name"]: kernel for kernel in self.analyze(path)["kernels"]}
            self.assertEqual(set(kernels), set(times))
            for name, us in times.items():
                self.assert_close(kernels[name]["total_ns"], 1000 * us, 1e-9)
            for name, us in busy.items():
                self.assert_close(kernels[name]["loads"]["cube"], 100 * us / times[name])
