"""The counters of gfx908 to gfx950, each summed over its instances and named without `_sum`."""

from __future__ import annotations

from .activity import L2_LATENCY, LDS_LATENCY, Activity, counts, idle, shares

Counters = dict[str, float]


def _front_end(a: Activity) -> Counters:
    chip = a.chip
    clock, working = a.cycles * chip.dies, a.work_cycles * chip.dies
    dispatching = a.work_cycles * chip.engines
    refused = dispatching * (0.6 if a.queued else 0)
    full = a.cu_cycles * (0.5 if a.queued else 0)
    c = counts("GRBM_", COUNT=clock, GUI_ACTIVE=clock, SPI_BUSY=working)
    c |= shares("CPF_CPF_", clock, STAT_BUSY=0.98, STAT_IDLE=0.02, STAT_STALL=0.01)
    c |= shares("CPF_CPF_TCIU_", clock, BUSY=0.05, IDLE=0.95, STALL=0.002)
    c |= shares("CPC_CPC_", clock, STAT_BUSY=0.98, STAT_IDLE=0.02, STAT_STALL=0.2)
    c |= shares("CPC_CPC_", clock, TCIU_BUSY=0.01, TCIU_IDLE=0.99)
    c |= shares("CPC_CPC_UTCL2IU_", clock, BUSY=0.004, IDLE=0.996)
    c |= counts("CPC_ME1_", BUSY_FOR_PACKET_DECODE=0.6 * (clock - working))
    c |= counts("CPC_ME1_", DC0_SPI_BUSY=0.9 * working)
    c |= shares("CP", clock, F_CMP_UTCL1_STALL_ON_TRANSLATION=5e-4)
    c |= shares("CP", clock, C_UTCL1_STALL_ON_TRANSLATION=0.003)
    c |= shares("SPI_RA_", refused, REQ_NO_ALLOC=0.4, REQ_NO_ALLOC_CSN=0.25, RES_STALL_CSN=0.35)
    c |= shares(
        "SPI_RA_",
        full,
        WAVE_SIMD_FULL_CSN=a.limiter == "slots",
        VGPR_SIMD_FULL_CSN=a.limiter == "registers",
        LDS_CU_FULL_CSN=(a.limiter == "lds") / 4,
    )
    c |= idle("SPI_RA_", "BAR_CU_FULL_CSN SGPR_SIMD_FULL_CSN TGLIM_CU_FULL_CSN TMP_STALL_CSN")
    c |= counts("SPI_", RA_WVLIM_STALL_CSN=0, SWC_CSC_WR=2 * a.waves)
    if chip.arch != "gfx950":
        c |= counts("SPI_CSN_", BUSY=dispatching, NUM_THREADGROUPS=a.groups, WAVE=a.waves)
        return c | counts("SPI_", VWC_CSC_WR=a.waves)
    for pipe in range(4):  # one queue, so one pipe does all the work
        used = pipe == 0
        c |= shares(f"SPI_CS{pipe}_", used, BUSY=dispatching, CRAWLER_STALL=0.02 * refused)
        c |= shares(f"SPI_CS{pipe}_", used, NUM_THREADGROUPS=a.groups, WAVE=a.waves)
        c |= shares(f"SPI_CSQ_P{pipe}_", used, OCCUPANCY=a.wave_cycles)
    c |= shares("SPI_VWC", a.waves / 2, **{"0_VDATA_VALID_WR": 1, "1_VDATA_VALID_WR": 1})
    c |= counts("SPI_", CSC_WAVE_CNT_BUSY=dispatching)
    c |= shares("CPC_", working, CANE_BUSY=0.1, CANE_STALL=0.004, GD_BUSY=0.9, TG_SEND=0.2)
    return c | shares("CPC_SYNC_", working, WRREQ_FIFO_BUSY=0.05, FIFO_FULL=0.001)


