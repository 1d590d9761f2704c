"""Writes launches as rocprofv3's SQLite database, with the tables that hold counters."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path

from .chips import Chip
from .launches import Launch

COMMAND = "none: synthetic counters from kernscope's demo model"
GPU_NODE, PID = 1, 4100
GUID = "00001004-5e1f-7000-8000-000000000000"
_SUFFIX = "_" + GUID.replace("-", "_")

_TABLES = {
    "info_process": "pid INTEGER, command TEXT, environment TEXT",
    "info_agent": "type TEXT, absolute_index INTEGER, logical_index INTEGER, type_index INTEGER, "
    "name TEXT, product_name TEXT, extdata TEXT",
    "info_kernel_symbol": "display_name TEXT, kernel_name TEXT, arch_vgpr_count INTEGER, "
    "accum_vgpr_count INTEGER, sgpr_count INTEGER",
    "info_pmc": "name TEXT, agent_id INTEGER, block TEXT, expression TEXT, is_derived INTEGER",
    "event": "stack_id INTEGER",
    "kernel_dispatch": "event_id INTEGER, dispatch_id INTEGER, kernel_id INTEGER, "
    "agent_id INTEGER, pid INTEGER, queue_id INTEGER, start BIGINT, end BIGINT, "
    "grid_size_x INTEGER, grid_size_y INTEGER, grid_size_z INTEGER, workgroup_size_x INTEGER, "
    "workgroup_size_y INTEGER, workgroup_size_z INTEGER, group_segment_size INTEGER, "
    "private_segment_size INTEGER",
    "pmc_event": "event_id INTEGER, pmc_id INTEGER, value REAL",
}

_VIEW = """
CREATE VIEW counters_collection AS
SELECT D.guid, D.dispatch_id, D.kernel_id, E.stack_id, P.pid, A.absolute_index AS agent_id,
    D.grid_size_x * D.grid_size_y * D.grid_size_z AS grid_size,
    D.workgroup_size_x * D.workgroup_size_y * D.workgroup_size_z AS workgroup_size,
    S.display_name AS kernel_name, D.group_segment_size AS lds_block_size,
    D.private_segment_size AS scratch_size, S.arch_vgpr_count AS vgpr_count, S.accum_vgpr_count,
    S.sgpr_count, C.name AS counter_name, SUM(V.value) AS value, D.start, D.end
