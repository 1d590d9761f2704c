# The address unit (TXA) turns a wave's memory and LDS instructions into requests to GL0 and the LDS.
chips: gfx1250
panel: {id: 8, title: GL0 Texture Addresser (TXA), alias: txa}

terms:
  # Each of its buses exists twice.
  ta_bus_cycles: 2 * cu_cycles
  ta_clocked_bus_cycles: 2 * gl0_clocked_cycles

tables:
  - id: 1
    title: TXA Utilization
    unit: "%"
    metrics:
      ta.utilization:
        name: Utilization
        formula: 100 * TX_VCA_VCA_BUSY_sum / cu_cycles
        about: Share of the time that the address unit had work. If high with few stalls, use fewer and wider accesses.
      ta.address_stall:
        name: TXA Stall Rate
        formula: 100 * TX_VCA_ADDRESSER_STALLED_CYCLES_sum / gl0_clocked_cycles
        about: Share of its clocked time that the address unit was stalled, so the limit lies further down.

  - id: 2
    title: Shader-TXA Requests - LDS
    unit: instructions
    metrics:
      ta.lds:
        name: LDS Instructions
        formula: TX_VCA_LDS_TOTAL_WAVEFRONTS_sum / $denom
        about: LDS instructions that reached the address unit.
      ta.lds_loads:
        name: LDS Load Instructions
        formula: TX_VCA_LDS_LOAD_WAVEFRONTS_sum / $denom
        about: LDS loads that reached the address unit.
      ta.lds_stores:
        name: LDS Store Instructions
        formula: TX_VCA_LDS_STORE_WAVEFRONTS_sum / $denom
        about: LDS stores that reached the address unit.
      ta.lds_atomics:
        name: LDS Atomics Instructions
        formula: TX_VCA_LDS_ATOMIC_WAVEFRONTS_sum / $denom
        about: LDS atomics that reached the address unit.

  - id: 3
    title: Shader-TXA Requests - VMEM
    unit: instructions
    metrics:
      ta.buffer:
        name: Buffer Instructions
        formula: TX_VCA_BUFFER_WAVEFRONTS_sum / $denom
        about: Memory instructions that take a buffer descriptor (buffer_*).
      ta.buffer_reads:
        name: Buffer Load Instructions
        formula: TX_VCA_BUFFER_LOAD_WAVEFRONTS_sum / $denom
        about: Buffer loads that reached the address unit.
      ta.buffer_writes:
        name: Buffer Store Instructions
        formula: TX_VCA_BUFFER_STORE_WAVEFRONTS_sum / $denom
        about: Buffer stores that reached the address unit.
      ta.buffer_atomics:
        name: Buffer Atomics Instructions
        formula: TX_VCA_BUFFER_ATOMIC_WAVEFRONTS_sum / $denom
        about: Buffer atomics that reached the address unit.
      ta.global:
        name: Flat Instructions
        formula: TX_VCA_FLAT_WAVEFRONTS_sum / $denom
        about: Memory instructions that take a plain pointer.
      ta.global_reads:
        name: Flat Load Instructions
        formula: TX_VCA_FLAT_LOAD_WAVEFRONTS_sum / $denom
        about: Loads through a plain pointer. Wider loads move the same data in fewer.
      ta.global_writes:
        name: Flat Store Instructions
        formula: TX_VCA_FLAT_STORE_WAVEFRONTS_sum / $denom
        about: Stores through a plain pointer.
      ta.global_atomics:
        name: Flat Atomics Instructions
        formula: TX_VCA_FLAT_ATOMIC_WAVEFRONTS_sum / $denom
        about: Atomics through a plain pointer.

  - id: 4
    title: Shader-TXA Requests - Async Load and Store
    unit: instructions
    metrics:
      ta.async_loads:
        name: Async Load Instruction
        formula: TX_VCA_ASYNC_LOAD_WAVEFRONT_sum / $denom
        about: Copies from global memory into the LDS that use no registers.
      ta.async_stores:
        name: Async Store Instruction
        formula: TX_VCA_ASYNC_STORE_WAVEFRONT_sum / $denom
        about: Copies from the LDS to global memory that use no registers.
      ta.async_direct_loads:
        name: Async Direct Load Instruction
        is: ta.async_loads
        about: The same count as Async Load Instruction, since no counter tells direct loads apart. Do not add the two.
      ta.async_direct_stores:
        name: Async Direct Store Instruction
        is: ta.async_stores
        about: The same count as Async Store Instruction, since no counter tells direct stores apart. Do not add the two.
      ta.cluster_loads:
        name: Cluster Load Instruction
        formula: TX_VCA_CLUSTER_LOAD_WAVEFRONT_sum / $denom
        about: Loads into registers that several workgroups of a cluster share.
      ta.async_cluster_loads:
        name: Async Cluster Load Instruction
        formula: TX_VCA_ASYNC_CLUSTER_LOAD_WAVEFRONT_sum / $denom
        about: Copies into the LDS that several workgroups of a cluster share.
      ta.async_barriers:
        name: Async Barrier Instruction
        formula: TX_VCA_ASYNC_BARRIER_WAVEFRONT_sum / $denom
        about: Instructions that signal a barrier once earlier asynchronous copies have finished.

  - id: 5
    title: Shader-TXA Requests - TDM
    unit: requests
    metrics:
      tdm.instructions:
        name: TDM Instructions
        unit: instructions
        formula: TX_VCA_TENSOR_DMA_WAVEFRONT_sum / $denom
        about: Instructions that reached the tensor data mover, which copies whole tiles.
      tdm.loads:
        name: TDM Async Load Instructions
        formula: TX_VCA_TENSOR_ASYNC_LOAD_DMA_REQUEST_sum / $denom
        about: Requests of the tensor data mover that copy from global memory into the LDS.
      tdm.stores:
        name: TDM Async Store Instructions
        formula: TX_VCA_TENSOR_ASYNC_STORE_DMA_REQUEST_sum / $denom
        about: Requests of the tensor data mover that copy from the LDS to global memory.
      tdm.cluster_loads:
        name: TDM Async Cluster Load Instructions
        formula: TX_VCA_TENSOR_ASYNC_CLUSTER_LOAD_DMA_REQUEST_sum / $denom
        about: Loads of the tensor data mover that several workgroups of a cluster share.
      tdm.barriers:
        name: TDM Async Barrier Instruction
        formula: TX_VCA_TENSOR_ASYNC_BARRIER_DMA_REQUEST_sum / $denom
        about: Barrier signals that the tensor data mover sends when a copy has finished.

  - id: 6
    title: Shader-TXA Requests - Block Load and Store
    unit: instructions
    metrics:
      ta.block_loads:
        name: Block Load Instruction
        formula: TX_VCA_BLOCK_LOAD_WAVEFRONTS_sum / $denom
        about: Loads that fill a run of registers at once, as when restoring them after a call.
      ta.block_stores:
        name: Block Store Instruction
        formula: TX_VCA_BLOCK_STORE_WAVEFRONTS_sum / $denom
        about: Stores that write a run of registers at once, as when saving them for a call.

  - id: 7
    title: Shader-TXA Interface
    unit: "%"
    metrics:
      ta.input_bus_utilization:
        name: Request Bus Utilization
        formula: 100 * (TX_VCA_IN_ADDR_CYCLES_sum + TX_VCA_IN_DATA_CYCLES_sum) / ta_bus_cycles
        about: Share of the time that the buses from the SIMDs carried addresses or store data.
      ta.input_bus_atomic_utilization:
        name: Request Bus Utilization - Atomic Data
        formula: 100 * TX_VCA_ATOMIC_WRITE_DATA_INPUT_CYCLES_sum / ta_bus_cycles
        about: Share of the time that the buses from the SIMDs carried the operands of atomics.

  - id: 8
    title: TXA-VMW Interface
    unit: "%"
    metrics:
      ta.command_bus_utilization:
        name: Command Bus Util
        formula: 100 * TX_VCA_VMEMCMD_CYCLES_sum / ta_bus_cycles
        about: Share of the time that the address unit was sending commands to GL0 and the LDS.
      ta.command_bus_stall:
        name: Command Bus Stall Rate
        formula: 100 * TX_VMW_VMW_VCA_REQ_STALL_sum / ta_clocked_bus_cycles
        about: Share of their clocked time that the command buses waited for GL0 or the LDS.
      ta.request_bus_utilization:
        name: Request Bus Util
        formula: 100 * TX_VCA_VMEMREQ_CYCLES_sum / ta_bus_cycles
        about: Share of the time that the address unit was sending requests to GL0 and the LDS.
      ta.data_stall:
        name: Request Bus Stall Rate
        formula: 100 * TX_VMW_DATA_FIFO_STALL_sum / ta_clocked_bus_cycles
        about: Share of their clocked time that the request buses waited because the queue of data was full.
      ta.lds_bus_utilization:
        name: Bus Util - LDS Requests
        formula: 100 * TX_VCA_LDS_TOTAL_CYCLES_sum / ta_clocked_bus_cycles
        about: Share of their clocked time that the request buses carried LDS instructions.
      ta.buffer_bus_utilization:
        name: Bus Util - Buffer Requests
        formula: 100 * TX_VCA_BUFFER_TOTAL_CYCLES_sum / ta_clocked_bus_cycles
        about: Share of their clocked time that the request buses carried buffer instructions.
      ta.global_bus_utilization:
        name: Bus Util - Flat Requests
        formula: 100 * TX_VCA_FLAT_TOTAL_CYCLES_sum / ta_clocked_bus_cycles
        about: Share of their clocked time that the request buses carried instructions on plain pointers.

  - id: 9
    title: LDS and GL0 Data Bandwidth
    unit: GB/s
    metrics:
      lds.load_bw:
        name: LDS Bandwidth - Load
        formula: TX_VCA_LDS_LOAD_BANDWIDTH_BYTES_sum / duration
        peak: 512 * cu_ghz
        about: Bytes loaded from the LDS.
      lds.store_bw:
        name: LDS Bandwidth - Store
        formula: TX_VCA_LDS_STORE_BANDWIDTH_BYTES_sum / duration
        peak: 256 * cu_ghz
        about: Bytes stored to the LDS.
      lds.atomic_bw:
        name: LDS Bandwidth - Atomics
        formula: TX_VCA_LDS_ATOMIC_BANDWIDTH_BYTES_sum / duration
        about: Bytes updated by LDS atomics.
      lds.async_load_bw:
        name: Async Load Bandwidth
        formula: TX_VCA_ASYNC_LOAD_BANDWIDTH_BYTES_sum / duration
        about: Bytes that asynchronous loads copy into the LDS.
      lds.async_store_bw:
        name: Async Store Bandwidth
        formula: TX_VCA_ASYNC_STORE_BANDWIDTH_BYTES_sum / duration
        about: Bytes that asynchronous stores copy out of the LDS.
      tdm.load_bw:
        name: TDM Load Bandwidth
        formula: TX_VCA_TDM_LOAD_BANDWIDTH_BYTES_sum / duration
        about: Bytes that the tensor data mover copies into the LDS.
      tdm.store_bw:
        name: TDM Store Bandwidth
        formula: TX_VCA_TDM_STORE_BANDWIDTH_BYTES_sum / duration
        about: Bytes that the tensor data mover copies out of the LDS.
      l1.load_bw:
        name: GL0 Load Bandwidth
        formula: TX_VCA_CACHE_LOAD_BANDWIDTH_BYTES_sum / duration
        about: Bytes loaded through GL0.
      l1.store_bw:
        name: GL0 Store Bandwidth
        formula: TX_VCA_CACHE_STORE_BANDWIDTH_BYTES_sum / duration
        about: Bytes stored through GL0.
      l1.atomic_bw:
        name: GL0 Atomics Bandwidth
        formula: TX_VCA_CACHE_ATOMIC_BANDWIDTH_BYTES_sum / duration
        about: Bytes updated by atomics through GL0.
