"""Nsight Compute's exports, synthetic. The rival only groups one or two columns by kernel."""

import random
from functools import partial
from pathlib import Path

from harness import Bench

ELAPSED = ".avg.pct_of_peak_sustained_elapsed"
ACTIVE = ".avg.pct_of_peak_sustained_active"
IDENTITY = (
    '"ID","Process ID","Process Name","Host Name","Kernel Name","Context","Stream","Block Size",'
    '"Grid Size","Device","CC"'
)
STALLS = "barrier lg_throttle long_scoreboard mio_throttle not_selected short_scoreboard wait"

# A name, its unit and its largest value. The catalog reads these, and none of the filler.
METRICS = [
    ("gpu__time_duration.sum", "us", 5000),
    *((f"{unit}throughput{ELAPSED}", "%", 100) for unit in ("sm__", "lts__", "gpu__dram_")),
    (f"gpu__compute_memory_throughput{ELAPSED}", "%", 100),
    *((f"{unit}__t_sector_hit_rate.pct", "%", 100) for unit in ("l1tex", "lts")),
    *((f"dram__bytes_{way}.sum", "Mbyte", 4000) for way in ("read", "write")),
    *((f"{name}.sum", "", 10**9) for name in ("lts__t_sectors", "smsp__inst_executed")),
    *((f"sm__{name}{ACTIVE}", "%", 100) for name in ("warps_active", "pipe_tensor_cycles_active")),
    *(
        (f"launch__occupancy_limit_{name}", "block", 32)
        for name in ("registers", "warps", "blocks")
    ),
    ("smsp__average_warp_latency_per_inst_issued.ratio", "cycle", 50),
    *(
        (f"smsp__average_warps_issue_stalled_{reason}_per_issue_active.ratio", "inst", 2)
        for reason in STALLS.split()
    ),
    *((f"lts__filler_{i}.sum", "sector", 10 ** (i % 8)) for i in range(265)),
]

RAW_QUERY = f"""
    SELECT "Kernel Name", count(*),
           sum(try_cast(replace("gpu__time_duration.sum", ',', '') AS DOUBLE)),
           avg(try_cast("sm__throughput{ELAPSED}" AS DOUBLE))
    FROM read_csv('{{}}', header = true, all_varchar = true) GROUP BY ALL"""
DETAILS_QUERY = """
    SELECT "Kernel Name", "Metric Name", avg(try_cast(replace("Metric Value", ',', '') AS DOUBLE))
    FROM read_csv('{}', header = true, all_varchar = true) GROUP BY ALL"""


def identity(launch: int) -> str:
    kernel = f"void step_{launch % 200}<float, 128>(const float *, float *, int)"
    sizes = '"(256, 1, 1)","(2048, 1, 1)"'
    return f'"{launch}","42","app","127.0.0.1","{kernel}","1","7",{sizes},"0","9.0"'


def samples() -> list[list[str]]:
    """Rows of values for launches to take turns with, since formatting each anew is slow."""
    pick = random.Random(1)
    return [
        [
            f'"{pick.uniform(1, most):,.2f}"' if 1 < most < 10**4 else f'"{pick.randrange(most):,}"'
            for _, _, most in METRICS
        ]
        for _ in range(997)
    ]


def write_raw(path: Path, size: int) -> None:
    rows = [",".join(row) for row in samples()]
    with open(path, "w") as file:
        print(IDENTITY, *(f'"{name}"' for name, _, _ in METRICS), sep=",", file=file)
        print(*['""'] * 11, *(f'"{unit}"' for _, unit, _ in METRICS), sep=",", file=file)
        for launch in range(size // len(identity(10000) + rows[0]) + 1):
            print(identity(launch), rows[launch % len(rows)], sep=",", file=file)


def write_details(path: Path, size: int) -> None:
    rows = samples()
    with open(path, "w") as file:
        print(
            IDENTITY,
            '"Section Name","Metric Name","Metric Unit","Metric Value"',
            sep=",",
            file=file,
        )
        launch = written = 0
        while written < size:
            head = identity(launch) + ',"Command line profiler metrics"'
            for (name, unit, _), value in zip(METRICS[:80], rows[launch % len(rows)], strict=False):
                written += file.write(f'{head},"{name}","{unit}",{value}\n')
            launch += 1


def run(bench: Bench) -> None:
    size = 200_000_000 * bench.scale
    pages = [("raw", write_raw, RAW_QUERY), ("details", write_details, DETAILS_QUERY)]
    for page, write, query in pages:
        data = bench.make(f"nvidia-{page}-{size}.csv", partial(write, size=size))
        rival = ["duckdb", "-csv", "-c", query.format(data)]
        bench.case(f"NVIDIA {page} page, summary", data, ["analyze", data], rival)
        bench.case(f"NVIDIA {page} page, JSON", data, ["analyze", data, "--format", "json"], rival)
