"""The main job: every metric of an AMD profile as JSON. The rivals only sum counters by kernel."""

import csv
import re
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness import Bench, Command

LONG_SUM = "SELECT Kernel_Name, Counter_Name, sum(Counter_Value) FROM '{}' GROUP BY ALL"
WIDE_SUM = "SELECT Kernel_Name, sum(COLUMNS('^(SQ|T[ACD]|CP|SPI|GRBM)')) FROM '{}' GROUP BY ALL"
ROCPD_SUM = """
    SELECT s.display_name, p.name, sum(e.value) FROM rocpd_pmc_event e
    JOIN rocpd_kernel_dispatch d ON d.event_id = e.event_id
    JOIN rocpd_info_kernel_symbol s ON s.id = d.kernel_id
    JOIN rocpd_info_pmc p ON p.id = e.pmc_id GROUP BY 1, 2"""


def duckdb(query: str, files: Path) -> Command:
    return ["duckdb", "-csv", "-c", query.format(files)]


# Counters as other writers spell them: a separator, and how a value is written.
SPELLINGS: dict[str, tuple[str, Callable[[float], str]]] = {
    "17 digits": (",", lambda value: repr(value * 1.0000371)),
    "exponents": (",", lambda value: f"{value:.8e}"),
    "decimal commas": (";", lambda value: f"{value:.2f}".replace(".", ",")),
}


def respell(path: Path, original: Path, spelling: str) -> None:
    separator, spell = SPELLINGS[spelling]
    shutil.copytree(original, path)
    with open(original / "pmc_perf.csv") as old, open(path / "pmc_perf.csv", "w") as new:
        rows, writer = csv.reader(old), csv.writer(new, delimiter=separator)
        header = next(rows)
        counters = [bool(re.match("SQ|T[ACD]|CP|SPI|GRBM", name)) for name in header]
        writer.writerow(header)
        for row in rows:
            cells = zip(row, counters, strict=True)
            writer.writerow(spell(float(cell)) if counts else cell for cell, counts in cells)


def run(bench: Bench) -> None:
    def analyze(label: str, data: Path, rival: Command | None = None) -> None:
        bench.case(label, data, ["analyze", data, "--format", "json"], rival)

    many, few = 20_000 * bench.scale, 1_000 * bench.scale
    analyze("3 launches, wide", bench.demo("wide", 3, 1))

    wide = bench.demo("wide", many, 200)
    analyze(f"{many:,} launches, wide", wide, duckdb(WIDE_SUM, wide / "pmc_perf.csv"))

    some = bench.demo("wide", many // 5, 200)
    for spelling in SPELLINGS:
        write = partial(respell, original=some, spelling=spelling)
        analyze(
            f"{many // 5:,} launches, wide, {spelling}",
            bench.make(f"{some.name}-{spelling}", write),
        )

    long = bench.demo("long", few, 20)
    analyze(f"{few:,} launches, long", long, duckdb(LONG_SUM, long / "pmc_perf.csv"))

    passes = bench.demo("passes", few, 20)
    analyze(f"{few:,} launches, gzip passes", passes, duckdb(LONG_SUM, passes / "results_*.csv.gz"))

    rocpd = bench.demo("rocpd", few, 20)
    analyze(f"{few:,} launches, rocpd", rocpd, ["sqlite3", next(rocpd.glob("*.db")), ROCPD_SUM])
