chips: ascend
panel: {id: 8, title: Warp Stalls, alias: stalls}

tables:
  - id: 1
    title: Warp Stalls
    unit: samples
    metrics:
      warp_stall.no_instruction: {name: Instruction Buffer Empty, formula: stall_ibuf_empty, about: A SIMT warp of the 950 waited for a fetch.}
      warp_stall.nop: {name: No-op Cycles, formula: stall_nop_cycles, about: It waited out a fixed latency.}
      warp_stall.scoreboard: {name: Scoreboard, formula: stall_scoreboard_not_ready, about: It waited for an earlier instruction's result.}
      warp_stall.register_bank: {name: Register Bank Conflict, formula: stall_register_bank_conflict, about: Two of its operands were in one bank.}
      warp_stall.resource: {name: Resource Conflict, formula: stall_resource_conflict, about: The unit that it needed was busy.}
      warp_stall.sync: {name: Warp Synchronisation, formula: stall_warp_level_sync, about: It waited at a barrier.}
      warp_stall.divergence: {name: Divergence Stack Spill, formula: stall_divergence_stack_spill, about: Its nested divergent branches overflowed their stack.}
      warp_stall.other: {name: Other, formula: stall_others, about: Any other reason.}
