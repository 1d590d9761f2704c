# GLARB carries requests from GL1 to GL2. Like the caches, it has an arbiter (GLARBA) in front of
# several channels (GLARBC).
chips: gfx1250
panel: {id: 12, title: GLARB (Graphics Level Arbiter), alias: glarb}

tables:
  - id: 1
    title: GLARBA Processing
    unit: "%"
    metrics:
      glarb.arbiter_utilization:
        name: Utilization
        formula: 100 * GLARBA_BUSY_sum / GLARBA_CYCLE_sum
        about: Share of the time that GLARB's arbiter had requests in hand.
      glarb.request_bus_utilization:
        name: GLARBA Request Bus Utilization
        formula: 100 * GLARBA_REQ_PATH_BUSY_sum / GLARBA_CYCLE_sum
        about: Share of the time that requests were passing from GL1 to GLARB.
      glarb.return_bus_utilization:
        name: GLARBA Return Bus Utilization
        formula: 100 * GLARBA_RET_PATH_BUSY_sum / GLARBA_CYCLE_sum
        about: Share of the time that data was passing from GLARB to GL1.
      glarb.arbiter_requests:
        name: GLARBA Requests
        unit: requests
        formula: GLARBA_ARB_REQUESTS_sum / $denom
        about: Requests that GLARB's arbiter received.
      glarb.latency:
        name: GLARBA Request Latency
        unit: cycles
        formula: GLARBA_REQ_INFLIGHT_LEVEL_sum / GLARBA_ARB_REQUESTS_sum
        about: Time from a request entering GLARB's arbiter to its answer.

  - id: 2
    title: GLARBC Utilization
    unit: "%"
    metrics:
      glarb.utilization:
        name: Utilization
        formula: 100 * GLARBC_BUSY_sum / GLARBC_CYCLE_sum
        about: Share of the time that the average GLARB channel had requests in hand.
      glarb.return_latency:
        name: GLARBC Return Arbitration Latency
        unit: cycles
        formula: GLARBC_ARB_RET_LEVEL_sum / GLARBC_REQ_sum
        about: Time that an answer waits in GLARB for its turn on the return bus.
      glarb.buffer_stall:
        name: GLARBC Buffer Full Stall
        formula: 100 * GLARBC_STALL_BUFFER_FULL_sum / GLARBC_BUSY_sum
        about: Share of GLARB's busy time that its buffer was full. High values mean that GL2 or memory is saturated.

  - id: 3
    title: GLARBC Request
    unit: requests
    metrics:
      glarb.requests:
        name: GLARBC Requests
        formula: GLARBC_REQ_sum / $denom
        about: Requests of all kinds through GLARB.
      glarb.reads:
        name: GLARBC Requests - Read
        formula: GLARBC_REQ_READ_sum / $denom
        about: Reads through GLARB.
      glarb.writes:
        name: GLARBC Requests - Write
        formula: GLARBC_REQ_WRITE_sum / $denom
        about: Writes through GLARB.
      glarb.returning_atomics:
        name: GLARBC Requests - Atomic with Return
        formula: GLARBC_REQ_ATOMIC_WITH_RET_sum / $denom
        about: Atomics through GLARB that return the old value.
      glarb.posted_atomics:
        name: GLARBC Requests - Atomic without Return
        formula: GLARBC_REQ_ATOMIC_WITHOUT_RET_sum / $denom
        about: Atomics through GLARB that return nothing.

  - id: 4
    title: GLARBC Request Bandwidth
    unit: GB/s
    metrics:
      glarb.read_bw:
        name: GLARBC Request Bandwidth - Read
        formula: >-
          (32 * GLARBC_REQ_READ_32B_sum + 64 * GLARBC_REQ_READ_64B_sum
          + 128 * GLARBC_REQ_READ_128B_sum + 256 * GLARBC_REQ_READ_256B_sum) / duration
        about: Bytes read from GL2 through GLARB.
      glarb.write_bw:
        name: GLARBC Request Bandwidth - Write
        formula: >-
          (32 * GLARBC_REQ_WRITE_32B_sum + 64 * GLARBC_REQ_WRITE_64B_sum
          + 128 * GLARBC_REQ_WRITE_128B_sum + 256 * GLARBC_REQ_WRITE_256B_sum) / duration
        about: Bytes written to GL2 through GLARB.
      glarb.write_acks:
        name: GLARBC-Client Write ACKs
        unit: requests
        formula: GLARBC_GLARB_RET_ACK_sum / $denom
        about: Acknowledgements of writes that GLARB passed back to GL1.

  - id: 5
    title: GLARBC-GL2 Interface
    unit: cycles
    metrics:
      glarb.l2_read_latency:
        name: GLARBC-GL2 Read Latency
        formula: >-
          GLARBC_GL2_REQ_READ_LEVEL_sum
          / (GLARBC_REQ_READ_sum + GLARBC_REQ_ATOMIC_WITH_RET_sum + GLARBC_REQ_NOP_RTN0_sum)
        about: Time that GL2 takes to answer a request that returns data, misses included.
      glarb.l2_write_latency:
        name: GLARBC-GL2 Write Latency
        formula: >-
          GLARBC_GL2_REQ_WRITE_LEVEL_sum
          / (GLARBC_REQ_WRITE_sum + GLARBC_REQ_ATOMIC_WITHOUT_RET_sum + GLARBC_REQ_NOP_ACK_sum)
        about: Time that GL2 takes to acknowledge a request that returns no data.
      glarb.l2_write_acks:
        name: GLARBC-GL2 Write ACKs
        unit: requests
        formula: GLARBC_GL2_RET_ACK_sum / $denom
        about: Acknowledgements of writes that came back from GL2.
