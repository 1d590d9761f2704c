# The path of a request, from the wave that issues it down to HBM.
chips: cdna
panel: {id: 3, title: Memory Chart, alias: memchart}

tables:
  - id: 1
    title: Memory Chart
    metrics:
      # Waves and their instructions
      chart.occupancy:
        name: Wavefront Occupancy
        unit: waves per CU
        formula: SQ_LEVEL_WAVES_ACCUM / SQ_BUSY_CU_CYCLES
        peak: $max_waves_per_cu
        about: Waves resident on a compute unit while it has any. Idle compute units do not lower it.
      wave.life:
        name: Wave Life
        unit: cycles
        formula: wave_cycles / SQ_WAVES
        about: How long the average wave stays on its compute unit.
      chart.scalar_insts: {is: inst.scalar}
      chart.smem_insts: {is: inst.smem}
      chart.vector_insts:
        name: VALU
        unit: instructions
        formula: SQ_INSTS_VALU / $denom
        about: Vector ALU instructions, matrix instructions included.
      chart.matrix_insts:
        name: MFMA
        unit: instructions
        formula: {since_mi200: inst.matrix}
        about: Matrix instructions.
      chart.vmem_insts:
        name: VMEM
        unit: instructions
        formula: SQ_INSTS_VMEM / $denom
        about: Vector memory instructions of every address space.
      chart.lds_insts: {is: inst.lds}
      chart.gws_insts:
        name: GWS
        unit: instructions
        formula: SQ_INSTS_GDS / $denom
        about: Global data share and global wave sync instructions.
      chart.branch_insts: {name: BR, is: inst.branch}

      # The launch
      chart.active_cus: {is: sol.active_cus}
      chart.cus:
        name: Num CUs
        unit: CUs
        formula: $cu_per_gpu
        about: Compute units that the device has.
      chart.vector_regs: {name: VGPR, is: launch.vector_regs}
      chart.scalar_regs: {name: SGPR, is: launch.scalar_regs}
      chart.shared_bytes: {is: launch.shared_bytes}
      chart.scratch_bytes: {is: launch.scratch_bytes}
      chart.waves: {name: Wavefronts, is: launch.waves}
      chart.groups: {name: Workgroups, is: launch.groups}

      # LDS
      chart.lds_requests: {name: LDS Req, is: inst.lds}
      chart.lds_utilization: {name: LDS Util, is: lds.utilization}
      chart.lds_latency: {is: lds.latency}

      # Vector L1
      chart.l1_reads: {name: VL1 Rd, is: l1.reads}
      chart.l1_writes: {name: VL1 Wr, is: l1.writes}
      chart.l1_atomics: {name: VL1 Atomic, is: l1.atomics}
      chart.l1_hit_rate: {name: VL1 Hit, is: l1.hit_rate}
      chart.l1_latency:
        name: VL1 Lat
        unit: cycles
        formula: {"gfx908, gfx90a, gfx950": l1.latency}
        about: Time that a vector memory instruction spends in L1, misses included. MI300 cannot count it.
      chart.l1_coalescing: {name: VL1 Coalesce, is: l1.coalescing}
      chart.l1_stall: {name: VL1 Stall, is: l1.l2_request_stall}
      chart.l1_l2_reads: {name: VL1_L2 Rd, is: l1.l2_reads}
      chart.l1_l2_writes: {name: VL1_L2 Wr, is: l1.l2_writes}
      chart.l1_l2_atomics: {name: VL1_L2 Atomic, is: l1.l2_atomics}

      # Scalar cache
      chart.scache_requests: {name: sL1D Rd, is: scache.requests}
      chart.scache_hit_rate:
        name: sL1D Hit
        unit: "%"
        formula: 100 * SQC_DCACHE_HITS / SQC_DCACHE_REQ
        about: Share of all requests to the scalar cache that hit.
      scache.latency:
        name: sL1D Lat
        unit: cycles
        formula: SQC_DCACHE_INFLIGHT_LEVEL_ACCUM / SQC_DCACHE_REQ
        about: Time that a request spends in the scalar cache, misses included.
      chart.scache_l2_reads: {name: sL1D_L2 Rd, is: scache.l2_reads}
      chart.scache_l2_writes: {name: sL1D_L2 Wr, is: scache.l2_writes}
      chart.scache_l2_atomics: {name: sL1D_L2 Atomic, is: scache.l2_atomics}

      # Instruction cache
      chart.icache_requests: {name: IL1 Fetch, is: icache.requests}
      chart.icache_hit_rate:
        name: IL1 Hit
        unit: "%"
        formula: 100 * SQC_ICACHE_HITS / SQC_ICACHE_REQ
        about: Share of all requests to the instruction cache that hit.
      icache.l2_reads:
        index: 40 # 39 is rocprof-compute's IL1 Lat, which no counter measures
        name: IL1_L2 Rd
        unit: requests
        formula: SQC_TC_INST_REQ / $denom
        about: Lines of code that the instruction caches fetch from L2.

      # L2
      chart.l2_reads: {name: L2 Rd, is: l2.reads}
      chart.l2_writes: {name: L2 Wr, is: l2.writes}
      chart.l2_atomics: {name: L2 Atomic, is: l2.atomics}
      chart.l2_hit_rate: {name: L2 Hit, is: l2.hit_rate}
      chart.l2_read_latency:
        name: L2 Rd Lat
        unit: cycles
        formula: {"gfx908, gfx90a, gfx950": l1.l2_read_latency}
        about: Time from a read leaving L1 to its data coming back. MI300 cannot count it.
      chart.l2_write_latency:
        name: L2 Wr Lat
        unit: cycles
        formula: {"gfx908, gfx90a, gfx950": l1.l2_write_latency}
        about: Time from a write leaving L1 to its acknowledgement. MI300 cannot count it.

      # Fabric and HBM
      fabric.reads:
        name: Fabric_L2 Rd
        unit: requests
        formula: TCC_EA0_RDREQ_sum / $denom
        about: Reads of any size that L2 sends to the fabric.
      fabric.writes:
        name: Fabric_L2 Wr
        unit: requests
        formula: fabric_writes / $denom
        about: Writes and atomics of any size that L2 sends to the fabric.
      chart.fabric_atomics: {name: Fabric_L2 Atomic, is: fabric.atomics}
      chart.fabric_read_latency: {name: Fabric Rd Lat, is: fabric.read_latency}
      chart.fabric_write_latency: {name: Fabric Wr Lat, is: fabric.write_latency}
      chart.fabric_atomic_latency: {name: Fabric Atomic Lat, is: fabric.atomic_latency}
      chart.hbm_reads: {name: HBM Rd, is: fabric.hbm_reads}
      chart.hbm_writes:
        name: HBM Wr
        unit: requests
        formula: TCC_EA0_WRREQ_DRAM_sum / $denom
        about: Writes and atomics bound for this device's own memory.

  - id: 2
    title: Memory Chart Bandwidths
    unit: GB/s
    metrics:
      chart.lds_bw: {name: LDS, is: lds.bw}
      chart.l1_bw: {name: VL1, is: l1.bw}
      chart.l1_l2_bw: {name: VL1_L2, is: l1.l2_bw}
      chart.fabric_read_bw: {name: Fabric_L2 Rd, is: fabric.read_bw}
      chart.fabric_write_bw: {name: Fabric_L2 Wr, is: fabric.write_bw}

