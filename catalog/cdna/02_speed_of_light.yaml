# Arithmetic rates and pipeline utilisations are defined here, since MI100 has their peaks but no
# table 11.1. The other rows come from the panel of their hardware block.
chips: cdna
panel: {id: 2, title: System Speed-of-Light, alias: sol}

tables:
  - id: 1
    title: System Speed-of-Light
    metrics:
      sol.vector_flops:
        name: VALU FLOPs
        unit: GFLOP/s
        formula: vector_flops / duration
        peak: 128 * cu_ghz
        unbounded: true
        about: >-
          F16, F32 and F64 operations on the vector ALUs, masked lanes included. The peak is one fused
          multiply-add per lane and cycle; packed F16 and F32 instructions can reach twice that.
      sol.vector_iops:
        name: VALU IOPs
        unit: GIOP/s
        formula: vector_iops / duration
        peak: 128 * cu_ghz
        about: 32- and 64-bit integer operations on the vector ALUs, address arithmetic included.
      sol.matrix_flops_f8:
        name: MFMA FLOPs (F8)
        chips: since_mi300
        unit: GFLOP/s
        formula: matrix_f8_ops / duration
        peak: {mi300: 4096 * cu_ghz, gfx950: 8192 * cu_ghz}
        about: 8-bit floating-point operations on the matrix cores.
      sol.matrix_flops_bf16:
        name: MFMA FLOPs (BF16)
        unit: GFLOP/s
        formula: matrix_bf16_ops / duration
        peak: {gfx908: 512 * cu_ghz, gfx90a: 1024 * cu_ghz, mi300: 2048 * cu_ghz, gfx950: 4096 * cu_ghz}
        about: Bfloat16 operations on the matrix cores.
      sol.matrix_flops_f16:
        name: MFMA FLOPs (F16)
        unit: GFLOP/s
        formula: matrix_f16_ops / duration
        peak: {default: 1024 * cu_ghz, mi300: 2048 * cu_ghz, gfx950: 4096 * cu_ghz}
        about: Half-precision operations on the matrix cores.
      sol.matrix_flops_f32:
        name: MFMA FLOPs (F32)
        unit: GFLOP/s
        formula: matrix_f32_ops / duration
        peak: 256 * cu_ghz
        about: Single-precision operations on the matrix cores.
      sol.matrix_flops_f64:
        name: MFMA FLOPs (F64)
        unit: GFLOP/s
        formula: matrix_f64_ops / duration
        peak: {default: 256 * cu_ghz, gfx950: 128 * cu_ghz}
        about: Double-precision operations on the matrix cores.
      sol.matrix_flops_f6f4:
        name: MFMA FLOPs (F6F4)
        chips: gfx950
        unit: GFLOP/s
        formula: matrix_f6f4_ops / duration
        peak: 16384 * cu_ghz
        about: 6- and 4-bit floating-point operations on the matrix cores.
      sol.matrix_iops_i8:
        name: MFMA IOPs (Int8)
        unit: GIOP/s
        formula: matrix_i8_ops / duration
        peak: {default: 1024 * cu_ghz, mi300: 4096 * cu_ghz, gfx950: 8192 * cu_ghz}
        about: 8-bit integer operations on the matrix cores.
      sol.active_cus:
        name: Active CUs
        unit: CUs
        formula: SQ_BUSY_CU_CYCLES / gpu_cycles
        peak: $cu_per_gpu
        about: >-
          Compute units that held a wave, averaged over the launch. Far below the peak, the grid is too
          small, the launch too short, or a few workgroups run long after the rest.
      sol.scalar_utilization:
        name: SALU Utilization
        unit: "%"
        formula: 100 * SQ_ACTIVE_INST_SCA / cu_cycles
        about: Share of the time that the scalar units issued arithmetic or scalar memory instructions.
      sol.vector_utilization:
        name: VALU Utilization
        unit: "%"
        formula: 100 * SQ_ACTIVE_INST_VALU / cu_cycles
        unbounded: {default: false, gfx950: true}
        about: >-
          Share of the time that the vector ALUs executed instructions. Near 100%, only fewer or cheaper
          instructions help. MI350 can issue two at once, and so pass 100%.
      sol.matrix_utilization:
        name: MFMA Utilization
        unit: "%"
        formula: {since_mi200: 100 * SQ_VALU_MFMA_BUSY_CYCLES / (4 * cu_cycles)}
        about: Share of the time that the matrix cores, four to a CU, were busy. A GEMM should keep it high.
      sol.vmem_utilization:
        name: VMEM Utilization
        unit: "%"
        formula: {since_mi200: 100 * (SQ_ACTIVE_INST_FLAT + SQ_ACTIVE_INST_VMEM) / cu_cycles}
        about: Share of the time spent issuing vector memory instructions. Waiting for their data does not count.
      sol.branch_utilization:
        name: Branch Utilization
        unit: "%"
        formula: {since_mi200: 100 * SQ_ACTIVE_INST_MISC / cu_cycles}
        about: Share of the time spent issuing branches and messages.
      sol.active_lanes: {is: compute.active_lanes}
      sol.ipc: {is: compute.ipc}
      sol.occupancy: {is: wave.occupancy}
      sol.lds_bw: {name: Theoretical LDS Bandwidth, is: lds.bw}
      sol.lds_conflicts_per_access: {name: LDS Bank Conflicts/Access, is: lds.conflicts_per_access}
      sol.l1_hit_rate: {name: vL1D Cache Hit Rate, is: l1.hit_rate}
      sol.l1_bw: {name: vL1D Cache BW, is: l1.bw}
      sol.l2_hit_rate: {name: L2 Cache Hit Rate, is: l2.hit_rate}
      sol.l2_bw: {name: L2 Cache BW, is: l2.bw}
      sol.fabric_read_bw: {name: L2-Fabric Read BW, is: fabric.read_bw}
      sol.fabric_write_bw: {name: L2-Fabric Write BW, is: fabric.write_bw}
      sol.fabric_read_latency: {name: L2-Fabric Read Latency, is: fabric.read_latency}
      sol.fabric_write_latency: {name: L2-Fabric Write Latency, is: fabric.write_latency}
      sol.scache_hit_rate:
        name: sL1D Cache Hit Rate
        unit: "%"
        formula: 100 * SQC_DCACHE_HITS / (SQC_DCACHE_HITS + SQC_DCACHE_MISSES)
        about: Share of scalar cache lookups that hit, leaving out misses on a line already on its way.
      sol.scache_bw:
        name: sL1D Cache BW
        unit: GB/s
        formula: 64 * SQC_DCACHE_REQ / duration
        peak: 64 * ghz * $sqc_per_gpu
        about: Bytes looked up in the scalar caches, at a whole 64-byte line for each request.
      sol.icache_hit_rate:
        name: L1I Hit Rate
        unit: "%"
        formula: 100 * SQC_ICACHE_HITS / (SQC_ICACHE_HITS + SQC_ICACHE_MISSES)
        about: Share of instruction cache lookups that hit, leaving out misses on a line already on its way.
      sol.icache_bw:
        name: L1I BW
        unit: GB/s
        formula: 64 * SQC_ICACHE_REQ / duration
        peak: 64 * ghz * $sqc_per_gpu
        about: Bytes looked up in the instruction caches, at a whole 64-byte line for each request.
      sol.icache_fetch_latency: {name: L1I Fetch Latency, is: icache.fetch_latency}
      sol.cu_utilization: {name: CU Utilization, is: scheduler.cu_utilization}
      sol.dual_issue_utilization: {chips: gfx950, is: compute.dual_issue_utilization}
