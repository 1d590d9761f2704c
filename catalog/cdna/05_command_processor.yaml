# The fetcher (CPF) reads packets from the host's queues, and the packet processor (CPC) turns them
# into workgroups. They limit only programs made of very short launches.
chips: cdna
panel: {id: 5, title: Command Processor (CPC/CPF), alias: cpc}

tables:
  - id: 1
    title: Command processor fetcher (CPF)
    unit: "%"
    metrics:
      cpf.utilization:
        name: CPF Utilization
        formula: 100 * CPF_CPF_STAT_BUSY / (CPF_CPF_STAT_BUSY + CPF_CPF_STAT_IDLE)
        about: Share of the time that the fetcher had work.
      cpf.stall:
        name: CPF Stall
        formula: 100 * CPF_CPF_STAT_STALL / CPF_CPF_STAT_BUSY
        about: Share of the fetcher's busy time that it was stalled.
      cpf.l2_utilization:
        name: CPF-L2 Utilization
        formula: 100 * CPF_CPF_TCIU_BUSY / (CPF_CPF_TCIU_BUSY + CPF_CPF_TCIU_IDLE)
        about: Share of the time that the fetcher's link to L2 was in use.
      cpf.l2_stall:
        name: CPF-L2 Stall
        formula: 100 * CPF_CPF_TCIU_STALL / CPF_CPF_TCIU_BUSY
        about: Share of its busy time that the fetcher's link to L2 was stalled.
      cpf.translation_stall:
        name: CPF-UTCL1 Stall
        formula: 100 * CPF_CMP_UTCL1_STALL_ON_TRANSLATION / CPF_CPF_STAT_BUSY
        about: Share of the fetcher's busy time spent waiting for address translation.

  - id: 2
    title: Command processor packet processor (CPC)
    unit: "%"
    metrics:
      cpc.sync_fifo_full:
        name: CPC SYNC FIFO Full Rate
        chips: gfx950
        formula: 100 * CPC_SYNC_FIFO_FULL / CPC_SYNC_WRREQ_FIFO_BUSY
        about: Share of its busy time that the packet processor's synchronisation queue was full.
      cpc.cane_stall:
        name: CPC CANE Stall Rate
        chips: gfx950
        formula: 100 * CPC_CANE_STALL / CPC_CANE_BUSY
        about: Share of its busy time that the packet processor's CANE bus was stalled.
      cpc.dispatcher_utilization:
        name: CPC ADC Utilization
        chips: gfx950
        formula: 100 * CPC_TG_SEND / CPC_GD_BUSY
        about: Share of the dispatch controller's busy cycles in which it sent a workgroup.
      cpc.utilization:
        name: CPC Utilization
        formula: 100 * CPC_CPC_STAT_BUSY / (CPC_CPC_STAT_BUSY + CPC_CPC_STAT_IDLE)
        about: Share of the time that the packet processor had work. Near 100% is normal while a kernel runs.
      cpc.stall:
        name: CPC Stall Rate
        formula: 100 * CPC_CPC_STAT_STALL / CPC_CPC_STAT_BUSY
        about: Share of the packet processor's busy time that it was stalled.
      cpc.decode_utilization:
        name: CPC Packet Decoding Utilization
        formula: 100 * CPC_ME1_BUSY_FOR_PACKET_DECODE / CPC_CPC_STAT_BUSY
        about: Share of the packet processor's busy time spent decoding packets. It is high for tiny launches.
      cpc.scheduler_utilization:
        name: CPC-Workgroup Manager Utilization
        formula: 100 * CPC_ME1_DC0_SPI_BUSY / CPC_CPC_STAT_BUSY
        about: Share of the packet processor's busy time spent handing workgroups to the workgroup manager.
      cpc.l2_utilization:
        name: CPC-L2 Utilization
        formula: 100 * CPC_CPC_TCIU_BUSY / (CPC_CPC_TCIU_BUSY + CPC_CPC_TCIU_IDLE)
        about: Share of the time that the packet processor's link to L2 was in use.
      cpc.translation_stall:
        name: CPC-UTCL1 Stall
        formula: 100 * CPC_UTCL1_STALL_ON_TRANSLATION / CPC_CPC_STAT_BUSY
        about: Share of the packet processor's busy time spent waiting for address translation.
      cpc.translation_utilization:
        name: CPC-UTCL2 Utilization
        formula: 100 * CPC_CPC_UTCL2IU_BUSY / (CPC_CPC_UTCL2IU_BUSY + CPC_CPC_UTCL2IU_IDLE)
        about: Share of the time that the packet processor's link to the second-level TLB was in use.