def _sequencer(a: Activity) -> Counters:
    chip, k = a.chip, a.kernel
    quads = a.wave_cycles / 4  # the sequencer counts a wave's time in units of four cycles
    active = min(a.issued, quads)
    valu_cycles = a.load["valu"] * a.cycles * a.busy_cus
    contention = 0.1 + 0.6 * max(a.load[unit] for unit in ("valu", "matrix", "lds"))
    c = counts("SQ_", WAVES=a.waves, WAVES_SAVED=0, WAVES_RESTORED=0, WAVE_CYCLES=quads)
    c |= counts("SQ_", BUSY_CU_CYCLES=a.cu_cycles, LEVEL_WAVES_ACCUM=a.wave_cycles)
    c |= counts("SQ_", BUSY_CYCLES=a.work_cycles * min(a.groups, chip.engines))
    c |= shares("SQ_WAIT_", quads - active, INST_ANY=contention, ANY=1 - contention)
    c |= counts("SQ_ACTIVE_INST_", ANY=active, VALU=valu_cycles, SCA=a.salu + a.smem, LDS=a.lds)
    c |= counts("SQ_", THREAD_CYCLES_VALU=round(valu_cycles) * 64 * k.active_lanes)
    c |= counts("SQ_", INSTS=a.issued + a.waits, IFETCH=a.fetches)
    c |= counts("SQ_INSTS_", VALU=a.valu, VMEM=a.vmem, LDS=a.lds, SALU=a.salu, SMEM=a.smem)
    c |= counts("SQ_INSTS_", BRANCH=a.branches, GDS=0, SENDMSG=0, VSKIPPED=0)
    c |= counts("SQ_LDS_", IDX_ACTIVE=a.lds_cycles, BANK_CONFLICT=a.lds_conflicts)
    c |= idle("SQ_LDS_", "ADDR_CONFLICT ATOMIC_RETURN MEM_VIOLATIONS UNALIGNED_STALL")
    c |= counts("SQ_INST_LEVEL_", LDS_ACCUM=LDS_LATENCY * a.lds + 4 * a.lds_conflicts)
    c |= counts("SQ_", IFETCH_LEVEL_ACCUM=24 * a.fetches)
    if chip.arch == "gfx908":
        return c
    c |= counts("SQ_INST_LEVEL_", SMEM_ACCUM=90 * a.smem, VMEM_ACCUM=a.load_latency * a.vmem)
    c |= counts("SQ_ACTIVE_INST_", FLAT=a.vmem - 2 * a.spills, VMEM=2 * a.spills, MISC=a.branches)
    c |= shares("SQ_VMEM_", a.vmem * a.pressure, TA_ADDR_FIFO_FULL=0.5, TA_CMD_FIFO_FULL=0.2)
    c |= counts("SQ_VMEM_", WR_TA_DATA_FIFO_FULL=a.stores * a.pressure)
    if chip.arch == "gfx90a":
        c |= idle("SQ_INSTS_", "FLAT_LDS_ONLY")
    if chip.arch == "gfx950":
        c |= counts("SQ_", ACTIVE_INST_VALU2=sum(a.fma.values()) / 4)
        c |= counts("SQ_INSTS_LDS_", LOAD=a.lds_loads, STORE=a.lds_stores, ATOMIC=0)
        c |= shares("SQ_INSTS_LDS_", 1 / 64, LOAD_BANDWIDTH=a.lds_load_bytes, ATOMIC_BANDWIDTH=0)
        c |= shares("SQ_INSTS_LDS_", 1 / 64, STORE_BANDWIDTH=a.lds_store_bytes)
        c |= shares("SQ_LDS_", a.lds_conflicts, CMD_FIFO_FULL=0.2, DATA_FIFO_FULL=0.1)
    return c | _arithmetic(a)


def _arithmetic(a: Activity) -> Counters:
    c = counts("SQ_INSTS_VALU_", INT32=a.integer, INT64=0, CVT=0)
    for kind, fma in a.fma.items():
        c |= idle("SQ_INSTS_VALU_", f"ADD_{kind} MUL_{kind} TRANS_{kind}")
        c[f"SQ_INSTS_VALU_FMA_{kind}"] = fma
    c |= counts("SQ_", INSTS_VALU_TRANS_F32=a.transcendental)
    c |= counts("SQ_", INSTS_MFMA=a.matrix, VALU_MFMA_BUSY_CYCLES=32 * a.matrix)
    for kind in [*a.chip.matrix_rate, *(["F6F4"] if a.chip.arch == "gfx950" else [])]:
        c[f"SQ_INSTS_VALU_MFMA_{kind}"] = a.matrix_by_type.get(kind, 0)
        c[f"SQ_INSTS_VALU_MFMA_MOPS_{kind}"] = a.kernel.matrix_ops.get(kind, 0) // 512
    return c


