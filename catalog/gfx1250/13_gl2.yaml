# Each arbiter of GL2 (GL2A) feeds four channels (GL2C). What misses goes to the EA, over several
# virtual channels (VC). Tables 10 and 11 come second, in the order that a request meets them.
chips: gfx1250
panel: {id: 13, title: GL2 Cache, alias: gl2}

tables:
  - id: 1
    title: GL2A Processing
    unit: "%"
    metrics:
      l2.arbiter_utilization:
        name: Utilization
        formula: 100 * GL2A_BUSY_sum / GL2A_CYCLE_sum
        about: Share of the time that GL2's arbiters had requests in hand.
      l2.channel0_requests:
        name: GL2A-GL2C0 Request
        unit: requests
        formula: GL2A_REQ_GL2C0_sum / $denom
        about: Requests to channel 0 of each arbiter. If the four are uneven, pad the arrays to change the stride.
      l2.channel1_requests:
        name: GL2A-GL2C1 Request
        unit: requests
        formula: GL2A_REQ_GL2C1_sum / $denom
        about: Requests to channel 1 of each arbiter.
      l2.channel2_requests:
        name: GL2A-GL2C2 Request
        unit: requests
        formula: GL2A_REQ_GL2C2_sum / $denom
        about: Requests to channel 2 of each arbiter.
      l2.channel3_requests:
        name: GL2A-GL2C3 Request
        unit: requests
        formula: GL2A_REQ_GL2C3_sum / $denom
        about: Requests to channel 3 of each arbiter.
      l2.channel0_request_stall:
        name: GL2A-GL2C0 Request Stall Rate
        formula: 100 * GL2A_REQ_STALL_GL2C0_sum / GL2A_BUSY_sum
        about: Share of the arbiter's busy time that channel 0 could not take a request.
      l2.channel1_request_stall:
        name: GL2A-GL2C1 Request Stall Rate
        formula: 100 * GL2A_REQ_STALL_GL2C1_sum / GL2A_BUSY_sum
        about: Share of the arbiter's busy time that channel 1 could not take a request.
      l2.channel2_request_stall:
        name: GL2A-GL2C2 Request Stall Rate
        formula: 100 * GL2A_REQ_STALL_GL2C2_sum / GL2A_BUSY_sum
        about: Share of the arbiter's busy time that channel 2 could not take a request.
      l2.channel3_request_stall:
        name: GL2A-GL2C3 Request Stall Rate
        formula: 100 * GL2A_REQ_STALL_GL2C3_sum / GL2A_BUSY_sum
        about: Share of the arbiter's busy time that channel 3 could not take a request.
      l2.channel0_return_stall:
        name: GL2C0-GL2A Return Stall Rate
        formula: 100 * GL2A_RTN_STALL_GL2C0_sum / GL2A_BUSY_sum
        about: Share of the arbiter's busy time that data from channel 0 waited for the return bus.
      l2.channel1_return_stall:
        name: GL2C1-GL2A Return Stall Rate
        formula: 100 * GL2A_RTN_STALL_GL2C1_sum / GL2A_BUSY_sum
        about: Share of the arbiter's busy time that data from channel 1 waited for the return bus.
      l2.channel2_return_stall:
        name: GL2C2-GL2A Return Stall Rate
        formula: 100 * GL2A_RTN_STALL_GL2C2_sum / GL2A_BUSY_sum
        about: Share of the arbiter's busy time that data from channel 2 waited for the return bus.
      l2.channel3_return_stall:
        name: GL2C3-GL2A Return Stall Rate
        formula: 100 * GL2A_RTN_STALL_GL2C3_sum / GL2A_BUSY_sum
        about: Share of the arbiter's busy time that data from channel 3 waited for the return bus.

  - id: 10
    title: GL2C Utilization
    metrics:
      l2.utilization:
        name: GL2C Utilization
        unit: "%"
        formula: 100 * GL2C_BUSY_sum / GL2C_CYCLE_sum
        about: Share of the time that the average GL2 channel had requests in hand.

  - id: 11
    title: GL2C Cache Lookup
    unit: "%"
    metrics:
      l2.hit_rate:
        name: GL2 Cache Hit Rate
        formula: 100 * GL2C_HIT_sum / (GL2C_HIT_sum + GL2C_MISS_sum)
        about: >-
          Share of GL2 lookups that found their line. If it is low for data that is read more than once,
          tile the work so that the reuse comes sooner.
      l2.tag_stall:
        name: GL2 Pipeline Stall
        formula: 100 * GL2C_TAG_STALL_sum / GL2C_BUSY_sum
        about: Share of GL2's busy time that its lookups were stalled. The next rows give causes.
      l2.latency_fifo_stall:
        name: GL2 Latency FIFO Full Stall
        formula: 100 * GL2C_LATENCY_FIFO_FULL_sum / GL2C_BUSY_sum
        about: Share of GL2's busy time that a channel had as many requests in flight as it can track.
      l2.write_fifo_stall:
        name: GL2 Source FIFO Full Stall
        formula: 100 * GL2C_SRC_FIFO_FULL_sum / GL2C_BUSY_sum
        about: Share of GL2's busy time that a channel's queue of incoming write data was full.
      l2.set_full_stall:
        name: GL2 Tag Stall - Set Full
        formula: 100 * GL2C_TAG_MISS_NOTHING_REPLACEABLE_STALL_sum / GL2C_BUSY_sum
        about: Share of GL2's busy time that a miss found every line of its set in use. Large strides cause it.
      l2.writeback_fifo_stall:
        name: GL2 Tag Stall - Writeback FIFO Full
        formula: 100 * GL2C_TAG_WRITEBACK_FIFO_FULL_STALL_sum / GL2C_BUSY_sum
        about: Share of GL2's busy time that its queue of dirty lines to write back was full.
      l2.miss_fifo_stall:
        name: GL2 Tag Stall - Cached EA FIFO Full
        formula: 100 * GL2C_TAG_CACHED_EA_FIFO_FULL_STALL_sum / GL2C_BUSY_sum
        about: Share of GL2's busy time that its queue of misses for the EA was full.

  - id: 2
    title: GL2C-EA Stalls
    unit: "%"
    metrics:
      fabric.vc3_request_stall:
        name: GL2-EA Request Stall on VC3
        formula: 100 * GL2C_EA_REQ_VC3_STALL_sum / GL2C_BUSY_sum
        about: Share of GL2's busy time that the EA could not take a request on virtual channel 3.
      fabric.vc4_request_stall:
        name: GL2-EA Request Stall on VC4
        formula: 100 * GL2C_EA_REQ_VC4_STALL_sum / GL2C_BUSY_sum
        about: Share of GL2's busy time that the EA could not take a request on virtual channel 4.
      fabric.vc6_request_stall:
        name: GL2-EA Request Stall on VC6
        formula: 100 * GL2C_EA_REQ_VC6_STALL_sum / GL2C_BUSY_sum
        about: Share of GL2's busy time that the EA could not take a request on virtual channel 6.
      fabric.vc7_request_stall:
        name: GL2-EA Request Stall on VC7
        formula: 100 * GL2C_EA_REQ_VC7_STALL_sum / GL2C_BUSY_sum
        about: Share of GL2's busy time that the EA could not take a request on virtual channel 7.
      fabric.vc2_data_stall:
        name: GL2-EA Data Stall on VC2
        formula: 100 * GL2C_EA_DATA_VC2_STALL_sum / GL2C_BUSY_sum
        about: Share of GL2's busy time that the EA could not take data on virtual channel 2.
      fabric.vc3_data_stall:
        name: GL2-EA Data Stall on VC3
        formula: 100 * GL2C_EA_DATA_VC3_STALL_sum / GL2C_BUSY_sum
        about: Share of GL2's busy time that the EA could not take data on virtual channel 3.
      fabric.vc4_data_stall:
        name: GL2-EA Data Stall on VC4
        formula: 100 * GL2C_EA_DATA_VC4_STALL_sum / GL2C_BUSY_sum
        about: Share of GL2's busy time that the EA could not take data on virtual channel 4.
      fabric.vc6_data_stall:
        name: GL2-EA Data Stall on VC6
        formula: 100 * GL2C_EA_DATA_VC6_STALL_sum / GL2C_BUSY_sum
        about: Share of GL2's busy time that the EA could not take data on virtual channel 6.
      fabric.vc7_data_stall:
        name: GL2-EA Data Stall on VC7
        formula: 100 * GL2C_EA_DATA_VC7_STALL_sum / GL2C_BUSY_sum
        about: Share of GL2's busy time that the EA could not take data on virtual channel 7.

  - id: 3
    title: GL2C-EA Interface - Latencies
    unit: cycles
    metrics:
      fabric.read_latency:
        name: GL2-EA Read Latency
        formula: GL2C_EA_RDREQ_LEVEL_sum / GL2C_EA_RDREQ_sum
        about: Time from a read leaving GL2 to its data coming back. It climbs as memory nears saturation.
      fabric.write_latency:
        name: GL2-EA Write Latency
        formula: GL2C_EA_WRREQ_LEVEL_sum / GL2C_EA_WRREQ_sum
        about: Time from a write leaving GL2 to its acknowledgement.
      fabric.atomic_latency:
        name: GL2-EA Atomic Latency
        formula: GL2C_EA_ATOMIC_LEVEL_sum / GL2C_EA_ATOMIC_sum
        about: Time from an atomic leaving GL2 to its completion.

  - id: 4
    title: GL2C-EA Interface - HBM Bandwidth
    unit: GB/s
    metrics:
      fabric.hbm_read_bw:
        name: GL2-EA HBM Bandwidth - Read
        formula: 32 * GL2C_EA_RDREQ_DRAM_sum / duration
        about: Bytes that GL2 reads from this device's own memory.
      fabric.hbm_write_bw:
        name: GL2-EA HBM Bandwidth - Write
        formula: 32 * GL2C_EA_WRREQ_DRAM_sum / duration
        about: Bytes that GL2 writes to this device's own memory.
      fabric.hbm_atomic_bw:
        name: GL2-EA HBM Bandwidth - Atomic
        formula: 32 * GL2C_EA_ATOMIC_DRAM_sum / duration
        about: Bytes of atomics that GL2 sends to this device's own memory.

  - id: 5
    title: GL2C-EA Interface - Host CPU Bandwidth
    unit: GB/s
    metrics:
      fabric.host_read_bw:
        name: GL2-EA Host CPU Bandwidth - Read
        formula: 32 * GL2C_EA_RDREQ_CPU_sum / duration
        about: Bytes that GL2 reads from the host's memory, which is far slower to reach than HBM.
      fabric.host_write_bw:
        name: GL2-EA Host CPU Bandwidth - Write
        formula: 32 * GL2C_EA_WRREQ_CPU_sum / duration
        about: Bytes that GL2 writes to the host's memory.
      fabric.host_atomic_bw:
        name: GL2-EA Host CPU Bandwidth - Atomic
        formula: 32 * GL2C_EA_ATOMIC_CPU_sum / duration
        about: Bytes of atomics that GL2 sends to the host's memory.

  - id: 6
    title: GL2C-EA Interface - PCIe Bandwidth
    unit: GB/s
    metrics:
      fabric.pcie_read_bw:
        name: GL2-EA PCIE Bandwidth - Read
        formula: 32 * GL2C_EA_RDREQ_PCIE_sum / duration
        about: Bytes that GL2 reads over PCIe.
      fabric.pcie_write_bw:
        name: GL2-EA PCIE Bandwidth - Write
        formula: 32 * GL2C_EA_WRREQ_PCIE_sum / duration
        about: Bytes that GL2 writes over PCIe.
      fabric.pcie_atomic_bw:
        name: GL2-EA PCIE Bandwidth - Atomic
        formula: 32 * GL2C_EA_ATOMIC_PCIE_sum / duration
        about: Bytes of atomics that GL2 sends over PCIe.

  - id: 7
    title: GL2C-EA Interface - Remote Node Bandwidth
    unit: GB/s
    metrics:
      fabric.remote_node_read_bw:
        name: GL2-EA Remote Node Bandwidth - Read
        formula: 32 * GL2C_EA_RDREQ_RM_NODE_sum / duration
        about: Bytes that GL2 reads from the memory of another node.
      fabric.remote_node_write_bw:
        name: GL2-EA Remote Node Bandwidth - Write
        formula: 32 * GL2C_EA_WRREQ_RM_NODE_sum / duration
        about: Bytes that GL2 writes to the memory of another node.
      fabric.remote_node_atomic_bw:
        name: GL2-EA Remote Node Bandwidth - Atomic
        formula: 32 * GL2C_EA_ATOMIC_RM_NODE_sum / duration
        about: Bytes of atomics that GL2 sends to the memory of another node.

  - id: 8
    title: GL2C-EA Interface - Remote Memory Bandwidth (Same Node)
    unit: GB/s
    metrics:
      fabric.link_read_bw:
        name: GL2-EA Remote Memory Bandwidth - Read
        formula: 32 * GL2C_EA_RDREQ_RM_MEM_sum / duration
        about: Bytes that GL2 reads from other devices of the same node.
      fabric.link_write_bw:
        name: GL2-EA Remote Memory Bandwidth - Write
        formula: 32 * GL2C_EA_WRREQ_RM_MEM_sum / duration
        about: Bytes that GL2 writes to other devices of the same node.
      fabric.link_atomic_bw:
        name: GL2-EA Remote Memory Bandwidth - Atomic
        formula: 32 * GL2C_EA_ATOMIC_RM_MEM_sum / duration
        about: Bytes of atomics that GL2 sends to other devices of the same node.
