"""The GPUs that the model imitates. Sizes and clocks follow AMD's published specifications."""

from __future__ import annotations

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Chip:
    arch: str
    model: str
    chip_id: int
    cus: int
    engines: int
    dies: int
    clock_mhz: int
    memory_mhz: int
    l2_banks: int  # channels on one die
    matrix_rate: dict[str, int]  # operations per clock and CU, by type
    waves_per_cu: int = 32
    wave_size: int = 64
    vgprs_per_simd: int = 512
    lds_bytes: int = 64 << 10
    l1_kib: int = 32
    l2_kib: int = 4096
    l1_line: int = 128
    l2_line: int = 128

    @property
    def channels(self) -> int:
        return self.l2_banks * self.dies

    @property
    def scalar_caches(self) -> int:
        return -(-self.cus // (2 * self.engines)) * self.engines

    @property
    def hbm_bytes_per_cycle(self) -> float:
        return 32 * self.channels * self.memory_mhz / self.clock_mhz


_MI200 = Chip(
    "gfx90a",
    "MI210",
    chip_id=29711,
    cus=104,
    engines=8,
    dies=1,
    clock_mhz=1700,
    memory_mhz=1600,
    l2_banks=32,
    matrix_rate={"F64": 256, "F32": 256, "F16": 1024, "BF16": 1024, "I8": 1024},
    l1_kib=16,
    l2_kib=8192,
    l1_line=64,
)
_MI100 = replace(
    _MI200,
    arch="gfx908",
    model="MI100",
    chip_id=29580,
    cus=120,
    clock_mhz=1502,
    memory_mhz=1200,
    matrix_rate={"F32": 256, "F16": 1024, "BF16": 512, "I8": 1024},
    waves_per_cu=40,
    l2_line=64,
)
_MI300 = Chip(
    "gfx942",
    "MI300X_A1",
    chip_id=29857,
    cus=304,
    engines=32,
    dies=8,
    clock_mhz=2100,
    memory_mhz=1300,
    l2_banks=16,
    matrix_rate={"F64": 256, "F32": 256, "F16": 2048, "BF16": 2048, "I8": 4096, "F8": 4096},
)
_MI350 = replace(
    _MI300,
    arch="gfx950",
    model="MI350",
    chip_id=30112,
    cus=256,
    clock_mhz=2200,
    memory_mhz=1900,
    matrix_rate={"F64": 128, "F32": 256, "F16": 4096, "BF16": 4096, "I8": 8192, "F8": 8192},
    lds_bytes=160 << 10,
)
# The sizes are those of AMD's emulator; the matrix rates are the model's own assumption.
_MI455 = Chip(
    "gfx1250",
    "gfx1250",
    chip_id=30145,
    cus=256,
    engines=16,
    dies=8,
    clock_mhz=2700,
    memory_mhz=1600,
    l2_banks=24,
    matrix_rate={"F64": 256, "F32": 512, "F16": 4096, "BF16": 4096, "I8": 8192, "F8": 8192},
    waves_per_cu=64,
    wave_size=32,
    vgprs_per_simd=1024,
    lds_bytes=320 << 10,
    l1_kib=64,
    l2_kib=196608,
)

CHIPS = {chip.arch: chip for chip in (_MI100, _MI200, _MI300, _MI350, _MI455)}