FROM rocpd_pmc_event V
JOIN rocpd_info_pmc C ON C.id = V.pmc_id AND C.guid = V.guid
JOIN rocpd_event E ON E.id = V.event_id AND E.guid = V.guid
JOIN rocpd_kernel_dispatch D ON D.event_id = V.event_id AND D.guid = V.guid
JOIN rocpd_info_agent A ON A.id = D.agent_id AND A.guid = D.guid
JOIN rocpd_info_kernel_symbol S ON S.id = D.kernel_id AND S.guid = D.guid
JOIN rocpd_info_process P ON P.id = D.pid AND P.guid = D.guid
GROUP BY D.guid, D.dispatch_id, C.name, D.agent_id
"""


def agent_properties(chip: Chip) -> dict[str, object]:
    """The GPU, as rocprofv3 describes it."""
    major, minor, step = chip.arch[3:-2], chip.arch[-2], int(chip.arch[-1], 16)
    return {
        "node_id": GPU_NODE,
        "logical_node_id": GPU_NODE,
        "name": chip.arch,
        "product_name": f"synthetic {chip.model}",
        "device_id": chip.chip_id,
        "gfx_target_version": int(major) * 10000 + int(minor) * 100 + step,
        "cu_count": chip.cus,
        "simd_count": 4 * chip.cus,
        "simd_per_cu": 4,
        "num_shader_banks": chip.engines,
        "num_xcc": chip.dies,
        "wave_front_size": chip.wave_size,
        "max_waves_per_cu": chip.waves_per_cu,
        "workgroup_max_size": 1024,
        "max_engine_clk_fcompute": chip.clock_mhz,
    }


def _create(db: sqlite3.Connection) -> None:
    db.execute(f"CREATE TABLE rocpd_metadata{_SUFFIX} (id INTEGER PRIMARY KEY, tag, value)")
    for table, columns in _TABLES.items():
        db.execute(
            f"CREATE TABLE rocpd_{table}{_SUFFIX} "
            f"(id INTEGER PRIMARY KEY, guid TEXT DEFAULT '{GUID}' NOT NULL, {columns})"
        )
    for table in ("metadata", *_TABLES):
        db.execute(f"CREATE VIEW rocpd_{table} AS SELECT * FROM rocpd_{table}{_SUFFIX}")
    db.execute(_VIEW)
    tags = {"schema_version": "3", "uuid": _SUFFIX, "guid": GUID}
    db.executemany(f"INSERT INTO rocpd_metadata{_SUFFIX} VALUES (NULL, ?, ?)", tags.items())


def _insert(db: sqlite3.Connection, table: str, rows: Iterable[Sequence[object]]) -> None:
    """Rows take the ids 1, 2, 3 and so on."""
    marks = ", ?" * len(_TABLES[table].split(","))
    db.executemany(f"INSERT INTO rocpd_{table}{_SUFFIX} VALUES (NULL, '{GUID}'{marks})", rows)


def _insert_launches(db: sqlite3.Connection, launches: Sequence[Launch]) -> None:
    kernels = {launch.sample.kernel.name: launch.sample.kernel for launch in launches}
    ids = {name: number for number, name in enumerate(kernels, 1)}
    symbols = (
        (k.name, k.name, k.vector_regs, k.accum_regs, k.scalar_regs) for k in kernels.values()
    )
    _insert(db, "info_kernel_symbol", symbols)
    _insert(db, "event", ((number,) for number in range(1, len(launches) + 1)))
    for number, launch in enumerate(launches, 1):
        k = launch.sample.kernel
        place = (number, number, ids[k.name], 2, 1, 1, launch.start_ns, launch.end_ns)
        shape = (k.work_items, 1, 1, k.group_size, 1, 1, k.lds_bytes, k.scratch_bytes)
        _insert(db, "kernel_dispatch", [place + shape])


def _insert_values(
    db: sqlite3.Connection, launches: Sequence[Launch], names: Sequence[str]
) -> None:
    """Each distinct sample passes through Python once, and SQLite copies it for each launch."""
    samples = {s: i for i, s in enumerate(dict.fromkeys(launch.sample for launch in launches))}
    db.execute("CREATE TEMP TABLE sample (sample, pmc_id, value)")
    for sample, number in samples.items():
        for pmc_id, name in enumerate(names, 1):
            # A counter has a row for each of its instances; the clock has one on each die.
            parts = sample.chip.dies if name == "GRBM_GUI_ACTIVE" else 1
            row = (number, pmc_id, sample.counter(name) / parts)
            db.executemany("INSERT INTO sample VALUES (?, ?, ?)", [row] * parts)
    db.execute("CREATE INDEX temp.by_sample ON sample (sample)")
    db.executemany(
        f"INSERT INTO rocpd_pmc_event{_SUFFIX} (event_id, pmc_id, value) "
        "SELECT ?, pmc_id, value FROM sample WHERE sample = ?",
        ((event, samples[launch.sample]) for event, launch in enumerate(launches, 1)),
    )


def write_rocpd(path: Path, launches: Sequence[Launch], names: Sequence[str]) -> None:
    chip = launches[0].sample.chip
    gpu = agent_properties(chip)
    agents = [
        ("CPU", 0, 0, 0, "synthetic CPU", "synthetic CPU", "{}"),
        ("GPU", GPU_NODE, GPU_NODE, 0, chip.arch, gpu["product_name"], json.dumps(gpu)),
    ]
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA journal_mode = OFF")
        _create(db)
        _insert(db, "info_process", [(PID, COMMAND, "{}")])
        _insert(db, "info_agent", agents)
        _insert(db, "info_pmc", ((name, 2, name.split("_")[0], "", 0) for name in names))
        _insert_launches(db, launches)
        _insert_values(db, launches, names)
