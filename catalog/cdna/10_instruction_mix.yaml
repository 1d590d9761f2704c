# An instruction counts once for its wave, however many lanes are active.
chips: cdna
panel: {id: 10, title: Compute Units - Instruction Mix, alias: cu_ins}

tables:
  - id: 1
    title: Overall Instruction Mix
    unit: instructions
    metrics:
      inst.vector:
        name: VALU
        chips: since_mi200
        formula: (SQ_INSTS_VALU - SQ_INSTS_MFMA) / $denom
        about: Vector ALU instructions, without the matrix instructions.
      inst.vmem:
        name: VMEM
        chips: since_mi200
        formula:
          default: SQ_INSTS_VMEM / $denom
          gfx90a: (SQ_INSTS_VMEM - SQ_INSTS_FLAT_LDS_ONLY) / $denom
        about: Vector loads, stores and atomics on global, generic and scratch memory.
      inst.lds:
        name: LDS
        formula: SQ_INSTS_LDS / $denom
        about: LDS loads, stores and atomics, and the lane shuffles that go through it.
      inst.matrix:
        name: MFMA
        chips: since_mi200
        formula: SQ_INSTS_MFMA / $denom
        about: Matrix multiply-accumulate instructions.
      inst.scalar:
        name: SALU
        formula: SQ_INSTS_SALU / $denom
        about: Scalar ALU instructions, which handle loop counters, masks and values that all lanes share.
      inst.smem:
        name: SMEM
        formula: SQ_INSTS_SMEM / $denom
        about: Scalar memory instructions, which load kernel arguments and constants.
      inst.branch:
        name: Branch
        formula: SQ_INSTS_BRANCH / $denom
        about: Branch instructions, taken or not.

  - id: 2
    title: VALU Arithmetic Instruction Mix
    chips: since_mi200
    unit: instructions
    metrics:
      inst.int32:
        name: INT32
        formula: SQ_INSTS_VALU_INT32 / $denom
        about: 32-bit integer instructions.
      inst.int64:
        name: INT64
        formula: SQ_INSTS_VALU_INT64 / $denom
        about: 64-bit integer instructions. Most are address arithmetic, which 32-bit indices make cheaper.
      inst.f16_add:
        name: F16-ADD
        formula: SQ_INSTS_VALU_ADD_F16 / $denom
        about: Half-precision additions and subtractions.
      inst.f16_mul:
        name: F16-MUL
        formula: SQ_INSTS_VALU_MUL_F16 / $denom
        about: Half-precision multiplications.
      inst.f16_fma:
        name: F16-FMA
        formula: SQ_INSTS_VALU_FMA_F16 / $denom
        about: Half-precision fused multiply-adds.
      inst.f16_trans:
        name: F16-Trans
        formula: SQ_INSTS_VALU_TRANS_F16 / $denom
        about: Half-precision reciprocals, roots, exponentials, logarithms and sines.
      inst.f32_add:
        name: F32-ADD
        formula: SQ_INSTS_VALU_ADD_F32 / $denom
        about: Single-precision additions and subtractions.
      inst.f32_mul:
        name: F32-MUL
        formula: SQ_INSTS_VALU_MUL_F32 / $denom
        about: Single-precision multiplications.
      inst.f32_fma:
        name: F32-FMA
        formula: SQ_INSTS_VALU_FMA_F32 / $denom
        about: Single-precision fused multiply-adds, which do two operations for the price of one.
      inst.f32_trans:
        name: F32-Trans
        formula: SQ_INSTS_VALU_TRANS_F32 / $denom
        about: Single-precision reciprocals, roots, exponentials, logarithms and sines, each slower than an addition.
      inst.f64_add:
        name: F64-ADD
        formula: SQ_INSTS_VALU_ADD_F64 / $denom
        about: Double-precision additions and subtractions.
      inst.f64_mul:
        name: F64-MUL
        formula: SQ_INSTS_VALU_MUL_F64 / $denom
        about: Double-precision multiplications. In single-precision code, look for a literal without its f.
      inst.f64_fma:
        name: F64-FMA
        formula: SQ_INSTS_VALU_FMA_F64 / $denom
        about: Double-precision fused multiply-adds.
      inst.f64_trans:
        name: F64-Trans
        formula: SQ_INSTS_VALU_TRANS_F64 / $denom
        about: Double-precision reciprocals and roots.
      inst.conversion:
        name: Conversion
        formula: SQ_INSTS_VALU_CVT / $denom
        about: Conversions between number types. Many of them suggest types mixed by accident.

  - id: 3
    title: VMEM Instruction Mix
    unit: instructions
    metrics:
      inst.global:
        name: Global/Generic Instr
        formula: TA_FLAT_WAVEFRONTS_sum / $denom
        about: Memory instructions that take a plain pointer (global_* and flat_*).
      inst.global_reads:
        name: Global/Generic Read
        formula: TA_FLAT_READ_WAVEFRONTS_sum / $denom
        about: Loads through a plain pointer. Wider loads move the same data in fewer.
      inst.global_writes:
        name: Global/Generic Write
        formula: TA_FLAT_WRITE_WAVEFRONTS_sum / $denom
        about: Stores through a plain pointer.
      inst.global_atomics:
        name: Global/Generic Atomic
        formula: TA_FLAT_ATOMIC_WAVEFRONTS_sum / $denom
        about: Atomics through a plain pointer.
      inst.buffer:
        name: Spill/Stack Instr
        formula: TA_BUFFER_WAVEFRONTS_sum / $denom
        about: >-
          Memory instructions that take a buffer descriptor (buffer_*). Compilers use them for spills and the
          stack, and tuned libraries for ordinary data, so check the scratch allocation before blaming spills.
      inst.buffer_coalescable:
        name: Spill/Stack Coalesceable Instr
        chips: gfx950
        formula: TA_BUFFER_COALESCEABLE_WAVEFRONTS_sum / $denom
        about: Buffer instructions whose lanes' addresses can be merged.
      inst.buffer_reads:
        name: Spill/Stack Read
        formula: TA_BUFFER_READ_WAVEFRONTS_sum / $denom
        about: Buffer loads, reloads of spilled registers among them.
      inst.buffer_writes:
        name: Spill/Stack Write
        formula: TA_BUFFER_WRITE_WAVEFRONTS_sum / $denom
        about: Buffer stores, register spills among them.
      inst.buffer_atomics:
        name: Spill/Stack Atomic
        formula: TA_BUFFER_ATOMIC_WAVEFRONTS_sum / $denom
        about: Buffer atomics. Spills never use them.

  - id: 4
    title: MFMA Arithmetic Instruction Mix
    chips: since_mi200
    unit: instructions
    metrics:
      inst.matrix_i8:
        name: MFMA-I8
        formula: SQ_INSTS_VALU_MFMA_I8 / $denom
        about: Matrix instructions on 8-bit integers.
      inst.matrix_f8:
        name: MFMA-F8
        chips: since_mi300
        formula: SQ_INSTS_VALU_MFMA_F8 / $denom
        about: Matrix instructions on 8-bit floats.
      inst.matrix_f16:
        name: MFMA-F16
        formula: SQ_INSTS_VALU_MFMA_F16 / $denom
        about: Matrix instructions in half precision.
      inst.matrix_bf16:
        name: MFMA-BF16
        formula: SQ_INSTS_VALU_MFMA_BF16 / $denom
        about: Matrix instructions on bfloat16.
      inst.matrix_f32:
        name: MFMA-F32
        formula: SQ_INSTS_VALU_MFMA_F32 / $denom
        about: Matrix instructions in single precision.
      inst.matrix_f64:
        name: MFMA-F64
        formula: SQ_INSTS_VALU_MFMA_F64 / $denom
        about: Matrix instructions in double precision.
      inst.matrix_f6f4:
        name: MFMA-F6F4
        chips: gfx950
        formula: SQ_INSTS_VALU_MFMA_F6F4 / $denom
        about: Matrix instructions on 6- and 4-bit floats.
