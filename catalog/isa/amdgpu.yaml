# AMDGPU opcodes, gfx9 to gfx1250. Every row that matches applies: traits add up, and for the other
# fields the last row wins. docs/isa.md explains patterns, fields and traits.
isa_opcodes:
  amdgpu:
    # Arithmetic.
    - class: vector
      match: >
        v_add* v_sub* v_mul* v_mad* v_mac v_fma* v_dot* v_div v_min* v_max* v_med3 v_pk v_dual
        v_and v_or v_or3 v_xor v_xor3 v_xnor v_xad v_not v_bitop3 v_lshl* v_lshr* v_ashr* v_align*
        v_bfe v_bfi v_bfm v_bfrev v_bcnt v_mbcnt v_ffb* v_clz v_ctz v_cls v_perm* v_pack v_sat
        v_cmp* v_cndmask v_mov* v_swap* v_accvgpr v_readlane v_readfirstlane v_writelane
        v_ceil v_floor v_trunc v_rndne v_fract v_frexp v_ldexp v_trig v_cube* v_lerp v_prng
        v_sad v_msad v_qsad v_mqsad v_interp v_screen v_cvt v_s
        v_rcp v_rsq v_sqrt v_exp v_log v_sin v_cos v_tanh
    - {class: matrix, match: v_mfma v_smfmac v_wmma v_swmmac}
    - class: scalar
      match: >
        s_add* s_sub* s_mul* s_abs* s_min* s_max* s_and* s_or* s_xor s_xnor s_nand s_nor s_not
        s_lshl* s_lshr s_ashr s_bfe s_bfm s_brev s_bcnt* s_bit* s_ff* s_flbit s_clz s_ctz s_cls
        s_sext s_pack s_wqm s_quadmask s_cmp* s_cselect s_cmov* s_mov* s_getpc s_get_pc
        s_fma* s_cvt s_ceil s_floor s_trunc s_rndne
    - {traits: fp64, match: v_*_f64}
    - {traits: convert, match: v_cvt s_cvt}
    - {traits: transcendental, match: v_rcp v_rsq v_sqrt v_exp v_log v_sin v_cos v_tanh v_s}
    # Each of these stands once in the sequence that the compiler makes of a division.
    - {traits: divide, match: v_div_fixup v_rcp_iflag}

    # Memory.
    - {class: global, match: global flat buffer tbuffer tensor cluster}
    - {class: scratch, match: scratch}
    - {class: shared, match: ds lds}
    - {class: constant, match: s_load s_store s_buffer s_scratch s_atomic}
    - {class: texture, match: image}
    - {traits: buffer, match: buffer}
    - {traits: load, match: "*_load ds_read* image_sample image_gather4*"}
    - {traits: store, writes: 0, match: "*_store ds_write*"}
    - {traits: atomic, writes: 0, match: "*_atomic"}
    - traits: atomic
      writes: 0
      match: >
        ds_add ds_sub ds_rsub ds_inc ds_dec ds_min ds_max ds_and ds_or ds_xor ds_mskor ds_cmpst*
        ds_wrxchg* ds_storexchg ds_pk_add ds_cond* ds_wrap
    - {traits: fp64, match: "*_atomic ds_add ds_min ds_max", and: "*_f64"}
    - {writes: 1, match: ds_*_rtn}
    # With one more operand than these, the instruction returns a value, and not to LDS.
    - {sources: 3, match: global_atomic buffer_load}
    - {sources: 2, match: flat_atomic global_load scratch_load}
    - {writes: 0, match: "*_lds", unless: lds ds}
    - {writes: 1, match: global_load_addtid}
    - {bytes: 1, match: "*byte *_u8 *_i8 *_b8"}
    - {bytes: 2, match: "*short *_u16 *_i16 *_b16"}
    - {bytes: 8, match: "*_dwordx2 *_x2 *_b64 *_u64 *_i64 *_f64 *_xy ds_*2_b32 ds_*2st64_b32 ds_*_2addr*_b32"}
    - {bytes: 12, match: "*_dwordx3 *_b96 *_xyz"}
    - {bytes: 16, match: "*_dwordx4 *_b128 *_xyzw ds_*2_b64 ds_*2st64_b64 ds_*_2addr*_b64"}
    - {bytes: 32, match: "*_dwordx8 *_b256"}
    - {bytes: 64, match: "*_dwordx16 *_b512"}
    - {class: shuffle, match: ds_swizzle ds_permute ds_bpermute}

    # Control.
    - {class: branch, writes: 0, traits: jump, match: s_branch s_cbranch s_add_pc}
    - {traits: conditional, match: s_cbranch}
    - {class: branch, traits: call, match: s_swappc s_swap_pc s_call}
    - {class: branch, writes: 0, traits: return, match: s_setpc s_set_pc s_rfe}
    - {class: branch, traits: end, match: s_endpgm}
    - {traits: reads_pc, match: s_getpc s_get_pc}
    - {class: wait, writes: 0, match: s_waitcnt s_wait}
    - {class: barrier, match: s_barrier}
    - class: hint
      match: >
        s_nop v_nop s_code_end s_delay_alu s_clause s_wait_alu s_waitcnt_depctr s_setprio s_sleep
        s_inst_prefetch s_set_inst_prefetch_distance s_prefetch s_buffer_prefetch s_singleuse
        global_prefetch flat_prefetch ds_nop s_set_vgpr_msb
    - {traits: padding, match: s_nop s_code_end}
    - {traits: clause, match: s_clause}
    - {traits: sets_banks, match: s_set_vgpr_msb}
    - class: other
      writes: 0
      match: >
        s_barrier_signal s_barrier_init s_barrier_join s_barrier_leave s_wakeup s_sendmsg* s_setreg
        s_trap s_sethalt s_setkill s_setvskip s_set_gpr_idx s_round_mode s_denorm_mode s_version
        s_icache s_dcache s_gl1 s_atc s_ttracedata s_incperflevel s_decperflevel s_alloc_vgpr
        s_monitor buffer_*inv* buffer_wb* global_inv global_wb* ds_gws exp export
        v_clrexcp v_pipeflush v_illegal
    - {class: other, writes: 1, match: s_getreg s_memtime s_memrealtime s_sendmsg_rtn s_get_barrier s_get_shader s_get_waveid}

    # Operands. Unless a row says otherwise, the first is written and the rest are read.
    - {writes: 0, match: s_cmp* s_bitcmp*}
    - {sources: 2, match: v_cmp*}
    - writes: 2
      match: >
        v_add_co v_sub_co v_subrev_co v_addc v_subb v_subbrev v_div_scale v_mad_u64_u32
        v_mad_i64_i32 v_mad_co v_swap* v_permlane*_swap
    - traits: accumulates
      match: >
        v_mac v_fmac v_pk_fmac v_dual_fmac v_dot*c v_dual_dot2acc v_smfmac v_swmmac v_writelane
        v_swap* v_permlane16 v_permlanex16 v_permlane*_swap v_*_mixhi v_cvt_pkaccum *_load*_d16
        ds_read*_d16 s_addk s_mulk s_cmov* s_bitset* s_fmac
    - {traits: masks, match: v_cmpx s_and_saveexec}
    - {traits: flips_mask, match: s_andn2_saveexec s_and_not1_saveexec}
