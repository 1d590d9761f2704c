"""What a kernel does, in terms that its author would know, and the demo's four kernels."""

from __future__ import annotations

import random
import re
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Kernel:
    """One launch's work. Counts of instructions are for one work-item."""

    name: str
    work_items: int
    group_size: int = 256
    vector_regs: int = 16
    accum_regs: int = 0
    scalar_regs: int = 32
    lds_bytes: int = 0
    scratch_bytes: int = 0

    loads: int = 0
    stores: int = 0
    atomics: int = 0
    spills: int = 0  # registers stored to scratch and loaded again
    access_bytes: int = 4  # moved by one load, store or atomic
    stride: int = 1  # elements between neighbouring work-items; 1 is coalesced
    loads_in_flight: int = 4  # issued before the first must return
    l1_hit: float = 0.0  # share of the lines read that the L1 already holds
    l2_hit: float = 0.0  # the same, of those that reach the L2
    hot_channel: float = 0.0  # share of L2 traffic that goes to channel 0, beyond its own

    lds_loads: int = 0
    lds_stores: int = 0
    lds_access_bytes: int = 4
    bank_ways: int = 1  # lanes of an LDS load that meet in one bank; 1 is no conflict

    fma: dict[str, int] = field(default_factory=dict)  # by type: F16, F32, F64
    transcendentals: int = 0  # F32
    integer_ops: int = 6
    scalar_ops: int = 8
    branches: int = 1
    matrix_ops: dict[str, int] = field(default_factory=dict)  # for the whole launch, by type
    active_lanes: float = 1.0  # share of a wave that its vector instructions use

    efficiency: float = 0.85  # how busy the kernel keeps the unit that limits it


# Reads 1 GiB and writes it elsewhere, 16 bytes to a work-item.
COPY = Kernel(
    "stream_copy(float4 const*, float4*, unsigned long)",
    work_items=1 << 26,
    loads=1,
    stores=1,
    access_bytes=16,
    efficiency=0.82,
)

# C = A B for 8192 x 8192 halves. Each group makes a 256 x 256 tile on the matrix cores, and stages
# its 256 rows of A and 256 columns of B through the LDS. Neighbouring groups share them in the L2.
GEMM = Kernel(
    "void tiled_gemm<__half, 256, 256, 32>(__half const*, __half const*, __half*, int)",
    work_items=(8192 // 256) ** 2 * 512,
    group_size=512,
    vector_regs=120,
    accum_regs=128,
    scalar_regs=48,
    lds_bytes=32 << 10,
    loads=2 * 256 * 8192 * 2 // (512 * 16),
    stores=256 * 256 * 2 // (512 * 16),
    access_bytes=16,
    loads_in_flight=16,
    l2_hit=0.875,
    lds_loads=2048,
    lds_stores=1024,
    lds_access_bytes=16,
    fma={"F32": 128},
    integer_ops=2048,
    scalar_ops=1024,
    branches=256,
    matrix_ops={"F16": 2 * 8192**3},
    efficiency=0.78,
)

# Transposes 16384 x 16384 halves through a 64 x 64 tile. The tile's rows are not padded, so each
# column lies in one bank.
TRANSPOSE = Kernel(
    "transpose_by_tiles(__half const*, __half*, int)",
    work_items=16384**2 // 16,
    vector_regs=32,
    lds_bytes=64 * 64 * 2,
    loads=2,
    stores=2,
    access_bytes=16,
    lds_loads=16,
    lds_stores=16,
    lds_access_bytes=2,
    bank_ways=32,
    integer_ops=60,
    scalar_ops=16,
    efficiency=0.9,
)

# One group that scales 256 floats: all of its time is the cost of a launch.
TINY = Kernel(
    "update_scalars(float*, float)",
    work_items=256,
    vector_regs=8,
    scalar_regs=16,
    loads=1,
    stores=1,
    fma={"F32": 1},
)

DEMO_KERNELS = (COPY, GEMM, TRANSPOSE, TINY)


def many_kernels(count: int, seed: int = 1) -> list[Kernel]:
    """The demo's kernels, then as many variations on them as make `count`."""
    rng = random.Random(seed)
    kernels = list(DEMO_KERNELS[:count])
    for number in range(len(kernels), count):
        base = DEMO_KERNELS[number % len(DEMO_KERNELS)]
        groups = base.work_items // base.group_size
        fewer = max(rng.randint(groups // 8, groups), rng.randint(1, 64))
        kernels.append(
            replace(
                base,
                name=re.sub(r"(?=[<(])", f"_{number}", base.name, count=1),
                work_items=fewer * base.group_size,
                matrix_ops={t: ops // groups * fewer for t, ops in base.matrix_ops.items()},
                atomics=rng.randint(0, 1),
                l1_hit=rng.uniform(0, 0.5),
                l2_hit=rng.uniform(base.l2_hit, 0.95),
                fma={rng.choice(["F16", "F32", "F64"]): rng.randint(1, 200)},
                efficiency=rng.uniform(0.3, 0.9),
            )
        )
    return kernels
