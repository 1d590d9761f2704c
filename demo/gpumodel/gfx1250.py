"""The counters of gfx1250, each summed over its instances and named without `_sum`.

No recording of this chip has been published, so what each event counts is read from its name and
from the formulas that use it.
"""

from __future__ import annotations

from .activity import L2_LATENCY, LDS_LATENCY, Activity, counts, idle, shares

Counters = dict[str, float]

# Operations for each count of SQ_VALU_WMMA_FLOP_*.
_WMMA = {
    "F64": ("FP64", 64),
    "F32": ("FP32", 128),
    "F16": ("FP16", 2048),
    "BF16": ("BF16", 2048),
    "F8": ("FP8", 4096),
    "I8": ("I8", 4096),
}


def _front_end(a: Activity) -> Counters:
    clock, working = a.cycles * a.chip.dies, a.work_cycles * a.chip.dies
    busy = a.work_cycles * min(a.groups, a.chip.engines)
    refused = busy * (0.5 if a.queued else 0)
    c = counts("GRBM_", GUI_ACTIVE=clock, COUNT=clock, CP_BUSY=0.98 * clock, SPI_BUSY=working)
    c |= shares("GRBM_", working * a.pressure, UTCL1_BUSY=0.3, UTCL2_BUSY=0.05, SDMA_BUSY=0)
    c |= shares("GRBM_", working * a.pressure, GL1CC_BUSY=1, GLARB_BUSY=1, CH_BUSY=0.01)
    c |= counts("CPC_", ALWAYS_COUNT=clock, CPC_STAT_BUSY=0.98 * clock)
    c |= shares("CPC_", working, ME1_DC0_SPI_BUSY=0.9, DISPATCH_ACTIVE_EN0=0.9)
    c |= idle("CPC_DISPATCH_ACTIVE_", "EN1 EN2 EN3")
    c |= counts("SPI_", BUSY=busy, ALL_WAVE=a.waves, ALL_WAVE_ITEMS=a.kernel.work_items)
    c |= counts("SPI_", ALL_WAVE_IN_FLIGHT=a.wave_cycles, CSQ_P0_Q0_OCCUPANCY=a.wave_cycles)
    c |= idle("SPI_CSQ_", "P0_Q1_OCCUPANCY P1_Q0_OCCUPANCY P1_Q1_OCCUPANCY")
    c |= idle("SPI_", "ALL_WAVE_SAVED ALL_WAVE_RESTORED CSN_NUM_GROUPS_OF_GROUPS CSN_NUM_CLUSTERS")
    c |= counts("SPI_RA_", REQ_ALLOC=min(a.groups, busy), REQ_NO_ALLOC_CSN=refused)
    c |= shares(
        "SPI_RA_",
        refused,
        WAVE_SIMD_FULL_CSN=a.limiter == "slots",
        VGPR_SIMD_FULL_CSN=a.limiter == "registers",
        LDS_CU_FULL_CSN=a.limiter == "lds",
    )
    c |= idle("SPI_RA_", "WR_CTL_FULL TMP_STALL_CSN PRE_ALLOC_STALL")
    return c | idle("SPI_RA_", "BAR_CU_FULL_CSN NAMED_BAR_FULL_CSN BULKY_FULL_CSN")


