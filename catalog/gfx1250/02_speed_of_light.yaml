chips: gfx1250
panel: {id: 2, title: System Speed-of-Light, alias: sol}

tables:
  - id: 1
    title: System Speed-of-Light
    unit: GFLOP/s
    metrics:
      sol.vector_flops_f16:
        name: VALU FLOPs (FP16)
        formula: SP_VALU_FLOPS_FP16_sum / duration
        peak: 128 * cu_ghz
        about: Half-precision operations on the vector ALUs, without the transcendental ones.
      sol.vector_flops_f32:
        name: VALU FLOPs (FP32)
        formula: SP_VALU_FLOPS_FP32_sum / duration
        peak: 64 * cu_ghz
        about: Single-precision operations on the vector ALUs, without the transcendental ones.
      sol.vector_flops_f64:
        name: VALU FLOPs (FP64)
        formula: SP_VALU_FLOPS_FP64_sum / duration
        peak: 32 * cu_ghz
        about: Double-precision operations on the vector ALUs, without the transcendental ones.
      sol.vector_iops:
        name: VALU IOPs
        unit: GIOP/s
        formula: vector_iops / duration
        peak: 64 * cu_ghz
        about: Integer operations on the vector ALUs, address arithmetic included.
      sol.trans_flops_f16:
        name: VALU Trans FLOPs (FP16)
        formula: SP_VALU_FLOPS_FP16_TRANS_sum / duration
        peak: 64 * cu_ghz
        about: Half-precision reciprocals, roots, exponentials, logarithms and sines.
      sol.trans_flops_f32:
        name: VALU Trans FLOPs (FP32)
        formula: SP_VALU_FLOPS_FP32_TRANS_sum / duration
        peak: 32 * cu_ghz
        about: Single-precision reciprocals, roots, exponentials, logarithms and sines.
      sol.trans_flops_f64:
        name: VALU Trans FLOPs (FP64)
        formula: SP_VALU_FLOPS_FP64_TRANS_sum / duration
        peak: 16 * cu_ghz
        about: Double-precision reciprocals and roots.
      sol.matrix_flops_f64:
        name: WMMA FLOPs (FP64)
        formula: matrix_f64_ops / duration
        peak: 16384 * cu_ghz
        about: Double-precision operations on the matrix cores.
      sol.matrix_flops_f32:
        name: WMMA FLOPs (FP32)
        formula: matrix_f32_ops / duration
        peak: 16384 * cu_ghz
        about: Single-precision operations on the matrix cores.
      sol.matrix_flops_f16:
        name: WMMA FLOPs (FP16)
        formula: matrix_f16_ops / duration
        peak: 131072 * cu_ghz
        about: Half-precision operations on the matrix cores.
      sol.matrix_flops_bf16:
        name: WMMA FLOPs (BF16)
        formula: matrix_bf16_ops / duration
        peak: 131072 * cu_ghz
        about: Bfloat16 operations on the matrix cores.
      sol.matrix_flops_f8:
        name: WMMA FLOPs (FP8)
        formula: matrix_f8_ops / duration
        peak: 131072 * cu_ghz
        about: 8-bit floating-point operations on the matrix cores.
      sol.matrix_flops_f6:
        name: WMMA FLOPs (FP6)
        formula: matrix_f6_ops / duration
        peak: 131072 * cu_ghz
        about: 6-bit floating-point operations on the matrix cores.
      sol.matrix_flops_f4:
        name: WMMA FLOPs (FP4)
        formula: matrix_f4_ops / duration
        peak: 131072 * cu_ghz
        about: 4-bit floating-point operations on the matrix cores.
      sol.matrix_iops_i8:
        name: WMMA IOPs (Int8)
        unit: GIOP/s
        formula: matrix_i8_ops / duration
        peak: 131072 * cu_ghz
        about: 8-bit integer operations on the matrix cores.
      sol.matrix_iops_i4:
        name: WMMA IOPs (Int4)
        unit: GIOP/s
        formula: matrix_i4_ops / duration
        peak: 131072 * cu_ghz
        about: 4-bit integer operations on the matrix cores.
      sol.active_cus: {is: wgp.active, unit: CUs}
      sol.ipc:
        name: IPC
        unit: instructions per cycle
        formula: (SQ_INSTS_ALL_sum - SQ_INSTS_INTERNAL_sum) / wgp_busy_cycles
        peak: 5
        about: Instructions that a busy WGP issues in a cycle, without waits, no-ops and other internal ones.
      sol.occupancy:
        name: Wavefront Occupancy
        unit: waves
        formula: SQG_WAVE_CYCLES_sum / gpu_cycles
        peak: $max_waves_per_cu * $cu_per_gpu
        about: Waves resident on the whole GPU, averaged over the launch. More waves hide more latency.
      sol.lds_load_bw: {name: LDS Read Bandwidth, is: lds.load_bw}
      sol.lds_store_bw: {name: LDS Write Bandwidth, is: lds.store_bw}
      sol.lds_conflicts_per_access:
        name: LDS Bank Conflicts/Access
        unit: conflicts per access
        formula: TX_VMW_LDS_BANK_CONFLICT_sum / lds_useful_cycles
        peak: 64
        about: >-
          Cycles lost to bank conflicts for each cycle of useful work. At 1, accesses take twice as long as
          they need to. Padding or swizzling the rows of a tile removes them.
      sol.l1_hit_rate: {name: GL0 Hit Rate, is: l1.hit_rate}
      sol.l1_bw:
        name: GL0 Cache BW
        unit: GB/s
        formula: l1_bytes / duration
        peak: 256 * cu_ghz
        about: Bytes that loads, stores and atomics move through GL0.
      sol.gl1_utilization: {name: GL1A Busy Rate, is: gl1.arbiter_utilization}
      sol.l2_hit_rate: {is: l2.hit_rate}
      sol.l2_bw:
        name: GL2 Cache BW
        unit: GB/s
        formula: 256 * GL2C_REQ_sum / duration
        peak: 256 * ghz * $total_l2_chan
        about: Bytes looked up in GL2, at a whole 256-byte line for each request, however little of it is used.
      sol.fabric_read_bw: {name: GL2 to DRAM Read BW, is: hbm.read_bw}
      sol.fabric_write_bw: {name: GL2 to DRAM Write BW, is: hbm.write_bw}
      sol.fabric_read_latency:
        name: GL2 to DRAM Read Latency
        unit: cycles
        formula: GC_EA_SE_SARB_OUTSTANDING_DRAM_RD_sum / GC_EA_SE_DRAM_RD_CMD_POP_sum
        about: Time from a read leaving the EA for HBM to its data coming back. It climbs as memory nears saturation.
      sol.fabric_write_latency:
        name: GL2 to DRAM Write Latency
        unit: cycles
        formula: GC_EA_SE_SARB_OUTSTANDING_DRAM_WR_sum / GC_EA_SE_DRAM_WR_CMD_POP_sum
        about: Time from a write leaving the EA for HBM to its acknowledgement.
      sol.scache_hit_rate:
        name: Scalar Data Cache Hit Rate
        unit: "%"
        formula: 100 * SQC_DCACHE_HITS_sum / (SQC_DCACHE_HITS_sum + SQC_DCACHE_MISSES_sum)
        about: Share of scalar cache lookups that hit, leaving out misses on a line already on its way.
      sol.scache_bw:
        name: Scalar Data Cache BW
        unit: GB/s
        formula: 64 * SQC_DCACHE_REQ_sum / duration
        peak: 64 * ghz * $sqc_per_gpu
        about: Bytes looked up in the scalar caches, at 64 for each request.
      sol.icache_hit_rate: {name: Instruction Cache Hit Rate, is: icache.hit_rate}
      sol.icache_bw:
        name: Instruction Cache BW
        unit: GB/s
        formula: 64 * SQC_ICACHE_REQ_sum / duration
        peak: 64 * ghz * $sqc_per_gpu
        about: Bytes looked up in the instruction caches, at 64 for each request.
      sol.icache_fetch_latency:
        name: Instruction Cache Fetch Latency
        unit: cycles
        formula: SQ_IFETCH_LEVEL_ACCUM / SQ_IFETCH_REQS_sum
        about: Time that a wave's instruction fetch takes, misses included.
