# The WGPs of a shader engine share GL1. Its arbiter (GL1A) spreads their requests over its channels
# (GL1C), which also merge the multicast loads of a cluster.
chips: gfx1250
panel: {id: 11, title: GL1 Cache, alias: gl1}

tables:
  - id: 1
    title: GL1A Processing
    unit: "%"
    metrics:
      gl1.arbiter_utilization:
        name: GL1A Utilization
        formula: 100 * GL1A_BUSY_sum / GL1A_CYCLE_sum
        about: Share of the time that GL1's arbiter had requests in hand.
      gl1.request_bus_utilization:
        name: GL1A Request Bus Utilization
        formula: 100 * GL1A_REQ_PATH_BUSY_sum / GL1A_CYCLE_sum
        about: Share of the time that requests were passing from the WGPs to GL1.
      gl1.return_bus_utilization:
        name: GL1A Return Bus Utilization
        formula: 100 * GL1A_RET_PATH_BUSY_sum / GL1A_CYCLE_sum
        about: Share of the time that data was passing from GL1 to the WGPs.
      gl1.arbiter_requests:
        name: GL1A Requests
        unit: requests
        formula: GL1A_ARB_REQUESTS_sum / $denom
        about: Requests that GL1's arbiter received from GL0 and the scalar and instruction caches.
      gl1.latency:
        name: GL1A Request Latency
        unit: cycles
        formula: GL1A_REQ_INFLIGHT_LEVEL_sum / GL1A_ARB_REQUESTS_sum
        about: Time from a request entering GL1's arbiter to its answer.

  - id: 2
    title: GL1C Utilization
    unit: "%"
    metrics:
      gl1.utilization:
        name: GL1C Utilization
        formula: 100 * GL1C_BUSY_sum / GL1C_CYCLE_sum
        about: Share of the time that the average GL1 channel had requests in hand.
      gl1.return_latency:
        name: GL1C Return Arbitration Latency
        unit: cycles
        formula: GL1C_ARB_RET_LEVEL_sum / GL1C_REQ_sum
        about: Time that an answer waits in GL1 for its turn on the return bus.
      gl1.buffer_stall:
        name: GL1C Buffer Full Stall
        formula: 100 * GL1C_STALL_BUFFER_FULL_sum / GL1C_BUSY_sum
        about: Share of GL1's busy time that its buffer was full of requests still waiting on GL2.

  - id: 3
    title: GL1C Request
    unit: requests
    metrics:
      gl1.requests:
        name: GL1C Requests
        formula: GL1C_REQ_sum / $denom
        about: Requests of all kinds to GL1.
      gl1.reads:
        name: GL1C Requests - Read
        formula: GL1C_REQ_READ_sum / $denom
        about: Read requests to GL1.
      gl1.writes:
        name: GL1C Requests - Write
        formula: GL1C_REQ_WRITE_sum / $denom
        about: Write requests to GL1.
      gl1.returning_atomics:
        name: GL1C Requests - Atomic with Return
        formula: GL1C_REQ_ATOMIC_WITH_RET_sum / $denom
        about: Atomics through GL1 that return the old value.
      gl1.posted_atomics:
        name: GL1C Requests - Atomic without Return
        formula: GL1C_REQ_ATOMIC_WITHOUT_RET_sum / $denom
        about: Atomics through GL1 that return nothing.

  - id: 4
    title: GL1C Request Bandwidth
    unit: GB/s
    metrics:
      gl1.read_bw:
        name: GL1C Request Bandwidth - Read
        formula: >-
          (32 * GL1C_REQ_READ_32B_sum + 64 * GL1C_REQ_READ_64B_sum
          + 128 * GL1C_REQ_READ_128B_sum + 256 * GL1C_REQ_READ_256B_sum) / duration
        about: Bytes that reads ask of GL1.
      gl1.write_bw:
        name: GL1C Request Bandwidth - Write
        formula: >-
          (32 * GL1C_REQ_WRITE_32B_sum + 64 * GL1C_REQ_WRITE_64B_sum
          + 128 * GL1C_REQ_WRITE_128B_sum + 256 * GL1C_REQ_WRITE_256B_sum) / duration
        about: Bytes that writes bring to GL1.

  - id: 5
    title: GL1C Multicast
    unit: "%"
    metrics:
      multicast.tracker_stall:
        name: GL1C Multicast Tracker Depletion Stall
        formula: 100 * GL1C_MULTICAST_TRACKER_DEPLETS_sum / GL1C_BUSY_sum
        about: Share of GL1's busy time that no tracker was free to gather another multicast load.
      multicast.requests_128b:
        name: GL1C Multicast Request - 128B
        unit: requests
        formula: GL1C_REQ_MULTICAST_128B_sum / $denom
        about: Multicast reads of 128 bytes.
      multicast.requests_256b:
        name: GL1C Multicast Request - 256B
        unit: requests
        formula: GL1C_REQ_MULTICAST_256B_sum / $denom
        about: Multicast reads of 256 bytes.
      multicast.bw:
        name: GL1C Request Bandwidth - Multicast
        unit: GB/s
        formula: (128 * GL1C_REQ_MULTICAST_128B_sum + 256 * GL1C_REQ_MULTICAST_256B_sum) / duration
        about: Bytes that multicast reads ask of GL1.
      multicast.timeout0_rate:
        name: GL1C Multicast Tracker 0 Timeout Rate
        formula: 100 * GL1C_REQ_MULTICAST_TIMEOUT0_sum / GL1C_BUSY_sum
        about: >-
          Share of GL1's busy cycles in which tracker 0 gave up waiting for the rest of a cluster. Timeouts
          mean that its workgroups are out of step.
      multicast.timeout1_rate:
        name: GL1C Multicast Tracker 1 Timeout Rate
        formula: 100 * GL1C_REQ_MULTICAST_TIMEOUT1_sum / GL1C_BUSY_sum
        about: Share of GL1's busy cycles in which tracker 1 gave up waiting for the rest of a cluster.
      multicast.timeout2_rate:
        name: GL1C Multicast Tracker 2 Timeout Rate
        formula: 100 * GL1C_REQ_MULTICAST_TIMEOUT2_sum / GL1C_BUSY_sum
        about: Share of GL1's busy cycles in which tracker 2 gave up waiting for the rest of a cluster.
      multicast.timeout3_rate:
        name: GL1C Multicast Tracker 3 Timeout Rate
        formula: 100 * GL1C_REQ_MULTICAST_TIMEOUT3_sum / GL1C_BUSY_sum
        about: Share of GL1's busy cycles in which tracker 3 gave up waiting for the rest of a cluster.
      multicast.downgrade_rate:
        name: GL1C Multicast-to-Unicast Downgrade Rate
        formula: 100 * GL1C_REQ_MULTICAST_DOWNGRADE_sum / GL1C_BUSY_sum
        about: Share of GL1's busy cycles in which a multicast read was served as a plain one, saving nothing.

  - id: 6
    title: GL1C-GLARB Interface
    unit: requests
    metrics:
      gl1.glarb_reads:
        name: GL1C-GLARB Read Requests
        formula: GL1C_GL2_REQ_READ_sum / $denom
        about: Reads of any size that GL1 sends towards GL2.
      gl1.glarb_reads_32b:
        name: GL1C-GLARB Read Requests - 32B
        formula: GL1C_GL2_REQ_READ_32B_sum / $denom
        about: Reads of 32 bytes that GL1 sends towards GL2. A large share means scattered loads.
      gl1.glarb_reads_64b:
        name: GL1C-GLARB Read Requests - 64B
        formula: GL1C_GL2_REQ_READ_64B_sum / $denom
        about: Reads of 64 bytes that GL1 sends towards GL2.
      gl1.glarb_reads_128b:
        name: GL1C-GLARB Read Requests - 128B
        formula: GL1C_GL2_REQ_READ_128B_sum / $denom
        about: Reads of 128 bytes that GL1 sends towards GL2.
      gl1.glarb_reads_256b:
        name: GL1C-GLARB Read Requests - 256B
        formula: GL1C_GL2_REQ_READ_256B_sum / $denom
        about: Reads of 256 bytes, the most efficient size, that GL1 sends towards GL2.
      gl1.glarb_writes:
        name: GL1C-GLARB Write Requests
        formula: GL1C_GL2_REQ_WRITE_sum / $denom
        about: Writes of any size that GL1 sends towards GL2.
      gl1.glarb_writes_32b:
        name: GL1C-GLARB Write Requests - 32B
        formula: GL1C_GL2_REQ_WRITE_32B_sum / $denom
        about: Writes of 32 bytes that GL1 sends towards GL2. A large share means scattered stores.
      gl1.glarb_writes_64b:
        name: GL1C-GLARB Write Requests - 64B
        formula: GL1C_GL2_REQ_WRITE_64B_sum / $denom
        about: Writes of 64 bytes that GL1 sends towards GL2.
      gl1.glarb_writes_128b:
        name: GL1C-GLARB Write Requests - 128B
        formula: GL1C_GL2_REQ_WRITE_128B_sum / $denom
        about: Writes of 128 bytes that GL1 sends towards GL2.
      gl1.glarb_writes_256b:
        name: GL1C-GLARB Write Requests - 256B
        formula: GL1C_GL2_REQ_WRITE_256B_sum / $denom
        about: Writes of 256 bytes, the most efficient size, that GL1 sends towards GL2.
      gl1.glarb_read_latency:
        name: GL1C-GLARB Read Latency
        unit: cycles
        formula: GL1C_GL2_REQ_READ_LEVEL_sum / GL1C_GL2_REQ_READ_sum
        about: Time from a read leaving GL1 to its data coming back.
      gl1.glarb_write_latency:
        name: GL1C-GLARB Write Latency
        unit: cycles
        formula: GL1C_GL2_REQ_WRITE_LEVEL_sum / GL1C_GL2_REQ_WRITE_sum
        about: Time from a write leaving GL1 to its acknowledgement.
      gl1.glarb_read_bw:
        name: GL1C-GLARB Read Bandwidth
        unit: GB/s
        formula: >-
          (32 * GL1C_GL2_REQ_READ_32B_sum + 64 * GL1C_GL2_REQ_READ_64B_sum
          + 128 * GL1C_GL2_REQ_READ_128B_sum + 256 * GL1C_GL2_REQ_READ_256B_sum) / duration
        about: Bytes that GL1 reads from GL2. The gap to gl1.read_bw is what GL1 saves.
      gl1.glarb_write_bw:
        name: GL1C-GLARB Write Bandwidth
        unit: GB/s
        formula: 32 * GL1C_GL2_REQ_WRITE_32B_DATA_BEATS_sum / duration
        about: Bytes that GL1 writes to GL2.
      gl1.glarb_write_acks:
        name: GL1C-GLARB Write ACKs
        formula: GL1C_GL2_RET_ACK_sum / $denom
        about: Acknowledgements of writes that came back to GL1.
