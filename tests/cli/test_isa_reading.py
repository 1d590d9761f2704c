"""`kernscope isa`: the dialects that it reads, and what it says of those that it cannot."""

import gzip
import json
import random
import shutil
import subprocess
import unittest

from isa_support import IsaCase, amdgpu, nonzero, sass

SCALE = """
s_load_b64 s[2:3], s[0:1], 0x0
v_lshlrev_b32_e32 v1, 2, v0
s_waitcnt lgkmcnt(0)
.LBB0_1:
global_load_b128 v[4:7], v1, s[2:3]
s_waitcnt vmcnt(0)
v_dual_mul_f32 v4, 2.0, v4 :: v_dual_mul_f32 v5, 2.0, v5
ds_store_b64 v1, v[4:5]
s_barrier
s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(SALU_CYCLE_1)
s_cbranch_scc1 .LBB0_1
"""

COMPILED = """
	.amdgcn_target "amdgcn-amd-amdhsa--gfx942:xnack-"
	.text
	.type	_Z1kPf,@function
_Z1kPf:                                 ; @_Z1kPf
; %bb.0:
	.file	1 "/src" "k.hip"
	.loc	1 12 3
	v_mfma_f32_4x4x1f32 a[0:3], v0, v1, a[0:3] ; v200 is only a comment
	s_endpgm
	.section	.rodata,"a",@progbits
	.amdhsa_kernel _Z1kPf
		.amdhsa_group_segment_fixed_size 30000
		.amdhsa_next_free_vgpr 169
	.end_amdhsa_kernel
table:
	.long 1
	.text
.Lfunc_end0:
; TotalNumSgprs: 20
; NumVgprs: 10
; NumAgprs: 4
; ScratchSize: 16
	.amdgpu_metadata
---
amdhsa.kernels:
  - .args:
      - .name:           other
        .size:           8
    .name:           _Z1kPf
    .reqd_workgroup_size:
      - 64
      - 4
      - 1
    .sgpr_spill_count: 3
    .vgpr_count:     16
...
	.end_amdgpu_metadata
"""

OBJDUMP = """
k.co:\tfile format elf64-amdgpu

Disassembly of section .text:

0000000000001000 <first>:
\ts_branch 2                 // 000000001000: BFA00002 <first+0xc>
\ts_nop 0                    // 000000001004: BF800000
\ts_nop 0                    // 000000001008: BF800000
\tv_add_f32_e32 v1, v1, v2// 00000000100C: 06020501
\ts_cbranch_scc1 65534       // 000000001010: BFA2FFFE <first+0xc>
\ts_endpgm                   // 000000001014: BFB00000
\ts_code_end                 // 000000001018: BF9F0000

0000000000001100 <second>:
\t.long 0xffffffff           // 000000001100: FFFFFFFF
\ts_mov_b32 s0, 0            // 000000001104: BE800080
\ts_endpgm                   // 000000001108: BFB00000
"""

NVDISASM = """
\t.target\tsm_90
\t.section\t.nv.info,"",@"SHT_CUDA_INFO"
\t//----- nvinfo : EIATTR_REGCOUNT
        /*0000*/ \t.byte\t0x04, 0x2f
        /*0002*/ \t.short\t(.L_1 - .L_0)
.L_0:
        /*0004*/ \t.word\tindex@(k)
        /*0008*/ \t.word\t0x00000048
\t.section\t.nv.info.k,"",@"SHT_CUDA_INFO"
\t//----- nvinfo : EIATTR_ANNOTATIONS
        /*0000*/ \t.byte\t0x04, 0x55
        /*0002*/ \t.short\t(.L_3 - .L_2)
        /*0004*/ \t.word\t0x00000001
        /*0008*/ \t.byte\t0x10, 0x00, 0x00, 0x00
\t.section\t.text.k,"ax",@progbits
k:
        /*0000*/                   STL [R1], R2 ;
        /*0010*/                   STL.64 [R1+0x8], R2 ;
\t//## File "/src/k.cu", line 7
        /*0020*/                   LDL R2, [R1] ;
        /*0030*/                   EXIT ;
\t.section\t.nv.shared.k,"aw",@nobits
.nv.shared.k:
\t.zero\t\t5120
"""

