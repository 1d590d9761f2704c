# The transfer and scalar pipes. Every share is of the core's own time, whichever file gave it. Where
# one core holds both units, as on the 310P, its pipes are listed under the cube.
chips: ascend
panel: {id: 11, title: Pipes, alias: pipes}

tables:
  - id: 1
    title: Cube Cores' Pipes
    unit: "%"
    metrics:
      cube.mte1_active:
        name: MTE1 Active
        formula: weighted(aic_mte1_pct, duration)
        about: Share of a cube core's time spent copying from L1 to L0A and L0B.
      cube.mte2_active:
        name: MTE2 Active
        formula: weighted(aic_mte2_pct, duration)
        about: Share of a cube core's time spent loading from GM.
      cube.mte3_active:
        name: MTE3 Active
        formula: weighted(aic_mte3_pct, duration)
        about: Share of a cube core's time spent storing to GM.
      cube.fixp_active:
        name: FIXP Active
        formula: weighted(aic_fixp_pct, duration)
        about: Share of a cube core's time spent moving results out of L0C.
      cube.scalar_active:
        name: Scalar Active
        formula: weighted(aic_scalar_pct, duration)
        about: Share of a cube core's time spent on scalar instructions.
      cube.mte1_wait:
        name: MTE1 Waiting
        formula: weighted(aic_mte1_wait_pct, duration)
        about: Share of a cube core's time that MTE1 waited for another pipe.
      cube.mte2_wait:
        name: MTE2 Waiting
        formula: weighted(aic_mte2_wait_pct, duration)
        about: Share of a cube core's time that MTE2 waited for another pipe.
      cube.mte3_wait:
        name: MTE3 Waiting
        formula: weighted(aic_mte3_wait_pct, duration)
        about: Share of a cube core's time that MTE3 waited for another pipe.
      cube.scalar_wait:
        name: Scalar Waiting
        formula: weighted(aic_scalar_wait_pct, duration)
        about: Share of a cube core's time that the scalar unit waited for another pipe.
      cube.mte1_active_bw:
        name: MTE1 Bandwidth While Active
        unit: GB/s
        formula: (aic_to_l0a_bytes + aic_to_l0b_bytes) / aic_mte1_ns
        about: Bytes that MTE1 moves, over the time that it is active. Small or strided copies lower it.
      cube.mte2_active_bw:
        name: MTE2 Bandwidth While Active
        unit: GB/s
        formula: aic_gm_to_l1_bytes / aic_mte2_ns
        about: Bytes that MTE2 moves, over the time that it is active. Small or strided copies lower it.
      cube.fixp_active_bw:
        name: FIXP Bandwidth While Active
        unit: GB/s
        formula: (aic_l0c_to_gm_bytes + aic_l0c_to_l1_bytes) / aic_fixp_ns
        about: Bytes that FIXP moves, over the time that it is active. Small or strided copies lower it.
      cube.mte2_copy_bytes:
        name: Bytes per MTE2 Instruction
        unit: bytes
        formula: aic_gm_to_l1_bytes / aic_mte2_instructions
        about: The mean size of a load, at least. Instructions that only synchronise count too.

  - id: 2
    title: Vector Cores' Pipes
    unit: "%"
    metrics:
      vector.mte2_active:
        name: MTE2 Active
        formula: weighted(aiv_mte2_pct, duration)
        about: Share of a vector core's time spent loading from GM.
      vector.mte3_active:
        name: MTE3 Active
        formula: weighted(aiv_mte3_pct, duration)
        about: Share of a vector core's time spent storing to GM.
      vector.scalar_active:
        name: Scalar Active
        formula: weighted(aiv_scalar_pct, duration)
        about: Share of a vector core's time spent on scalar instructions.
      vector.mte2_wait:
        name: MTE2 Waiting
        formula: weighted(aiv_mte2_wait_pct, duration)
        about: Share of a vector core's time that MTE2 waited for another pipe.
      vector.mte3_wait:
        name: MTE3 Waiting
        formula: weighted(aiv_mte3_wait_pct, duration)
        about: Share of a vector core's time that MTE3 waited for another pipe.
      vector.scalar_wait:
        name: Scalar Waiting
        formula: weighted(aiv_scalar_wait_pct, duration)
        about: Share of a vector core's time that the scalar unit waited for another pipe.
      vector.mte2_active_bw:
        name: MTE2 Bandwidth While Active
        unit: GB/s
        formula: aiv_gm_to_ub_bytes / aiv_mte2_ns
        about: Bytes that MTE2 moves, over the time that it is active. Small or strided copies lower it.
      vector.mte3_active_bw:
        name: MTE3 Bandwidth While Active
        unit: GB/s
        formula: aiv_ub_to_gm_bytes / aiv_mte3_ns
        about: Bytes that MTE3 moves, over the time that it is active. Small or strided copies lower it.
      vector.mte2_copy_bytes:
        name: Bytes per MTE2 Instruction
        unit: bytes
        formula: aiv_gm_to_ub_bytes / aiv_mte2_instructions
        about: The mean size of a load, at least. Instructions that only synchronise count too.

  - id: 3
    title: Cube Cores' Pipes Active
    each: $cube_count
    metrics:
      cube_core.pipe_active:
        name: Cube Cores' Pipes Active
        unit: "%"
        formula: aic_mte2_pct[i]
        about: Share of the core's time that each pipe was active. The main value is MTE2's.
        columns:
          mte1: {name: MTE1, formula: "aic_mte1_pct[i]"}
          mte2: {name: MTE2, formula: "aic_mte2_pct[i]"}
          mte3: {name: MTE3, formula: "aic_mte3_pct[i]"}
          fixp: {name: FIXP, formula: "aic_fixp_pct[i]"}
          scalar: {name: Scalar, formula: "aic_scalar_pct[i]"}

  - id: 4
    title: Cube Cores' Pipes Active
    each: $cube_count
    metrics:
      cube_core.pipe_cycles:
        name: Cube Cores' Pipes Active
        unit: cycles
        formula: aic_mte2_cycles[i]
        about: Cycles that each pipe was active. The main value is MTE2's.
        columns:
          mte1: {name: MTE1, formula: "aic_mte1_cycles[i]"}
          mte2: {name: MTE2, formula: "aic_mte2_cycles[i]"}
          mte3: {name: MTE3, formula: "aic_mte3_cycles[i]"}
          fixp: {name: FIXP, formula: "aic_fixp_cycles[i]"}
          scalar: {name: Scalar, formula: "aic_scalar_cycles[i]"}

  - id: 5
    title: Cube Cores' Pipes Waiting
    each: $cube_count
    metrics:
      cube_core.pipe_wait_cycles:
        name: Cube Cores' Pipes Waiting
        unit: cycles
        formula: aic_mte2_wait_cycles[i]
        about: Cycles that each pipe waited for another. The main value is MTE2's.
        columns:
          mte1: {name: MTE1, formula: "aic_mte1_wait_cycles[i]"}
          mte2: {name: MTE2, formula: "aic_mte2_wait_cycles[i]"}
          mte3: {name: MTE3, formula: "aic_mte3_wait_cycles[i]"}
          fixp: {name: FIXP, formula: "aic_fixp_wait_cycles[i]"}
          scalar: {name: Scalar, formula: "aic_scalar_wait_cycles[i]"}

  - id: 6
    title: Cube Cores' Pipe Instructions
    each: $cube_count
    metrics:
      cube_core.pipe_instructions:
        name: Cube Cores' Pipe Instructions
        unit: instructions
        formula: aic_mte2_instructions[i]
        about: Instructions that each transfer pipe ran. The main value is MTE2's.
        columns:
          mte1: {name: MTE1, formula: "aic_mte1_instructions[i]"}
          mte2: {name: MTE2, formula: "aic_mte2_instructions[i]"}
          mte3: {name: MTE3, formula: "aic_mte3_instructions[i]"}
          fixp: {name: FIXP, formula: "aic_fixp_instructions[i]"}

  - id: 7
    title: Cube Cores' Bandwidth While Active
    each: $cube_count
    metrics:
      cube_core.pipe_active_bw:
        name: Cube Cores' Bandwidth While Active
        unit: GB/s
        formula: aic_gm_to_l1_bytes[i] / aic_mte2_ns[i]
        about: Bytes that each pipe moved, over the time that it was active. The main value is MTE2's.
        columns:
          mte1: {name: MTE1, formula: "(aic_to_l0a_bytes[i] + aic_to_l0b_bytes[i]) / aic_mte1_ns[i]"}
          mte2: {name: MTE2, formula: "aic_gm_to_l1_bytes[i] / aic_mte2_ns[i]"}
          fixp: {name: FIXP, formula: "(aic_l0c_to_gm_bytes[i] + aic_l0c_to_l1_bytes[i]) / aic_fixp_ns[i]"}

  - id: 8
    title: Cube Cores' Scalar Issue and Stalls
    each: $cube_count
    metrics:
      cube_core.scalar_cycles:
        name: Cube Cores' Scalar Issue and Stalls
        unit: cycles
        formula: aic_scalar_single_cycles[i]
        about: Cycles that issued one instruction or two, and cycles stalled on each cause. The main value is the first.
        columns:
          single: {name: Single, formula: "aic_scalar_single_cycles[i]"}
          dual: {name: Dual, formula: "aic_scalar_dual_cycles[i]"}
          mte1_stall: {name: MTE1, formula: "aic_scalar_mte1_stall_cycles[i]"}
          mte2_stall: {name: MTE2, formula: "aic_scalar_mte2_stall_cycles[i]"}
          mte3_stall: {name: MTE3, formula: "aic_scalar_mte3_stall_cycles[i]"}
          cube_stall: {name: Cube, formula: "aic_scalar_cube_stall_cycles[i]"}
          wait_ib: {name: Fetch, formula: "aic_scalar_wait_ib_cycles[i]"}

  - id: 9
    title: Vector Cores' Pipes Active
    each: $vector_count
    parts: $vectors_per_block
    metrics:
      vector_core.pipe_active:
        name: Vector Cores' Pipes Active
        unit: "%"
        formula: aiv_mte2_pct[i]
        about: Share of the core's time that each pipe was active. The main value is MTE2's.
        columns:
          mte2: {name: MTE2, formula: "aiv_mte2_pct[i]"}
          mte3: {name: MTE3, formula: "aiv_mte3_pct[i]"}
          scalar: {name: Scalar, formula: "aiv_scalar_pct[i]"}

  - id: 10
    title: Vector Cores' Pipes Active
    each: $vector_count
    parts: $vectors_per_block
    metrics:
      vector_core.pipe_cycles:
        name: Vector Cores' Pipes Active
        unit: cycles
        formula: aiv_mte2_cycles[i]
        about: Cycles that each pipe was active. The main value is MTE2's.
        columns:
          mte2: {name: MTE2, formula: "aiv_mte2_cycles[i]"}
          mte3: {name: MTE3, formula: "aiv_mte3_cycles[i]"}
          scalar: {name: Scalar, formula: "aiv_scalar_cycles[i]"}

  - id: 11
    title: Vector Cores' Pipes Waiting
    each: $vector_count
    parts: $vectors_per_block
    metrics:
      vector_core.pipe_wait_cycles:
        name: Vector Cores' Pipes Waiting
        unit: cycles
        formula: aiv_mte2_wait_cycles[i]
        about: Cycles that each pipe waited for another. The main value is MTE2's.
        columns:
          mte2: {name: MTE2, formula: "aiv_mte2_wait_cycles[i]"}
          mte3: {name: MTE3, formula: "aiv_mte3_wait_cycles[i]"}
          scalar: {name: Scalar, formula: "aiv_scalar_wait_cycles[i]"}

  - id: 12
    title: Vector Cores' Pipe Instructions
    each: $vector_count
    parts: $vectors_per_block
    metrics:
      vector_core.pipe_instructions:
        name: Vector Cores' Pipe Instructions
        unit: instructions
        formula: aiv_mte2_instructions[i]
        about: Instructions that each transfer pipe ran. The main value is MTE2's.
        columns:
          mte2: {name: MTE2, formula: "aiv_mte2_instructions[i]"}
          mte3: {name: MTE3, formula: "aiv_mte3_instructions[i]"}

  - id: 13
    title: Vector Cores' Bandwidth While Active
    each: $vector_count
    parts: $vectors_per_block
    metrics:
      vector_core.pipe_active_bw:
        name: Vector Cores' Bandwidth While Active
        unit: GB/s
        formula: aiv_gm_to_ub_bytes[i] / aiv_mte2_ns[i]
        about: Bytes that each pipe moved, over the time that it was active. The main value is MTE2's.
        columns:
          mte2: {name: MTE2, formula: "aiv_gm_to_ub_bytes[i] / aiv_mte2_ns[i]"}
          mte3: {name: MTE3, formula: "aiv_ub_to_gm_bytes[i] / aiv_mte3_ns[i]"}

  - id: 14
    title: Vector Cores' Scalar Issue and Stalls
    each: $vector_count
    parts: $vectors_per_block
    metrics:
      vector_core.scalar_cycles:
        name: Vector Cores' Scalar Issue and Stalls
        unit: cycles
        formula: aiv_scalar_single_cycles[i]
        about: Cycles that issued one instruction or two, and cycles stalled on each cause. The main value is the first.
        columns:
          single: {name: Single, formula: "aiv_scalar_single_cycles[i]"}
          dual: {name: Dual, formula: "aiv_scalar_dual_cycles[i]"}
          mte2_stall: {name: MTE2, formula: "aiv_scalar_mte2_stall_cycles[i]"}
          mte3_stall: {name: MTE3, formula: "aiv_scalar_mte3_stall_cycles[i]"}
          ub_stall: {name: UB, formula: "aiv_scalar_ub_stall_cycles[i]"}
          vector_stall: {name: Vector, formula: "aiv_scalar_vector_stall_cycles[i]"}
          wait_ib: {name: Fetch, formula: "aiv_scalar_wait_ib_cycles[i]"}
