"""Ascend profiles, synthetic. The rival only counts and sums the time by kernel."""

import json
import random
import struct
from functools import partial
from pathlib import Path

from harness import Bench

CUBE = ("mac", "scalar", "mte1", "mte2", "fixpipe")
VECTOR = ("vec", "scalar", "mte2", "mte3")
HEADER = ",".join(
    [
        "Step Id,Model ID,Task ID,Stream ID,Name,Type,OP State,Accelerator Core,Start Time(us)",
        "Duration(us),Wait Time(us),Block Dim,Mix Block Dim,HF32 Eligible,Input Shapes",
        "Input Data Types,Input Formats,Output Shapes,Output Data Types,Output Formats,Context ID",
        "aicore_time(us),aic_total_cycles",
        *(f"aic_{pipe}_time(us),aic_{pipe}_ratio" for pipe in CUBE),
        "aic_icache_miss_rate,aiv_time(us),aiv_total_cycles",
        *(f"aiv_{pipe}_time(us),aiv_{pipe}_ratio" for pipe in VECTOR),
        "aiv_icache_miss_rate,cube_utilization(%)",
    ]
)
TENSORS = '"""32,2048,4096;4096""",FLOAT16;FLOAT,ND;ND,"""32,2048,4096""",FLOAT16,ND,N/A'
QUERY = """SELECT Name, count(*), sum("Duration(us)") FROM read_csv('{}') GROUP BY ALL"""


def side(pick: random.Random, us: float, cores: int, pipes: tuple[str, ...]) -> str:
    if not cores:
        return "0.0,0" + ",0.0" * (2 * len(pipes) + 1)
    shares = [pick.random() for _ in pipes]
    cells = "".join(f",{round(us * share, 3)},{round(share, 3)}" for share in shares)
    return f"{round(us, 3)},{round(us * cores * 1800)}{cells},{round(pick.random() / 10, 3)}"


def sample(pick: random.Random, kernel: int) -> tuple[str, str]:
    """The cells of a launch before its start time, and after."""
    us = pick.uniform(3, 400)
    kinds = [("AI_VECTOR_CORE", 0, 48)] * 6 + [("AI_CORE", 24, 0)] * 2 + [("MIX_AIC", 24, 48)]
    core, cubes, vectors = kinds[kernel % len(kinds)]
    timing = f"{round(us + 1, 3)},{round(pick.uniform(0, 9), 3)}"
    if kernel % 50 == 0:
        return f"hcom_allReduce_{kernel},hcom_allReduce_,N/A,HCCL", f"{timing},0" + ",N/A" * 34
    return (
        f"aclnnStep{kernel}_StepAiCore_Step,Step{kernel % 40},dynamic,{core}",
        f"{timing},{cubes or vectors},{vectors if cubes else 0},NO,{TENSORS},"
        f"{side(pick, us, cubes, CUBE)},{side(pick, us, vectors, VECTOR)},{90.5 if cubes else 0}",
    )


def write_kernel_details(path: Path, size: int) -> None:
    pick = random.Random(1)
    rows = [sample(pick, i % 400) for i in range(4999)]
    with open(path, "w") as file:
        launch, written = 0, file.write(HEADER + "\n")
        while written < size:
            before, after = rows[launch % len(rows)]
            start = f"{1_736_408_883_000_000 + 450 * launch}.{launch % 1000:03}\t"
            written += file.write(f"1,4294967295,{launch % 65536},2,{before},{start},{after}\n")
            launch += 1


def write_operator_profile(path: Path, launches: int) -> None:
    """Launches of a mix operator on 24 blocks, each with a table of pipes."""
    pick = random.Random(1)
    cube = ("cube", *CUBE[1:])
    headings = [
        f"{unit}_time(us),{unit}_total_cycles,"
        + "".join(f"{unit}_{pipe}_time(us),{unit}_{pipe}_ratio," for pipe in pipes)
        + f"{unit}_icache_miss_rate,"
        for unit, pipes in (("aic", cube), ("aiv", VECTOR))
    ]
    for launch in range(launches):
        folder = path / f"step_{launch % 10}" / str(launch // 10)
        folder.mkdir(parents=True)
        (folder / "OpBasicInfo.csv").write_text(
            "Op Name,Op Type,Task Duration(us),Block Dim,Mix Block Dim,Device Id,Current Freq,\n"
            f"step_{launch % 10},mix,103.5,24,48,0,1800,\n"
        )
        rows = ["block_id,sub_block_id," + "".join(headings)]
        for block in range(24):
            rows.append(f"{block},cube0,{side(pick, 100, 1, cube)}," + "NA," * 11)
            rows += (f"{block},vector{v},{'NA,' * 13}{side(pick, 100, 1, VECTOR)}," for v in (0, 1))
        (folder / "PipeUtilization.csv").write_text("\n".join(rows) + "\n")


def write_containers(path: Path, launches: int) -> None:
    """Launches of a vector operator on 40 blocks, each with a visualize_data.bin."""
    pick = random.Random(1)
    blocks = range(40)

    def table(name: str, headings: list[str], rows: list[str]) -> dict[str, object]:
        cells = [
            {"name": row, "value": [f"{pick.uniform(1, 99):f}" for _ in headings]} for row in rows
        ]
        return {"table_name": name, "header_name": ["", *headings], "row": cells}

    for launch in range(launches):
        base = {"name": f"step_{launch % 10}", "soc": "Ascend910B4", "op_type": "vector"}
        base |= {"block_dim": "40", "duration": "103.5"}
        times = [{"block_id": str(block), "duration": ["100.0"]} for block in blocks]
        tables = [
            {
                "block_id": str(block),
                "table_detail": [
                    table("Pipe", ["instructions", "cycle", "wait cycle"], ["MTE2", "MTE3"]),
                    table("UB", ["request", "throughput"], ["UB Read MTE", "UB Write MTE"]),
                    table("Cache", ["hit", "miss"], ["L2 Cache Read", "L2 Cache Write"]),
                ],
            }
            for block in blocks
        ]
        folder = path / f"step_{launch % 10}" / str(launch // 10)
        folder.mkdir(parents=True)
        with open(folder / "visualize_data.bin", "wb") as file:
            for kind, content in (
                (5, base | {"block_detail": times}),
                (9, {"table_per_block": tables}),
            ):
                text = json.dumps(content, separators=(",", ":")).encode()
                padding = -len(text) % 4
                file.write(struct.pack("<Q4B", len(text) + padding, kind, padding, 1, 0x5A))
                file.write(text + bytes(padding))


def run(bench: Bench) -> None:
    size = 200_000_000 * bench.scale
    data = bench.make(f"kernel_details-{size}.csv", partial(write_kernel_details, size=size))
    rival = ["duckdb", "-csv", "-c", QUERY.format(data)]
    bench.case("Ascend kernel_details.csv, summary", data, ["analyze", data], rival)
    bench.case("Ascend kernel_details.csv, JSON", data, ["analyze", data, "--format=json"], rival)
    for launches in (1, 1000 * bench.scale):
        data = bench.make(f"OPPROF-{launches}", partial(write_operator_profile, launches=launches))
        bench.case(f"Ascend OPPROF of {launches}, summary", data, ["analyze", data])
    data = bench.make(f"OPPROF-bin-{launches}", partial(write_containers, launches=launches))
    bench.case(f"Ascend OPPROF of {launches} .bin, summary", data, ["analyze", data])
