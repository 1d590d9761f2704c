chips: cdna
panel: {id: 11, title: Compute Units - Compute Pipeline, alias: cu_pipe}

tables:
  - id: 1
    title: Compute Speed-of-Light
    chips: since_mi200
    metrics:
      compute.vector_flops: {is: sol.vector_flops}
      compute.vector_iops: {is: sol.vector_iops}
      compute.matrix_flops_f8: {chips: since_mi300, is: sol.matrix_flops_f8}
      compute.matrix_flops_bf16: {is: sol.matrix_flops_bf16}
      compute.matrix_flops_f16: {is: sol.matrix_flops_f16}
      compute.matrix_flops_f32: {is: sol.matrix_flops_f32}
      compute.matrix_flops_f64: {is: sol.matrix_flops_f64}
      compute.matrix_flops_f6f4: {chips: gfx950, is: sol.matrix_flops_f6f4}
      compute.matrix_iops_i8: {name: MFMA IOPs (INT8), is: sol.matrix_iops_i8}

  - id: 2
    title: Pipeline Statistics
    metrics:
      compute.ipc:
        name: IPC
        unit: instructions per cycle
        formula: SQ_INSTS / SQ_BUSY_CU_CYCLES
        peak: 5
        about: >-
          Instructions that a busy compute unit issues in a cycle. Each must be of a different kind, so
          vector arithmetic alone stops at 1.
      compute.issued_ipc:
        name: IPC (Issued)
        unit: instructions per cycle
        formula: >-
          (SQ_INSTS_VALU + SQ_INSTS_VMEM + SQ_INSTS_SALU + SQ_INSTS_SMEM + SQ_INSTS_BRANCH + SQ_INSTS_SENDMSG
          + SQ_INSTS_VSKIPPED + SQ_INSTS_LDS) / SQ_ACTIVE_INST_ANY
        about: >-
          Instructions over the issue cycles that waves spent on them, without waits and no-ops.
          Below 1, instructions take several cycles each.
      compute.scalar_utilization: {is: sol.scalar_utilization}
      compute.vector_utilization: {is: sol.vector_utilization}
      compute.co_issue_efficiency:
        name: VALU Co-Issue Efficiency
        chips: gfx950
        unit: "%"
        formula: 100 * SQ_ACTIVE_INST_VALU2 / (SQ_ACTIVE_INST_VALU - SQ_ACTIVE_INST_VALU2)
        about: Share of the cycles that issued a vector instruction in which a second was issued with it.
      compute.vmem_utilization: {chips: since_mi200, is: sol.vmem_utilization}
      compute.branch_utilization: {chips: since_mi200, is: sol.branch_utilization}
      compute.active_lanes:
        name: VALU Active Threads
        unit: work-items
        formula: SQ_THREAD_CYCLES_VALU / SQ_ACTIVE_INST_VALU
        peak: $wave_size
        about: Lanes that are active in the average vector instruction. Divergent branches and partial waves lower it.
      compute.matrix_utilization: {chips: since_mi200, is: sol.matrix_utilization}
      compute.matrix_instruction_cycles:
        name: MFMA Instruction Cycles
        chips: since_mi200
        unit: cycles per instruction
        formula: SQ_VALU_MFMA_BUSY_CYCLES / SQ_INSTS_MFMA
        about: How long the average matrix instruction occupies its core. Larger tiles take longer.
      compute.vmem_latency:
        name: VMEM Latency
        chips: since_mi200
        unit: cycles
        formula: SQ_INST_LEVEL_VMEM_ACCUM / SQ_INSTS_VMEM
        about: Time from issuing a vector memory instruction to its completion. It grows as the memory system queues.
      compute.smem_latency:
        name: SMEM Latency
        chips: since_mi200
        unit: cycles
        formula: SQ_INST_LEVEL_SMEM_ACCUM / SQ_INSTS_SMEM
        about: Time from issuing a scalar memory instruction to its completion.
      compute.dual_issue_utilization:
        name: Dual-issue VALU Utilization
        chips: gfx950
        unit: "%"
        formula: 100 * SQ_ACTIVE_INST_VALU2 / cu_cycles
        about: Share of the time that the vector ALUs issued two instructions at once.

  - id: 3
    title: Arithmetic Operations
    chips: since_mi200
    unit: operations
    metrics:
      ops.float:
        name: FLOPs (Total)
        formula: total_flops / $denom
        about: Floating-point operations of every precision, on the vector ALUs and the matrix cores.
      ops.integer:
        name: IOPs (Total)
        formula: total_iops / $denom
        about: Integer operations on the vector ALUs and the matrix cores.
      ops.f8:
        name: F8 OPs
        chips: since_mi300
        formula: matrix_f8_ops / $denom
        about: 8-bit floating-point operations, all on the matrix cores.
      ops.f16:
        name: F16 OPs
        formula: (vector_f16_ops + matrix_f16_ops) / $denom
        about: Half-precision operations, vector and matrix.
      ops.bf16:
        name: BF16 OPs
        formula: matrix_bf16_ops / $denom
        about: Bfloat16 operations on the matrix cores.
      ops.f32:
        name: F32 OPs
        formula: (vector_f32_ops + matrix_f32_ops) / $denom
        about: Single-precision operations, vector and matrix.
      ops.f64:
        name: F64 OPs
        formula: (vector_f64_ops + matrix_f64_ops) / $denom
        about: Double-precision operations, vector and matrix.
      ops.f6f4:
        name: F6F4 OPs
        chips: gfx950
        formula: matrix_f6f4_ops / $denom
        about: 6- and 4-bit floating-point operations, all on the matrix cores.
      ops.i8:
        name: INT8 OPs
        formula: matrix_i8_ops / $denom
        about: 8-bit integer operations on the matrix cores.