CUOBJDUMP = """
Fatbin elf code:
================
arch = {0}
\tcode for {0}
\t\tFunction : k
        /*0000*/                   MOV R5, RZ ;          /* 0x000000ff00057202 */
                                                         /* 0x000fe20000000f00 */
        /*0010*/               @P0 BRA 0x0 ;             /* 0xffffffe000000947 */
        /*0020*/                   EXIT ;
        /*0030*/                   BRA 0x30;
        /*0040*/                   NOP;
\t\t..........
"""

needs_llvm = unittest.skipUnless(shutil.which("llvm-mc"), "needs LLVM's tools")


class Dialects(IsaCase):
    def test_stripped_amdgpu(self):
        f = self.function(amdgpu(SCALE))
        mix = dict(vector=2, shared=1, constant=1, branch=2, wait=2, barrier=1, hint=1)
        self.assertEqual((f["name"], f["isa"], f["arch"]), ("k", "amdgpu", "gfx1100"))
        self.assertEqual((f["instructions"], f["blocks"], f["loops"]), (11, 3, 1))
        self.assertEqual(nonzero(f["mix"]), {**mix, "global": 1})
        self.assertEqual(f["registers"], dict(vector=8, accum=0, scalar=4))
        self.assertEqual((f["registers_declared"], f["shared_bytes"]), (False, None))
        self.assertEqual(f["counts"]["dual_issue"], 1)
        self.assertEqual(f["loop_details"][0]["instructions"], 7)
        widths = {access["kind"]: access["bytes"] for access in f["accesses"]}
        self.assertEqual(widths, dict(global_load=16, shared_store=8, constant_load=8))

    def test_ways_of_saving(self):
        text = amdgpu(SCALE)
        expected = self.function(text)
        for variant in (
            text.replace("\n", "\r\n"),
            text.replace("\n", "\r"),
            "\ufeff" + text,
            text.replace("\n", "  \n\t").rstrip(),
            gzip.compress(text.encode()),
        ):
            self.assertEqual(self.function(variant), expected)
        piped = self.json("isa", "-", input=text)["functions"][0]
        self.assertEqual(piped["mix"], expected["mix"])
        self.assertEqual(self.function("s_nop 0\rs_nop 0\rs_endpgm\r\n")["instructions"], 3)

    def test_bare_instructions(self):
        for text, isa in (SCALE, "amdgpu"), (".L_x_0:\nMOV R0, R1 ;\n@P0 BRA `(.L_x_0) ;", "sass"):
            f = self.function(text)
            self.assertEqual((f["isa"], f["loops"]), (isa, 1))
            self.assertIn("does not end", " ".join(f["notes"]))

    def test_functions_without_directives(self):
        text = "a:\ns_branch done\ns_endpgm\ndone:\ns_endpgm\nb:\ns_endpgm\n"
        found = [(f["name"], f["instructions"]) for f in self.functions(text)]
        self.assertEqual(found, [("a", 3), ("b", 1)])
        text = "a:\n.text.a:\nEXIT ;\n.text.b:\nEXIT ;\n"
        self.assertEqual([f["name"] for f in self.functions(text)], ["a", "b"])

    def test_compiler_output(self):
        f = self.function(COMPILED, "--dynamic-lds", 0)
        self.assertEqual((f["demangled"], f["arch"], f["instructions"]), ("k(float*)", "gfx942", 2))
        self.assertEqual(f["registers"], dict(vector=10, accum=4, scalar=20))
        self.assertEqual((f["scratch_bytes"], f["spilled_scalar"], f["mix"]["matrix"]), (16, 3, 1))
        self.assertIn("k.hip:12", f["listing"][0]["remark"])
        # Two groups of four waves fit in 64 KiB. The padded allocation is not blamed.
        occupancy = [f["occupancy"][key] for key in ("waves_per_simd", "limiter", "upper_bound")]
        self.assertEqual(occupancy, [2, "shared_memory", False])

    def test_allocation_above_use(self):
        f = self.function(COMPILED.replace("30000", "0"))
        self.assertEqual((f["registers"]["vector"], f["occupancy"]["waves_per_simd"]), (10, 2))

    def test_objdump(self):
        first, second = self.functions(OBJDUMP)
        self.assertEqual((first["instructions"], first["blocks"], first["loops"]), (4, 3, 1))
        self.assertEqual((first["arch"], first["occupancy"]["waves_per_simd"]), (None, None))
        self.assertEqual((second["instructions"], second["unknown_instructions"]), (3, 1))
        first, _ = self.functions(OBJDUMP, "--arch", "gfx1100")
        self.assertEqual(first["occupancy"]["waves_per_simd"], 16)

    def test_long_jump(self):
        body = """
            .LBB0_1:
            s_cbranch_scc1 .LBB0_2
            s_getpc_b64 s[4:5]
            .Lpost_getpc0:
            s_add_u32 s4, s4, (.LBB0_1-.Lpost_getpc0)&4294967295
            s_addc_u32 s5, s5, (.LBB0_1-.Lpost_getpc0)>>32
            s_setpc_b64 s[4:5]
            .LBB0_2:"""
        self.assertEqual(self.function(amdgpu(body))["loop_details"][0]["instructions"], 5)

    def test_high_registers_of_gfx1250(self):
        body = "s_set_vgpr_msb 0x81\nv_add_f32_e32 v1 /*v513*/, v2 /*v258*/, v3"
        self.assertEqual(self.function(amdgpu(body, "gfx1250"))["registers"]["vector"], 514)

    def test_nvdisasm(self):
        f = self.function(NVDISASM)
        self.assertEqual((f["arch"], f["instructions"], f["registers"]["vector"]), ("sm_90", 4, 72))
        self.assertEqual((f["shared_bytes"], f["spilled_vector"]), (4096, 2))
        self.assertEqual(f["counts"]["stack_access"], 2)
        self.assertIn("k.cu:7", f["listing"][2]["remark"])
        self.assertEqual(f["occupancy"]["warps_per_sm"], 28)

    def test_cuobjdump_with_two_chips(self):
        found = self.functions(CUOBJDUMP.format("sm_75") + CUOBJDUMP.format("sm_120"))
        self.assertEqual([f["occupancy"]["warps_per_sm"] for f in found], [32, 48])
        for f in found:
            self.assertEqual((f["instructions"], f["loops"], f["registers"]["vector"]), (3, 1, 8))

    def test_chip_of_stripped_sass(self):
        f = self.function(sass("MOV R0, RZ ;"))
        self.assertEqual((f["arch"], f["arch_assumed"], f["instructions"]), ("sm_80", True, 2))
        f = self.function(sass("MOV R0, RZ ;"), "--arch", "sm_89", "--arch", "gfx942")
        self.assertEqual((f["arch"], f["arch_assumed"]), ("sm_89", False))
        f = self.function(sass("MOV R0, RZ ;", arch="sm_75"), "--arch", "sm_89")
        self.assertEqual(f["arch"], "sm_75")
        self.assertIn("--arch does not apply", f["notes"][0])

    def test_unknown_opcodes_are_counted(self):
        f = self.function(amdgpu("v_frob_b32 v9, v0\ns_nop 0\ns_nop 0\nv_frob_b32 v1, v9"))
        self.assertEqual((f["instructions"], f["mix"]["unknown"]), (5, 2))
        self.assertEqual((f["unknown_opcodes"], f["registers"]["vector"]), (["v_frob_b32"], 10))
        self.assertEqual(self.function(sass("@P0 FROB.X R1, R2 ;"))["unknown_opcodes"], ["FROB.X"])


