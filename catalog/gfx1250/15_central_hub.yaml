# The central hub is the way to GL2 for clients outside the shader engines, such as the command
# processor. It has an arbiter (CHA) in front of two channels (CHC), and is nearly idle in most kernels.
chips: gfx1250
panel: {id: 15, title: Central Hub (CH), alias: ch}

tables:
  - id: 1
    title: CHA Utilization
    metrics:
      hub.arbiter_utilization:
        name: Utilization
        unit: "%"
        formula: 100 * CHA_BUSY_sum / CHA_CYCLE_sum
        about: Share of the time that the hub's arbiter had requests in hand.

  - id: 2
    title: CHA Arbitration
    unit: "%"
    metrics:
      hub.latency:
        name: Request Latency
        unit: cycles
        formula: CHA_REQ_INFLIGHT_LEVEL_sum / CHA_ARB_REQUESTS_sum
        about: Time from a request entering the hub's arbiter to its answer.
      hub.channel0_stall:
        name: CHA-CHC0 Request Stall Rate
        formula: 100 * CHA_STALL_CHC0_sum / CHA_BUSY_sum
        about: Share of the arbiter's busy time that channel 0 could not take a request.
      hub.channel1_stall:
        name: CHA-CHC1 Request Stall Rate
        formula: 100 * CHA_STALL_CHC1_sum / CHA_BUSY_sum
        about: Share of the arbiter's busy time that channel 1 could not take a request.
      hub.request_bus_utilization:
        name: CHA Request Path Utilization
        formula: 100 * CHA_REQ_PATH_BUSY_sum / CHA_BUSY_sum
        about: Share of the arbiter's busy time that requests were passing through it.
      hub.return_bus_utilization:
        name: CHA Return Path Utilization
        formula: 100 * CHA_RET_PATH_BUSY_sum / CHA_BUSY_sum
        about: Share of the arbiter's busy time that answers were passing back through it.

  - id: 3
    title: CHC Utilization
    unit: "%"
    metrics:
      hub.utilization:
        name: Utilization
        formula: 100 * CHC_BUSY_sum / CHC_CYCLE_sum
        about: Share of the time that the average channel of the hub had requests in hand.
      hub.buffer_stall:
        name: Buffer Stall Rate
        formula: 100 * CHC_STALL_BUFFER_FULL_sum / CHC_BUSY_sum
        about: Share of the hub's busy time that its buffer was full of requests still waiting on GL2.

  - id: 4
    title: CHC Requests
    unit: requests
    metrics:
      hub.requests:
        name: Total Requests
        formula: CHC_REQ_sum / $denom
        about: Requests of all kinds through the hub.
      hub.reads:
        name: Total Requests - Read
        formula: CHC_REQ_READ_sum / $denom
        about: Reads of any size through the hub.
      hub.reads_32b:
        name: Total Requests - 32B Read
        formula: CHC_REQ_READ_32B_sum / $denom
        about: Reads of 32 bytes through the hub.
      hub.reads_64b:
        name: Total Requests - 64B Read
        formula: CHC_REQ_READ_64B_sum / $denom
        about: Reads of 64 bytes through the hub.
      hub.reads_128b:
        name: Total Requests - 128B Read
        formula: CHC_REQ_READ_128B_sum / $denom
        about: Reads of 128 bytes through the hub.
      hub.reads_256b:
        name: Total Requests - 256B Read
        formula: CHC_REQ_READ_256B_sum / $denom
        about: Reads of 256 bytes through the hub.
      hub.writes:
        name: Total Requests - Write
        formula: CHC_REQ_WRITE_sum / $denom
        about: Writes of any size through the hub.
      hub.writes_32b:
        name: Total Requests - 32B Write
        formula: CHC_REQ_WRITE_32B_sum / $denom
        about: Writes of 32 bytes through the hub.
      hub.writes_64b:
        name: Total Requests - 64B Write
        formula: CHC_REQ_WRITE_64B_sum / $denom
        about: Writes of 64 bytes through the hub.
      hub.writes_128b:
        name: Total Requests - 128B Write
        formula: CHC_REQ_WRITE_128B_sum / $denom
        about: Writes of 128 bytes through the hub.
      hub.writes_256b:
        name: Total Requests - 256B Write
        formula: CHC_REQ_WRITE_256B_sum / $denom
        about: Writes of 256 bytes through the hub.
      hub.returning_atomics:
        name: Total Requests - Atomic with Return
        formula: CHC_REQ_ATOMIC_WITH_RET_sum / $denom
        about: Atomics through the hub that return the old value.
      hub.posted_atomics:
        name: Total Requests - Atomic without Return
        formula: CHC_REQ_ATOMIC_WITHOUT_RET_sum / $denom
        about: Atomics through the hub that return nothing.

  - id: 5
    title: CHC Bandwidth and Latency
    unit: cycles
    metrics:
      hub.read_bw:
        name: CHC Bandwidth - Read
        unit: GB/s
        formula: >-
          (32 * CHC_REQ_READ_32B_sum + 64 * CHC_REQ_READ_64B_sum
          + 128 * CHC_REQ_READ_128B_sum + 256 * CHC_REQ_READ_256B_sum) / duration
        about: Bytes read from GL2 through the hub.
      hub.write_bw:
        name: CHC Bandwidth - Write
        unit: GB/s
        formula: 32 * CHC_REQ_WRITE_32B_DATA_BEATS_sum / duration
        about: Bytes written to GL2 through the hub.
      hub.l2_read_latency:
        name: CHC-GL2 Latency - Read
        formula: CHC_GL2_REQ_READ_LEVEL_sum / CHC_REQ_READ_sum
        about: Time from a read leaving the hub to its data coming back.
      hub.l2_write_latency:
        name: CHC-GL2 Latency - Write
        formula: CHC_GL2_REQ_WRITE_LEVEL_sum / CHC_REQ_WRITE_sum
        about: Time from a write leaving the hub to its acknowledgement.
      hub.return_latency:
        name: CHC Return Arbitration Latency
        formula: CHC_ARB_RET_LEVEL_sum / CHC_REQ_sum
        about: Time that an answer waits in the hub for its turn on the return bus.
