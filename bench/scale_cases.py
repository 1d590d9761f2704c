"""Growth: ranks, launches, kernels and rows, each at two sizes a factor of ten apart.

`--scale` multiplies only the rows. At 50 they are 72 million, in a file of 14 GB.
"""

import csv
import os
import shutil
from pathlib import Path

from harness import Bench

ROWS_PER_LAUNCH = 2056  # of the demo's long layout
COLUMNS = (
    "Dispatch_ID,Kernel_Name,GPU_ID,Grid_Size,Workgroup_Size,LDS_Per_Workgroup,Scratch_Per_Workitem,"
    "Arch_VGPR,Accum_VGPR,SGPR,Start_Timestamp,End_Timestamp,GRBM_GUI_ACTIVE,SQ_WAVES,"
    "SQ_INSTS_VALU,SQ_ACTIVE_INST_VALU,TCC_HIT_sum,TCC_MISS_sum,TCC_EA0_RDREQ_sum,TCC_EA0_WRREQ_sum"
)


def one_pass(bench: Bench, launches: int, kernels: int) -> Path:
    """A synthetic workload of eight counters, so that launches and kernels are the whole cost."""

    def write(folder: Path) -> None:
        folder.mkdir()
        shutil.copy(bench.demo("wide", 3, 1) / "sysinfo.csv", folder)
        with (folder / "pmc_perf.csv").open("w") as out:
            print(COLUMNS, file=out)
            for i in range(launches):
                k, start = i * 7919 % kernels, 10**15 + i * 10**6
                ns = 2000 + k * 31 % 90_000 + i * 104_729 % 997
                out.write(
                    f'{i},"void ops::stage<{k}, float, ops::Tile<64>>(float*, int)",0,65536,256,'
                    f"0,0,32,0,32,{start},{start + ns},{ns * 16},1024,{ns * 90},{ns * 95},"
                    f"{ns * 3},{ns + k},{ns},{ns // 2}\n"
                )

    return bench.make(f"one-pass-{launches}-{kernels}", write)


def job(bench: Bench, rank: Path, ranks: int) -> Path:
    """Every rank is a link to the same files."""

    def write(folder: Path) -> None:
        for number in range(ranks):
            shutil.copytree(rank, folder / str(number), copy_function=os.link)

    return bench.make(f"job-{ranks}-{rank.name}", write)


def many_chips(bench: Bench, ranks: int, chips: int) -> Path:
    """The ranks take turns at having each of `chips` clocks."""

    def write(folder: Path) -> None:
        rank = bench.demo("wide", 3, 1)
        with (rank / "sysinfo.csv").open() as file:
            (specs,) = csv.DictReader(file)
        for number in range(ranks):
            (place := folder / str(number)).mkdir(parents=True)
            os.link(rank / "pmc_perf.csv", place / "pmc_perf.csv")
            with (place / "sysinfo.csv").open("w") as file:
                csv.writer(file).writerows(
                    [specs, {**specs, "max_sclk": 2000 + number % chips}.values()]
                )

    return bench.make(f"job-{ranks}-chips-{chips}", write)


def many_kernels(bench: Bench) -> None:
    one = one_pass(bench, 200_000, 50_000)
    ranks = job(bench, one, 4)
    output = bench.scratch / "output"

    bench.case("50,000 kernels, launches listed", one, ["analyze", one, "--list-stats"])
    bench.case("50,000 kernels, db", one, ["analyze", one, "--format", "db", "-o", output])
    print(f"  writes {output.stat().st_size / 1e6:.0f} MB")
    output.unlink()
    bench.case("50,000 kernels, compared", one, ["compare", one, one])
    for form in ("json", "html"):
        bench.case(
            f"50,000 kernels in 4 ranks, {form}", ranks, ["analyze", ranks, "--format", form]
        )
    bench.case("50,000 kernels in 4 ranks, explain", ranks, ["explain", "2", "-p", ranks])

    ranks = job(bench, bench.demo("wide", 2_000, 2_000), 4)
    bench.case("2,000 wide kernels in 4 ranks, html", ranks, ["analyze", ranks, "--format", "html"])
    bench.case("2,000 wide kernels in 4 ranks, compared", ranks, ["compare", ranks, ranks])


def run(bench: Bench) -> None:
    def analyze(label: str, data: Path, *options: str) -> None:
        bench.case(label, data, ["analyze", data, "--format", "json", *options])

    for ranks in (100, 1_000):
        analyze(f"{ranks:,} ranks, wide", job(bench, bench.demo("wide", 100, 20), ranks))
    analyze(
        "1,000 ranks, per kernel", job(bench, bench.demo("wide", 100, 20), 1_000), "--per-kernel"
    )
    analyze("1,000 ranks, gzip passes", job(bench, bench.demo("passes", 4, 4), 1_000))
    for launches in (100_000, 1_000_000):
        analyze(f"{launches:,} launches, 8 counters", one_pass(bench, launches, 200))
    for kernels in (5_000, 50_000):
        analyze(f"{kernels:,} kernels, 8 counters", one_pass(bench, 4 * kernels, kernels))
    many_kernels(bench)
    chips = many_chips(bench, 1_000, 100)
    bench.case("1,000 ranks on 100 chips, summary", chips, ["analyze", chips])
    for rows in (144_000 * bench.scale, 1_440_000 * bench.scale):
        analyze(f"{rows:,} long rows", bench.demo("long", -(-rows // ROWS_PER_LAUNCH), 20))
