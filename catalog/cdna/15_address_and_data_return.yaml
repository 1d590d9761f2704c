# The two ends of the vector L1: the address unit (TA) merges the addresses of a wave's lanes into
# requests, and the data-return unit (TD) hands the results back to its registers.
chips: cdna
panel: {id: 15, title: Address Processing Unit and Data Return Path (TA/TD), alias: tatd}

tables:
  - id: 1
    title: Busy and stall metrics
    unit: "%"
    metrics:
      ta.utilization:
        name: Address Processing Unit Busy
        formula: 100 * TA_TA_BUSY_sum / cu_cycles
        about: Share of the time that the address unit had work. If high with few stalls, use fewer and wider accesses.
      ta.address_stall:
        name: Address Stall
        formula: 100 * TA_ADDR_STALLED_BY_TC_CYCLES_sum / cu_cycles
        about: Share of the time that L1 could not take the next address, so the limit lies further down.
      ta.data_stall:
        name: Data Stall
        formula: 100 * TA_DATA_STALLED_BY_TC_CYCLES_sum / cu_cycles
        about: Share of the time that L1 could not take the data of a store or an atomic.
      ta.data_return_stall:
        name: Data-Processor → Address Stall
        formula: 100 * TA_ADDR_STALLED_BY_TD_CYCLES_sum / cu_cycles
        about: Share of the time that the address unit waited for the data-return unit.
      ta.address_fifo_full_cycles:
        name: Sequencer → TA Address Stall
        chips: since_mi200
        unit: cycles
        formula: SQ_VMEM_TA_ADDR_FIFO_FULL / $denom
        about: Time that a memory instruction could not issue because the queue of addresses was full.
      ta.command_fifo_full_cycles:
        name: Sequencer → TA Command Stall
        chips: since_mi200
        unit: cycles
        formula: SQ_VMEM_TA_CMD_FIFO_FULL / $denom
        about: Time that a memory instruction could not issue because the queue of commands was full.
      ta.data_fifo_full_cycles:
        name: Sequencer → TA Data Stall
        chips: since_mi200
        unit: cycles
        formula: SQ_VMEM_WR_TA_DATA_FIFO_FULL / $denom
        about: Time that a store could not issue because the queue of its data was full.

  - id: 2
    title: Instruction counts
    unit: instructions
    metrics:
      ta.instructions:
        name: Total Instructions
        formula: TA_TOTAL_WAVEFRONTS_sum / $denom
        about: Vector memory instructions that reached the address unit.
      ta.global: {name: Global/Generic Instructions, is: inst.global}
      ta.global_reads: {name: Global/Generic Read Instructions, is: inst.global_reads}
      ta.global_reads_to_lds:
        name: Global/Generic Read Instructions for LDS
        chips: gfx950
        formula: TA_FLAT_READ_LDS_WAVEFRONTS_sum / $denom
        about: Global loads that write straight into the LDS, using no registers.
      ta.global_writes: {name: Global/Generic Write Instructions, is: inst.global_writes}
      ta.global_atomics: {name: Global/Generic Atomic Instructions, is: inst.global_atomics}
      ta.buffer: {name: Spill/Stack Instructions, is: inst.buffer}
      ta.buffer_reads: {name: Spill/Stack Read Instructions, is: inst.buffer_reads}
      ta.buffer_reads_to_lds:
        name: Spill/Stack Read Instructions for LDS
        chips: gfx950
        formula: TA_BUFFER_READ_LDS_WAVEFRONTS_sum / $denom
        about: Buffer loads that write straight into the LDS, using no registers.
      ta.buffer_writes: {name: Spill/Stack Write Instructions, is: inst.buffer_writes}
      ta.buffer_atomics: {name: Spill/Stack Atomic Instructions, is: inst.buffer_atomics}

  - id: 3
    title: Spill and stack metrics
    unit: cycles
    metrics:
      ta.buffer_cycles:
        name: Spill/Stack Total Cycles
        formula: TA_BUFFER_TOTAL_CYCLES_sum / $denom
        about: Time that the address unit spent on buffer instructions.
      ta.buffer_coalesced_read_cycles:
        name: Spill/Stack Coalesced Read
        formula: TA_BUFFER_COALESCED_READ_CYCLES_sum / $denom
        about: Time spent on buffer loads whose lanes were merged.
      ta.buffer_coalesced_write_cycles:
        name: Spill/Stack Coalesced Write
        formula: TA_BUFFER_COALESCED_WRITE_CYCLES_sum / $denom
        about: Time spent on buffer stores whose lanes were merged.

  - id: 4
    title: Vector L1 data-return path or Texture Data (TD)
    unit: instructions
    metrics:
      td.utilization:
        name: Data-Return Busy
        unit: "%"
        formula: 100 * TD_TD_BUSY_sum / cu_cycles
        about: Share of the time that the data-return unit was handling data or waiting for it.
      td.cache_stall:
        name: Cache RAM → Data-Return Stall
        unit: "%"
        formula: 100 * TD_TC_STALL_sum / cu_cycles
        about: Share of the time that the data-return unit waited for L1. Close to its busy time, loads wait on misses.
      td.scheduler_stall:
        name: Workgroup manager → Data-Return Stall
        unit: "%"
        formula: {since_mi200: 100 * TD_SPI_STALL_sum / cu_cycles}
        about: Share of the time that returning data waited while the registers of new waves were filled.
      td.coalescable:
        name: Coalescable Instructions
        formula: TD_COALESCABLE_WAVEFRONT_sum / $denom
        about: Instructions whose lanes the address unit found it could merge.
      td.reads:
        name: Read Instructions
        formula: (TD_LOAD_WAVEFRONT_sum - TD_STORE_WAVEFRONT_sum - TD_ATOMIC_WAVEFRONT_sum) / $denom
        about: Loads that passed through the data-return unit.
      td.writes:
        name: Write Instructions
        formula: TD_STORE_WAVEFRONT_sum / $denom
        about: Stores that passed through the data-return unit.
      td.atomics:
        name: Atomic Instructions
        formula: TD_ATOMIC_WAVEFRONT_sum / $denom
        about: Atomics that passed through the data-return unit.
      td.write_acks:
        name: Write Ack Instructions
        chips: gfx950
        formula: TD_WRITE_ACKT_WAVEFRONT_sum / $denom
        about: Acknowledgements of stores that the data-return unit sent back to waves.
