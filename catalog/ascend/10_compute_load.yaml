chips: ascend
panel: {id: 10, title: Compute Load, alias: compute}

tables:
  - id: 1
    title: Cube Unit
    unit: "%"
    metrics:
      cube.active:
        name: Active
        formula: weighted(aic_cube_pct, duration)
        about: Share of a cube core's own time that its cube unit multiplied.
      cube.fp_active:
        name: Active on Floating Point
        formula: weighted(aic_cube_fp_pct, duration)
        about: Share of that time spent on floating-point matrices.
      cube.int_active:
        name: Active on Integers
        formula: weighted(aic_cube_int_pct, duration)
        about: Share of that time spent on integer matrices.
      cube.wait:
        name: Waiting
        formula: weighted(aic_cube_wait_pct, duration)
        about: Share of that time that the cube waited for its operands, or for room in L0C.
      cube.instructions:
        name: Instructions
        unit: instructions per core
        formula: aic_instructions
        about: Matrix instructions on a cube core. One can cover many tiles.
      cube.idle_cores:
        name: Cubes With No Work
        unit: cores
        formula: sum_of(aic_cube_pct[i] == 0, $cube_count)
        about: Cube cores that were started, and ran no matrix instruction.

  - id: 2
    title: Vector Unit
    unit: "%"
    metrics:
      vector.active:
        name: Active
        formula: weighted(aiv_vec_pct, duration)
        about: Share of a vector core's own time that its vector unit was active.
      vector.fp32_active: {name: Active on FP32, formula: "weighted(aiv_vec_fp32_pct, duration)", about: Share of that time spent on FP32.}
      vector.fp16_active: {name: Active on FP16, formula: "weighted(aiv_vec_fp16_pct, duration)", about: Share of that time spent on FP16.}
      vector.s32_active: {name: Active on S32, formula: "weighted(aiv_vec_s32_pct, duration)", about: Share of that time spent on 32-bit integers.}
      vector.s16_active: {name: Active on S16, formula: "weighted(aiv_vec_s16_pct, duration)", about: Share of that time spent on 16-bit integers.}
      vector.misc_active: {name: Active on Others, formula: "weighted(aiv_vec_misc_pct, duration)", about: Share of that time spent on other instructions.}
      vector.vf_active: {name: Active on Vector Functions, formula: "weighted(aiv_vec_vf_pct, duration)", about: "On the 950, share of that time spent in vector functions."}
      vector.sfu_active: {name: Active on Special Functions, formula: "weighted(aiv_vec_sfu_pct, duration)", about: "On the 950, share of that time spent in the special function unit."}
      vector.simt_active: {name: Active on SIMT, formula: "weighted(aiv_vec_simt_vf_pct, duration)", about: "On the 950, share of that time spent in SIMT functions."}
      vector.wait:
        name: Waiting
        formula: weighted(aiv_vec_wait_pct, duration)
        about: Share of that time that the vector unit waited for another pipe.
      vector.blocked:
        name: Blocked
        formula: weighted(either(aiv_conflict_pct, aiv_store_conflict_pct + aiv_load_conflict_pct + aiv_sfu_conflict_pct), duration)
        about: Share of that time that the vector unit stalled on conflicts of any kind.
      vector.bank_group_conflicts:
        name: Bank Group Conflicts
        formula: weighted(aiv_bank_group_conflict_pct, duration)
        about: Share of that time stalled because an instruction's reads, or its writes, met in one group of UB's banks.
      vector.bank_conflicts:
        name: Bank Conflicts
        formula: weighted(aiv_bank_conflict_pct, duration)
        about: Share of that time stalled because a read and a write met in one bank of UB.
      vector.resource_conflicts:
        name: Resource Conflicts
        formula: weighted(aiv_resource_conflict_pct, duration)
        about: Share of that time stalled because instructions needed the same execution unit.
      vector.mte_conflicts:
        name: MTE Conflicts
        formula: weighted(aiv_mte_conflict_pct, duration)
        about: Share of that time stalled because a transfer had UB's port.
      vector.instructions:
        name: Instructions
        unit: instructions per core
        formula: aiv_instructions
        about: Vector instructions on a core, counting each repeat, for the cores that the file lists.

  - id: 3
    title: Whole Launch
    metrics:
      inst.matrix:
        name: Cube Instructions
        unit: instructions
        formula: aic_instructions_sum / $denom
        about: Matrix instructions on all cores.
      inst.vector:
        name: Vector Instructions
        unit: instructions
        formula: aiv_instructions_sum / $denom
        about: Vector instructions on all cores, counting each repeat.

  - id: 4
    title: Cube Cores
    each: $cube_count
    summary: true
    metrics:
      cube_core.load:
        name: Cube Cores
        unit: "%"
        formula: aic_cube_pct[i]
        about: >-
          Each cube unit's active share, and its instructions. The vendor's "data size" is a count of
          operations, though its files tag it as bytes.
        columns:
          active_pct: {name: Active, formula: "aic_cube_pct[i]"}
          fp_pct: {name: FP, formula: "aic_cube_fp_pct[i]"}
          int_pct: {name: INT, formula: "aic_cube_int_pct[i]"}
          wait_pct: {name: Wait, formula: "aic_cube_wait_pct[i]"}
          active_cycles: {name: Cycles, unit: "", formula: "aic_cube_cycles[i]"}
          instructions: {name: Instr., unit: "", formula: "aic_instructions[i]"}
          fp_instructions: {name: FP instr., unit: "", formula: "aic_fp_instructions[i]"}
          int_instructions: {name: INT instr., unit: "", formula: "aic_int_instructions[i]"}
          operations: {name: Data size, unit: ops, formula: "aic_ops[i]"}

  - id: 5
    title: Vector Cores' Instructions
    each: $vector_count
    parts: $vectors_per_block
    summary: true
    metrics:
      vector_core.load:
        name: Vector Cores' Instructions
        unit: "%"
        formula: aiv_vec_pct[i]
        about: >-
          Each vector unit's active share, and its instructions by type. The vendor's "data size" is
          instructions times lanes, though its files tag it as bytes.
        columns:
          active_pct: {name: Active, formula: "aiv_vec_pct[i]"}
          instructions: {name: Instructions, unit: "", formula: "aiv_instructions[i]"}
          fp32: {name: FP32, unit: "", formula: "aiv_fp32_instructions[i]"}
          fp16: {name: FP16, unit: "", formula: "aiv_fp16_instructions[i]"}
          s32: {name: S32, unit: "", formula: "aiv_s32_instructions[i]"}
          s16: {name: S16, unit: "", formula: "aiv_s16_instructions[i]"}
          misc: {name: Misc, unit: "", formula: "aiv_misc_instructions[i]"}
          fusion: {name: Fusion, unit: "", formula: "aiv_fusion_instructions[i]"}
          db_para: {name: DB para, unit: "", formula: "aiv_db_para_instructions[i]"}
          operations: {name: Data size, unit: ops, formula: "aiv_ops[i]"}

  - id: 6
    title: Vector Cores' Stalls
    each: $vector_count
    parts: $vectors_per_block
    summary: true
    metrics:
      vector_core.blocked:
        name: Vector Cores' Stalls
        unit: cycles
        formula: aiv_conflict_cycles[i]
        about: >-
          Cycles that each vector unit was blocked, in all and by kind of conflict, and its time waiting.
          The vendor's files tag these cycles as instructions.
        columns:
          blocked_cycles: {name: Blocked, formula: "aiv_conflict_cycles[i]"}
          bank_group_cycles: {name: Bank group, formula: "aiv_bank_group_conflict_cycles[i]"}
          bank_cycles: {name: Bank, formula: "aiv_bank_conflict_cycles[i]"}
          resource_cycles: {name: Resource, formula: "aiv_resource_conflict_cycles[i]"}
          mte_cycles: {name: MTE, formula: "aiv_mte_conflict_cycles[i]"}
          wait_ns: {name: Wait, unit: ns, formula: "aiv_vec_wait_ns[i]"}

  - id: 7
    title: Vector Cores' Time by Type
    each: $vector_count
    parts: $vectors_per_block
    metrics:
      vector_core.active_cycles:
        name: Vector Cores' Time by Type
        unit: cycles
        formula: aiv_vec_cycles[i]
        about: Cycles that each vector unit was active, in all and by type of instruction.
        columns:
          all: {name: All, formula: "aiv_vec_cycles[i]"}
          fp32: {name: FP32, formula: "aiv_vec_fp32_cycles[i]"}
          fp16: {name: FP16, formula: "aiv_vec_fp16_cycles[i]"}
          s32: {name: S32, formula: "aiv_vec_s32_cycles[i]"}
          s16: {name: S16, formula: "aiv_vec_s16_cycles[i]"}
          misc: {name: Misc, formula: "aiv_vec_misc_cycles[i]"}
          vf: {name: VF, formula: "aiv_vec_vf_cycles[i]"}
          sfu: {name: SFU, formula: "aiv_vec_sfu_cycles[i]"}
          simt: {name: SIMT, formula: "aiv_vec_simt_vf_cycles[i]"}
