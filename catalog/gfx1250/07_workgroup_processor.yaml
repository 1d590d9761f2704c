# An instruction counts once for its wave, however many lanes are active. The vector ALU has a core
# and a side multiply-accumulate pipeline (CMACC, SMACC), one for doubles, and the matrix core (XDL).
chips: gfx1250
panel: {id: 7, title: Workgroup Processor (WGP), alias: wgp}

terms:
  scalar_load_bytes: 4 * SQC_SMEM_LOAD_DWORDS_sum

tables:
  - id: 1
    title: Utilization
    metrics:
      wgp.utilization:
        name: WGP Utilization
        unit: "%"
        formula: 100 * SQG_BUSY_CYCLES_sum / SQG_CYCLES_sum
        about: Share of the time that the WGPs had waves to run. Low values mean a small grid or a short launch.
      wgp.reference_cycles:
        name: Wall Clock
        unit: cycles
        formula: SQG_REFCLKS_sum
        about: Ticks of the fixed reference clock during the launch, added over every block that counts them.
      wgp.active:
        name: Active WGPs
        unit: WGPs
        formula: SQG_LEVEL_WGP_ACTIVE_ACCUM / SQG_CYCLES_sum
        peak: $cu_per_gpu
        about: WGPs that held a wave in the average cycle.

  - id: 2
    title: Wavefront Launch Stats
    unit: registers
    metrics:
      launch.grid_size:
        name: Grid Size
        unit: work-items
        formula: grid_size
        about: Work-items in the whole launch, which is workgroups times their size.
      launch.group_size:
        name: Workgroup Size
        unit: work-items
        formula: group_size
        about: Work-items in a workgroup. Anything but a multiple of 32 leaves lanes idle.
      launch.vector_regs:
        name: VGPRs
        formula: vector_regs
        about: Vector registers allocated to each work-item. The more it has, the fewer waves fit on a SIMD.
      launch.accum_regs:
        name: AGPRs
        formula: accum_regs
        about: Matrix accumulation registers allocated to each work-item, as the collector reports them.
      launch.scalar_regs:
        name: SGPRs
        formula: scalar_regs
        about: Scalar registers allocated to each wave.
      launch.shared_bytes:
        name: LDS Allocation
        unit: bytes
        formula: shared_bytes
        about: LDS allocated to each workgroup. The more it has, the fewer workgroups fit on a WGP.
      launch.scratch_bytes:
        name: Scratch Allocation
        unit: bytes per work-item
        formula: scratch_bytes
        about: Private memory for spilled registers, the stack and indexed local arrays. It is as slow as global memory.

  - id: 3
    title: Wave Dispatch
    metrics:
      launch.waves:
        name: Dispatched Waves
        unit: waves
        formula: SQG_WAVES_sum
        about: Waves in the launch.
      launch.threads:
        name: Dispatched Threads
        unit: work-items
        formula: SQG_ITEMS_sum
        about: Work-items that ran. Fewer than 32 for each wave mean that waves start partly empty.

  - id: 4
    title: Wave Life
    metrics:
      wave.life:
        name: Wave Life
        unit: cycles
        formula: SQG_WAVE_CYCLES_sum / SQG_WAVES_sum
        about: How long the average wave stays on its WGP.

  - id: 5
    title: Wave Instruction Mix
    unit: instructions
    metrics:
      inst.total:
        name: Total Instructions
        formula: SQ_INSTS_ALL_sum / $denom
        about: Instructions of all kinds.
      inst.internal:
        name: Instructions - Internal
        formula: SQ_INSTS_INTERNAL_sum / $denom
        about: Instructions that need no execution unit, such as waits and no-ops.
      inst.vector:
        name: Instructions - VALU
        formula: SQ_INSTS_VALU_sum / $denom
        about: Vector ALU instructions. Table 7.8 splits them by pipeline.
      inst.scalar:
        name: Instructions - SALU
        formula: SQ_INSTS_SALU_sum / $denom
        about: Scalar ALU instructions, which handle loop counters, masks and values that all lanes share.
      inst.smem:
        name: Instructions - SMEM
        formula: SQ_INSTS_SMEM_sum / $denom
        about: Scalar memory instructions, which load kernel arguments and constants.
      inst.trans:
        name: Instructions - Transcendental
        formula: SQ_INSTS_VALU_TRANS_sum / $denom
        about: Reciprocals, roots, exponentials, logarithms and sines, each slower than an addition.
      inst.f64:
        name: Instructions - Double Precision
        formula: SQ_INSTS_VALU_DP_sum / $denom
        about: Instructions on the double-precision pipeline. In single-precision code, look for a literal without its f.
      inst.vmem:
        name: Instructions - VMEM
        formula: SQ_INSTS_TEX_sum / $denom
        about: Vector loads, stores and atomics on global, generic and scratch memory.
      inst.lds:
        name: Instructions - LDS
        formula: SQ_INSTS_LDS_sum / $denom
        about: LDS loads, stores and atomics, and the lane shuffles that go through it.

  - id: 6
    title: VMEM Instruction Mix
    unit: instructions
    metrics:
      inst.flat:
        name: Instructions - VMEM Flat
        formula: SQ_INSTS_FLAT_sum / $denom
        about: Memory instructions on a generic pointer (flat_*), whose address space the compiler could not tell.
      inst.global_scratch:
        name: Instructions - Global Scratch
        formula: SQ_INSTS_VEC32_GLOBAL_SCRATCH_sum / $denom
        about: Memory instructions on global or scratch memory (global_* and scratch_*).
      inst.flat_reads:
        name: Instructions - Flat Load
        formula: SQ_INSTS_FLAT_LOAD_sum / $denom
        about: Loads through a generic pointer.
      inst.flat_writes:
        name: Instructions - Flat Store
        formula: SQ_INSTS_FLAT_STORE_sum / $denom
        about: Stores through a generic pointer.
      inst.buffer_reads:
        name: Instructions - Buffer Load
        formula: SQ_INSTS_BUFFER_LOAD_sum / $denom
        about: Loads through a buffer descriptor.
      inst.buffer_writes:
        name: Instructions - Buffer Store
        formula: SQ_INSTS_BUFFER_STORE_sum / $denom
        about: Stores through a buffer descriptor.
      inst.global_scratch_reads:
        name: Instructions - Global Scratch Load
        formula: SQ_INSTS_VEC32_GLOBAL_SCRATCH_LOAD_sum / $denom
        about: Loads from global or scratch memory. Wider loads move the same data in fewer.
      inst.global_scratch_writes:
        name: Instructions - Global Scratch Store
        formula: SQ_INSTS_VEC32_GLOBAL_SCRATCH_STORE_sum / $denom
        about: Stores to global or scratch memory, register spills among them.
      inst.global_scratch_atomics:
        name: Instructions - Global Scratch Atomics
        formula: SQ_INSTS_VEC32_GLOBAL_SCRATCH_ATOMIC_sum / $denom
        about: Atomics on global memory.
      inst.returning_atomics:
        name: Instructions - VMEM Atomic RTN
        formula: SQ_INSTS_TEX_ATOMIC_RTN_sum / $denom
        about: Memory atomics that return the old value, for which the wave must wait.
      inst.posted_atomics:
        name: Instructions - VMEM Atomic NORTN
        formula: SQ_INSTS_TEX_ATOMIC_NORTN_sum / $denom
        about: Memory atomics that return nothing, so the wave goes on at once.
      inst.multicast_loads:
        name: Instructions - Multicast Load
        formula: SQ_INSTS_MULTICAST_LOAD_sum / $denom
        about: Loads whose data goes to several workgroups of a cluster.
      inst.async_loads:
        name: Instructions - Async Load
        formula: SQ_INSTS_ASYNC_LOAD_sum / $denom
        about: Copies from global memory into the LDS that use no registers.
      inst.async_stores:
        name: Instructions - Async Store
        formula: SQ_INSTS_ASYNC_STORE_sum / $denom
        about: Copies from the LDS to global memory that use no registers.
      inst.tdm:
        name: Instructions - TDM
        formula: SQ_INSTS_TDM_sum / $denom
        about: Instructions for the tensor data mover, which copies a whole tile between global memory and the LDS.

  - id: 7
    title: LDS Instruction Mix
    unit: instructions
    metrics:
      lds.instructions:
        name: Total LDS Instructions
        formula: SQ_INSTS_VEC32_LDS_sum / $denom
        about: LDS instructions of 32-lane waves. The next rows divide them up.
      lds.loads:
        name: Instructions - LDS Load
        formula: SQ_INSTS_VEC32_LDS_LOAD_sum / $denom
        about: Loads from the LDS.
      lds.stores:
        name: Instructions - LDS Store
        formula: SQ_INSTS_VEC32_LDS_STORE_sum / $denom
        about: Stores to the LDS.
      lds.returning_atomics:
        name: Instructions - LDS Atomic RTN
        formula: SQ_INSTS_VEC32_LDS_ATOMIC_RTN_sum / $denom
        about: LDS atomics that return the old value.
      lds.posted_atomics:
        name: Instructions - LDS Atomic NORTN
        formula: SQ_INSTS_VEC32_LDS_ATOMIC_NORTN_sum / $denom
        about: LDS atomics that return nothing.
      lds.other_instructions:
        name: Instructions - LDS Other
        formula: SQ_INSTS_VEC32_LDS_OTHER_sum / $denom
        about: LDS instructions of any other kind, such as lane shuffles.

  - id: 8
    title: VALU Instruction Mix
    unit: instructions
    metrics:
      inst.vector_total: {name: Total VALU Instructions, is: inst.vector}
      inst.vector_trans: {name: VALU Instructions - Trans, is: inst.trans}
      inst.vector_f64: {name: VALU Instructions - Double Precision, is: inst.f64}
      inst.vector_core:
        name: VALU Instructions - CMACC
        formula: SQ_INSTS_VALU_CMACC_sum / $denom
        about: Instructions on the core multiply-accumulate pipeline.
      inst.vector_side:
        name: VALU Instructions - SMACC
        formula: SQ_INSTS_VALU_SMACC_sum / $denom
        about: Instructions on the side multiply-accumulate pipeline, which works beside the core one.
      inst.vector_xdl:
        name: VALU Instructions - XDL
        formula: SQ_INSTS_VALU_XDLMACC_sum / $denom
        about: Instructions on the matrix core's pipeline.
      inst.matrix:
        name: VALU Instructions - WMMA
        formula: SQ_INSTS_VEC32_VALU_WMMA_sum / $denom
        about: Matrix multiply-accumulate instructions.

  - id: 9
    title: VALU FLOPs and IOPs Counting
    unit: operations
    metrics:
      ops.vector_integer:
        name: VALU Integer Operations
        formula: vector_iops / $denom
        about: Integer operations on the vector ALUs, address arithmetic included.
      ops.vector_f16:
        name: VALU FP Operations - FP16
        formula: SP_VALU_FLOPS_FP16_sum / $denom
        about: Half-precision operations on the vector ALUs, without the transcendental ones.
      ops.trans_f16:
        name: VALU FP Operations - FP16 Trans
        formula: SP_VALU_FLOPS_FP16_TRANS_sum / $denom
        about: Half-precision transcendental operations.
      ops.vector_f32:
        name: VALU FP Operations - FP32
        formula: SP_VALU_FLOPS_FP32_sum / $denom
        about: Single-precision operations on the vector ALUs, without the transcendental ones.
      ops.trans_f32:
        name: VALU FP Operations - FP32 Trans
        formula: SP_VALU_FLOPS_FP32_TRANS_sum / $denom
        about: Single-precision transcendental operations.
      ops.vector_f64:
        name: VALU FP Operations - FP64
        formula: SP_VALU_FLOPS_FP64_sum / $denom
        about: Double-precision operations on the vector ALUs, without the transcendental ones.
      ops.trans_f64:
        name: VALU FP Operations - FP64 Trans
        formula: SP_VALU_FLOPS_FP64_TRANS_sum / $denom
        about: Double-precision transcendental operations.

  - id: 10
    title: WMMA Instruction FLOPs and IOPs Counting
    unit: operations
    metrics:
      ops.matrix_f32:
        name: WMMA FP Operations - FP32
        formula: matrix_f32_ops / $denom
        about: Single-precision operations on the matrix cores.
      ops.matrix_f64:
        name: WMMA FP Operations - FP64
        formula: matrix_f64_ops / $denom
        about: Double-precision operations on the matrix cores.
      ops.matrix_f16:
        name: WMMA FP Operations - FP16
        formula: matrix_f16_ops / $denom
        about: Half-precision operations on the matrix cores.
      ops.bf16:
        name: WMMA FP Operations - BF16
        formula: matrix_bf16_ops / $denom
        about: Bfloat16 operations on the matrix cores.
      ops.f8:
        name: WMMA FP Operations - FP8
        formula: matrix_f8_ops / $denom
        about: 8-bit floating-point operations on the matrix cores.
      ops.f6:
        name: WMMA FP Operations - FP6
        formula: matrix_f6_ops / $denom
        about: 6-bit floating-point operations on the matrix cores.
      ops.f4:
        name: WMMA FP Operations - FP4
        formula: matrix_f4_ops / $denom
        about: 4-bit floating-point operations on the matrix cores.
      ops.f6f4:
        name: WMMA FP Operations - FP6FP4
        formula: matrix_f6f4_ops / $denom
        about: Matrix operations that mix 6- and 4-bit floats.
      ops.i8:
        name: WMMA Int Operations - Int8
        formula: matrix_i8_ops / $denom
        about: 8-bit integer operations on the matrix cores.
      ops.i4:
        name: WMMA Int Operations - Int4
        formula: matrix_i4_ops / $denom
        about: 4-bit integer operations on the matrix cores.

  - id: 11
    title: Instruction Issue Stalls
    metrics:
      tdm.issue_stall:
        name: TDM Issue Stall Rate
        unit: "%"
        formula: 100 * SQ_INST_ISSUE_TDM_STALL_sum / wgp_busy_cycles
        about: Share of the WGPs' busy time that the tensor data mover could not take another instruction.

  - id: 12
    title: Compute Pipeline Utilization
    unit: "%"
    metrics:
      compute.core_utilization:
        name: Pipeline Utilization - CMACC
        formula: 100 * SQ_INST_CYCLES_VALU_CORE_sum / wgp_busy_cycles
        about: Share of the WGPs' busy time that the core pipeline worked. If high, only fewer or cheaper instructions help.
      compute.side_utilization:
        name: Pipeline Utilization - SMACC
        formula: 100 * SQ_INST_CYCLES_VALU_SIDE_sum / wgp_busy_cycles
        about: Share of the WGPs' busy time that the side pipeline worked.
      compute.f64_utilization:
        name: Pipeline Utilization - Double Precision
        formula: 100 * SQ_INST_CYCLES_VALU_DP_sum / wgp_busy_cycles
        about: Share of the WGPs' busy time that the double-precision pipeline worked.
      compute.matrix_utilization:
        name: Pipeline Utilization - XDL
        formula: 100 * SQ_INST_CYCLES_VALU_WMMA_sum / wgp_busy_cycles
        about: Share of the WGPs' busy time that the matrix cores worked. A GEMM should keep it high.

  - id: 13
    title: WGP Latencies
    metrics:
      lds.latency:
        name: LDS Access Latency
        unit: cycles
        formula: SQ_INST_LEVEL_LDS_ACCUM / SQ_INSTS_LDS_sum
        about: Time from issuing an LDS instruction to its completion. Conflicts and queueing raise it.

  - id: 14
    title: WGP-TXA Interface
    unit: "%"
    metrics:
      wgp.request_bus_utilization:
        name: WGP-GL0 Request Bus Util
        formula: 100 * SQ_INST_CYCLES_TEX_sum / wgp_busy_cycles
        about: Share of the WGPs' busy time spent sending requests to the address unit.
      wgp.lds_bus_utilization:
        name: WGP-GL0 LDS Request Bus Util
        formula: 100 * SQ_INST_CYCLES_LDS_sum / wgp_busy_cycles
        about: Share of the WGPs' busy time spent sending LDS requests.
      wgp.vmem_bus_utilization:
        name: WGP-GL0 VMEM Request Bus Util
        formula: 100 * SQ_INST_CYCLES_VMEM_sum / wgp_busy_cycles
        about: Share of the WGPs' busy time spent sending vector memory requests. Waiting for their data does not count.
      wgp.read_bus_utilization:
        name: WGP-GL0 VMEM Read Request Bus Util
        formula: 100 * SQ_INST_CYCLES_VMEM_LOAD_sum / wgp_busy_cycles
        about: Share of the WGPs' busy time spent sending the addresses of loads.
      wgp.write_bus_utilization:
        name: WGP-GL0 VMEM Write Request Bus Util
        formula: 100 * SQ_INST_CYCLES_VMEM_STORE_sum / wgp_busy_cycles
        about: Share of the WGPs' busy time spent sending the addresses and data of stores.
      wgp.row0_bus_utilization:
        name: Bus Utilization - Row0
        formula: 100 * SQ_VMEM_REQ_ROW0_BUSY_CYCLES_sum / wgp_busy_cycles
        about: Share of the WGPs' busy time that the first of their two request buses was in use.
      wgp.row0_bus_stall:
        name: Bus Stall Rate - Row0
        formula: 100 * SQ_VMEM_REQ_ROW0_STALL_CYCLES_sum / wgp_busy_cycles
        about: Share of the WGPs' busy time that the first request bus waited for the address unit.
      wgp.row1_bus_utilization:
        name: Bus Utilization - Row1
        formula: 100 * SQ_VMEM_REQ_ROW1_BUSY_CYCLES_sum / wgp_busy_cycles
        about: Share of the WGPs' busy time that the second request bus was in use.
      wgp.row1_bus_stall:
        name: Bus Stall Rate - Row1
        formula: 100 * SQ_VMEM_REQ_ROW1_STALL_CYCLES_sum / wgp_busy_cycles
        about: Share of the WGPs' busy time that the second request bus waited for the address unit.

  - id: 15
    title: WGP-TXD Interface
    metrics:
      wgp.return_bus_utilization:
        name: TXD Data Bus Utilization
        unit: "%"
        formula: 100 * SP_VGPR_TDLDS_DATA_WR_sum / wgp_busy_cycles
        about: Share of the WGPs' busy time that data from GL0 or the LDS was being written to registers.

  - id: 16
    title: Instruction Cache
    metrics:
      icache.hit_rate:
        name: Icache Hit Rate
        unit: "%"
        formula: 100 * SQC_ICACHE_HITS_sum / (SQC_ICACHE_HITS_sum + SQC_ICACHE_MISSES_sum)
        about: >-
          Share of instruction lookups that hit. If it is low in a long kernel, the hot loop is too large,
          often from unrolling or inlining.

  - id: 17
    title: Scalar Data Cache
    metrics:
      scache.hit_rate:
        name: Dcache Hit Rate
        unit: "%"
        formula: 100 * SQC_DCACHE_HITS_sum / SQC_DCACHE_REQ_sum
        about: Share of all requests to the scalar cache that hit. Large tables of constants lower it.
      scache.load_bytes:
        name: Dcache Request Bandwidth
        unit: bytes
        formula: scalar_load_bytes / $denom
        about: Bytes that scalar loads ask for. Despite its name it is an amount; scache.load_bw is the rate.

  - id: 18
    title: SQC-GL1 Interface
    metrics:
      scache.gl1_stall:
        name: Interface Stall Rate
        unit: "%"
        formula: 100 * SQC_TC_STALL_sum / wgp_busy_cycles
        about: Share of the WGPs' busy time that a miss of the scalar or instruction cache waited for GL1 to take it.
