"""What a launch makes a chip do, and how long that takes, before any counter has a name.

Work follows exactly from the description. Time is a fixed cost of launching, plus the longer of
two things: the busiest unit's cycles, and the waits for memory that other waves cannot hide.
"""

from __future__ import annotations

import math

from .chips import Chip
from .kernels import Kernel

LAUNCH_NS = 2200
L1_LATENCY, L2_LATENCY, HBM_LATENCY, LDS_LATENCY = 120, 210, 520, 64  # cycles
LDS_BANKS = 32


class Activity:
    """Totals for the whole GPU. Instructions count once for each wave."""

    def __init__(self, kernel: Kernel, chip: Chip, slowdown: float = 1.0) -> None:
        self.kernel, self.chip = kernel, chip
        self.groups = math.ceil(kernel.work_items / kernel.group_size)
        self.waves_per_group = math.ceil(kernel.group_size / chip.wave_size)
        self.waves = self.groups * self.waves_per_group
        self._count_instructions()
        self._move_data()
        self._use_lds()
        self._occupy()
        self._take_time(slowdown)

    def _count_instructions(self) -> None:
        k, waves = self.kernel, self.waves
        self.fma = {t: k.fma.get(t, 0) * waves for t in ("F16", "F32", "F64")}
        self.transcendental = k.transcendentals * waves
        self.integer = k.integer_ops * waves
        rates = self.chip.matrix_rate
        # A matrix instruction keeps one of the CU's four cores busy for 32 cycles.
        self.matrix_by_type = {t: ops // (8 * rates[t]) for t, ops in k.matrix_ops.items()}
        self.matrix = sum(self.matrix_by_type.values())
        self.valu = sum(self.fma.values()) + self.transcendental + self.integer + self.matrix
        self.loads, self.stores = k.loads * waves, k.stores * waves
        self.atomics, self.spills = k.atomics * waves, k.spills * waves
        self.vmem = self.loads + self.stores + self.atomics + 2 * self.spills
        self.lds_loads, self.lds_stores = k.lds_loads * waves, k.lds_stores * waves
        self.lds = self.lds_loads + self.lds_stores
        self.salu, self.smem, self.branches = k.scalar_ops * waves, 4 * waves, k.branches * waves
        self.waits = (self.vmem + self.lds) // 4 + waves
        self.issued = self.valu + self.vmem + self.lds + self.salu + self.smem + self.branches
        self.fetches = self.issued // 8 + waves

    def _move_data(self) -> None:
        k, chip = self.kernel, self.chip
        spilled = 4 * k.spills * k.work_items
        self.load_bytes = k.loads * k.access_bytes * k.work_items + spilled
        self.store_bytes = k.stores * k.access_bytes * k.work_items + spilled
        self.atomic_bytes = k.atomics * k.access_bytes * k.work_items
        # A strided access drags in the gaps too, up to a line for each work-item.
        touched = min(k.stride * k.access_bytes, chip.l1_line) * k.work_items
        read, written = k.loads * touched + spilled, k.stores * touched + spilled
        self.l1_reads = read // chip.l1_line
        self.l1_writes, self.l1_atomics = written // 64, k.atomics * touched // 64
        self.l1_accesses = self.l1_reads + self.l1_writes + self.l1_atomics
        self.l2_reads = round(self.l1_reads * (1 - k.l1_hit))
        self.l2_requests = self.l2_reads + self.l1_writes + self.l1_atomics
        self.l2_read_misses = round(self.l2_reads * (1 - k.l2_hit))
        # The first write to a line misses, and the rest of the line then hits.
        self.l2_write_misses = written // chip.l2_line
        self.l2_misses = self.l2_read_misses + self.l2_write_misses
        self.hbm_read_bytes = self.l2_read_misses * chip.l1_line
        self.hbm_write_bytes = 64 * (self.l1_writes + self.l1_atomics)

    def _use_lds(self) -> None:
        k = self.kernel
        turns = self.chip.wave_size * max(k.lds_access_bytes, 4) // (4 * LDS_BANKS)
        self.lds_load_cycles, self.lds_store_cycles = (
            turns * self.lds_loads,
            turns * self.lds_stores,
        )
        self.lds_conflicts = self.lds_load_cycles * (k.bank_ways - 1)
        self.lds_cycles = self.lds_load_cycles + self.lds_store_cycles + self.lds_conflicts
        self.lds_load_bytes = k.lds_loads * k.lds_access_bytes * k.work_items
        self.lds_store_bytes = k.lds_stores * k.lds_access_bytes * k.work_items

    def _occupy(self) -> None:
        k, chip = self.kernel, self.chip
        by_registers = 4 * (chip.vgprs_per_simd // (k.vector_regs + k.accum_regs))
        groups_per_cu = {
            "slots": chip.waves_per_cu // self.waves_per_group,
            "registers": by_registers // self.waves_per_group,
            "lds": chip.lds_bytes // max(k.lds_bytes, 1),
        }
        self.limiter = min(groups_per_cu, key=groups_per_cu.__getitem__)
        room = max(groups_per_cu[self.limiter], 1) * chip.cus
        self.queued = self.groups > room
        self.busy_cus = min(self.groups, chip.cus)
        self.resident_waves = min(self.groups, room) * self.waves_per_group

    def _take_time(self, slowdown: float) -> None:
        k, chip, cus = self.kernel, self.chip, self.busy_cus
        busiest_channel = k.hot_channel + (1 - k.hot_channel) / chip.channels
        unit_cycles = {
            "hbm": (self.hbm_read_bytes + self.hbm_write_bytes) / chip.hbm_bytes_per_cycle,
            "l2": self.l2_requests * busiest_channel,
            "l1": max(self.l1_accesses, 4 * self.vmem) / cus,
            "lds": max(self.lds_cycles, 2 * self.lds) / cus,
            "valu": (self.valu + 3 * self.transcendental + self.fma["F64"]) / cus,
            "scalar": (self.salu + self.smem + self.branches) / cus,
            "matrix": 8 * self.matrix / cus,
        }
        self.l2_latency = L2_LATENCY + (1 - k.l2_hit) * HBM_LATENCY
        self.load_latency = L1_LATENCY + (1 - k.l1_hit) * self.l2_latency
        waiting = math.ceil((k.loads + k.spills) / k.loads_in_flight) * self.load_latency
        wave_life = waiting + 4 * self.issued / self.waves
        unhidden = wave_life * self.waves / self.resident_waves
        self.work_cycles = max(max(unit_cycles.values()) / k.efficiency, unhidden) * slowdown
        self.duration_ns = math.ceil(
            self.work_cycles * 1000 / chip.clock_mhz + LAUNCH_NS * slowdown
        )
        self.cycles = self.duration_ns * chip.clock_mhz // 1000
        self.load = {unit: cycles / self.cycles for unit, cycles in unit_cycles.items()}
        self.cu_cycles = self.work_cycles * cus
        self.wave_cycles = 0.97 * self.work_cycles * self.resident_waves  # slots refill with a gap
        self.hbm_latency = HBM_LATENCY * (1 + self.load["hbm"] ** 2)
        self.pressure = max(self.load["hbm"], self.load["l2"])  # on the path to memory
        self.l1_busy_cycles = self.cu_cycles * max(self.pressure, self.load["l1"])
        self.l2_busy_cycles = self.cycles * chip.channels * self.pressure


def shares(prefix: str, whole: float, **parts: float) -> dict[str, float]:
    """Counters that are each a share of `whole`."""
    return {prefix + name: whole * share for name, share in parts.items()}


def counts(prefix: str, **values: float) -> dict[str, float]:
    return shares(prefix, 1, **values)


def idle(prefix: str, names: str) -> dict[str, float]:
    """Counters of events that the model's kernels never cause."""
    return {prefix + name: 0 for name in names.split()}
