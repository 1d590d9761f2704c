"""Synthetic PC samples, in the shapes that rocprofv3 writes."""

import json

from support import write_csv

REASON = "ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_"
TYPE = "ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_"
HEADER = "/opt/rocm/include/hip/hip_runtime.h:264"
KERNELS = {7: "scale(float*, int)", 9: "fill(float*)"}
LAUNCHES = {1: (7, 5000), 2: (9, 1000), 3: (7, 3000)}  # by dispatch: its kernel and nanoseconds

# Offset, instruction and comment. `fill` starts at 0x2000.
CODE = [
    (0x1000, "s_load_dwordx2 s[2:3], s[0:1], 0x0", f"{HEADER} -> /src/a.hip:2"),
    (0x1008, "s_waitcnt lgkmcnt(0)", f"/src/a.hip:? -> {HEADER} -> /src/a.hip:2"),
    (0x100C, "global_load_dword v1, v0, s[2:3]", "/src/a.hip:3"),
    (0x1014, "global_load_dword v2, v0, s[2:3] offset:4", "/src/a.hip:4"),
    (0x101C, "s_waitcnt vmcnt(1)", "/src/a.hip:5"),
    (0x1020, "v_mul_f32_e32 v1, v1, v1", "/src/a.hip:5"),
    (0x1024, "s_endpgm", ""),
    (0x2000, "v_mov_b32_e32 v0, 0", ""),
    (0x2004, "s_endpgm", ""),
]


def sample(index, dispatch=1, reason=None, mask=2**64 - 1, waves=4):
    """At CODE[index]. With no reason it issued, and has a stall reason all the same."""
    return dict(index=index, dispatch=dispatch, reason=reason, mask=mask, waves=waves)


def entry(s, method):
    pc = dict(code_object_id=2, code_object_offset=CODE[s["index"]][0])
    record = dict(hw_id={"chiplet": 1}, pc=pc, exec_mask=s["mask"], dispatch_id=s["dispatch"])
    if method == "stochastic":
        record |= dict(
            wave_issued=int(not s["reason"]),
            inst_type=TYPE + ("NO_INST" if s["reason"] else "VALU"),
            wave_cnt=s["waves"],
            snapshot=dict(stall_reason=REASON + (s["reason"] or "OTHER_WAIT"), dual_issue_valu=0),
        )
    return dict(record=record, inst_index=s["index"])


def results(samples, method="stochastic", pid=41):
    """The one item of a results file's list."""
    gpu = dict(id={"handle": 55}, type=2, name="gfx942", cu_count=304, logical_node_id=3)
    size = dict(grid_size=dict(x=512, y=2, z=1), workgroup_size=dict(x=64, y=1, z=1))
    dispatches = [
        dict(
            start_timestamp=2**60 + number * 10**4,
            end_timestamp=2**60 + number * 10**4 + ns,
            dispatch_info=dict(agent_id=gpu["id"], kernel_id=kernel, dispatch_id=number, **size),
        )
        for number, (kernel, ns) in LAUNCHES.items()
    ]
    records = dict(kernel_dispatch=dispatches, pc_sample_host_trap=[], pc_sample_stochastic=[])
    records[f"pc_sample_{method}"] = [entry(s, method) for s in samples]
    return dict(
        metadata=dict(pid=pid, command=['a "b" ]}\\']),
        agents=[dict(id={"handle": 54}, type=1, name="a CPU", caches=[{}]), gpu],
        strings=dict(
            pc_sample_instructions=[text for _, text, _ in CODE],
            pc_sample_comments=[comment for _, _, comment in CODE],
        ),
        code_objects=[dict(code_object_id=2, load_base=1 << 40)],
        kernel_symbols=[
            dict(
                kernel_id=kernel,
                code_object_id=2,
                formatted_kernel_name=name,
                kernel_address={"handle": (1 << 40) + offset},
            )
            for (kernel, name), offset in zip(KERNELS.items(), (0x1000, 0x2000), strict=True)
        ],
        buffer_records=records,
    )


def write_results(folder, tool, **style):
    path = folder / f"{tool['metadata']['pid']}_ps_file_results.json"
    folder.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"rocprofiler-sdk-tool": [tool]}, **style))
    return path


def write_disassembly(folder, pid=41):
    lines = [dict(code_obj_offset=at, name=text, comment=comment) for at, text, comment in CODE]
    symbols = [dict(instructions=lines[:7]), dict(instructions=lines[7:])]
    text = json.dumps(dict(code_objects=[dict(symbols=symbols, id=2)]))
    (folder / f"{pid}_code_obj_info.json").write_text(text)


def write_sample_csv(folder, samples, method="stochastic", **dialect):
    def row(s):
        _, text, comment = CODE[s["index"]]
        record = entry(s, method)["record"]
        cells = dict(Sample_Timestamp=1, Exec_Mask=s["mask"], Dispatch_Id=s["dispatch"])
        cells |= dict(Instruction=text, Instruction_Comment=comment, Correlation_Id=1)
        if method == "stochastic":
            cells |= dict(
                Wave_Issued_Instruction=record["wave_issued"],
                Instruction_Type=record["inst_type"],
                Stall_Reason=record["snapshot"]["stall_reason"],
                Wave_Count=s["waves"],
            )
        return cells

    trace = [
        dict(Kind="KERNEL_DISPATCH", Dispatch_Id=number, Kernel_Name=KERNELS[kernel])
        | dict(Start_Timestamp=number * 10**4, End_Timestamp=number * 10**4 + ns)
        for number, (kernel, ns) in LAUNCHES.items()
    ]
    path = folder / f"ps_file_pc_sampling_{method}.csv"
    write_csv(folder / "ps_file_kernel_trace.csv", trace)
    write_csv(path, map(row, samples), **dialect)
    return path
