# The EA orders GL2's misses and hands them to the fabric's port (SDP). It sorts them by destination:
# this device's HBM (DRAM), I/O, Infinity Fabric links (GMI) and the HDM address space.
chips: gfx1250
panel: {id: 14, title: Efficiency Arbiter (EA), alias: ea}

terms:
  ea_busy_cycles: GC_EA_SE_BUSY_CYCLE_sum

tables:
  - id: 1
    title: EA Utilization
    metrics:
      ea.utilization:
        name: Utilization
        unit: "%"
        formula: 100 * ea_busy_cycles / GC_EA_SE_CYCLE_sum
        about: Share of the time that the EA had requests in hand.

  - id: 2
    title: EA Traffic Bandwidth
    unit: GB/s
    metrics:
      hbm.read_bw:
        name: DRAM Bandwidth - Read
        formula: hbm_read_bytes / duration
        peak: $hbm_bw
        unbounded: true
        about: Bytes read from this device's memory. Reads and writes share the peak, which may be too low on this chip.
      hbm.write_bw:
        name: DRAM Bandwidth - Write
        formula: hbm_write_bytes / duration
        peak: $hbm_bw
        unbounded: true
        about: Bytes written to this device's memory. Reads and writes share the peak, which may be too low on this chip.
      ea.io_read_bw:
        name: IO Bandwidth - Read
        formula: 32 * GC_EA_SE_SARB_IO_RD_SIZE_REQ_sum / duration
        about: Bytes read over the I/O path, which includes PCIe.
      ea.io_write_bw:
        name: IO Bandwidth - Write
        formula: 32 * GC_EA_SE_SARB_IO_WR_SIZE_REQ_sum / duration
        about: Bytes written over the I/O path, which includes PCIe.
      ea.hdm_read_bw:
        name: HDM Bandwidth - Read
        formula: 32 * GC_EA_SE_SARB_HDM_RD_SIZE_REQ_sum / duration
        about: Bytes read from the HDM address space.
      ea.hdm_write_bw:
        name: HDM Bandwidth - Write
        formula: 32 * GC_EA_SE_SARB_HDM_WR_SIZE_REQ_sum / duration
        about: Bytes written to the HDM address space.
      ea.link_read_bw:
        name: GMI Bandwidth - Read
        formula: 32 * GC_EA_SE_SARB_GMI_RD_SIZE_REQ_sum / duration
        about: Bytes read from other devices over Infinity Fabric links.
      ea.link_write_bw:
        name: GMI Bandwidth - Write
        formula: 32 * GC_EA_SE_SARB_GMI_WR_SIZE_REQ_sum / duration
        about: Bytes written to other devices over Infinity Fabric links.

  - id: 3
    title: EA-SDP Interface - Outstanding Requests
    unit: requests
    metrics:
      ea.in_flight:
        name: Outstanding Requests
        formula: GC_EA_SE_SARB_OUTSTANDING_ALL_sum / ea_busy_cycles
        about: Requests that a busy EA has in flight. Few of them, with low bandwidth, mean that latency is not being hidden.
      ea.io_reads_in_flight:
        name: Outstanding Requests - IO Read
        formula: GC_EA_SE_SARB_OUTSTANDING_IO_RD_sum / ea_busy_cycles
        about: I/O reads that a busy EA has in flight.
      ea.io_writes_in_flight:
        name: Outstanding Requests - IO Write
        formula: GC_EA_SE_SARB_OUTSTANDING_IO_WR_sum / ea_busy_cycles
        about: I/O writes that a busy EA has in flight.
      ea.hbm_reads_in_flight:
        name: Outstanding Requests - DRAM Read
        formula: GC_EA_SE_SARB_OUTSTANDING_DRAM_RD_sum / ea_busy_cycles
        about: HBM reads that a busy EA has in flight.
      ea.hbm_writes_in_flight:
        name: Outstanding Requests - DRAM Write
        formula: GC_EA_SE_SARB_OUTSTANDING_DRAM_WR_sum / ea_busy_cycles
        about: HBM writes that a busy EA has in flight.
      ea.link_reads_in_flight:
        name: Outstanding Requests - GMI Read
        formula: GC_EA_SE_SARB_OUTSTANDING_GMI_RD_sum / ea_busy_cycles
        about: Reads from other devices that a busy EA has in flight.
      ea.link_writes_in_flight:
        name: Outstanding Requests - GMI Write
        formula: GC_EA_SE_SARB_OUTSTANDING_GMI_WR_sum / ea_busy_cycles
        about: Writes to other devices that a busy EA has in flight.
      ea.hdm_reads_in_flight:
        name: Outstanding Requests - HDM Read
        formula: GC_EA_SE_SARB_OUTSTANDING_HDM_RD_sum / ea_busy_cycles
        about: HDM reads that a busy EA has in flight.
      ea.hdm_writes_in_flight:
        name: Outstanding Requests - HDM Write
        formula: GC_EA_SE_SARB_OUTSTANDING_HDM_WR_sum / ea_busy_cycles
        about: HDM writes that a busy EA has in flight.
      ea.probes_in_flight:
        name: Outstanding Requests - Probe Request
        formula: GC_EA_SE_PROBE_OUTSTANDING_REQ_sum / ea_busy_cycles
        about: Coherence probes that a busy EA has in hand, sent when another agent touches shared memory.
      ea.probe_answers_in_flight:
        name: Outstanding Requests - Probe Response
        formula: GC_EA_SE_PROBE_OUTSTANDING_RESP_sum / ea_busy_cycles
        about: Answers to coherence probes that a busy EA has yet to send.

  - id: 4
    title: EA-SDP Interface - Stalls
    unit: "%"
    metrics:
      ea.stall:
        name: EA Stalled by SDP
        formula: 100 * GC_EA_SE_SARB_STALLED_sum / ea_busy_cycles
        about: Share of the EA's busy time that the fabric could not take a request. The next rows name the destination.
      ea.io_read_stall:
        name: EA Stalled by SDP - IO Read
        formula: 100 * GC_EA_SE_STALL_IO_RD_sum / ea_busy_cycles
        about: Share of the EA's busy time that a read waited for the I/O path.
      ea.io_write_stall:
        name: EA Stalled by SDP - IO Write
        formula: 100 * GC_EA_SE_STALL_IO_WR_sum / ea_busy_cycles
        about: Share of the EA's busy time that a write waited for the I/O path.
      ea.hbm_stall:
        name: EA Stalled by SDP - DRAM
        formula: 100 * GC_EA_SE_STALL_DRAM_sum / ea_busy_cycles
        about: Share of the EA's busy time that a request waited for HBM. High values mean that it is saturated.
      ea.link_stall:
        name: EA Stalled by SDP - GMI
        formula: 100 * GC_EA_SE_STALL_GMI_sum / ea_busy_cycles
        about: Share of the EA's busy time that a request waited for an Infinity Fabric link.
      ea.hdm_stall:
        name: EA Stalled by SDP - HDM
        formula: 100 * GC_EA_SE_STALL_HDM_sum / ea_busy_cycles
        about: Share of the EA's busy time that an HDM request waited.
