# The packet processor (CPC) turns the host's packets into workgroups. It limits only programs made
# of very short launches.
chips: gfx1250
panel: {id: 5, title: CPC (Command Processor - Compute), alias: cpc}

tables:
  - id: 1
    title: CPC Utilizations
    unit: "%"
    metrics:
      cpc.utilization:
        name: CPC Utilization
        formula: 100 * CPC_CPC_STAT_BUSY_sum / CPC_ALWAYS_COUNT_sum
        about: Share of the time that the packet processor had work. Near 100% is normal while a kernel runs.
      cpc.scheduler_utilization:
        name: CPC Micro-Engine Busy Dispatching Workgroups
        formula: 100 * CPC_ME1_DC0_SPI_BUSY_sum / CPC_CPC_STAT_BUSY_sum
        about: Share of the packet processor's busy time spent handing workgroups to the workgroup manager.
      cpc.pipe0_utilization:
        name: CPC ADC Pipe0 Busy Dispatching Workgroups
        formula: 100 * CPC_DISPATCH_ACTIVE_EN0_sum / CPC_CPC_STAT_BUSY_sum
        about: Share of the packet processor's busy time that pipe 0 was dispatching. One queue uses one pipe.
      cpc.pipe1_utilization:
        name: CPC ADC Pipe1 Busy Dispatching Workgroups
        formula: 100 * CPC_DISPATCH_ACTIVE_EN1_sum / CPC_CPC_STAT_BUSY_sum
        about: Share of the packet processor's busy time that pipe 1 was dispatching.
      cpc.pipe2_utilization:
        name: CPC ADC Pipe2 Busy Dispatching Workgroups
        formula: 100 * CPC_DISPATCH_ACTIVE_EN2_sum / CPC_CPC_STAT_BUSY_sum
        about: Share of the packet processor's busy time that pipe 2 was dispatching.
      cpc.pipe3_utilization:
        name: CPC ADC Pipe3 Busy Dispatching Workgroups
        formula: 100 * CPC_DISPATCH_ACTIVE_EN3_sum / CPC_CPC_STAT_BUSY_sum
        about: Share of the packet processor's busy time that pipe 3 was dispatching.
