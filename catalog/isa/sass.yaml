# SASS opcodes, sm_70 to sm_121. Every row that matches applies: traits add up, and for the other
# fields the last row wins. docs/isa.md explains patterns, fields and traits.
isa_opcodes:
  sass:
    # Arithmetic.
    - class: vector
      match: >
        FADD* FMUL* FFMA* FMNMX* FSEL FSET FSETP FCHK FSWZADD FRND FHADD FHFMA MUFU
        HADD2* HMUL2* HFMA2* HMNMX2 HSET2 HSETP2 DADD DMUL DFMA DSETP DMNMX
        IADD* IMAD* IMUL* IABS IMNMX ISETP ISCADD* IDP* LEA LOP LOP3 LOP32I SHF SHL SHR SGXT
        BMSK BREV FLO POPC PRMT SEL MOV MOV32I VABSDIFF* VIADD* VIMNMX* VHMNMX
        F2F F2FP F2I F2IP I2F I2FP I2I I2IP PLOP3 PSETP P2R R2P S2R CS2R LEPC
    - {class: matrix, match: HMMA IMMA DMMA BMMA QMMA OMMA *GMMA UTC*MMA}
    - class: scalar
      match: >
        UIADD3 UIMAD UIABS UIMNMX UISETP ULEA ULEPC ULOP* USHF USHL USHR USGXT UBMSK UBREV UFLO
        UPOPC UPRMT USEL UMOV UCLEA UPLOP3 UPSETP UP2UR UR2UP UVIADD UVIMNMX UFADD UFMUL UFFMA
        UFMNMX UFSEL UFSET* UFRND UF2* UI2* R2UR S2UR CS2UR
    - {traits: fp64, match: DADD DMUL DFMA DSETP DMNMX DMMA *.F64 MUFU.*64H}
    - {traits: convert, match: F2* I2* UF2* UI2*}
    - {traits: transcendental, match: MUFU}
    # Each of these stands once in the sequence that the compiler makes of a division.
    - {traits: divide, match: FCHK MUFU.RCP64H I2F*.RP UI2F*.RP}

    # Memory.
    - {class: global, traits: load, match: LD LDG LDGSTS LDGMC UTMALDG UBLKCP}
    - {class: global, traits: store, match: ST STG UTMASTG}
    - {class: global, traits: atomic, match: ATOM ATOMG RED REDG UTMAREDG UBLKRED}
    - {class: shared, traits: load, match: LDS LDSM LDT LDTM}
    - {class: shared, traits: store, match: STS STSM STAS STT STTM}
    - {class: shared, traits: atomic, match: ATOMS REDAS}
    - {class: scratch, traits: load, match: LDL}
    - {class: scratch, traits: store, match: STL}
    - {class: constant, traits: load, match: LDC ULDC LDCU}
    - {class: texture, traits: load, match: TEX TLD TLD4 TXD TXQ TMML SULD}
    - {class: texture, traits: store, match: SUST}
    - {class: texture, traits: atomic, match: SUATOM SURED}
    - {traits: last_use, match: LDL.LU}
    - {traits: wide_address, match: "*.E", unless: LDGSTS}
    - {bytes: 1, match: "*.U8 *.S8"}
    - {bytes: 2, match: "*.U16 *.S16"}
    - {bytes: 8, match: "*.64 *.S64 *.F64 *.F32x2 LDSM*.2 STSM*.2 *TM*.x2"}
    - {bytes: 16, match: "*.128 *.F32x4 LDSM*.4 STSM*.4 *TM*.x4"}
    - {bytes: 32, match: "*.256 *TM*.x8"}
    - {bytes: 64, match: "*TM*.x16"}
    - {bytes: 128, match: "*TM*.x32 *TM*.x64 *TM*.x128"}
    - {class: shuffle, match: SHFL VOTE VOTEU MATCH REDUX CREDUX MOVM}

    # Control.
    - {class: branch, writes: 0, traits: jump, match: BRA BRX BRXU JMP JMX JMXU}
    - {traits: conditional, match: BRA.DIV BRA.CONV}
    - {class: branch, writes: 0, traits: call, match: CALL}
    - {class: branch, writes: 0, traits: return, match: RET RTT}
    - {class: branch, traits: end, match: EXIT KILL}
    - {class: branch, writes: 0, match: BSSY BSYNC BREAK WARPSYNC ENDCOLLECTIVE}
    - {traits: names_label, match: BSSY WARPSYNC.COLLECTIVE}
    - {class: wait, writes: 0, match: DEPBAR WARPGROUP.DEPBAR MEMBAR FENCE}
    - {class: barrier, match: BAR UCGABAR_WAIT SYNCS}
    - {class: hint, match: NOP YIELD NANOSLEEP UTMAPF UBLKPF}
    - {traits: padding, match: NOP}
    - class: other
      unless: WARPGROUP.DEPBAR
      match: >
        BMOV B2R R2B BPT RPCMOV CCTL* UCCTL ERRBAR CGAERRBAR LDGDEPBAR ARRIVES QSPC PMTRIG ELECT
        GETLMEMBASE SETLMEMBASE SETCTAID WARPGROUP WARPGROUPSET UCGABAR_ARV USETMAXREG USETSHMSZ
        ACQBULK ACQSHMINIT PREEXIT UTMACCTL UTMACMDFLUSH UTCBAR UTCCP UTCSHIFT UTCATOMSWS
        UGETNEXTWORKID UMEMSETS UREDGR USTGR UVIRTCOUNT

    # Operands. Unless a row says otherwise, an instruction writes its first register operand and
    # the predicates on either side of it.
    - {writes: 0, match: ST* RED REDG REDAS SUST SURED LDGSTS UTMA* UBLK* UTC* BAR NANOSLEEP R2B CCTL*}
    - {writes: 1, match: FCHK R2P UR2UP SYNCS.PHASECHK}
    - {writes: 2, match: "*SETP* PLOP3 UPLOP3 TEX TLD TLD4 TXD"}

    # How many registers each register operand covers. A memory access covers its bytes.
    - {widths: 2, match: DADD DMUL DFMA DSETP DMNMX RET CALL.ABS BRX BRXU LEPC ULEPC FRND*.F64}
    - {widths: 2, match: IADD MOV SEL ISETP IMNMX UIADD3 UMOV USEL UISETP UIMNMX, and: "*.64 *.U64 *.S64"}
    - {widths: 2, match: FADD2 FMUL2 FFMA2}
    - {widths: 2, match: CS2R CS2UR, unless: "*.32"}
    - {widths: 2 1 1 2, match: IMAD.WIDE UIMAD.WIDE}
    - {widths: 1 1 1 2, match: IMAD.HI}
    - {widths: 2 1, match: F2F.F64 I2F.F64 F2I*.S64 F2I*.U64}
    - {widths: 1 2, match: F2F.*.F64 F2I*.F64 I2F*.S64 I2F*.U64 MATCH*.U64}
    - {widths: 2, match: F2I I2F, and: "*.F64.S64 *.F64.U64 *.S64.F64 *.U64.F64"}
    - {widths: 64, match: "*TM*.x64"}
    - {widths: 128, match: "*TM*.x128"}
    - {widths: 4 4 2 4 1, match: HMMA IMMA QMMA OMMA BMMA}
    - {widths: 4 2 1 4 1, match: HMMA.1688 HMMA.1684 IMMA.16816 QMMA.16816, unless: HMMA.1688*.TF32}
    - {widths: 2 4 2 2 1, match: HMMA.16816.F16 QMMA.16832.F16}
    - {widths: 2 2 1 2 1, match: HMMA.1688.F16}
    - {widths: 2 1 1 2, match: IMMA.8816 IMMA.8832 BMMA.88128}
    - {widths: 2, match: HMMA.884}
    - {widths: 4 2 2 4 1, match: DMMA HMMA.SP.16816 IMMA.SP.16832}
    - {widths: 4 4 4 4 1, match: HMMA.SP.16832 IMMA.SP.16864 QMMA*.SP OMMA*.SP}
    - {widths: 8 4 2 8, match: DMMA.16x8x4}
    - {widths: 8 8 4 8, match: DMMA.16x8x8}
    - {widths: 8 16 8 8, match: DMMA.16x8x16}
    - {widths: 4, tile: 2, match: "*GMMA"}
    - {tile: 4, match: "*GMMA.*x*.F16", unless: "*.F32"}
