"""Writes launches in the file layouts of rocprof-compute and rocprofv3."""

from __future__ import annotations

import csv
import gzip
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from .chips import Chip
from .kernels import Kernel
from .launches import Launch, Sample
from .rocpd import COMMAND, GPU_NODE, GUID, PID, agent_properties, write_rocpd

Launches = Sequence[Launch]
Passes = Sequence[Sequence[str]]

_SHAPE = "Grid_Size,Workgroup_Size,LDS_Per_Workgroup,Scratch_Per_Workitem,Arch_VGPR,Accum_VGPR,SGPR"
_TIMES = "Start_Timestamp,End_Timestamp"
_ROCPROFV3_COLUMNS = (
    "Correlation_Id Dispatch_Id Agent_Id Queue_Id Process_Id Thread_Id Grid_Size Kernel_Id "
    "Kernel_Name Workgroup_Size LDS_Block_Size Scratch_Size VGPR_Count Accum_VGPR_Count SGPR_Count "
    "Counter_Name Counter_Value Start_Timestamp End_Timestamp"
)


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _resources(k: Kernel) -> str:
    return f"{k.lds_bytes},{k.scratch_bytes},{k.vector_regs},{k.accum_regs},{k.scalar_regs}"


def _numbered(launches: Launches) -> Iterator[tuple[int, int, Launch]]:
    """Each launch, after its own number and its kernel's, both from 0."""
    ids: dict[str, int] = {}
    for number, launch in enumerate(launches):
        yield number, ids.setdefault(launch.sample.kernel.name, len(ids)), launch


def _write_table(path: Path, rows: Sequence[dict[str, object]]) -> None:
    with path.open("w", newline="") as out:
        table = csv.DictWriter(out, rows[0], lineterminator="\n")
        table.writeheader()
        table.writerows(rows)


def write_sysinfo(folder: Path, chip: Chip) -> None:
    partitioned = chip.dies > 1
    row: dict[str, object] = {
        "workload_name": "synthetic-demo",
        "command": COMMAND,
        "ip_blocks": "SQ|LDS|SQC|TA|TD|TCP|TCC|SPI|CPC|CPF",
        "version": 3,
        "hostname": "synthetic",
        "compute_partition": "SPX" if partitioned else "N/A",
        "memory_partition": "NPS1" if partitioned else "N/A",
        "gpu_model": chip.model,
        "gpu_arch": chip.arch,
        "gpu_chip_id": chip.chip_id,
        "gpu_l1": chip.l1_kib,
        "gpu_l2": chip.l2_kib,
        "cu_per_gpu": chip.cus,
        "simd_per_cu": 4,
        "se_per_gpu": chip.engines,
        "wave_size": chip.wave_size,
        "workgroup_max_size": 1024,
        "max_waves_per_cu": chip.waves_per_cu,
        "max_sclk": chip.clock_mhz,
        "max_mclk": chip.memory_mhz,
        "cur_sclk": chip.clock_mhz,
        "cur_mclk": chip.memory_mhz,
        "l2_banks": chip.l2_banks,
        "total_l2_chan": chip.channels,
        "lds_banks_per_cu": 32,
        "sqc_per_gpu": chip.scalar_caches,
        "pipes_per_gpu": 4,
        "num_xcd": chip.dies,
        "num_memory_channels" if chip.arch == "gfx1250" else "num_hbm_channels": chip.channels,
    }
    _write_table(folder / "sysinfo.csv", [row])


def _wide(folder: Path, launches: Launches, passes: Passes) -> None:
    names = list(dict.fromkeys(name for names in passes for name in names))

    @cache
    def cells(sample: Sample) -> str:
        return ",".join(f"{sample.counter(name)}.0" for name in names)

    with (folder / "pmc_perf.csv").open("w") as out:
        out.write(f"Dispatch_ID,Kernel_Name,GPU_ID,{_SHAPE},{_TIMES},{','.join(names)}\n")
        for number, launch in enumerate(launches):
            k = launch.sample.kernel
            out.write(f"{number},{_quoted(k.name)},0,{k.work_items},{k.group_size},{_resources(k)}")
            out.write(f",{launch.start_ns},{launch.end_ns},{cells(launch.sample)}\n")


_LONG_HEADER = (
    f"GPU_ID,GUID,Correlation_Id,Dispatch_ID,{_SHAPE},Kernel_Name,{_TIMES},"
    "Kernel_ID,Counter_Name,Counter_Value\n"
)


