# The work that one launch does: its operations, and the bytes that it moves at each level of memory.
#
# Data travels from a workgroup processor (WGP) through GL0, which shares its memory with the LDS,
# then GL1, the arbiter GLARB, GL2 and the EA to HBM. A WGP is what other chips call a compute unit,
# GL0 their L1 and GL2 their L2, so keys and terms say cu, l1 and l2. GL1 has no counterpart.
chips: gfx1250

terms:
  vector_flops: >-
    SP_VALU_FLOPS_FP16_sum + SP_VALU_FLOPS_FP32_sum + SP_VALU_FLOPS_FP64_sum
    + SP_VALU_FLOPS_FP16_TRANS_sum + SP_VALU_FLOPS_FP32_TRANS_sum + SP_VALU_FLOPS_FP64_TRANS_sum
  vector_iops: SP_VALU_IOPS_sum

  # Each matrix counter has its own number of operations per count.
  matrix_f64_ops: 64 * SQ_VALU_WMMA_FLOP_FP64_sum
  matrix_f32_ops: 128 * SQ_VALU_WMMA_FLOP_FP32_sum
  matrix_f16_ops: 2048 * SQ_VALU_WMMA_FLOP_FP16_sum
  matrix_bf16_ops: 2048 * SQ_VALU_WMMA_FLOP_BF16_sum
  matrix_f8_ops: 4096 * SQ_VALU_WMMA_FLOP_FP8_sum
  matrix_f6_ops: 8192 * SQ_VALU_WMMA_FLOP_FP6_sum
  matrix_f4_ops: 8192 * SQ_VALU_WMMA_FLOP_FP4_sum
  matrix_f6f4_ops: 4096 * SQ_VALU_WMMA_FLOP_F6F4_sum # as rocprofiler-sdk documents the counter
  matrix_i8_ops: 4096 * SQ_VALU_WMMA_FLOP_I8_sum
  matrix_i4_ops: 8192 * SQ_VALU_WMMA_FLOP_I4_sum

  matrix_flops: >-
    matrix_f64_ops + matrix_f32_ops + matrix_f16_ops + matrix_bf16_ops
    + matrix_f8_ops + matrix_f6_ops + matrix_f4_ops + matrix_f6f4_ops
  total_flops: vector_flops + matrix_flops
  total_iops: vector_iops + matrix_i8_ops + matrix_i4_ops

  lds_useful_cycles: TX_VMW_LDS_INPUT_ACTIVE_sum - TX_VMW_LDS_BANK_CONFLICT_sum
  lds_bytes: 4 * $lds_banks_per_cu * lds_useful_cycles

  l1_bytes: >-
    TX_VCA_CACHE_LOAD_BANDWIDTH_BYTES_sum + TX_VCA_CACHE_STORE_BANDWIDTH_BYTES_sum
    + TX_VCA_CACHE_ATOMIC_BANDWIDTH_BYTES_sum

  # For the roofline, every request that leaves GL0 counts as 128 bytes.
  l1_l2_atomics: TX_VMW_GL1_REQ_ATOMIC_WITH_RET_sum + TX_VMW_GL1_REQ_ATOMIC_WITHOUT_RET_sum
  l2_bytes: 128 * (TX_VMW_GL1_REQ_READ_sum + TX_VMW_GL1_REQ_WRITE_sum + l1_l2_atomics)

  hbm_read_bytes: 32 * GC_EA_SE_SARB_DRAM_RD_SIZE_REQ_sum
  hbm_write_bytes: 32 * GC_EA_SE_SARB_DRAM_WR_SIZE_REQ_sum
  hbm_bytes: hbm_read_bytes + hbm_write_bytes

  # The busy time of each block, against which its stalls are measured.
  wgp_busy_cycles: SQ_BUSY_CYCLES_sum
  gl0_busy_cycles: TX_VMW_VMW_BUSY_sum
  gl0_clocked_cycles: TX_VMW_GATE_EN1_sum
