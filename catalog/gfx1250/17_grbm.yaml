# The GRBM of each die watches its blocks' busy signals. A block counts as busy when any one of its
# instances is, so these rows show what was idle, not what was saturated.
chips: gfx1250
panel: {id: 17, title: GRBM (Graphics Register Bus Manager), alias: grbm}

tables:
  - id: 1
    title: GRBM Metrics
    unit: "%"
    metrics:
      gpu.active_cycles:
        name: GPU Active Cycles
        unit: cycles
        formula: GRBM_GUI_ACTIVE_sum
        about: Cycles that the GPU was active for the launch, added over its dies.
      gpu.command_processor_busy:
        name: CP Utilization
        formula: 100 * GRBM_CP_BUSY_sum / GRBM_GUI_ACTIVE_sum
        about: Share of the launch that the command processor had work. It can pass 100% by under 1%.
      scheduler.utilization:
        name: SPI Utilization
        formula: 100 * GRBM_SPI_BUSY_sum / GRBM_GUI_ACTIVE_sum
        about: Share of the launch that any workgroup manager had work. The rest is the cost of starting and ending it.
      gpu.utcl1_busy:
        name: UTCL1 Utilization
        formula: 100 * GRBM_UTCL1_BUSY_sum / GRBM_GUI_ACTIVE_sum
        about: Share of the launch that any second-level TLB had work.
      gpu.utcl2_busy:
        name: UTCL2 Utilization
        formula: 100 * GRBM_UTCL2_BUSY_sum / GRBM_GUI_ACTIVE_sum
        about: Share of the launch that the last-level TLB had work. High values mean many translation misses.
      gpu.gl1_busy:
        name: GL1 Utilization
        formula: 100 * GRBM_GL1CC_BUSY_sum / GRBM_GUI_ACTIVE_sum
        about: Share of the launch that any GL1 channel had work.
      gpu.glarb_busy:
        name: GLARB Utilization
        formula: 100 * GRBM_GLARB_BUSY_sum / GRBM_GUI_ACTIVE_sum
        about: Share of the launch that GLARB had work.
      gpu.copy_engine_busy:
        name: SDMA Utilization
        formula: 100 * GRBM_SDMA_BUSY_sum / GRBM_GUI_ACTIVE_sum
        about: Share of the launch that a copy engine had work, and so competed with the kernel for memory.
      gpu.hub_busy:
        name: CH Utilization
        formula: 100 * GRBM_CH_BUSY_sum / GRBM_GUI_ACTIVE_sum
        about: Share of the launch that the central hub had work.