def _long_rows(launches: Launches, names: Sequence[str], run: int) -> Iterator[str]:
    """The rows of one pass, which starts when the pass before it has ended."""
    later = run * (launches[-1].end_ns - launches[0].start_ns + 10**9)

    @cache
    def endings(sample: Sample) -> list[str]:
        return ["", *(f"{name},{sample.counter(name)}.0\n" for name in names)]

    for number, kernel_id, launch in _numbered(launches):
        k = launch.sample.kernel
        start = (
            f"{GPU_NODE},{GUID[:-4]}{run:04x},{number + 1},{number},{k.work_items},{k.group_size},"
            f"{_resources(k)},{_quoted(k.name)},{launch.start_ns + later},{launch.end_ns + later},"
            f"{kernel_id},"
        )
        yield start.join(endings(launch.sample))


def _long(folder: Path, launches: Launches, passes: Passes) -> None:
    with (folder / "pmc_perf.csv").open("w") as out:
        out.write(_LONG_HEADER)
        for run, names in enumerate(passes):
            out.writelines(_long_rows(launches, names, run))


def _gzip_passes(folder: Path, launches: Launches, passes: Passes) -> None:
    for run, names in enumerate(passes):
        path = folder / f"results_pmc_perf_{run}.csv.gz"
        with gzip.GzipFile(path, "wb", compresslevel=6, mtime=0) as out:
            out.write(_LONG_HEADER.encode())
            out.writelines(rows.encode() for rows in _long_rows(launches, names, run))


def write_agent_info(path: Path, chip: Chip) -> None:
    gpu = {name.title(): value for name, value in agent_properties(chip).items()}
    cpu = dict.fromkeys(gpu, 0) | {"Name": "synthetic CPU", "Product_Name": "synthetic CPU"}
    _write_table(path, [{"Agent_Type": "CPU", **cpu}, {"Agent_Type": "GPU", **gpu}])


def write_counter_collection(
    path: Path, records: Iterable[tuple[int, int, Launch, dict[str, int]]], pid: int = PID
) -> None:
    """rocprofv3's CSV. A record is a launch's number, its kernel's, the launch and its counters."""
    with path.open("w") as out:
        out.write(",".join(map(_quoted, _ROCPROFV3_COLUMNS.split())) + "\n")
        for number, kernel_id, launch, values in records:
            k, end = launch.sample.kernel, f"{launch.start_ns},{launch.end_ns}\n"
            start = (
                f'{number + 1},{number + 1},"Agent {GPU_NODE}",1,{pid},{pid},{k.work_items},'
                f"{kernel_id + 1},{_quoted(k.name)},{k.group_size},{_resources(k)},"
            )
            out.writelines(f'{start}"{name}",{n}.000000,{end}' for name, n in values.items())


def _rocprofv3(folder: Path, launches: Launches, passes: Passes) -> None:
    for run, names in enumerate(passes):
        host = folder / f"pass_{run + 1}" / "synthetic"
        host.mkdir(parents=True, exist_ok=True)
        write_agent_info(host / f"{PID + run}_agent_info.csv", launches[0].sample.chip)
        records = (
            (number, kernel_id, launch, {name: launch.sample.counter(name) for name in names})
            for number, kernel_id, launch in _numbered(launches)
        )
        write_counter_collection(host / f"{PID + run}_counter_collection.csv", records, PID + run)


def _rocpd(folder: Path, launches: Launches, passes: Passes) -> None:
    names = list(dict.fromkeys(name for names in passes for name in names))
    write_rocpd(folder / f"{PID}_results.db", launches, names)


LAYOUTS: dict[str, Callable[[Path, Launches, Passes], None]] = {
    "passes": _gzip_passes,
    "wide": _wide,
    "long": _long,
    "rocpd": _rocpd,
    "rocprofv3": _rocprofv3,
}


def write_workload(
    folder: str | Path, launches: Launches, layout: str = "passes", passes: Passes | None = None
) -> None:
    """Writes the counters that `passes` names, or all. Plain rocprofv3 leaves no sysinfo.csv."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    if layout != "rocprofv3":
        write_sysinfo(folder, launches[0].sample.chip)
    LAYOUTS[layout](folder, launches, passes or launches[0].sample.passes())
