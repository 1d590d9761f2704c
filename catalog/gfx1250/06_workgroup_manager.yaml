# Each shader engine has a workgroup manager (SPI), which places workgroups on its WGPs. Table 6.3
# names the resource that kept it from placing more, which is what limits occupancy.
chips: gfx1250
panel: {id: 6, title: Workgroup Manager (SPI), alias: spi}

terms:
  scheduler_cycles: SPI_BUSY_sum

tables:
  - id: 1
    title: Utilization
    metrics:
      scheduler.mean_utilization:
        name: SPI Utilization
        unit: "%"
        formula: 100 * scheduler_cycles / (gpu_cycles * $se_per_gpu)
        about: Share of the launch that the average workgroup manager had work.

  - id: 2
    title: Wave Dispatch
    metrics:
      launch.groups:
        name: Dispatched Workgroups
        unit: workgroups
        formula: SPI_RA_REQ_ALLOC_sum
        about: Workgroups in the launch. With fewer than there are WGPs, some stay idle.
      scheduler.waves:
        name: Dispatched Waves
        unit: waves
        formula: SPI_ALL_WAVE_sum
        about: Waves that the workgroup managers started.
      launch.clusters:
        name: Dispatched Clusters
        unit: clusters
        formula: SPI_CSN_NUM_CLUSTERS_sum
        about: Clusters in the launch. The workgroups of one are placed together, and can share loads.
      launch.groups_of_groups:
        name: Dispatched Group-of-Groups
        unit: groups
        formula: SPI_CSN_NUM_GROUPS_OF_GROUPS_sum
        about: Batches of workgroups that were dispatched as one.
      scheduler.wave_rate:
        name: Wave Dispatch Rate
        unit: waves per cycle
        formula: SPI_ALL_WAVE_sum / scheduler_cycles
        about: Waves that a busy manager starts in a cycle. It is high when waves are very short.
      scheduler.thread_rate:
        name: Thread Dispatch Rate
        unit: work-items per cycle
        formula: SPI_ALL_WAVE_ITEMS_sum / scheduler_cycles
        about: Work-items that a busy manager starts in a cycle.
      scheduler.engine_occupancy:
        name: Per-SE Wave Occupancy
        unit: waves
        formula: SPI_ALL_WAVE_IN_FLIGHT_sum / scheduler_cycles
        about: Waves in flight on one shader engine while its manager is busy.
      scheduler.wave_life:
        name: Per-SE Wave Life
        unit: cycles
        formula: SPI_ALL_WAVE_IN_FLIGHT_sum / SPI_ALL_WAVE_sum
        about: Time from the manager starting a wave to hearing of its end.
      scheduler.save_rate:
        name: Context Save Rate
        unit: "%"
        formula: 100 * SPI_ALL_WAVE_SAVED_sum / scheduler_cycles
        about: Share of the manager's busy cycles in which a wave was saved. Above zero, something preempted the kernel.
      scheduler.restore_rate:
        name: Context Restore Rate
        unit: "%"
        formula: 100 * SPI_ALL_WAVE_RESTORED_sum / scheduler_cycles
        about: Share of the manager's busy cycles in which a preempted wave was restored.
      scheduler.dispatch_fifo_full:
        name: Wave Dispatch FIFO Full Rate
        unit: "%"
        formula: 100 * SPI_RA_WR_CTL_FULL_sum / scheduler_cycles
        about: Share of the manager's busy time that its queue of waves to start was full.

  - id: 3
    title: Resource Allocation
    unit: "%"
    metrics:
      scheduler.not_scheduled:
        name: Resource No-Allocation Rate
        formula: 100 * SPI_RA_REQ_NO_ALLOC_CSN_sum / scheduler_cycles
        about: Share of the manager's busy time that a workgroup was waiting and none was placed.
      scheduler.allocation_rate:
        name: Resource Allocation Rate
        formula: 100 * SPI_RA_REQ_ALLOC_sum / scheduler_cycles
        about: Share of the manager's busy cycles in which it placed a workgroup.
      scheduler.limit_lds:
        name: Alloc Failure - LDS Full
        formula: 100 * SPI_RA_LDS_CU_FULL_CSN_sum / scheduler_cycles
        about: How often a workgroup waited for LDS space. Smaller tiles would raise occupancy.
      scheduler.limit_wave_slots:
        name: Alloc Failure - Waveslots Full
        formula: 100 * SPI_RA_WAVE_SIMD_FULL_CSN_sum / scheduler_cycles
        about: How often a workgroup waited for a wave slot. Occupancy is then as high as it can be.
      scheduler.limit_vector_regs:
        name: Alloc Failure - VGPR Full
        formula: 100 * SPI_RA_VGPR_SIMD_FULL_CSN_sum / scheduler_cycles
        about: How often a workgroup waited for vector registers. Using fewer would raise occupancy.
      scheduler.limit_barriers:
        name: Alloc Failure - Barrier Full
        formula: 100 * SPI_RA_BAR_CU_FULL_CSN_sum / scheduler_cycles
        about: How often a workgroup waited for a barrier. Larger workgroups need fewer.
      scheduler.limit_bulky:
        name: Alloc Failure - Bulky Full
        formula: 100 * SPI_RA_BULKY_FULL_CSN_sum / scheduler_cycles
        about: How often a workgroup marked bulky waited because a WGP already held one.
      scheduler.limit_named_barriers:
        name: Alloc Failure - Named Barriers Full
        formula: 100 * SPI_RA_NAMED_BAR_FULL_CSN_sum / scheduler_cycles
        about: How often a workgroup waited for named barriers.
      scheduler.limit_scratch:
        name: Alloc Failure - Temp Space Full
        formula: 100 * SPI_RA_TMP_STALL_CSN_sum / scheduler_cycles
        about: Share of the manager's busy time that a workgroup waited for scratch memory.

  - id: 4
    title: CPC-SPI Interface
    unit: requests
    metrics:
      scheduler.pipe0_queue0_depth:
        name: Per-Queue Outstanding Dispatch Requests (P0_Q0)
        formula: SPI_CSQ_P0_Q0_OCCUPANCY_sum / scheduler_cycles
        about: Dispatch requests outstanding in queue 0 of pipe 0, averaged over the manager's busy time.
      scheduler.pipe0_queue1_depth:
        name: Per-Queue Outstanding Dispatch Requests (P0_Q1)
        formula: SPI_CSQ_P0_Q1_OCCUPANCY_sum / scheduler_cycles
        about: Dispatch requests outstanding in queue 1 of pipe 0.
      scheduler.pipe1_queue0_depth:
        name: Per-Queue Outstanding Dispatch Requests (P1_Q0)
        formula: SPI_CSQ_P1_Q0_OCCUPANCY_sum / scheduler_cycles
        about: Dispatch requests outstanding in queue 0 of pipe 1.
      scheduler.pipe1_queue1_depth:
        name: Per-Queue Outstanding Dispatch Requests (P1_Q1)
        formula: SPI_CSQ_P1_Q1_OCCUPANCY_sum / scheduler_cycles
        about: Dispatch requests outstanding in queue 1 of pipe 1.
      scheduler.preallocation_stall:
        name: CPC Pre-Alloc Request Stall Rate
        unit: "%"
        formula: 100 * SPI_RA_PRE_ALLOC_STALL_sum / scheduler_cycles
        about: Share of the manager's busy time that the packet processor waited to reserve room for a workgroup.
