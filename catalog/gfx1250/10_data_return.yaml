# The data-return unit (TXD) hands results from GL0 and the LDS back to a wave's registers. Every row
# is a share of the time that GL0 or the LDS was busy.
chips: gfx1250
panel: {id: 10, title: GL0 Texture Data (TXD), alias: txd}

tables:
  - id: 1
    title: TXD Utilization
    unit: "%"
    metrics:
      td.utilization:
        name: Utilization
        formula: 100 * TX_VCD_TD_BUSY_sum / gl0_busy_cycles
        about: Share of GL0's busy time that the data-return unit was handling data or waiting for it.
      td.cache_stall:
        name: TXD Stalled by GL0 Cache / LDS
        formula: 100 * TX_VCD_VMW_DATA_STALL_sum / gl0_busy_cycles
        about: Share of GL0's busy time that the data-return unit waited for data. If high, loads wait on misses.
      td.output_stall:
        name: TXD Output Stalled by Shader
        formula: 100 * TX_VCD_OUTPUT_STALL_sum / gl0_busy_cycles
        about: Share of GL0's busy time that the registers could not take returning data.
      td.scheduler_stall:
        name: TXD Output Stalled by SPI Write to Shader
        formula: 100 * TX_VCD_LDS_SPI_VGPR_WRITE_STALL_TD_sum / gl0_busy_cycles
        about: Share of GL0's busy time that returning data waited while the registers of new waves were filled.
      td.lds_bus_utilization:
        name: TXD-Shader Bus Util - LDS Return
        formula: 100 * TX_VCD_LDS_VGPRS_sum / gl0_busy_cycles
        about: Share of GL0's busy time that the return bus carried data from the LDS.
      td.cache_bus_utilization:
        name: TXD-Shader Bus Util - GL0 Return
        formula: 100 * TX_VCD_VC_VGPRS_sum / gl0_busy_cycles
        about: Share of GL0's busy time that the return bus carried data from GL0.
      td.input_stall:
        name: Cache Return Stalled by TXD
        formula: 100 * TX_VCD_VC_OUTPUT_STALL_sum / gl0_busy_cycles
        about: Share of GL0's busy time that it had data ready and the data-return unit could not take it.
