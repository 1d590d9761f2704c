"""`analyze` on synthetic PC samples, with every member that rocprofv3 writes for one."""

import json
import random
import sys
from functools import partial
from pathlib import Path

from harness import Bench

INSTRUCTIONS = 5000
KERNELS = 20
PREFIX = "ROCPROFILER_PC_SAMPLING_INSTRUCTION_"
REASONS = ["WAITCNT", "ALU_DEPENDENCY", "BARRIER_WAIT", "ARBITER_NOT_WIN"]
PIPES = "valu matrix lds lds_direct scalar vmem_tex flat exp misc brmsg".split()
PLACES = "chiplet wave_id simd_id pipe_id cu_or_wgp_id shader_array_id shader_engine_id".split()
PLACES += "workgroup_id vm_id queue_id microengine_id".split()


def draw(rng: random.Random) -> tuple[int, int, int, str]:
    """A sample's instruction, launch, whether it issued, and its stall reason."""
    index = int(INSTRUCTIONS * rng.random() ** 2)
    reason = f"{PREFIX}NOT_ISSUED_REASON_{rng.choice(REASONS)}"
    return index, 1 + index * KERNELS // INSTRUCTIONS, rng.randrange(2), reason


def sample(rng: random.Random) -> dict[str, object]:
    index, launch, issued, reason = draw(rng)
    arbiter = {f"arb_state_{what}_{pipe}": 0 for what in ("issue", "stall") for pipe in PIPES}
    record = dict(
        flags=dict(has_mem_cnt=0),
        hw_id={name: rng.randrange(8) for name in PLACES},
        pc=dict(code_object_id=2, code_object_offset=4 * index),
        exec_mask=2**64 - 1,
        timestamp=rng.getrandbits(50),
        dispatch_id=launch,
        corr_id=dict(internal=launch, external=0),
        wrkgrp_id=dict(x=rng.randrange(65536), y=0, z=0),
        wave_in_grp=rng.randrange(4),
        wave_issued=issued,
        inst_type=f"{PREFIX}TYPE_VALU",
        wave_cnt=rng.randrange(32),
        snapshot=dict(stall_reason=reason, dual_issue_valu=0, **arbiter),
    )
    return dict(record=record, inst_index=index)


def write_json(count: int, path: Path) -> None:
    rng = random.Random(1)
    ids = range(1, KERNELS + 1)
    launches = [
        dict(start_timestamp=i, end_timestamp=9999, dispatch_info=dict(dispatch_id=i, kernel_id=i))
        for i in ids
    ]
    tool = dict(
        strings=dict(
            pc_sample_instructions=[f"v_mov_b32_e32 v0, {i}" for i in range(INSTRUCTIONS)],
            pc_sample_comments=[f"/src/a.hip:{1 + i // 8}" for i in range(INSTRUCTIONS)],
        ),
        kernel_symbols=[dict(kernel_id=i, formatted_kernel_name=f"kernel_{i}") for i in ids],
        buffer_records=dict(kernel_dispatch=launches, pc_sample_stochastic=["HERE"]),
    )
    head, tail = json.dumps({"rocprofiler-sdk-tool": [tool]}).split('"HERE"')
    pool = [json.dumps(sample(rng), separators=(",", ":")) for _ in range(20_000)]
    path.write_text(head + ",".join(rng.choices(pool, k=count)) + tail)


def write_csv(count: int, folder: Path) -> None:
    rng = random.Random(1)
    folder.mkdir()
    (folder / "1_kernel_trace.csv").write_text(
        "Kind,Dispatch_Id,Kernel_Name,Start_Timestamp,End_Timestamp\n"
        + "".join(f"KERNEL_DISPATCH,{i},kernel_{i},{i},9999\n" for i in range(1, KERNELS + 1))
    )
    with (folder / "1_pc_sampling_stochastic.csv").open("w") as file:
        file.write(
            "Sample_Timestamp,Exec_Mask,Dispatch_Id,Instruction,Instruction_Comment,Correlation_Id,"
            "Wave_Issued_Instruction,Instruction_Type,Stall_Reason,Wave_Count\n"
        )
        for time in range(10**15, 10**15 + count):
            index, launch, issued, reason = draw(rng)
            file.write(
                f'{time},{2**64 - 1},{launch},"v_mov_b32_e32 v0, {index}",'
                f'"/src/a.hip:{1 + index // 8}",{launch},{issued},'
                f'"{PREFIX}TYPE_VALU","{reason}",9\n'
            )


def run(bench: Bench) -> None:
    count = 100_000 * bench.scale
    path = bench.make(f"samples-{count}.json", partial(write_json, count))
    only_parse = [sys.executable, "-c", "import json, sys; json.load(open(sys.argv[1]))", str(path)]
    bench.case(f"PC samples, {count:,} in JSON", path, ["analyze", path, "-b", "21"], only_parse)

    count *= 5
    path = bench.make(f"samples-{count}", partial(write_csv, count))
    query = (
        "SELECT Instruction, Instruction_Comment, Stall_Reason, count(*) AS n "
        f"FROM '{path}/1_pc_sampling_stochastic.csv' GROUP BY ALL ORDER BY n DESC LIMIT 10"
    )
    arguments: list[str | Path] = ["analyze", path, "-b", "21"]
    bench.case(f"PC samples, {count:,} in CSV", path, arguments, ["duckdb", "-c", query])
