# The workgroup manager (SPI) places workgroups on compute units. Table 6.2 names the resource that
# kept it from placing more, which is what limits occupancy.
chips: cdna
panel: {id: 6, title: Workgroup Manager (SPI), alias: spi}

terms:
  # MI350 counts each of the four scheduler pipes apart.
  launched_waves:
    default: SPI_CSN_WAVE
    gfx950: SPI_CS0_WAVE + SPI_CS1_WAVE + SPI_CS2_WAVE + SPI_CS3_WAVE
  launched_groups:
    default: SPI_CSN_NUM_THREADGROUPS
    gfx950: SPI_CS0_NUM_THREADGROUPS + SPI_CS1_NUM_THREADGROUPS + SPI_CS2_NUM_THREADGROUPS + SPI_CS3_NUM_THREADGROUPS
  pipe_busy_cycles:
    default: SPI_CSN_BUSY
    gfx950: SPI_CS0_BUSY + SPI_CS1_BUSY + SPI_CS2_BUSY + SPI_CS3_BUSY
  pipe_cycles: gpu_cycles * $pipes_per_gpu * $se_per_gpu
  scheduler_cycles: GRBM_SPI_BUSY / $num_xcd * $se_per_gpu # each shader engine has a manager

tables:
  - id: 1
    title: Workgroup manager utilizations
    unit: "%"
    metrics:
      scheduler.pipe_occupancy:
        name: Schedule-Pipe Wave Occupancy
        chips: gfx950
        unit: waves
        formula: SPI_CSQ_P0_OCCUPANCY + SPI_CSQ_P1_OCCUPANCY + SPI_CSQ_P2_OCCUPANCY + SPI_CSQ_P3_OCCUPANCY
        about: Occupancy counts of the queues of the four scheduler pipes, added over the launch.
      gpu.utilization:
        name: Accelerator Utilization
        formula: 100 * GRBM_GUI_ACTIVE / GRBM_COUNT
        about: Share of the measured time that the GPU had any work.
      scheduler.pipe_utilization:
        name: Scheduler-Pipe Utilization
        formula: 100 * pipe_busy_cycles / pipe_cycles
        about: Share of the time that the scheduler pipes had work. One queue uses one pipe of four, so expect 25% at most.
      scheduler.pipe_wave_utilization:
        name: Scheduler-Pipe Wave Utilization
        chips: gfx950
        formula: 100 * SPI_CSC_WAVE_CNT_BUSY / pipe_cycles
        about: Share of the time that the scheduler pipes had waves in flight.
      scheduler.utilization:
        name: Workgroup Manager Utilization
        formula: 100 * GRBM_SPI_BUSY / GRBM_GUI_ACTIVE
        about: Share of the launch that any workgroup manager had work. The rest is the cost of starting and ending it.
      scheduler.engine_utilization:
        name: Shader Engine Utilization
        formula: 100 * SQ_BUSY_CYCLES / (gpu_cycles * $se_per_gpu)
        about: Share of the time that a shader engine held any wave. Low values mean too few or uneven workgroups.
      scheduler.cu_utilization:
        name: SIMD Utilization
        formula: 100 * SQ_BUSY_CU_CYCLES / cu_cycles
        about: >-
          Share of the time that a compute unit held any wave. Low values mean a small grid, a short launch,
          or a few workgroups that run long after the rest.
      launch.groups:
        name: Dispatched Workgroups
        unit: workgroups
        formula: launched_groups
        about: Workgroups in the launch. With fewer than there are compute units, some stay idle.
      scheduler.waves: {name: Dispatched Wavefronts, is: launch.waves}
      scheduler.vector_init_cycles:
        name: VGPR Writes
        unit: cycles per wave
        formula:
          default: 4 * SPI_VWC_CSC_WR / launched_waves
          gfx950: (SPI_VWC0_VDATA_VALID_WR + SPI_VWC1_VDATA_VALID_WR) / launched_waves
        about: Time spent filling a new wave's vector registers with its work-item ids.
      scheduler.scalar_init_cycles:
        name: SGPR Writes
        unit: cycles per wave
        formula: SPI_SWC_CSC_WR / launched_waves
        about: Time spent filling a new wave's scalar registers with its arguments and workgroup id.

  - id: 2
    title: Workgroup Manager - Resource Allocation
    unit: "%"
    metrics:
      scheduler.not_scheduled:
        name: Not-scheduled Rate (Workgroup Manager)
        formula: 100 * SPI_RA_REQ_NO_ALLOC_CSN / scheduler_cycles
        about: Share of the manager's busy time that a workgroup waited on the manager itself, not on a resource.
      scheduler.pipe_not_scheduled:
        name: Not-scheduled Rate (Scheduler-Pipe)
        formula: 100 * SPI_RA_REQ_NO_ALLOC / scheduler_cycles
        about: Share of the manager's busy time that a scheduler pipe offered a workgroup and none was placed.
      scheduler.pipe_fifo_full:
        name: Scheduler-Pipe FIFO Full Rate
        chips: gfx950
        formula: >-
          100 * (SPI_CS0_CRAWLER_STALL + SPI_CS1_CRAWLER_STALL + SPI_CS2_CRAWLER_STALL + SPI_CS3_CRAWLER_STALL)
          / scheduler_cycles
        about: Share of the manager's busy time that a pipe's queue of waves in flight was full.
      scheduler.resource_stall:
        name: Scheduler-Pipe Stall Rate
        formula: 100 * SPI_RA_RES_STALL_CSN / scheduler_cycles
        about: >-
          Share of the manager's busy time that no compute unit had room for the next workgroup. It is
          sampled every fourth cycle, so 25% means always. The rows below name the resource.
      scheduler.limit_scratch:
        name: Scratch Stall Rate
        formula: 100 * SPI_RA_TMP_STALL_CSN / scheduler_cycles
        about: Share of the manager's busy time that a workgroup waited for scratch memory.
      scheduler.limit_wave_slots:
        name: Insufficient SIMD Waveslots
        formula: 100 * SPI_RA_WAVE_SIMD_FULL_CSN / cu_cycles
        about: Share of SIMD time that a workgroup waited for a wave slot. Occupancy is then as high as it can be.
      scheduler.limit_vector_regs:
        name: Insufficient SIMD VGPRs
        formula: 100 * SPI_RA_VGPR_SIMD_FULL_CSN / cu_cycles
        about: Share of SIMD time that a workgroup waited for vector registers. Using fewer would raise occupancy.
      scheduler.limit_scalar_regs:
        name: Insufficient SIMD SGPRs
        formula: 100 * SPI_RA_SGPR_SIMD_FULL_CSN / cu_cycles
        about: Share of SIMD time that a workgroup waited for scalar registers.
      # The manager looks at a compute unit every fourth cycle.
      scheduler.limit_lds:
        name: Insufficient CU LDS
        formula: 100 * 4 * SPI_RA_LDS_CU_FULL_CSN / cu_cycles
        about: Share of CU time that a workgroup waited for LDS space. Smaller tiles would raise occupancy.
      scheduler.limit_barriers:
        name: Insufficient CU Barriers
        formula: 100 * 4 * SPI_RA_BAR_CU_FULL_CSN / cu_cycles
        about: Share of CU time that a workgroup waited for a barrier. Larger workgroups need fewer.
      scheduler.limit_groups:
        name: Reached CU Workgroup Limit
        formula: 100 * 4 * SPI_RA_TGLIM_CU_FULL_CSN / cu_cycles
        about: Share of CU time that a workgroup waited because the CU held as many as it may.
      scheduler.limit_waves:
        name: Reached CU Wavefront Limit
        formula: 100 * 4 * SPI_RA_WVLIM_STALL_CSN / cu_cycles
        about: Share of CU time that a workgroup waited on a limit set on the number of waves.