def _scalar_caches(a: Activity) -> Counters:
    cold = min(a.groups, a.chip.scalar_caches)  # each cache in use misses on first sight of a line
    c = counts("SQC_ICACHE_", REQ=a.fetches, HITS=a.fetches - 3 * cold)
    c |= counts("SQC_ICACHE_", MISSES=2 * cold, MISSES_DUPLICATE=cold)
    c |= counts("SQC_DCACHE_", REQ=a.smem, HITS=a.smem - 3 * cold, MISSES=cold, ATOMIC=0)
    c |= counts("SQC_DCACHE_", MISSES_DUPLICATE=2 * cold, INFLIGHT_LEVEL_ACCUM=40 * a.smem)
    c |= shares("SQC_DCACHE_REQ_", a.smem, READ_1=0.5, READ_2=0.25, READ_4=0.25)
    c |= idle("SQC_", "DCACHE_REQ_READ_8 DCACHE_REQ_READ_16 TC_DATA_WRITE_REQ TC_DATA_ATOMIC_REQ")
    return c | counts("SQC_TC_", INST_REQ=2 * cold, DATA_READ_REQ=cold, STALL=0)


def _texture_path(a: Activity) -> Counters:
    busy, stalled = a.l1_busy_cycles, a.l1_busy_cycles * a.pressure
    c = counts("TA_", TOTAL_WAVEFRONTS=a.vmem, TA_BUSY=0.8 * busy)
    c |= shares("TA_", stalled, ADDR_STALLED_BY_TC_CYCLES=0.1, DATA_STALLED_BY_TC_CYCLES=0.2)
    c |= shares("TA_", stalled, ADDR_STALLED_BY_TD_CYCLES=0.01)
    c |= counts("TA_FLAT_", WAVEFRONTS=a.vmem - 2 * a.spills, READ_WAVEFRONTS=a.loads)
    c |= counts("TA_FLAT_", WRITE_WAVEFRONTS=a.stores, ATOMIC_WAVEFRONTS=a.atomics)
    c |= shares("TA_BUFFER_", a.spills, WAVEFRONTS=2, READ_WAVEFRONTS=1, WRITE_WAVEFRONTS=1)
    c |= shares("TA_BUFFER_", a.spills, ATOMIC_WAVEFRONTS=0, TOTAL_CYCLES=8)
    c |= shares("TA_BUFFER_COALESCED_", a.spills, READ_CYCLES=4, WRITE_CYCLES=4)
    c |= counts("TD_", TD_BUSY=0.9 * busy, TC_STALL=0.6 * stalled, LOAD_WAVEFRONT=a.vmem)
    c |= counts("TD_", STORE_WAVEFRONT=a.stores + a.spills, ATOMIC_WAVEFRONT=a.atomics)
    c |= counts("TD_", COALESCABLE_WAVEFRONT=a.vmem * (a.kernel.stride == 1))
    if a.chip.arch != "gfx908":
        c |= counts("TD_", SPI_STALL=a.waves / 64)
    if a.chip.arch == "gfx950":
        c |= idle("TA_", "BUFFER_READ_LDS_WAVEFRONTS FLAT_READ_LDS_WAVEFRONTS")
        c |= counts("T", A_BUFFER_COALESCEABLE_WAVEFRONTS=2 * a.spills, D_WRITE_ACKT_WAVEFRONT=0)
    return c