def _sequencer(a: Activity) -> Counters:
    k, dies = a.kernel, a.chip.dies
    loads, stores = a.loads + a.spills, a.stores + a.spills
    c = counts("SQG_", CYCLES=a.cycles * dies, REFCLKS=a.duration_ns * dies / 10)
    c |= counts("SQG_", BUSY_CYCLES=a.work_cycles * min(a.groups, dies), WAVE_CYCLES=a.wave_cycles)
    c |= counts(
        "SQG_", WAVES=a.waves, ITEMS=k.work_items, LEVEL_WGP_ACTIVE_ACCUM=a.cu_cycles * dies
    )
    c |= counts("SQ_", WAVES=a.waves, BUSY_CYCLES=a.cu_cycles)
    c |= counts("SQ_", IFETCH_REQS=a.fetches, IFETCH_LEVEL_ACCUM=24 * a.fetches)
    c |= counts("SQ_INSTS_", ALL=a.issued + a.waits, INTERNAL=a.waits, SALU=a.salu, SMEM=a.smem)
    c |= counts("SQ_INSTS_", VALU=a.valu, LDS=a.lds, TEX=a.vmem, TDM=0)
    c |= counts("SQ_INSTS_VALU_", TRANS=a.transcendental, DP=a.fma["F64"], XDLMACC=a.matrix)
    c |= counts("SQ_INSTS_VALU_", CMACC=a.fma["F16"] + a.fma["F32"], SMACC=a.integer)
    c |= counts("SQ_INSTS_", TEX_ATOMIC_NORTN=a.atomics, TEX_ATOMIC_RTN=0)
    c |= idle("SQ_INSTS_", "FLAT FLAT_LOAD FLAT_STORE BUFFER_LOAD BUFFER_STORE")
    c |= idle("SQ_INSTS_", "MULTICAST_LOAD ASYNC_LOAD ASYNC_STORE")
    c |= counts("SQ_INSTS_VEC32_", VALU_WMMA=a.matrix, LDS=a.lds, GLOBAL_SCRATCH=a.vmem)
    c |= counts("SQ_INSTS_VEC32_GLOBAL_SCRATCH_", LOAD=loads, STORE=stores, ATOMIC=a.atomics)
    c |= counts("SQ_INSTS_VEC32_LDS_", LOAD=a.lds_loads, STORE=a.lds_stores)
    c |= idle("SQ_INSTS_VEC32_LDS_", "ATOMIC_RTN ATOMIC_NORTN OTHER")
    c |= counts("SQ_INST_CYCLES_", VMEM=a.vmem, VMEM_LOAD=loads, VMEM_STORE=stores, TEX=a.vmem)
    c |= counts("SQ_INST_CYCLES_", LDS=a.lds, VALU_CORE=a.valu - a.matrix, VALU_WMMA=8 * a.matrix)
    c |= counts("SQ_INST_CYCLES_", VALU_SIDE=4 * a.transcendental, VALU_DP=2 * a.fma["F64"])
    c |= counts("SQ_INST_", ISSUE_TDM_STALL=0)
    c |= counts("SQ_INST_", LEVEL_LDS_ACCUM=LDS_LATENCY * a.lds + 4 * a.lds_conflicts)
    for row in ("ROW0", "ROW1"):
        c |= shares(f"SQ_VMEM_REQ_{row}_", a.vmem / 2, BUSY_CYCLES=1, STALL_CYCLES=a.pressure)
    return c | _arithmetic(a)


def _arithmetic(a: Activity) -> Counters:
    lanes = a.chip.wave_size * a.kernel.active_lanes
    c = counts("SP_", VALU_IOPS=a.integer * lanes, VGPR_TDLDS_DATA_WR=a.loads + a.lds_loads)
    c |= shares("SP_VALU_FLOPS_", 2 * lanes, **{f"FP{t[1:]}": n for t, n in a.fma.items()})
    c |= shares("SP_VALU_FLOPS_", lanes, FP16_TRANS=0, FP32_TRANS=a.transcendental, FP64_TRANS=0)
    for kind, (name, weight) in _WMMA.items():
        c[f"SQ_VALU_WMMA_FLOP_{name}"] = a.kernel.matrix_ops.get(kind, 0) // weight
    return c | idle("SQ_VALU_WMMA_FLOP_", "FP6 FP4 F6F4 I4")


def _scalar_caches(a: Activity) -> Counters:
    cold = min(a.groups, a.chip.scalar_caches)
    c = counts("SQC_", TC_INST_REQ=2 * cold, TC_DATA_READ_REQ=cold, TC_STALL=cold)
    for cache, requests, misses in (("I", a.fetches, 2 * cold), ("D", a.smem, cold)):
        prefix = f"SQC_{cache}CACHE_"
        c |= counts(prefix, REQ=requests, HITS=requests - misses, MISSES=misses)
        c |= shares(prefix, requests, BUSY_CYCLES=1, INPUT_VALID_READYB=0.05)
        c |= counts(prefix, INFLIGHT_LEVEL_ACCUM=30 * requests)
        c |= counts(prefix, TC_INFLIGHT_LEVEL_ACCUM=L2_LATENCY * misses)
    return c | counts("SQC_", SMEM_LOAD_DWORDS=2 * a.smem)