chart_boxes:
  cu:
    title: Compute units
    row: 0
    column: 0
    span: 4
    metrics:
      Active: chart.active_cus
      Occupancy: chart.occupancy
      Wave life: wave.life
      Waves: chart.waves
      VGPRs: chart.vector_regs
      SGPRs: chart.scalar_regs
      LDS: chart.shared_bytes
      Scratch: chart.scratch_bytes
  lds:
    title: LDS
    row: 1
    column: 0
    metrics: {Busy: chart.lds_utilization, Latency: chart.lds_latency, Rate: chart.lds_bw}
  l1:
    title: Vector L1
    row: 1
    column: 1
    metrics: {Hits: chart.l1_hit_rate, Stalled: chart.l1_stall, Latency: chart.l1_latency, Rate: chart.l1_bw}
  scache:
    title: Scalar cache
    row: 1
    column: 2
    metrics: {Hits: chart.scache_hit_rate, Latency: scache.latency}
  icache:
    title: Instruction cache
    row: 1
    column: 3
    metrics: {Hits: chart.icache_hit_rate}
  l2:
    title: L2
    row: 2
    column: 1
    span: 3
    metrics:
      Hits: chart.l2_hit_rate
      From L1: chart.l1_l2_bw
      Read lat: chart.l2_read_latency
      Write lat: chart.l2_write_latency
  hbm:
    title: {default: Fabric and HBM, since_mi300: "Fabric, Infinity Cache and HBM"}
    row: 3
    column: 1
    span: 3
    metrics:
      Read lat: chart.fabric_read_latency
      Write lat: chart.fabric_write_latency
      HBM reads: chart.hbm_reads
      HBM writes: chart.hbm_writes

chart_arrows:
  - {from: cu, to: lds, label: Requests, metric: chart.lds_requests}
  - {from: l1, to: cu, label: Reads, metric: chart.l1_reads}
  - {from: cu, to: l1, label: Writes, metric: chart.l1_writes}
  - {from: cu, to: l1, label: Atomics, metric: chart.l1_atomics}
  - {from: scache, to: cu, label: Reads, metric: chart.scache_requests}
  - {from: icache, to: cu, label: Fetches, metric: chart.icache_requests}
  - {from: l2, to: l1, label: Reads, metric: chart.l1_l2_reads}
  - {from: l1, to: l2, label: Writes, metric: chart.l1_l2_writes}
  - {from: l1, to: l2, label: Atomics, metric: chart.l1_l2_atomics}
  - {from: l2, to: scache, label: Reads, metric: chart.scache_l2_reads}
  - {from: l2, to: icache, label: Reads, metric: icache.l2_reads}
  - {from: hbm, to: l2, label: Read, metric: chart.fabric_read_bw}
  - {from: l2, to: hbm, label: Write, metric: chart.fabric_write_bw}
  - {from: l2, to: hbm, label: Atomics, metric: chart.fabric_atomics}