def _l1(a: Activity) -> Counters:
    stalled, accesses = a.l1_busy_cycles * a.pressure, a.l1_accesses
    lanes = 16 * min(a.kernel.stride, 4)  # a coalesced wave is handled four lanes at a time
    misses = min(accesses, a.busy_cus + (a.hbm_read_bytes + a.hbm_write_bytes) // (2 << 20))
    c = counts("TCP_", GATE_EN1=a.cu_cycles, GATE_EN2=a.l1_busy_cycles, TA_TCP_STATE_READ=a.vmem)
    c |= shares("TCP_", stalled, PENDING_STALL_CYCLES=0.55, TCR_TCP_STALL_CYCLES=0.1)
    c |= idle("TCP_", "READ_TAGCONFLICT_STALL_CYCLES WRITE_TAGCONFLICT_STALL_CYCLES")
    c |= idle("TCP_", "ATOMIC_TAGCONFLICT_STALL_CYCLES TCC_ATOMIC_WITH_RET_REQ")
    c |= shares("TCP_TOTAL_", lanes, ACCESSES=a.vmem, READ=a.loads + a.spills)
    c |= shares("TCP_TOTAL_", lanes, WRITE=a.stores + a.spills, ATOMIC_WITHOUT_RET=a.atomics)
    c |= counts("TCP_TOTAL_", ATOMIC_WITH_RET=0, CACHE_ACCESSES=accesses)
    c |= counts("TCP_TOTAL_", WRITEBACK_INVALIDATES=a.chip.cus)
    c |= counts("TCP_TCC_", READ_REQ=a.l2_reads, WRITE_REQ=a.l1_writes)
    c |= counts("TCP_TCC_", ATOMIC_WITHOUT_RET_REQ=a.l1_atomics)
    c |= counts("TCP_TCC_RW_", READ_REQ=a.l2_reads, WRITE_REQ=a.l1_writes, ATOMIC_REQ=a.l1_atomics)
    for coherence in ("NC", "UC", "CC"):
        c |= idle(f"TCP_TCC_{coherence}_", "READ_REQ WRITE_REQ ATOMIC_REQ")
    c |= counts("TCP_UTCL1_", REQUEST=accesses, TRANSLATION_HIT=accesses - misses)
    c |= counts("TCP_UTCL1_", TRANSLATION_MISS=misses, PERMISSION_MISS=0)
    if a.chip.arch != "gfx942":
        c |= counts("TCP_", TCP_LATENCY=a.load_latency * a.vmem)
        c |= counts("TCP_TCC_", READ_REQ_LATENCY=a.l2_latency * a.l2_reads)
        c |= counts("TCP_TCC_", WRITE_REQ_LATENCY=L2_LATENCY * (a.l1_writes + a.l1_atomics))
    if a.chip.arch == "gfx950":
        c |= {f"TCP_TAGRAM{ram}_REQ": accesses / 4 for ram in range(4)}
        c |= shares("TCP_", stalled, LFIFO_STALL_CYCLES=0.05, RFIFO_STALL_CYCLES=0.02)
        c |= shares("TCP_TCP_TA_", stalled, ADDR_STALL_CYCLES=0.1, DATA_STALL_CYCLES=0.2)
        c |= counts("TCP_", TCR_RDRET_STALL=0.01 * stalled, CLIENT_UTCL1_INFLIGHT=8 * accesses)
        c |= idle("TCP_UTCL1_", "LFIFO_FULL SERIALIZATION_STALL THRASHING_STALL STALL_MULTI_MISS")
        c |= idle("TCP_UTCL1_STALL_", "INFLIGHT_MAX LFIFO_NO_RES UTCL2_REQ_OUT_OF_CREDITS")
        c |= idle("TCP_UTCL1_", "TRANSLATION_MISS_UNDER_MISS")
    return c


def _l2(a: Activity) -> Counters:
    written_back = a.hbm_write_bytes // a.chip.l2_line
    c = counts("TCC_", BUSY=a.l2_busy_cycles, REQ=a.l2_requests, RW_REQ=a.l2_requests)
    c |= counts("TCC_", READ=a.l2_reads, WRITE=a.l1_writes, ATOMIC=a.l1_atomics)
    c |= counts("TCC_", HIT=a.l2_requests - a.l2_misses, MISS=a.l2_misses)
    c |= counts("TCC_", WRITEBACK=written_back, NORMAL_WRITEBACK=written_back)
    c |= counts("TCC_", NORMAL_EVICT=a.l2_misses)
    c |= idle("TCC_", "NC_REQ UC_REQ CC_REQ PROBE STREAMING_REQ")
    c |= idle("TCC_ALL_TC_OP_", "INV_EVICT WB_WRITEBACK")
    if a.chip.arch == "gfx950":
        c |= counts("TCC_", READ_SECTORS=4 * a.l2_reads, WRITE_SECTORS=2 * a.l1_writes)
        c |= counts("TCC_", ATOMIC_SECTORS=2 * a.l1_atomics, IB_REQ=a.l2_requests, BYPASS_REQ=0)
        c |= shares("TCC_", a.l2_busy_cycles * a.pressure, IB_STALL=0.05, SRC_FIFO_FULL=0.01)
        c |= shares("TCC_", a.l2_busy_cycles * a.pressure, LATENCY_FIFO_FULL=0.03)
    return c | _fabric(a)


def _fabric(a: Activity) -> Counters:
    arch = a.chip.arch
    ea = "TCC_EA_" if arch in ("gfx908", "gfx90a") else "TCC_EA0_"
    reads, writes = a.l2_read_misses, a.hbm_write_bytes // 64
    stalled = a.l2_busy_cycles * a.load["hbm"] ** 2
    c = counts(ea, RDREQ=reads, RDREQ_DRAM=reads, RDREQ_LEVEL=reads * a.hbm_latency)
    c |= counts(ea, WRREQ=writes, WRREQ_64B=writes, WRREQ_DRAM=writes, ATOMIC=a.l1_atomics)
    c |= shares(ea, a.hbm_latency, WRREQ_LEVEL=0.7 * writes, ATOMIC_LEVEL=a.l1_atomics)
    c |= idle(ea, "RDREQ_32B RD_UNCACHED_32B WR_UNCACHED_32B")
    c |= counts("TCC_", TOO_MANY_EA_WRREQS_STALL=0.02 * stalled * (writes > 0))
    c |= counts("TCC_", BUBBLE=reads if arch == "gfx942" else 0)  # there, a read of 128 bytes
    if arch == "gfx950":
        c |= counts(ea + "RDREQ_", **{"64B": 0, "128B": reads, "DRAM_32B": 4 * reads})
        c |= counts(ea + "WRREQ_WRITE_", DRAM=a.l1_writes, DRAM_32B=2 * a.l1_writes)
        c |= counts(ea + "WRREQ_ATOMIC_", DRAM=a.l1_atomics, DRAM_32B=2 * a.l1_atomics)
        c |= shares(ea, stalled, RDREQ_DRAM_CREDIT_STALL=0.1 * (reads > 0))
        c |= shares(ea, stalled * (writes > 0), WRREQ_DRAM_CREDIT_STALL=0.06, WRREQ_STALL=0.08)
        for link in ("IO", "GMI"):
            c |= idle(ea, f"RDREQ_{link}_32B RDREQ_{link}_CREDIT_STALL WRREQ_{link}_CREDIT_STALL")
            c |= idle(ea, f"WRREQ_WRITE_{link}_32B WRREQ_ATOMIC_{link}_32B")
    return c


def counters(a: Activity) -> Counters:
    return _front_end(a) | _sequencer(a) | _scalar_caches(a) | _texture_path(a) | _l1(a) | _l2(a)


def recorded_name(counter: str) -> str:
    return counter + "_sum" if counter.startswith(("TA_", "TD_", "TCP_", "TCC_")) else counter


# The counters of each pass of the demo, by how their names start.
PASSES = (("CP",), ("SPI_",), ("SQ_",), ("SQC_",), ("TA_", "TD_", "TCP_"), ("TCC_",))

# Counters that are also recorded for each L2 channel, by pass and by how their names end.
CHANNEL_PASSES = (
    ("TCC_HIT", "TCC_MISS"),
    ("TCC_REQ", "TCC_BUBBLE"),
    ("TCC_READ", "TCC_WRITE", "TCC_ATOMIC"),
    ("_RDREQ", "_RDREQ_LEVEL"),
    ("_WRREQ", "_WRREQ_LEVEL"),
    ("EA_ATOMIC", "EA0_ATOMIC", "_ATOMIC_LEVEL"),
    ("_WRREQS_STALL", "_CREDIT_STALL"),
)
