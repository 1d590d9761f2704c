"""A machine with an AMD GPU, for `kernscope profile`: a stand-in collector and a made-up sysfs."""

import os
import sys

from support import ROOT

sys.path.insert(0, str(ROOT / "demo"))
from gpumodel import CHIPS  # noqa: E402
from gpumodel.rocpd import agent_properties  # noqa: E402


def write_properties(folder, **values):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "properties").write_text("".join(f"{k} {v}\n" for k, v in values.items()))


def add_gpu(sysfs, node, arch, **changes):
    chip, folder = CHIPS[arch], sysfs / f"class/kfd/kfd/topology/nodes/{node}"
    values = dict(
        simd_count=4 * chip.cus,
        max_waves_per_simd=chip.waves_per_cu // 4,
        wave_front_size=chip.wave_size,
        array_count=2 * chip.engines,
        simd_arrays_per_engine=2,
        simd_per_cu=4,
        gfx_target_version=agent_properties(chip)["gfx_target_version"],
        device_id=chip.chip_id,
        drm_render_minor=127 + node,
        max_engine_clk_fcompute=chip.clock_mhz,
        num_xcc=chip.dies,
    )
    write_properties(folder, **values | changes)
    write_properties(folder / "mem_banks/0", mem_clk_max=chip.memory_mhz)
    write_properties(folder / "caches/0", level=1, size=64, type=10)  # for instructions
    write_properties(folder / "caches/1", level=1, size=chip.l1_kib, type=9)
    write_properties(folder / "caches/2", level=2, size=chip.l2_kib, type=9)


def machine(folder, arch="gfx942", **scene):
    """The environment for a machine kept in `folder`. `launches=3` sets STANDIN_LAUNCHES."""
    sysfs = folder / "sys"
    write_properties(sysfs / "class/kfd/kfd/topology/nodes/0", cpu_cores_count=8, simd_count=0)
    add_gpu(sysfs, 1, arch)
    return {
        "PATH": f"{ROOT / 'tests/standin'}:{os.path.dirname(sys.executable)}:{os.environ['PATH']}",
        "KERNSCOPE_SYSFS": str(sysfs),
        "STANDIN_ARCH": arch,
        **{f"STANDIN_{name.upper()}": str(value) for name, value in scene.items()},
    }
