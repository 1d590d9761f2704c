# All compute units of a die share its L2 (TCC). What misses goes to the fabric (EA), and from there
# to the Infinity Cache and HBM, to another GPU or to the host.
chips: cdna
panel: {id: 17, title: L2 Cache, alias: l2}

terms:
  l2_line_bytes: {default: 128, gfx908: 64}

  # Most kernels have no remote traffic, and two passes differ by a few requests either way. A
  # shortfall under 1% is that noise, and counts as none; a larger one stays, and is flagged.
  reads_not_hbm: TCC_EA0_RDREQ_sum - TCC_EA0_RDREQ_DRAM_sum
  writes_not_hbm: fabric_writes - TCC_EA0_WRREQ_DRAM_sum
  fabric_remote_reads: max(reads_not_hbm, 0) if reads_not_hbm > -TCC_EA0_RDREQ_sum / 100 else reads_not_hbm
  fabric_remote_writes: max(writes_not_hbm, 0) if writes_not_hbm > -fabric_writes / 100 else writes_not_hbm

tables:
  - id: 1
    title: L2 Speed-of-Light
    unit: "%"
    metrics:
      l2.utilization:
        name: Utilization
        formula: 100 * TCC_BUSY_sum / (gpu_cycles * $total_l2_chan)
        about: Share of the time that the average L2 channel had requests in hand.
      l2.bw_utilization:
        name: Peak Bandwidth
        formula: 100 * l2.bw / peak(l2.bw)
        about: L2 requests as a share of one per channel and cycle.
      l2.hit_rate:
        name: Hit Rate
        formula: 100 * TCC_HIT_sum / (TCC_HIT_sum + TCC_MISS_sum)
        about: >-
          Share of L2 lookups that found their line, or found it already on its way. If it is low for data
          that is read more than once, tile the work so that the reuse comes sooner.
      fabric.read_bw:
        name: L2-Fabric Read BW
        unit: GB/s
        formula: fabric_read_bytes / duration
        peak: $hbm_bw
        unbounded: {default: false, since_mi300: true}
        about: >-
          Bytes that L2 reads from the fabric. The peak is HBM's, which reads and writes share. Since MI300,
          data that fits the Infinity Cache can pass it.
      fabric.write_bw:
        name: L2-Fabric Write and Atomic BW
        unit: GB/s
        formula: fabric_write_bytes / duration
        peak: $hbm_bw
        unbounded: {default: false, since_mi300: true}
        about: >-
          Bytes that L2 sends to the fabric in writes and atomics. The peak is HBM's, which reads and writes
          share. Since MI300, data that fits the Infinity Cache can pass it.
      hbm.peak_bw:
        name: HBM Bandwidth
        unit: GB/s
        formula: $hbm_bw
        about: The most that the device's memory can move, from its specification. It is not a measurement.

  - id: 2
    title: L2-Fabric interface metrics
    unit: "%"
    metrics:
      fabric.interface_read_bw: {name: Read BW, is: fabric.read_bw}
      fabric.hbm_read_share:
        name: HBM Read Traffic
        formula: 100 * TCC_EA0_RDREQ_DRAM_sum / TCC_EA0_RDREQ_sum
        about: Share of fabric reads bound for this device's own memory.
      fabric.remote_read_share:
        name: Remote Read Traffic
        formula: 100 * fabric_remote_reads / TCC_EA0_RDREQ_sum
        about: Share of fabric reads bound for the host or another GPU, whose links are far slower than HBM.
      fabric.uncached_read_share:
        name: Uncached Read Traffic
        formula: 100 * 32 * TCC_EA0_RD_UNCACHED_32B_sum / fabric_read_bytes
        about: Share of the bytes read from the fabric that L2 may not keep, as with fine-grained allocations.
      fabric.interface_write_bw: {name: Write and Atomic BW, is: fabric.write_bw}
      fabric.hbm_write_share:
        name: HBM Write and Atomic Traffic
        formula: 100 * TCC_EA0_WRREQ_DRAM_sum / fabric_writes
        about: Share of fabric writes and atomics bound for this device's own memory.
      fabric.remote_write_share:
        name: Remote Write and Atomic Traffic
        formula: 100 * fabric_remote_writes / fabric_writes
        about: Share of fabric writes and atomics bound for the host or another GPU.
      fabric.atomic_share:
        name: Atomic Traffic
        formula: 100 * TCC_EA0_ATOMIC_sum / fabric_writes
        about: Share of fabric writes that are atomics which L2 could not do itself.
      fabric.uncached_write_share:
        name: Uncached Write and Atomic Traffic
        formula: 100 * TCC_EA0_WR_UNCACHED_32B_sum / fabric_writes
        unbounded: true
        about: Uncached 32-byte pieces per hundred fabric writes. A 64-byte write has two, so it can reach 200%.
      fabric.read_latency:
        name: Read Latency
        unit: cycles
        formula: TCC_EA0_RDREQ_LEVEL_sum / TCC_EA0_RDREQ_sum
        about: Time from a read leaving L2 to its data coming back. It climbs as memory nears saturation.
      fabric.write_latency:
        name: Write and Atomic Latency
        unit: cycles
        formula: TCC_EA0_WRREQ_LEVEL_sum / fabric_writes
        about: Time from a write or an atomic leaving L2 to its acknowledgement.
      fabric.atomic_latency:
        name: Atomic Latency
        unit: cycles
        formula: TCC_EA0_ATOMIC_LEVEL_sum / TCC_EA0_ATOMIC_sum
        about: Time from an atomic leaving L2 to its completion.
      fabric.read_stall:
        name: Read Stall
        chips: gfx950
        formula: >-
          100 * (TCC_EA0_RDREQ_IO_CREDIT_STALL_sum + TCC_EA0_RDREQ_GMI_CREDIT_STALL_sum
          + TCC_EA0_RDREQ_DRAM_CREDIT_STALL_sum) / TCC_BUSY_sum
        about: Share of L2's busy time that the fabric could not take a read. Table 17.5 splits it by destination.
      fabric.write_stall:
        name: Write Stall
        chips: gfx950
        formula: 100 * TCC_EA0_WRREQ_STALL_sum / TCC_BUSY_sum
        about: Share of L2's busy time that the fabric could not take a write or an atomic.

  - id: 3
    title: L2 Cache Accesses
    unit: requests
    metrics:
      l2.bw:
        name: Bandwidth
        unit: GB/s
        formula: l2_line_bytes * TCC_REQ_sum / duration
        peak: l2_line_bytes * ghz * $total_l2_chan
        about: Bytes looked up in L2, at a whole line for each request, however little of it is used.
      l2.read_bw:
        name: Read Bandwidth
        chips: gfx950
        unit: GB/s
        formula: 32 * TCC_READ_SECTORS_sum / duration
        about: Bytes read from L2, counted in 32-byte sectors.
      l2.write_bw:
        name: Write Bandwidth
        chips: gfx950
        unit: GB/s
        formula: 32 * TCC_WRITE_SECTORS_sum / duration
        about: Bytes written to L2, counted in 32-byte sectors.
      l2.atomic_bw:
        name: Atomic Bandwidth
        chips: gfx950
        unit: GB/s
        formula: 32 * TCC_ATOMIC_SECTORS_sum / duration
        about: Bytes that atomics update in L2, counted in 32-byte sectors.
      l2.requests:
        name: Req
        formula: TCC_REQ_sum / $denom
        about: Requests to L2 from the vector, scalar and instruction caches and the command processor.
      l2.reads:
        name: Read Req
        formula: TCC_READ_sum / $denom
        about: Read requests to L2.
      l2.writes:
        name: Write Req
        formula: TCC_WRITE_sum / $denom
        about: Write requests to L2.
      l2.atomics:
        name: Atomic Req
        formula: TCC_ATOMIC_sum / $denom
        about: Atomic requests to L2. Those on one address run one at a time, so reduce within the workgroup first.
      l2.streaming_requests:
        name: Streaming Req
        formula: TCC_STREAMING_REQ_sum / $denom
        about: Requests marked non-temporal, whose lines L2 evicts first.
      l2.bypass_requests:
        name: Bypass Req
        chips: gfx950
        formula: TCC_BYPASS_REQ_sum / $denom
        about: Requests that pass through L2 without being cached.
      l2.probes:
        name: Probe Req
        formula: TCC_PROBE_sum / $denom
        about: Coherence probes from outside the die, sent when another agent touches shared memory.
      l2.input_requests:
        name: Input Buffer Req
        chips: gfx950
        formula: TCC_IB_REQ_sum / $denom
        about: Requests that entered L2's input buffer.
      l2.access_hit_rate: {name: Cache Hit, is: l2.hit_rate}
      l2.hits:
        name: Hits
        formula: TCC_HIT_sum / $denom
        about: L2 lookups that found their line, or found it already on its way.
      l2.misses:
        name: Misses
        formula: TCC_MISS_sum / $denom
        about: L2 lookups that did not find their line. Uncached reads count here.
      l2.writebacks:
        name: Writeback
        unit: lines
        formula: TCC_WRITEBACK_sum / $denom
        about: Lines written back to memory, for any reason.
      l2.capacity_writebacks:
        name: Writeback (Internal)
        unit: lines
        formula: TCC_NORMAL_WRITEBACK_sum / $denom
        about: Dirty lines that L2 wrote back of its own accord, as when making room.
      l2.requested_writebacks:
        name: Writeback (vL1D Req)
        unit: lines
        formula: TCC_ALL_TC_OP_WB_WRITEBACK_sum / $denom
        about: Dirty lines written back on request, at a memory fence or the end of the kernel.
      l2.capacity_evictions:
        name: Evict (Internal)
        unit: lines
        formula: TCC_NORMAL_EVICT_sum / $denom
        about: Lines evicted to make room. Many of them mean that the working set is larger than L2.
      l2.requested_evictions:
        name: Evict (vL1D Req)
        unit: lines
        formula: TCC_ALL_TC_OP_INV_EVICT_sum / $denom
        about: Lines invalidated on request, as at a memory fence.
      l2.nc_requests:
        name: NC Req
        formula: TCC_NC_REQ_sum / $denom
        about: Requests for memory that is cached without being kept coherent (NC).
      l2.uc_requests:
        name: UC Req
        formula: TCC_UC_REQ_sum / $denom
        about: Requests for uncached memory (UC). Each goes on to the fabric.
      l2.cc_requests:
        name: CC Req
        formula: TCC_CC_REQ_sum / $denom
        about: Requests for memory that is cached coherently (CC).
      l2.rw_requests:
        name: RW Req
        formula: TCC_RW_REQ_sum / $denom
        about: Requests for memory that is cached for reading and writing (RW).

  - id: 4
    title: L2 Cache Stalls
    chips: gfx950
    unit: cycles
    metrics:
      l2.latency_fifo_stall_cycles:
        name: Stalled on Latency FIFO
        formula: TCC_LATENCY_FIFO_FULL_sum / $denom
        about: Time that an L2 channel had as many requests in flight as it can track.
      l2.write_fifo_stall_cycles:
        name: Stalled on Write Data FIFO
        formula: TCC_SRC_FIFO_FULL_sum / $denom
        about: Time that an L2 channel's queue of incoming write data was full.
      l2.input_stall_cycles:
        name: Input Buffer Stalled on L2
        formula: TCC_IB_STALL_sum / $denom
        about: Time that a request waited in the input buffer for its channel.

  - id: 5
    title: L2 - Fabric Interface stalls
    unit: "%"
    metrics:
      fabric.pcie_read_stall:
        name: Read - PCIe Stall
        chips: gfx950
        formula: 100 * TCC_EA0_RDREQ_IO_CREDIT_STALL_sum / TCC_BUSY_sum
        about: Share of L2's busy time that a read waited for PCIe.
      fabric.link_read_stall:
        name: Read - Infinity Fabric Stall
        chips: gfx950
        formula: 100 * TCC_EA0_RDREQ_GMI_CREDIT_STALL_sum / TCC_BUSY_sum
        about: Share of L2's busy time that a read waited for an Infinity Fabric link to another device.
      fabric.hbm_read_stall:
        name: Read - HBM Stall
        chips: gfx950
        formula: 100 * TCC_EA0_RDREQ_DRAM_CREDIT_STALL_sum / TCC_BUSY_sum
        about: Share of L2's busy time that a read waited for this device's memory.
      fabric.pcie_write_stall:
        name: Write - PCIe Stall
        chips: gfx950
        formula: 100 * TCC_EA0_WRREQ_IO_CREDIT_STALL_sum / TCC_BUSY_sum
        about: Share of L2's busy time that a write waited for PCIe.
      fabric.link_write_stall:
        name: Write - Infinity Fabric Stall
        chips: gfx950
        formula: 100 * TCC_EA0_WRREQ_GMI_CREDIT_STALL_sum / TCC_BUSY_sum
        about: Share of L2's busy time that a write waited for an Infinity Fabric link to another device.
      fabric.hbm_write_stall:
        name: Write - HBM Stall
        chips: gfx950
        formula: 100 * TCC_EA0_WRREQ_DRAM_CREDIT_STALL_sum / TCC_BUSY_sum
        about: Share of L2's busy time that a write waited for this device's memory.
      fabric.write_starvation:
        name: Write - Credit Starvation
        formula: 100 * TCC_TOO_MANY_EA_WRREQS_STALL_sum / TCC_BUSY_sum
        about: Share of L2's busy time that it had as many writes outstanding as it may.

  - id: 6
    title: L2 - Fabric interface detailed metrics
    unit: requests
    metrics:
      fabric.reads_32b:
        name: Read (32B)
        formula: TCC_EA0_RDREQ_32B_sum / $denom
        about: Fabric reads of 32 bytes.
      fabric.reads_64b:
        name: Read (64B)
        formula: fabric_reads_64b / $denom
        about: Fabric reads of 64 bytes.
      fabric.reads_128b:
        name: Read (128B)
        chips: gfx942, gfx950
        formula: fabric_reads_128b / $denom
        about: Fabric reads of 128 bytes, a whole line.
      fabric.uncached_reads:
        name: Read (Uncached)
        formula: TCC_EA0_RD_UNCACHED_32B_sum / $denom
        about: Fabric reads of uncached memory, in 32-byte pieces.
      fabric.hbm_reads:
        name: HBM Read
        formula: TCC_EA0_RDREQ_DRAM_sum / $denom
        about: Fabric reads bound for this device's own memory.
      fabric.remote_reads:
        name: Remote Read
        formula: fabric_remote_reads / $denom
        about: Fabric reads bound for the host or another GPU. A few are normal, for the kernel's arguments.
      fabric.pcie_read_bw:
        name: Read Bandwidth - PCIe
        chips: gfx950
        unit: GB/s
        formula: 32 * TCC_EA0_RDREQ_IO_32B_sum / duration
        about: Bytes that L2 reads over PCIe.
      fabric.link_read_bw:
        name: Read Bandwidth - Infinity Fabric™
        chips: gfx950
        unit: GB/s
        formula: 32 * TCC_EA0_RDREQ_GMI_32B_sum / duration
        about: Bytes that L2 reads from other devices over Infinity Fabric links.
      fabric.hbm_read_bw:
        name: Read Bandwidth - HBM
        chips: gfx950
        unit: GB/s
        formula: 32 * TCC_EA0_RDREQ_DRAM_32B_sum / duration
        about: Bytes that L2 reads from this device's own memory.
      fabric.writes_32b:
        name: Write and Atomic (32B)
        formula: fabric_writes_32b / $denom
        about: Fabric writes and atomics of 32 bytes. A large share means scattered stores that fill lines only partly.
      fabric.uncached_writes:
        name: Write and Atomic (Uncached)
        formula: TCC_EA0_WR_UNCACHED_32B_sum / $denom
        about: Fabric writes and atomics on uncached memory, in 32-byte pieces.
      fabric.writes_64b:
        name: Write and Atomic (64B)
        formula: fabric_writes_64b / $denom
        about: Fabric writes and atomics of 64 bytes.
      fabric.hbm_writes:
        name: HBM Write and Atomic
        formula:
          default: TCC_EA0_WRREQ_DRAM_sum / $denom
          gfx950: TCC_EA0_WRREQ_WRITE_DRAM_sum / $denom
        about: Fabric writes and atomics bound for this device's own memory. On MI350 the atomics have their own row.
      fabric.remote_writes:
        name: Remote Write and Atomic
        formula: fabric_remote_writes / $denom
        about: Fabric writes and atomics bound for the host or another GPU.
      fabric.pcie_write_bw:
        name: Write Bandwidth - PCIe
        chips: gfx950
        unit: GB/s
        formula: 32 * TCC_EA0_WRREQ_WRITE_IO_32B_sum / duration
        about: Bytes that L2 writes over PCIe.
      fabric.link_write_bw:
        name: Write Bandwidth - Infinity Fabric™
        chips: gfx950
        unit: GB/s
        formula: 32 * TCC_EA0_WRREQ_WRITE_GMI_32B_sum / duration
        about: Bytes that L2 writes to other devices over Infinity Fabric links.
      fabric.hbm_write_bw:
        name: Write Bandwidth - HBM
        chips: gfx950
        unit: GB/s
        formula: 32 * TCC_EA0_WRREQ_WRITE_DRAM_32B_sum / duration
        about: Bytes that L2 writes to this device's own memory.
      fabric.atomics:
        name: Atomic
        formula: TCC_EA0_ATOMIC_sum / $denom
        about: Atomics that L2 could not do itself and sent to the fabric, as on fine-grained memory.
      fabric.hbm_atomics:
        name: Atomic - HBM
        chips: gfx950
        formula: TCC_EA0_WRREQ_ATOMIC_DRAM_sum / $denom
        about: Fabric atomics bound for this device's own memory.
      fabric.pcie_atomic_bw:
        name: Atomic Bandwidth - PCIe
        chips: gfx950
        unit: GB/s
        formula: 32 * TCC_EA0_WRREQ_ATOMIC_IO_32B_sum / duration
        about: Bytes of atomics that L2 sends over PCIe.
      fabric.link_atomic_bw:
        name: Atomic Bandwidth - Infinity Fabric™
        chips: gfx950
        unit: GB/s
        formula: 32 * TCC_EA0_WRREQ_ATOMIC_GMI_32B_sum / duration
        about: Bytes of atomics that L2 sends to other devices over Infinity Fabric links.
      fabric.hbm_atomic_bw:
        name: Atomic Bandwidth - HBM
        chips: gfx950
        unit: GB/s
        formula: 32 * TCC_EA0_WRREQ_ATOMIC_DRAM_32B_sum / duration
        about: Bytes of atomics that L2 sends to this device's own memory.