def _gl0_busy(a: Activity) -> float:
    """The GL0 cache and the LDS are one unit."""
    return min(a.l1_busy_cycles + a.lds_cycles, a.cu_cycles)


def _addresser(a: Activity) -> Counters:
    busy, stalled, issued = _gl0_busy(a), a.l1_busy_cycles * a.pressure, a.vmem + a.lds
    c = counts("TX_VCA_", VCA_BUSY=0.8 * busy, ADDRESSER_STALLED_CYCLES=0.1 * stalled)
    c |= counts("TX_VCA_FLAT_", WAVEFRONTS=a.vmem, TOTAL_CYCLES=a.l1_accesses)
    c |= counts("TX_VCA_FLAT_", LOAD_WAVEFRONTS=a.loads + a.spills, ATOMIC_WAVEFRONTS=a.atomics)
    c |= counts("TX_VCA_FLAT_", STORE_WAVEFRONTS=a.stores + a.spills)
    c |= counts("TX_VCA_LDS_", TOTAL_WAVEFRONTS=a.lds, TOTAL_CYCLES=a.lds_cycles)
    c |= counts("TX_VCA_LDS_", LOAD_WAVEFRONTS=a.lds_loads, STORE_WAVEFRONTS=a.lds_stores)
    c |= shares("TX_VCA_", issued, VMEMCMD_CYCLES=1, VMEMREQ_CYCLES=1, IN_ADDR_CYCLES=1)
    c |= counts("TX_VCA_", IN_DATA_CYCLES=a.stores + a.lds_stores)
    c |= counts("TX_VCA_", ATOMIC_WRITE_DATA_INPUT_CYCLES=a.atomics)
    moved = counts("CACHE_", LOAD=a.load_bytes, STORE=a.store_bytes, ATOMIC=a.atomic_bytes)
    moved |= counts("LDS_", LOAD=a.lds_load_bytes, STORE=a.lds_store_bytes, ATOMIC=0)
    moved |= idle("", "ASYNC_LOAD ASYNC_STORE TDM_LOAD TDM_STORE")
    c |= {f"TX_VCA_{path}_BANDWIDTH_BYTES": size for path, size in moved.items()}
    c |= idle("TX_VCA_BUFFER_", "WAVEFRONTS LOAD_WAVEFRONTS STORE_WAVEFRONTS ATOMIC_WAVEFRONTS")
    c |= idle("TX_VCA_", "BUFFER_TOTAL_CYCLES LDS_ATOMIC_WAVEFRONTS CLUSTER_LOAD_WAVEFRONT")
    c |= idle("TX_VCA_", "BLOCK_LOAD_WAVEFRONTS BLOCK_STORE_WAVEFRONTS TENSOR_DMA_WAVEFRONT")
    for kind in ("LOAD", "CLUSTER_LOAD", "STORE", "BARRIER"):
        c |= idle("TX_VCA_", f"ASYNC_{kind}_WAVEFRONT TENSOR_ASYNC_{kind}_DMA_REQUEST")
    c |= counts("TX_VCD_", TD_BUSY=0.9 * busy, LDS_VGPRS=a.lds_load_cycles, VC_VGPRS=a.l1_reads / 2)
    c |= shares("TX_VCD_", stalled, VMW_DATA_STALL=0.5, OUTPUT_STALL=0.02, VC_OUTPUT_STALL=0.01)
    return c | idle("TX_VCD_", "LDS_SPI_VGPR_WRITE_STALL_TD")


