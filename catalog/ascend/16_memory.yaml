# MindStudio's memory tables, turned so that each row is a core. A path has one name here, where
# those tables list it under both its ends.
chips: ascend
panel: {id: 16, title: Memory by Core, alias: memory}

tables:
  - id: 1
    title: Cube Cores' Transfers
    each: $cube_count
    metrics:
      cube_core.transfer_requests:
        name: Cube Cores' Transfers
        unit: requests
        formula: aic_gm_to_l1_requests[i]
        about: Requests into and out of L1. The main value is that of GM to L1.
        columns:
          gm_read: {name: GM read, formula: "aic_gm_read_requests[i]"}
          gm_write: {name: GM write, formula: "aic_gm_write_requests[i]"}
          gm_to_l1: {name: GM>L1, formula: "aic_gm_to_l1_requests[i]"}
          l1_to_gm: {name: L1>GM est., formula: "aic_l1_to_gm_requests[i]"}
          from_l1: {name: From L1, formula: "aic_from_l1_requests[i]"}
          to_l0a: {name: To L0A, formula: "aic_to_l0a_requests[i]"}
          to_l0b: {name: To L0B, formula: "aic_to_l0b_requests[i]"}

  - id: 2
    title: Cube Cores' Transfers
    each: $cube_count
    metrics:
      cube_core.transfer_bw:
        name: Cube Cores' Transfers
        unit: GB/s
        formula: aic_gm_to_l1_bytes[i] / this_cube_time
        about: Bandwidth into and out of L1. The main value is that of GM to L1.
        columns:
          gm_read: {name: GM read, formula: "aic_gm_read_bytes[i] / this_cube_time"}
          gm_write: {name: GM write, formula: "aic_gm_write_bytes[i] / this_cube_time"}
          gm_to_l1: {name: GM>L1, formula: "aic_gm_to_l1_bytes[i] / this_cube_time"}
          l1_to_gm: {name: L1>GM est., formula: "aic_l1_to_gm_bytes[i] / this_cube_time"}
          from_l1: {name: From L1, formula: "aic_from_l1_bytes[i] / this_cube_time"}
          to_l0a: {name: To L0A, formula: "aic_to_l0a_bytes[i] / this_cube_time"}
          to_l0b: {name: To L0B, formula: "aic_to_l0b_bytes[i] / this_cube_time"}

  - id: 3
    title: Cube Cores' Operands
    each: $cube_count
    metrics:
      cube_core.operand_requests:
        name: Cube Cores' Operands
        unit: requests
        formula: aic_l0a_to_cube_requests[i]
        about: Requests between the cube and L0. The main value is that of L0A to Cube.
        columns:
          l0a_to_cube: {name: L0A>Cube, formula: "aic_l0a_to_cube_requests[i]"}
          l0b_to_cube: {name: L0B>Cube, formula: "aic_l0b_to_cube_requests[i]"}
          cube_to_l0c: {name: Cube>L0C, formula: "aic_cube_to_l0c_requests[i]"}
          l0c_to_cube: {name: L0C>Cube, formula: "aic_l0c_to_cube_requests[i]"}
          l0c_to_gm: {name: L0C>GM, formula: "aic_l0c_to_gm_requests[i]"}
          l0c_to_l1: {name: L0C>L1, formula: "aic_l0c_to_l1_requests[i]"}

  - id: 4
    title: Cube Cores' Operands
    each: $cube_count
    metrics:
      cube_core.operand_bw:
        name: Cube Cores' Operands
        unit: GB/s
        formula: aic_l0a_to_cube_bytes[i] / this_cube_time
        about: Bandwidth between the cube and L0. The main value is that of L0A to Cube.
        columns:
          l0a_to_cube: {name: L0A>Cube, formula: "aic_l0a_to_cube_bytes[i] / this_cube_time"}
          l0b_to_cube: {name: L0B>Cube, formula: "aic_l0b_to_cube_bytes[i] / this_cube_time"}
          cube_to_l0c: {name: Cube>L0C, formula: "aic_cube_to_l0c_bytes[i] / this_cube_time"}
          l0c_to_cube: {name: L0C>Cube, formula: "aic_l0c_to_cube_bytes[i] / this_cube_time"}
          l0c_to_gm: {name: L0C>GM, formula: "aic_l0c_to_gm_bytes[i] / this_cube_time"}
          l0c_to_l1: {name: L0C>L1, formula: "aic_l0c_to_l1_bytes[i] / this_cube_time"}

  - id: 5
    title: Vector Cores' Transfers
    each: $vector_count
    parts: $vectors_per_block
    metrics:
      vector_core.transfer_requests:
        name: Vector Cores' Transfers
        unit: requests
        formula: aiv_gm_to_ub_requests[i]
        about: Requests into and out of UB. The main value is that of GM to UB.
        columns:
          gm_read: {name: GM read, formula: "aiv_gm_read_requests[i]"}
          gm_write: {name: GM write, formula: "aiv_gm_write_requests[i]"}
          gm_to_ub: {name: GM>UB, formula: "aiv_gm_to_ub_requests[i]"}
          ub_to_gm: {name: UB>GM, formula: "aiv_ub_to_gm_requests[i]"}
          ub_to_vec: {name: UB>Vector, formula: "aiv_ub_to_vec_requests[i]"}
          vec_to_ub: {name: Vector>UB, formula: "aiv_vec_to_ub_requests[i]"}
          ub_to_scalar: {name: UB>Scalar, formula: "aiv_ub_to_scalar_requests[i]"}
          scalar_to_ub: {name: Scalar>UB, formula: "aiv_scalar_to_ub_requests[i]"}

  - id: 6
    title: Vector Cores' Transfers
    each: $vector_count
    parts: $vectors_per_block
    metrics:
      vector_core.transfer_bw:
        name: Vector Cores' Transfers
        unit: GB/s
        formula: aiv_gm_to_ub_bytes[i] / this_vector_time
        about: Bandwidth into and out of UB. The main value is that of GM to UB.
        columns:
          gm_read: {name: GM read, formula: "aiv_gm_read_bytes[i] / this_vector_time"}
          gm_write: {name: GM write, formula: "aiv_gm_write_bytes[i] / this_vector_time"}
          gm_to_ub: {name: GM>UB, formula: "aiv_gm_to_ub_bytes[i] / this_vector_time"}
          ub_to_gm: {name: UB>GM, formula: "aiv_ub_to_gm_bytes[i] / this_vector_time"}
          ub_to_vec: {name: UB>Vector, formula: "aiv_ub_to_vec_bytes[i] / this_vector_time"}
          vec_to_ub: {name: Vector>UB, formula: "aiv_vec_to_ub_bytes[i] / this_vector_time"}
          ub_to_scalar: {name: UB>Scalar, formula: "aiv_ub_to_scalar_bytes[i] / this_vector_time"}
          scalar_to_ub: {name: Scalar>UB, formula: "aiv_scalar_to_ub_bytes[i] / this_vector_time"}

  - id: 7
    title: Cube Cores' Use of Their Ceilings
    each: $cube_count
    metrics:
      cube_core.ceiling_use:
        name: Cube Cores' Use of Their Ceilings
        unit: "%"
        formula: aic_gm_to_l1_peak_pct[i]
        about: Bandwidth as a share of the most that the vendor has measured for one core. The main value is that of GM to L1.
        columns:
          gm_to_l1: {name: GM>L1, formula: "aic_gm_to_l1_peak_pct[i]"}
          l1_to_gm: {name: L1>GM est., formula: "aic_l1_to_gm_peak_pct[i]"}
          to_l0a: {name: To L0A, formula: "aic_to_l0a_peak_pct[i]"}
          to_l0b: {name: To L0B, formula: "aic_to_l0b_peak_pct[i]"}
          l0c_to_gm: {name: L0C>GM, formula: "aic_l0c_to_gm_peak_pct[i]"}
          l0c_to_l1: {name: L0C>L1, formula: "aic_l0c_to_l1_peak_pct[i]"}

  - id: 8
    title: Vector Cores' Use of Their Ceilings
    each: $vector_count
    parts: $vectors_per_block
    metrics:
      vector_core.ceiling_use:
        name: Vector Cores' Use of Their Ceilings
        unit: "%"
        formula: aiv_gm_to_ub_peak_pct[i]
        about: Bandwidth as a share of the most that the vendor has measured for one core. The main value is that of GM to UB.
        columns:
          gm_to_ub: {name: GM>UB, formula: "aiv_gm_to_ub_peak_pct[i]"}
          ub_to_gm: {name: UB>GM, formula: "aiv_ub_to_gm_peak_pct[i]"}

  - id: 9
    title: Cube Cores' Other Paths
    each: $cube_count
    metrics:
      cube_core.other_bw:
        name: Cube Cores' Other Paths
        unit: GB/s
        formula: aic_l1_to_l0a_bytes[i] / this_cube_time
        about: Paths of the 310P and the 950, and those that MemoryDetail adds. The main value is that of L1 to L0A.
        columns:
          to_l1: {name: To L1, formula: "aic_to_l1_bytes[i] / this_cube_time"}
          gm_to_l0a: {name: GM>L0A, formula: "aic_gm_to_l0a_bytes[i] / this_cube_time"}
          gm_to_l0b: {name: GM>L0B, formula: "aic_gm_to_l0b_bytes[i] / this_cube_time"}
          l1_to_l0a: {name: L1>L0A, formula: "aic_l1_to_l0a_bytes[i] / this_cube_time"}
          l1_to_l0b: {name: L1>L0B, formula: "aic_l1_to_l0b_bytes[i] / this_cube_time"}
          l0c_to_fixp: {name: L0C>FIXP, formula: "aic_l0c_to_fixp_bytes[i] / this_cube_time"}

  - id: 10
    title: Vector Cores' Other Paths
    each: $vector_count
    parts: $vectors_per_block
    metrics:
      vector_core.other_bw:
        name: Vector Cores' Other Paths
        unit: GB/s
        formula: aiv_l2_to_dcache_bytes[i] / this_vector_time
        about: Paths of the 310P and the 950. The main value is that of L2 to the data cache.
        columns:
          to_ub: {name: To UB, formula: "aiv_to_ub_bytes[i] / this_vector_time"}
          vec_to_l0c: {name: Vector>L0C, formula: "aiv_vec_to_l0c_bytes[i] / this_vector_time"}
          l0c_to_vec: {name: L0C>Vector, formula: "aiv_l0c_to_vec_bytes[i] / this_vector_time"}
          fixp_to_ub: {name: FIXP>UB, formula: "aiv_fixp_to_ub_bytes[i] / this_vector_time"}
          l1_to_ub: {name: L1>UB, formula: "aiv_l1_to_ub_bytes[i] / this_vector_time"}
          ub_to_l1: {name: UB>L1, formula: "aiv_ub_to_l1_bytes[i] / this_vector_time"}
          l2_to_dcache: {name: L2>DCache, formula: "aiv_l2_to_dcache_bytes[i] / this_vector_time"}
          dcache_to_l2: {name: DCache>L2, formula: "aiv_dcache_to_l2_bytes[i] / this_vector_time"}
          dcache_to_vec: {name: DCache>Vector, formula: "aiv_dcache_to_vec_bytes[i] / this_vector_time"}
          vec_to_dcache: {name: Vector>DCache, formula: "aiv_vec_to_dcache_bytes[i] / this_vector_time"}