class Tools(IsaCase):
    WORDS = amdgpu(".long 0x7E020300, 0xBF810000", "gfx908", end="")  # v_mov_b32 v1, v0; s_endpgm
    MACRO = ".set acc, 6\n.macro ZERO r\nv_mov_b32 v[\\r], 0\n.endm\n" + amdgpu(
        "ZERO acc", "gfx908"
    )

    @staticmethod
    def elf(machine):
        return b"\x7fELF".ljust(18, b"\0") + bytes([machine]) + bytes(45)

    def test_says_what_to_install(self):
        for content, tool in (
            (self.WORDS, "llvm-mc"),
            (self.MACRO, "llvm-mc"),
            (self.elf(224), "llvm-objdump"),
            (self.elf(190), "nvdisasm"),
        ):
            done = self.run_tool("isa", self.write(content), status=2, env={"PATH": str(self.dir)})
            self.assertIn(f"{tool} is not on PATH", done.stderr)
            self.assertEqual(done.stdout, "")

    def test_a_few_raw_words_need_no_tool(self):
        text = amdgpu("s_nop 0\n.long 0xBF800000\ns_nop 0", "gfx908")
        self.assertEqual(self.function(text, env={"PATH": str(self.dir)})["mix"]["unknown"], 1)

    def test_cubin_goes_through_a_stand_in_for_nvdisasm(self):
        listing = self.write(NVDISASM, "listing")
        script = f'#!/bin/sh\n/bin/grep -q ELF "$1" && /bin/cat "{listing}"\n'
        self.write(script, "nvdisasm").chmod(0o755)
        f = self.function(self.elf(190), env={"PATH": str(self.dir)})
        self.assertEqual((f["instructions"], f["listing"][1]["address"]), (4, 16))
        self.assertNotIn("line", f["listing"][1])

    @needs_llvm
    def test_words_and_macros_are_assembled(self):
        self.assertEqual(self.column(self.WORDS, "text"), ["v_mov_b32_e32 v1, v0", "s_endpgm"])
        self.assertEqual(self.function(self.MACRO)["registers"]["vector"], 7)
        self.assertEqual(self.function(amdgpu("s_cbranch_scc1 65535", "gfx908"))["loops"], 1)

    @needs_llvm
    def test_code_object(self):
        source = amdgpu("again:\nv_mov_b32 v3, 0\ns_cbranch_scc1 again", "gfx908")
        command = ["llvm-mc", "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx908", "-filetype=obj"]
        code = subprocess.run(command, input=source.encode(), capture_output=True, check=True)
        f = self.function(code.stdout)
        self.assertEqual((f["name"], f["instructions"], f["loops"]), ("k", 3, 1))


