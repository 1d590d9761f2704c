# The work that one launch does: its operations, and the bytes that it moves at each level of memory.
chips: cdna

terms:
  # A vector instruction counts as 64 lanes, masked or not, and a fused multiply-add as two
  # operations. MI100 has none of these counters.
  vector_f16_ops:
    since_mi200: 64 * (SQ_INSTS_VALU_ADD_F16 + SQ_INSTS_VALU_MUL_F16 + SQ_INSTS_VALU_TRANS_F16 + 2 * SQ_INSTS_VALU_FMA_F16)
    gfx908: None
  vector_f32_ops:
    since_mi200: 64 * (SQ_INSTS_VALU_ADD_F32 + SQ_INSTS_VALU_MUL_F32 + SQ_INSTS_VALU_TRANS_F32 + 2 * SQ_INSTS_VALU_FMA_F32)
    gfx908: None
  vector_f64_ops:
    since_mi200: 64 * (SQ_INSTS_VALU_ADD_F64 + SQ_INSTS_VALU_MUL_F64 + SQ_INSTS_VALU_TRANS_F64 + 2 * SQ_INSTS_VALU_FMA_F64)
    gfx908: None
  vector_iops:
    since_mi200: 64 * (SQ_INSTS_VALU_INT32 + SQ_INSTS_VALU_INT64)
    gfx908: None

  # The matrix cores count in units of 512 operations. A chip does none of a type that it lacks.
  matrix_f6f4_ops: {default: 0, gfx950: 512 * SQ_INSTS_VALU_MFMA_MOPS_F6F4}
  matrix_f8_ops: {default: 0, since_mi300: 512 * SQ_INSTS_VALU_MFMA_MOPS_F8}
  matrix_bf16_ops: {gfx908: None, since_mi200: 512 * SQ_INSTS_VALU_MFMA_MOPS_BF16}
  matrix_f16_ops: {gfx908: None, since_mi200: 512 * SQ_INSTS_VALU_MFMA_MOPS_F16}
  matrix_f32_ops: {gfx908: None, since_mi200: 512 * SQ_INSTS_VALU_MFMA_MOPS_F32}
  matrix_f64_ops: {gfx908: None, since_mi200: 512 * SQ_INSTS_VALU_MFMA_MOPS_F64}
  matrix_i8_ops: {gfx908: None, since_mi200: 512 * SQ_INSTS_VALU_MFMA_MOPS_I8}

  vector_flops: vector_f16_ops + vector_f32_ops + vector_f64_ops
  matrix_flops: matrix_f6f4_ops + matrix_f8_ops + matrix_bf16_ops + matrix_f16_ops + matrix_f32_ops + matrix_f64_ops
  total_flops: vector_flops + matrix_flops
  total_iops: vector_iops + matrix_i8_ops

  # LDS: every bank can move 4 bytes in a cycle. MI350 has 64 banks, though sysinfo.csv records 32.
  lds_cycle_bytes: {default: 4 * $lds_banks_per_cu, gfx950: 256}
  lds_useful_cycles: SQ_LDS_IDX_ACTIVE - SQ_LDS_BANK_CONFLICT
  lds_bytes: lds_cycle_bytes * lds_useful_cycles

  # L1: a lookup counts as a whole line, however little of it the wave uses.
  l1_line_bytes: {default: 64, since_mi300: 128}
  l1_bytes: l1_line_bytes * TCP_TOTAL_CACHE_ACCESSES_sum

  # L1 to L2: a read brings a line, and a write or an atomic carries at most 64 bytes.
  # For the roofline, every request counts as a line.
  l1_l2_atomics: TCP_TCC_ATOMIC_WITH_RET_REQ_sum + TCP_TCC_ATOMIC_WITHOUT_RET_REQ_sum
  l1_l2_requests: TCP_TCC_READ_REQ_sum + TCP_TCC_WRITE_REQ_sum + l1_l2_atomics
  l1_l2_bytes: l1_line_bytes * TCP_TCC_READ_REQ_sum + 64 * (TCP_TCC_WRITE_REQ_sum + l1_l2_atomics)
  l2_bytes: l1_line_bytes * l1_l2_requests

  # L2 to the fabric, which leads to HBM, the Infinity Cache, other GPUs and the host.
  # MI300 counts its 128-byte reads in TCC_BUBBLE.
  fabric_reads_128b: {default: 0, mi300: TCC_BUBBLE_sum, gfx950: TCC_EA0_RDREQ_128B_sum}
  fabric_reads_64b:
    default: TCC_EA0_RDREQ_sum - TCC_EA0_RDREQ_32B_sum - fabric_reads_128b
    gfx950: TCC_EA0_RDREQ_64B_sum
  fabric_read_bytes: 32 * TCC_EA0_RDREQ_32B_sum + 64 * fabric_reads_64b + 128 * fabric_reads_128b

  # An MI200 profile can hold these two under both spellings, so name the chip's own.
  fabric_writes: {default: TCC_EA0_WRREQ_sum, gfx90a: TCC_EA_WRREQ_sum}
  fabric_writes_64b: {default: TCC_EA0_WRREQ_64B_sum, gfx90a: TCC_EA_WRREQ_64B_sum}
  fabric_writes_32b: fabric_writes - fabric_writes_64b
  fabric_write_bytes: 32 * fabric_writes_32b + 64 * fabric_writes_64b

  hbm_bytes: fabric_read_bytes + fabric_write_bytes
