"""Synthetic Ascend files at 1650 MHz: the JSON blocks in their three dialects, and the CSV files.

A: early May 2024, with nested entries and a fraction in the graph. B: late May 2024, with flat
entries. C: since September 2024, with strings for numbers and a table of durations.
"""

import json
import struct

MHZ = 1650
GIB = 2**30


def container(blocks):
    """visualize_data.bin from (type, JSON) pairs; a source file is (1, (path, text))."""
    out = b""
    for kind, content in blocks:
        path = content[0].encode().ljust(4096, b"\0") if kind == 1 else b""
        text = content[1] if kind == 1 else json.dumps(content, ensure_ascii=False, sort_keys=True)
        pad = -len(text.encode()) % 4
        out += struct.pack("<QBBBB", len(text.encode()) + pad, kind, pad, 0x5A, 0x5A)
        out += path + text.encode() + b"\0" * pad
    return out


def spelt(dialect, value):
    return str(value) if dialect == "C" else value


def base(dialect, name="k", us=20.0, blocks=(10.0, 10.0), op_type="vector", soc="Ascend910B4"):
    """`blocks` are durations; for a mix operator, lists of cube, vector 0 and vector 1."""
    mix = op_type == "mix"
    detail = [{"block_id": i, "duration": t if mix else [t]} for i, t in enumerate(blocks)]
    if dialect == "C":
        units = ["Cube0 ", "Vector0 ", "Vector1 "] if mix else [""]
        rows = [[i, *t] if mix else [i, op_type, t] for i, t in enumerate(blocks)]
        detail = {
            "head_name": ["Block ID", *["Core Type"][mix:], *(f"{u}Duration (μs)" for u in units)],
            "row": [{"value": [str(cell) for cell in row]} for row in rows],
        }
    return {
        "advice": [],
        "name": name,
        "soc": soc,
        "op_type": "aiv" if (dialect, op_type) == ("A", "vector") else op_type,
        "duration": struct.unpack("f", struct.pack("f", us))[0],
        "block_dim": spelt(dialect, len(blocks)),
        "mix_block_dim": spelt(dialect, 2 * len(blocks) if mix else -1),
        "mix_block_detail" if mix else "block_detail": detail,
    }


def entry(dialect, block, part, **data):
    head = {"block_id": spelt(dialect, block), "block_type": part}
    return head | ({"data_detail": data} if dialect == "A" else data)


def load_graph(dialect, shares, us):
    """The vector unit's active share of each block, as a fraction."""
    name = "Vector All Active" if dialect == "C" else "ALL_ACTIVE"
    entries = [
        entry("A", i, "vector0", name=name, unit=1, value=share)
        if dialect == "A"
        else entry(dialect, i, "vector", name=name, unit=3, value=round(100 * share, 2))
        | {"origin_value": share * t * MHZ}
        for i, (share, t) in enumerate(zip(shares, us, strict=True))
    ]
    return {"advice": [], "subblock_detail": entries}


LOAD_ROWS = {
    "instructions": ("ALL_ACTIVE", "Vector All Active", 1),
    "fp32": ("FP32", "Vector FP32", 1),
    "misc": ("misc", "Vector Misc", 1),
    "db_para": ("DB para", "Vector DB Para", 1),
    "blocked": ("ALL BLOCK", "Vector All Block", 1),
    "group": ("Bank group conflict BLOCK", "Vector Bank Group Conflict Block", 1),
    "bank": ("Bank conflict BLOCK", "Vector Bank Conflict Block", 1),
    "resource": ("VALU resource conflict BLOCK", "Vector VALU Resource Conflict Block", 1),
    "wait": ("WAIT", "Vector Wait", 0),
    "size": ("COMPUTE DATA SIZE", "Vector Compute Data Size", 2),
    "novel": ("BF16", "Vector BF16", 1),
}


def load_table(dialect, blocks):
    """`blocks` maps ids to {a key of LOAD_ROWS: its value}."""
    entries = [
        entry(dialect, i, "vector", name=row[dialect == "C"], unit=row[2], value=spelt(dialect, v))
        for i, figures in blocks.items()
        for row, v in ((LOAD_ROWS[key], v) for key, v in figures.items())
    ]
    return {"advice": [], "subblock_detail": entries}