def _gl0(a: Activity) -> Counters:
    stalled, requests = a.l1_busy_cycles * a.pressure, a.l1_accesses
    reads, writes, atomics = a.l2_reads, a.l1_writes // 2, a.l1_atomics // 2  # of 128 bytes
    sectors = 4 * a.l1_reads + 2 * (a.l1_writes + a.l1_atomics)
    c = counts("", GATE_EN1=a.cu_cycles, VMW_BUSY=_gl0_busy(a))
    c |= counts("", REQ=requests, REQ_READ=a.l1_reads, REQ_WRITE=a.l1_writes)
    c |= counts("", REQ_MISS=a.l2_requests, VMW_LATENCY=a.load_latency * requests)
    c |= counts("", SECTORS=sectors, SECTORS_READ=4 * a.l1_reads, SECTORS_WRITE=2 * a.l1_writes)
    c |= counts("", SECTOR_MISS=sectors - 4 * (a.l1_reads - reads), VEC32_REQ_ATOMIC=a.atomics)
    c |= counts("SLOT_", HIT=a.l1_reads - reads, REPLACEMENT=reads)
    c |= counts("GL1_REQ_", READ=reads, READ_128B=reads, WRITE=writes, ATOMIC_WITHOUT_RET=atomics)
    c |= counts("GL1_", WRITE_REQ_128B=writes, READ_LATENCY=a.l2_latency * reads)
    c |= counts("GL1_", WRITE_LATENCY=L2_LATENCY * writes)
    c |= idle("GL1_REQ_", "READ_64B ATOMIC_WITH_RET CU_PREFETCH L2_PREFETCH")
    c |= idle("GL1_", "READ_REQ_256B WRITE_REQ_256B CLUSTER_REQ CLUSTER_LATENCY")
    c |= shares("", stalled, VMW_VCA_REQ_STALL=0.1, DATA_FIFO_STALL=0.05, ALLOC_STALL=0.05)
    c |= shares("", stalled, LFIFO_STALL=0.05, MEM_REQ_FIFO_STALL=0.04, GL1_PENDING_STALL=0.55)
    c |= shares("GL1_", stalled, VMW_BACK_PRESSURE=0.1, VMW_RDRET_STALL=0.01, GRANT_READ_STALL=0.02)
    c |= idle("", "READ_SETCONFLICT_STALL WRITE_SETCONFLICT_STALL ATOMIC_SETCONFLICT_STALL")
    c |= idle("", "READ_DATACONFLICT_STALL WRITE_DATACONFLICT_STALL TOTAL_CONFLICT_STALLS")
    c |= idle("", "SLOT_STALL_SAME_PORT SLOT_STALL_CROSS_PORT SET_CONFLICT_STALL_SAME_PORT")
    c |= idle("CROSS_PORT_SEGMENT_CONFLICT_", "LDS_STALLED_CYCLES VC_STALLED_CYCLES")
    c |= counts("LDS_", INPUT_ACTIVE=a.lds_cycles, BANK_CONFLICT=a.lds_conflicts)
    c |= counts("LDS_ACTIVE_", LOAD_CNT=a.lds_cycles - a.lds_store_cycles, ATOMIC_CNT=0)
    c |= counts("LDS_", ACTIVE_STORE_CNT=a.lds_store_cycles, BANKCONF_LOAD_CNT=a.lds_conflicts)
    c |= idle("LDS_", "ADDR_CONFLICT BANKCONF_STORE_CNT BANKCONF_ATOMIC_CNT LDS_EXECUTION_STALL")
    return {"TX_VMW_" + name: value for name, value in c.items()}


