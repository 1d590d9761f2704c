chips: nvidia
panel: {id: 12, title: Shared Memory, alias: lds}

terms:
  # A wavefront is one trip through the banks. The counts by instruction know how many an access needs
  # at best; the hardware's own count of conflicts also takes in stalls behind other traffic.
  shared_trips: either(memory_l1_wavefronts_shared, l1tex__data_pipe_lsu_wavefronts_mem_shared.sum)
  shared_extra_trips: >-
    either(memory_l1_wavefronts_shared - memory_l1_wavefronts_shared_ideal,
    l1tex__data_bank_conflicts_pipe_lsu_mem_shared.sum)

tables:
  - id: 1
    title: Shared Memory
    metrics:
      lds.utilization:
        name: Shared Memory Utilization
        unit: "%"
        formula: weighted(l1tex__data_pipe_lsu_wavefronts_mem_shared.sum.pct_of_peak_sustained_elapsed, duration)
        about: Share of the time that shared memory was serving accesses, conflicts included.
      lds.conflicts_per_access:
        name: Bank Conflicts/Access
        unit: conflicts per access
        formula: shared_extra_trips / (shared_trips - shared_extra_trips)
        peak: 32
        about: Cycles lost to bank conflicts for each cycle of useful work. At 1, accesses take twice as long.
      lds.bank_conflict_cycles:
        name: Bank Conflict Cycles
        unit: cycles
        formula: shared_extra_trips / $denom
        about: Cycles that shared memory spent on repeating accesses whose threads met in one bank.
      lds.loads:
        name: Load Instructions
        unit: instructions
        formula: smsp__sass_inst_executed_op_shared_ld.sum / $denom
        about: Loads from shared memory, counted once for each warp.
      lds.stores:
        name: Store Instructions
        unit: instructions
        formula: smsp__sass_inst_executed_op_shared_st.sum / $denom
        about: Stores to shared memory, counted once for each warp.
