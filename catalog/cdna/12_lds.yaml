# The local data share is a compute unit's shared memory. Lanes that address different words of one
# bank are served in turn, which is a bank conflict.
chips: cdna
panel: {id: 12, title: Local Data Share (LDS), alias: lds}

tables:
  - id: 1
    title: LDS Speed-of-Light
    unit: "%"
    metrics:
      lds.utilization:
        name: Utilization
        formula: 100 * SQ_LDS_IDX_ACTIVE / cu_cycles
        about: Share of the time that the LDS was serving accesses, conflicts included. Near 100%, it limits the kernel.
      lds.access_rate:
        name: Access Rate
        formula: 100 * 2 * SQ_ACTIVE_INST_LDS / cu_cycles
        about: How often the SIMDs were issuing LDS instructions, as a share of the most that they can.
      lds.bw_utilization:
        name: Theoretical Bandwidth Utilization
        formula: 100 * lds.bw / peak(lds.bw)
        about: The LDS's theoretical bandwidth as a share of its peak.
      lds.conflict_rate:
        name: Bank Conflict Rate
        formula: 100 * lds.conflicts_per_access / peak(lds.conflicts_per_access)
        about: Bank conflicts as a share of the worst case, in which all lanes meet in one bank. 3% already doubles the time.

  - id: 2
    title: LDS Statistics
    unit: cycles
    metrics:
      lds.instructions: {name: LDS Instructions, is: inst.lds}
      lds.loads:
        name: LDS LOAD
        chips: gfx950
        unit: instructions
        formula: SQ_INSTS_LDS_LOAD / $denom
        about: Loads from the LDS.
      lds.stores:
        name: LDS STORE
        chips: gfx950
        unit: instructions
        formula: SQ_INSTS_LDS_STORE / $denom
        about: Stores to the LDS.
      lds.atomics:
        name: LDS ATOMIC
        chips: gfx950
        unit: instructions
        formula: SQ_INSTS_LDS_ATOMIC / $denom
        about: Atomics on the LDS.
      lds.load_bw:
        name: LDS LOAD Bandwidth
        chips: gfx950
        unit: GB/s
        formula: 64 * SQ_INSTS_LDS_LOAD_BANDWIDTH / duration
        about: Bytes that active lanes load from the LDS.
      lds.store_bw:
        name: LDS STORE Bandwidth
        chips: gfx950
        unit: GB/s
        formula: 64 * SQ_INSTS_LDS_STORE_BANDWIDTH / duration
        about: Bytes that active lanes store to the LDS.
      lds.atomic_bw:
        name: LDS ATOMIC Bandwidth
        chips: gfx950
        unit: GB/s
        formula: 64 * SQ_INSTS_LDS_ATOMIC_BANDWIDTH / duration
        about: Bytes that active lanes update with LDS atomics.
      lds.bw:
        name: Theoretical Bandwidth
        unit: GB/s
        formula: lds_bytes / duration
        peak: lds_cycle_bytes * cu_ghz
        about: >-
          Bytes that the LDS would move if each cycle without a conflict used every bank. Masked lanes and
          narrow accesses move less.
      lds.latency:
        name: LDS Latency
        formula: SQ_INST_LEVEL_LDS_ACCUM / SQ_INSTS_LDS
        about: Time from issuing an LDS instruction to its completion. Conflicts and queueing raise it.
      lds.conflicts_per_access:
        name: Bank Conflicts/Access
        unit: conflicts per access
        formula: SQ_LDS_BANK_CONFLICT / lds_useful_cycles
        peak: 32
        about: >-
          Cycles lost to bank conflicts for each cycle of useful work. At 1, accesses take twice as long as
          they need to. Padding or swizzling the rows of a tile removes them.
      lds.busy_cycles:
        name: Index Accesses
        formula: SQ_LDS_IDX_ACTIVE / $denom
        about: Time that the LDS spent on accesses, conflicts included.
      lds.atomic_return_cycles:
        name: Atomic Return Cycles
        formula: SQ_LDS_ATOMIC_RETURN / $denom
        about: Time that the LDS spent on atomics that return a value.
      lds.bank_conflict_cycles:
        name: Bank Conflict
        formula: SQ_LDS_BANK_CONFLICT / $denom
        about: Time lost because lanes addressed different words of one bank.
      lds.address_conflict_cycles:
        name: Addr Conflict
        formula: SQ_LDS_ADDR_CONFLICT / $denom
        about: Time lost because lanes updated the same address, as atomics on one counter do.
      lds.unaligned_cycles:
        name: Unaligned Stall
        formula: SQ_LDS_UNALIGNED_STALL / $denom
        about: Time lost to accesses that were not aligned to their size.
      lds.violations:
        name: Mem Violations
        unit: accesses
        formula: SQ_LDS_MEM_VIOLATIONS / $denom
        about: Accesses outside the workgroup's LDS allocation. Any at all suggest an indexing bug.
      lds.command_fifo_full_cycles:
        name: LDS Command FIFO Full Rate
        chips: gfx950
        formula: SQ_LDS_CMD_FIFO_FULL / $denom
        about: Time that the LDS's queue of instructions was full.
      lds.data_fifo_full_cycles:
        name: LDS Data FIFO Full Rate
        chips: gfx950
        formula: SQ_LDS_DATA_FIFO_FULL / $denom
        about: Time that the LDS's queue of data was full.