def memory_graph(dialect, paths, op_type="vector", soc="910B", advice=(), **units):
    """For block 0. `paths` maps ids to requests and GiB/s; `units` are as Cube=(busy, total)."""
    listed = [
        dict(
            memory_path=i, request=spelt(dialect, n), bandwidth=spelt(dialect, rate), peak_ratio=-1
        )
        for i, (n, rate) in paths.items()
    ]
    cycles = {unit: dict(cycle=c, total_cycles=t, ratio=0) for unit, (c, t) in units.items()}
    block = dict(core_no=spelt(dialect, 0), op_type=op_type, soc=soc, advice=list(advice))
    return {"core_memory_map": [block | cycles | {"memory_unit": listed}]}


def memory_table(dialect, tables, op_type="vector"):
    """For block 0. `tables` maps names to headings and {row name: values}."""
    detail = [
        {
            "table_name": name,
            "header_name": ["", *headings],
            "row": [{"name": k, "value": [spelt(dialect, v) for v in r]} for k, r in rows.items()],
        }
        for name, (headings, rows) in tables.items()
    ]
    block = dict(block_id=spelt(dialect, 0), table_op_type=op_type, advice=[], table_detail=detail)
    return {"table_per_block": [block]}


def write_table(path, rows):
    """As msprof writes one: no quotes, NA for what a row lacks, and a comma to end each line."""
    names = list(dict.fromkeys(name for row in rows for name in row))
    lines = [names, *([row.get(name, "NA") for name in names] for row in rows)]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join("".join(f"{cell}," for cell in line) + "\n" for line in lines))


def write_basic_info(folder, name, op_type, us, blocks, mhz=MHZ, device=0):
    row = {"Op Name": name, "Op Type": op_type, "Task Duration(us)": us, "Block Dim": blocks}
    row["Mix Block Dim"] = 2 * blocks if op_type == "mix" else "NA"
    row |= {"Device Id": device, "Pid": "NA", "Current Freq": mhz, "Rated Freq": MHZ}
    write_table(folder / "OpBasicInfo.csv", [row])


def core_row(block, part, us, of=None, mhz=MHZ, **busy_us):
    """A sub-core's row. Its ratios are of `of` microseconds, or else of its own."""
    side = "aic" if part == "cube0" else "aiv"
    row = {"block_id": block, "sub_block_id": part}
    row |= {f"{side}_time(us)": f"{us:.6f}", f"{side}_total_cycles": round(us * mhz)}
    for pipe, busy in busy_us.items():
        row[f"{side}_{pipe}_time(us)"] = f"{busy:.6f}"
        row[f"{side}_{pipe}_ratio"] = f"{busy / (of or us):.6f}"
    return row


def write_launch(folder, name="k", us=20, blocks=(18, 18), mhz=MHZ, device=0, **shares):
    """A vector operator's folder. `shares` are the pipes' fractions of each block's time."""
    shares = {"vec": 0.3, "scalar": 0.1, "mte2": 0.2, "mte3": 0.1} | shares
    write_basic_info(folder, name, "vector", us, len(blocks), mhz, device)
    rows = [
        core_row(i, "vector0", t, mhz=mhz, **{pipe: t * share for pipe, share in shares.items()})
        for i, t in enumerate(blocks)
    ]
    write_table(folder / "PipeUtilization.csv", rows)
    return folder


def task(name, us, start=0, core="AI_VECTOR_CORE", blocks=48, wait=1, **ratios):
    """A row of kernel_details.csv. `ratios` are as aiv_vec=0.5, and say which sides ran."""
    row = {"Name": name, "Type": name.title(), "Accelerator Core": core}
    row["Start Time(us)"] = f"{1736408883704643 + start // 1000}.{start % 1000:03}\t"
    row |= {"Duration(us)": us, "Wait Time(us)": wait, "Block Dim": blocks}
    row |= {"Mix Block Dim": 2 * blocks * (core == "MIX_AIC"), "Input Shapes": '"8,2048;1"'}
    for side, pipes in (("aic", "mac scalar mte1 mte2 fixpipe"), ("aiv", "vec scalar mte2 mte3")):
        ran = any(key.startswith(side) for key in ratios)
        cores = blocks * (2 if (side, core) == ("aiv", "MIX_AIC") else 1)
        cells = {"aicore_time(us)" if side == "aic" else "aiv_time(us)": ran * 0.9 * us}
        cells[f"{side}_total_cycles"] = round(ran * 0.9 * us * cores * MHZ)
        cells |= {f"{side}_{p}_ratio": ratios.get(f"{side}_{p}", 0.0) for p in pipes.split()}
        row |= cells if ratios else dict.fromkeys(cells, "N/A")
    return row