def _translation(a: Activity) -> Counters:
    requests = a.l1_accesses
    misses = min(requests, a.busy_cus + (a.hbm_read_bytes + a.hbm_write_bytes) // (2 << 20))
    walks, utcl0 = misses // 4, "TX_VMW_UTCL0_"
    c = counts(utcl0, REQUEST=requests, TRANSLATION_HIT=requests - misses, INFLIGHT=8 * requests)
    c |= shares(utcl0 + "UTCL1_", misses, REQUEST=1, RETURN=1, INFLIGHT=60)
    c |= idle(utcl0, "MISS_UNDER_MISS LFIFO_FULL INTERNAL_RETRY_REQ UTCL1_PERM_FAULT")
    c |= idle(utcl0 + "STALL_", "INFLIGHT_MAX LFIFO_NOT_RES MISSFIFO_FULL THRASHING_STALL")
    c |= idle(utcl0 + "STALL_", "UTCL1_REQ_OUT_OF_CREDITS")
    c |= idle(utcl0 + "UTCL1_XNACK_", "RETRY_FAULT PRT_FAULT NO_RETRY_FAULT")
    c |= counts("UTCL1_", REQS=misses, RTNS=misses, HITS=misses - walks, XLAT_REQ_BUSY=20 * misses)
    c |= shares("UTCL1_UTCL2_", walks, REQS=1, RET_CNT=1, REQS_OUTSTANDING=300)
    return c | idle("UTCL1_STALL_", "UTCL2_CREDITS MH_FULL")


def _requests(prefix: str, reads: int, writes: int) -> Counters:
    """Reads and writes by size, where all are of 128 bytes."""
    c = counts(prefix, READ=reads, READ_128B=reads, WRITE=writes, WRITE_128B=writes)
    return c | idle(prefix, "READ_32B READ_64B READ_256B WRITE_32B WRITE_64B WRITE_256B")


def _crossbar(a: Activity, name: str, units: int, traffic: tuple[int, int, int]) -> Counters:
    """An arbiter (NAMEA) and the buffers behind it (NAMEC), on the way to GL2."""
    reads, writes, atomics = traffic
    total, clock = sum(traffic), a.cycles * units
    busy = min(2 * total, 0.95 * clock)
    c = counts(name + "A_", CYCLE=clock, BUSY=busy, ARB_REQUESTS=total)
    c |= counts(name + "A_", REQ_INFLIGHT_LEVEL=a.l2_latency * total)
    c |= shares(name + "A_", busy, REQ_PATH_BUSY=0.5, RET_PATH_BUSY=0.6)
    c |= counts(name + "C_", CYCLE=clock, BUSY=busy, REQ=total, ARB_RET_LEVEL=a.l2_latency * total)
    c |= counts(name + "C_", STALL_BUFFER_FULL=0.1 * busy * a.pressure)
    c |= counts(name + "C_REQ_", ATOMIC_WITHOUT_RET=atomics, ATOMIC_WITH_RET=0)
    c |= counts(name + "C_GL2_REQ_", READ_LEVEL=a.l2_latency * reads)
    c |= counts(name + "C_GL2_REQ_", WRITE_LEVEL=L2_LATENCY * writes)
    return c | _requests(name + "C_REQ_", reads, writes)


def _gl1_to_gl2(a: Activity) -> Counters:
    reads, writes, _ = traffic = (a.l2_reads, a.l1_writes // 2, a.l1_atomics // 2)
    c = _crossbar(a, "GL1", 12 * a.chip.engines, traffic)
    c |= _crossbar(a, "GLARB", a.chip.channels, traffic) | _crossbar(a, "CH", 16, (24, 8, 0))
    c |= _requests("GL1C_GL2_REQ_", reads, writes)
    c |= counts("GL1C_GL2_", REQ_WRITE_32B_DATA_BEATS=4 * writes, RET_ACK=writes)
    c |= idle("GL1C_REQ_MULTICAST_", "128B 256B TIMEOUT0 TIMEOUT1 TIMEOUT2 TIMEOUT3 DOWNGRADE")
    c |= idle("GL1C_", "MULTICAST_TRACKER_DEPLETS") | idle("GLARBC_REQ_NOP_", "ACK RTN0")
    c |= counts("GLARBC_", GL2_RET_ACK=writes, GLARB_RET_ACK=writes)
    return c | counts("CH", A_STALL_CHC0=0, A_STALL_CHC1=0, C_REQ_WRITE_32B_DATA_BEATS=32)


def _gl2(a: Activity) -> Counters:
    clock, busy = a.cycles * a.chip.channels, a.l2_busy_cycles
    requests = a.l2_reads + (a.l1_writes + a.l1_atomics) // 2
    stalled = busy * a.load["hbm"] ** 2
    c = counts("GL2A_", CYCLE=clock, BUSY=busy) | counts("GL2C_", CYCLE=clock, BUSY=busy)
    for port in range(4):
        c[f"GL2A_REQ_GL2C{port}"] = requests / 4
        c[f"GL2A_REQ_STALL_GL2C{port}"] = 0.03 * stalled
        c[f"GL2A_RTN_STALL_GL2C{port}"] = 0.01 * stalled
    c |= counts("GL2C_", REQ=requests, HIT=requests - a.l2_misses, MISS=a.l2_misses)
    c |= shares("GL2C_", stalled, TAG_STALL=0.1, LATENCY_FIFO_FULL=0.03, SRC_FIFO_FULL=0.01)
    c |= shares("GL2C_TAG_", stalled, WRITEBACK_FIFO_FULL_STALL=0.02)
    c |= shares("GL2C_TAG_", stalled, CACHED_EA_FIFO_FULL_STALL=0.05)
    c |= shares("GL2C_TAG_", stalled, MISS_NOTHING_REPLACEABLE_STALL=0.01)
    for lane in ("REQ_VC", "DATA_VC"):
        c |= {f"GL2C_EA_{lane}{number}_STALL": 0.01 * stalled for number in (3, 4, 6, 7)}
    c |= idle("GL2C_EA_", "DATA_VC2_STALL")
    sectors = counts("GL2C_EA_", RDREQ=a.hbm_read_bytes // 32, WRREQ=2 * a.l1_writes)
    for name, count in (sectors | counts("GL2C_EA_", ATOMIC=2 * a.l1_atomics)).items():
        c |= {name: count} | shares(name + "_", count, DRAM=1, LEVEL=a.hbm_latency)
        c |= idle(name + "_", "CPU PCIE RM_NODE RM_MEM")
    return c


def _efficiency_arbiter(a: Activity) -> Counters:
    clock = a.cycles * 96
    busy = clock * a.load["hbm"]
    reads, writes = a.hbm_read_bytes // 128, a.hbm_write_bytes // 128
    waiting = counts("DRAM_", RD=reads * a.hbm_latency, WR=0.7 * writes * a.hbm_latency)
    c = counts("", CYCLE=clock, BUSY_CYCLE=busy, DRAM_RD_CMD_POP=reads, DRAM_WR_CMD_POP=writes)
    c |= counts("SARB_DRAM_", RD_SIZE_REQ=4 * reads, WR_SIZE_REQ=4 * writes)
    c |= counts("SARB_OUTSTANDING_", ALL=sum(waiting.values()), **waiting)
    c |= shares("", busy * a.load["hbm"], SARB_STALLED=0.15, STALL_DRAM=0.12)
    c |= idle("", "STALL_IO_RD STALL_IO_WR STALL_GMI STALL_HDM")
    c |= idle("PROBE_OUTSTANDING_", "REQ RESP")
    for link in ("IO", "GMI", "HDM"):
        c |= idle("SARB_", f"{link}_RD_SIZE_REQ {link}_WR_SIZE_REQ")
        c |= idle("SARB_OUTSTANDING_", f"{link}_RD {link}_WR")
    return {"GC_EA_SE_" + name: value for name, value in c.items()}


def counters(a: Activity) -> Counters:
    core = _front_end(a) | _sequencer(a) | _scalar_caches(a) | _addresser(a) | _gl0(a)
    return core | _translation(a) | _gl1_to_gl2(a) | _gl2(a) | _efficiency_arbiter(a)


def recorded_name(counter: str) -> str:
    return counter if counter.endswith("_ACCUM") or counter == "SQ_WAVES" else counter + "_sum"


# The counters of each pass of the demo, by how their names start.
PASSES = (
    ("SQ", "SP_"),
    *((start,) for start in ("CPC", "SPI", "TX", "GL1A", "GL1C", "GLARBA", "GLARBC")),
    *((start,) for start in ("GL2A", "GL2C", "GC_EA", "CH", "UTCL1")),
)
CHANNEL_PASSES: tuple[tuple[str, ...], ...] = ()