class BadInput(IsaCase):
    def test_files_that_hold_no_code(self):
        for content, phrase in (
            ("", "found no AMDGPU or SASS"),
            ("main:\n\tpushq %rbp\n\tret\n", "found no AMDGPU or SASS"),
            (amdgpu("", end=""), "found no AMDGPU or SASS"),
            (amdgpu("x_a\nx_b\nx_c"), "opcodes are unknown"),
            (".version 8.0\n.target sm_80\n.address_size 64\n", "PTX"),
            (amdgpu(SCALE).encode("utf-16"), "UTF-16"),
            (amdgpu("s_nop 0\0"), "NUL bytes"),
            (Tools.elf(62), "not GPU code"),
            (b"__CLANG_OFFLOAD_BUNDLE__\0", "offload bundle"),
        ):
            self.assert_refused(["isa", self.write(content)], "k.s", phrase)

    def test_a_cut_within_a_register_is_not_taken_for_a_symbol(self):
        text = amdgpu("v_mov_b32 v0, 0", end="global_load_b128 v[4")
        self.assertIn("may be only a part", self.run_tool("isa", self.write(text)).stdout)

    def test_options(self):
        path = self.write(amdgpu(SCALE))
        self.assert_refused(["isa"], "name a file")
        self.assert_refused(["isa", self.dir / "absent"], "absent")
        for arch in "gfx1", "A100", "h100", "MI100":  # the last three are not sm_100
            self.assert_refused(["isa", path, "--arch", arch], "--arch", arch)
        for arch in "sm_90a", "SM90", "9.0", "compute_90":
            self.assertEqual(self.function(sass("NOP ;"), "--arch", arch)["arch"], "sm_90")
        path = self.write(amdgpu(SCALE))
        self.assert_refused(["isa", path, "--group-size", 0], "--group-size")
        self.assert_refused(["isa", path, "-k", "other"], "'other'")
        self.assert_refused(["isa", path, "--pairs", "--format", "dot"], "--pairs")

    def test_damaged_listings_never_crash(self):
        """Cuts and splices every dialect, and reads the results as one corpus."""
        rng = random.Random(7)
        texts = [amdgpu(SCALE), COMPILED, OBJDUMP, NVDISASM, CUOBJDUMP.format("sm_80")]
        pieces = [*"[]():,.@`\"'/*;<>\n", "::", "...", "9" * 12, "v[", "0x", "R254.64"]

        def damaged():
            text = rng.choice(texts)
            for _ in range(rng.randrange(6)):
                at = rng.randrange(len(text) + 1)
                text = text[:at] + rng.choice(pieces) + text[at + rng.choice([0, 1, 9, 400]) :]
            return text

        rows = [json.dumps({"sass": damaged(), "rdna": damaged()}) for _ in range(1500)]
        result = self.json("isa", "--pairs", "--listing", self.write("\n".join(rows)))
        self.assertEqual(len(result["pairs"]), len(rows))
        for f in (pair[side] for pair in result["pairs"] for side in ("sass", "rdna")):
            self.assertEqual(f["instructions"], f["mix"] and sum(f["mix"].values()))
            self.assertNotEqual(f["instructions"], 0)
