"""`kernscope isa`: loops, live registers, spills, waits, occupancy and findings."""

import random

from isa_support import IsaCase, amdgpu, sass


def in_loop(body):
    return amdgpu(f".LBB0_1:\n{body}\ns_cbranch_scc1 .LBB0_1")


def in_sass_loop(body):
    return sass(f".L_x_0:\n{body}\n@P0 BRA `(.L_x_0) ;")


class ControlFlow(IsaCase):
    def test_nesting(self):
        body = """
            .Louter:
            v_mov_b32 v0, 0
            .Linner:
            v_add_f64 v[2:3], v[2:3], v[2:3]
            s_cbranch_scc1 .Linner
            s_cbranch_vccz .Louter
            .Lafter:
            s_cbranch_scc0 .Lafter"""
        f = self.function(amdgpu(body))
        keys = "label", "depth", "parent", "blocks", "instructions"
        self.assertEqual(
            [tuple(loop[key] for key in keys) for loop in f["loop_details"]],
            [(".Louter", 1, None, 3, 4), (".Linner", 2, 0, 1, 2), (".Lafter", 1, None, 1, 1)],
        )
        self.assertEqual(f["loop_details"][0]["counts"], dict(fp64=1))

    def test_a_backward_branch_need_not_be_a_loop(self):
        body = "s_branch .Lcold\n.Lback:\ns_endpgm\n.Lcold:\ns_branch .Lback"
        self.assertEqual(self.function(amdgpu(body, end=""))["loops"], 0)

    def test_jump_table_and_call_as_jump(self):
        body = """
            .L_x_0:
            BRX R4 -0x10 (*"BRANCH_TARGETS .L_x_1,.L_x_2"*) ;
            .L_x_1:
            @P0 CALL.REL.NOINC `(.L_x_2) ;
            BRA `(.L_x_0) ;
            .L_x_2:"""
        f = self.function(sass(body, arch="sm_80"))
        self.assertEqual((f["blocks"], f["loops"], f["counts"], f["notes"]), (4, 1, {}, []))

    def test_lost_branch_is_noted(self):
        f = self.function(amdgpu("s_cbranch_scc1 .Lgone"))
        self.assertIsNone(f["loops"])
        self.assertIn("targets", f["notes"][0])

    def test_deep_nesting(self):
        depth = 30_000
        heads = "".join(f".L{i}:\nv_mov_b32 v{i % 200}, v{(i + 1) % 200}\n" for i in range(depth))
        tails = "".join(f"s_cbranch_scc1 .L{i}\n" for i in reversed(range(depth)))
        (f,) = self.json("isa", self.write(amdgpu(heads + tails)))["functions"]
        self.assertEqual((f["loops"], f["loop_depth"]), (depth, depth))


class Liveness(IsaCase):
    def test_straight_line(self):
        body = """
            v_mov_b32 v1, 0
            global_load_b64 v[2:3], v0, s[0:1]
            v_fmac_f32 v1, v2, v3
            global_store_b32 v0, v1, s[0:1]"""
        self.assertEqual(self.column(amdgpu(body), "live_vector"), [2, 4, 4, 2, 0])
        self.assertEqual(self.column(amdgpu(body), "live_scalar"), [2, 2, 2, 2, 0])
        self.assertEqual(self.function(amdgpu(body))["peak_at"]["line"], 5)

    def test_dual_halves_read_before_they_write(self):
        body = "s_nop 0\nv_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v0"
        self.assertEqual(self.column(amdgpu(body), "live_vector"), [2, 2, 0])

    def test_masked_write_keeps_the_other_lanes(self):
        body = """
            v_mov_b32 v1, 0
            s_and_saveexec_b32 s0, vcc_lo
            v_mov_b32 v2, 1
            v_mov_b32 v1, v2
            s_or_b32 exec_lo, exec_lo, s0
            ds_store_b32 v1, v1"""
        self.assertEqual(self.column(amdgpu(body), "live_vector"), [1, 1, 2, 2, 1, 1, 0])

    def test_predicated_writes(self):
        def live(*lines):
            return self.column(sass(" ;\n".join(["NOP", *lines, ""])), "live_vector")

        keep, use = "MOV R2, RZ", "STS [RZ], R2"
        self.assertEqual(live(keep, "NOP", "@P0 MOV R2, RZ", use), [0, 1, 1, 1, 1, 0])
        self.assertEqual(live("@P0 MOV R2, RZ", "@P0 " + use), [0, 1, 1, 0])
        self.assertEqual(live("@P0 MOV R2, RZ", "@!P0 MOV R2, RZ", use), [0, 1, 1, 1, 0])
        change = "ISETP.NE.AND P0, PT, RZ, RZ, PT"
        self.assertEqual(live(keep, "NOP", "@P0 " + keep, change, "@P0 " + use)[2], 1)

    def test_implicit_widths_of_sass(self):
        for instruction, live in (
            ("LDG.E.128 R4, [R2.64]", 6),
            ("LDG.E.SYS R4, [R2]", 3),
            ("STG.E.64 desc[UR4][R2.64], R4", 4),
            ("IMAD.WIDE R2, R4, R5, R6", 6),
            ("DFMA R2, R4, R6, R8", 8),
            ("F2F.F32.F64 R2, R4", 3),
            ("SHFL.BFLY PT, R2, R3, 0x1, 0x1f", 2),
            ("HMMA.16816.F32 R4, R8, R12, R4", 10),
            ("HGMMA.64x128x16.F32 R24, gdesc[UR4], R24", 64),
        ):
            self.assertEqual(self.column(sass(instruction + " ;"), "live_vector")[0], live)

    def test_subroutine(self):
        text = sass(
            """
            MOV R8, RZ ;
            MOV R2, RZ ;
            MOV R4, 0x40 ;
            CALL.REL.NOINC `($k$f) ;
            STS [R8], R3 ;
            EXIT ;
            $k$f:
            MOV R3, R2 ;
            MOV R5, RZ ;
            RET.REL.NODEC R4 `(k) ;""",
            end="",
        )
        self.assertEqual(self.column(text, "live_vector"), [1, 2, 3, 3, 2, 0, 4, 4, 4])

    def test_random_graphs_against_the_definitions(self):
        """Live: some path reads it before writing it. In a loop: some path comes back to it."""
        rng = random.Random(3)
        programs = [random_program(rng) for _ in range(150)]
        text = "".join(amdgpu(render(p, i), name=f"k{i}") for i, p in enumerate(programs))
        for program, f in zip(programs, self.functions(text), strict=True):
            for at, line in enumerate(f["listing"][:-1]):
                _, written, _ = program[at]
                live = {r for r in REGISTERS if is_read_first(program, at, r)} | written
                self.assertEqual(line["live_vector"], len(live), (f["name"], at))
                if line["loop"] is not None:
                    self.assertIn(at, reachable(program, successors(program, at)))
            cyclic = any(
                i in reachable(program, successors(program, i)) for i in range(len(program))
            )
            self.assertEqual(f["loops"] > 0, cyclic)


REGISTERS = [0, 1, 63, 64, 200]


def random_program(rng):
    """Steps of (registers read, registers written, branch target). The first set every register."""
    program = [(set(), {r}, None) for r in REGISTERS]
    for _ in range(25):
        if rng.random() < 0.25:
            program.append((set(), set(), rng.randrange(len(REGISTERS), len(REGISTERS) + 25)))
        else:
            program.append(({rng.choice(REGISTERS)}, {rng.choice(REGISTERS)}, None))
    return program


def render(program, number):
    lines = []
    for at, (read, written, target) in enumerate(program):
        source = f"v{min(read)}" if read else "0"
        lines.append(f".L{number}_{at}:")
        lines.append(
            f"v_mov_b32 v{min(written)}, {source}"
            if written
            else f"s_cbranch_scc1 .L{number}_{target}"
        )
    return "\n".join(lines)


def successors(program, at):
    return [i for i in (at + 1, program[at][2]) if i is not None and i < len(program)]


def reachable(program, starts, stops=lambda at: False):
    seen, pending = set(), list(starts)
    while pending:
        if (at := pending.pop()) not in seen:
            seen.add(at)
            pending += [] if stops(at) else successors(program, at)
    return seen


def is_read_first(program, start, register):
    seen = reachable(program, [start], lambda at: register in program[at][1])
    return any(register in program[at][0] for at in seen)


class Spills(IsaCase):
    def sizes(self, text):
        f = self.function(text)
        return f["spill_store_bytes"], f["spill_load_bytes"], f["counts"].get("stack_access", 0)

    def test_comments_decide(self):
        body = """
            s_clause 0x1 ; 12-byte Folded Spill
            scratch_store_b32 off, v1, off
            scratch_store_b64 off, v[2:3], off offset:4
            scratch_store_b32 off, v1, off offset:16
            scratch_load_b32 v1, off, off offset:16
            scratch_load_b32 v1, off, off ; 4-byte Folded Reload"""
        self.assertEqual(self.sizes(amdgpu(body)), (12, 4, 2))

    def test_inferred_from_addressing(self):
        fixed = (
            "scratch_store_b64 off, v[2:3], off offset:8\nscratch_load_b32 v1, off, off offset:12"
        )
        self.assertEqual(self.sizes(amdgpu(fixed)), (8, 4, 0))
        self.assertIn("does not mark spills", self.function(amdgpu(fixed))["notes"][0])
        self.assertEqual(self.sizes(amdgpu(fixed + "\nscratch_load_b32 v1, v0, off")), (0, 0, 3))
        self.assertEqual(self.sizes(sass("STL [R1+0x4], R2 ;")), (0, 0, 1))
        mixed = "STL [R1], R2 ;\nSTL [R1+0x4], R2 ;\nLDL R2, [R5] ;\nLDL.LU R2, [R1] ;"
        self.assertEqual(self.sizes(sass(mixed)), (4, 4, 2))

    def test_stack_buffer_of_gfx9(self):
        body = """
            s_mov_b64 s[10:11], s[2:3]
            s_load_dwordx4 s[0:3], s[4:5], 0x0
            buffer_store_dword v1, off, s[8:11], 0 offset:4
            buffer_load_dword v2, v0, s[0:3], 0 offen
            buffer_load_dword v1, off, s[8:11], 0 offset:4"""
        self.assertEqual(
            self.column(amdgpu(body, "gfx908"), "class")[2:5], ["scratch", "global", "scratch"]
        )
        self.assertEqual(self.sizes(amdgpu(body, "gfx908")), (4, 4, 0))


class Waits(IsaCase):
    def causes(self, text):
        """From the index of each instruction that waits to that of the one it waits for."""
        listing = self.function(text)["listing"]
        index_of = {f"waits for line {line['line']}": line["index"] for line in listing}
        remarks = ((line["index"], part) for line in listing for part in line["remark"].split("; "))
        return {index: index_of[part] for index, part in remarks if part in index_of}

    def test_counters(self):
        body = """
            global_load_dword v1, v0, s[0:1]
            global_load_dword v2, v0, s[2:3]
            global_store_dword v0, v0, s[4:5]
            ds_read_b32 v3, v0
            s_waitcnt vmcnt(1)
            s_waitcnt vmcnt(1) lgkmcnt(0)"""
        self.assertEqual(self.causes(amdgpu(body, "gfx942")), {4: 1, 5: 3})
        self.assertEqual(self.causes(amdgpu(body, "gfx1030")), {4: 0, 5: 3})

    def test_counters_of_gfx12(self):
        body = """
            s_load_b32 s0, s[0:1], 0x0
            global_load_b32 v1, v0, s[0:1]
            global_load_b32 v2, v0, s[2:3]
            s_wait_loadcnt_dscnt 0x100
            s_wait_kmcnt 0x0
            s_wait_loadcnt 0x0"""
        self.assertEqual(self.causes(amdgpu(body, "gfx1201")), {3: 1, 4: 0, 5: 2})

    def test_round_a_loop(self):
        load = "global_load_b32 v1, v0, s[0:1]"
        self.assertEqual(
            self.causes(load + "\n.L1:\ns_waitcnt vmcnt(0)\n" + load + "\ns_branch .L1"), {1: 2}
        )

    def test_first_use_in_sass(self):
        body = "LDG.E.64 R2, [R6.64] ;\nMOV R0, RZ ;\nFADD R0, R0, R3 ;\nFADD R0, R0, R3 ;"
        self.assertEqual(self.causes(sass(body)), {2: 0})


class Occupancy(IsaCase):
    def occupancy(self, text, *args):
        found = self.function(text, *args)["occupancy"]
        return found.get("waves_per_simd", found.get("warps_per_sm")), found["upper_bound"]

    def test_next_step(self):
        text = self.run_tool("isa", self.write(amdgpu("v_mov_b32 v103, 0", "gfx942"))).stdout
        self.assertIn("8 fewer VGPRs give 5 waves", " ".join(text.split()))
        self.assertIn("upper bound", text)

    def test_flags(self):
        text = amdgpu("ds_read_b32 v1, v0", "gfx942")
        text += ".amdhsa_kernel k\n.amdhsa_group_segment_fixed_size 1024\n"
        self.assertEqual(self.occupancy(text), (8, True))
        self.assertEqual(self.occupancy(text, "--group-size", 256), (8, True))
        self.assertEqual(
            self.occupancy(text, "--group-size", 256, "--dynamic-lds", 15361), (3, False)
        )
        self.assertEqual(self.occupancy(sass("MOV R0, RZ ;"), "--block-size", 32), (32, False))

    def test_wave64_on_a_wave32_chip(self):
        self.assertEqual(self.occupancy(amdgpu("v_cndmask_b32 v95, 0, v0, vcc_lo"))[0], 16)
        self.assertEqual(self.occupancy(amdgpu("v_cndmask_b32 v95, 0, v0, vcc"))[0], 8)


class Findings(IsaCase):
    def test_only_in_loops(self):
        for rule, amd, nvidia in (
            ("fp64_in_loop", "v_fma_f64 v[0:1], v[0:1], 1.0, 0", "DADD R0, R2, R4 ;"),
            ("divide_in_loop", "v_div_fixup_f32 v0, v1, v2, v3", "FCHK P1, R0, R1 ;"),
            ("atomic_in_loop", "global_atomic_add_u32 v0, v1, s[0:1]", "RED.E.ADD [R2.64], R0 ;"),
        ):
            self.assertEqual(
                self.rules(in_loop(amd)) + self.rules(in_sass_loop(nvidia)), [rule] * 2
            )
            self.assertEqual(self.rules(amdgpu(amd)) + self.rules(sass(nvidia)), [])

    def test_spills(self):
        body = "scratch_store_b32 off, v1, off\nscratch_load_b32 v1, off, off"
        (finding,) = self.function(in_loop(body))["findings"]
        self.assertEqual((finding["rule"], finding["line"]), ("spills_in_loop", 6))
        self.assertIn("1 store and 1 reload.", finding["message"])
        self.assertEqual(self.rules(amdgpu(body)), ["spills"])
        self.assertEqual(self.rules(in_loop("scratch_load_b32 v1, v0, off")), ["stack_array"])

    def test_narrow_loads(self):
        first, second = (
            "global_load_b32 v4, v[0:1], off\n",
            "global_load_b32 v5, v[0:1], off offset:",
        )
        self.assertEqual(self.rules(amdgpu(first + second + "4")), ["narrow_loads"])
        self.assertEqual(self.rules(amdgpu(first + second + "8")), [])
        self.assertEqual(self.rules(amdgpu(first + "v_mov_b32 v1, 0\n" + second + "4")), [])
        self.assertEqual(
            self.rules(sass("LDG.E R4, [R2.64+0x4] ;\nLDG.E R5, [R2.64] ;")), ["narrow_loads"]
        )
        self.assertEqual(self.rules(sass("LDG.E R4, [R2.64+0x4] ;\nLDG.E R5, [R6.64] ;")), [])

    def test_a_matrix_product_of_doubles_is_no_accident(self):
        def loop(body):
            return self.rules(amdgpu(f".L0:\n{body}s_cbranch_scc1 .L0\n"))

        doubles = "v_mfma_f64_4x4x4f64 v[0:1], v[2:3], v[4:5], v[0:1]\n"
        halves = "v_mfma_f32_16x16x16f16 v[0:3], v[4:5], v[6:7], v[0:3]\n"
        self.assertEqual(loop(doubles * 2), [])
        self.assertEqual(loop(halves * 2 + "v_add_f64 v[8:9], v[8:9], 1.0\n"), ["fp64_in_loop"])

    def test_wait_after_load(self):
        load, wait = "global_load_b32 v4, v[0:1], off\n", "s_waitcnt vmcnt(0)"
        self.assertEqual(self.rules(amdgpu(load + wait)), ["wait_after_load"])
        self.assertEqual(self.rules(amdgpu(load + "v_mov_b32 v9, 0\n" * 3 + wait)), [])
        self.assertEqual(self.rules(amdgpu(load + load + wait)), [])
        self.assertEqual(self.rules(amdgpu(load + "s_waitcnt lgkmcnt(0)")), [])
        self.assertEqual(
            self.rules(sass("LDG.E R4, [R2.64] ;\nFADD R4, R4, 1 ;")), ["wait_after_load"]
        )


class OwnCatalog(IsaCase):
    def config(self, text):
        (self.dir / "config").mkdir(exist_ok=True)
        self.write(text, "config/mine.yaml")
        return "--config-dir", self.dir / "config"

    def test_chip_opcode_and_rule(self):
        config = self.config(
            "isa_chips: {gfx999: {like: gfx942, max_waves: 6}}\n"
            "isa_opcodes: {amdgpu: [{match: v_frob, class: matrix}]}\n"
            "isa_rules: {mine: {when: all.matrix > 0, message: '{waves} waves', advice: none}}\n"
        )
        (finding,) = self.function(amdgpu("v_frob_b32 v0, v1", "gfx999"), *config)["findings"]
        self.assertEqual((finding["message"], finding["line"]), ("6 waves", 4))

    def test_mistakes_are_placed(self):
        path = self.write(amdgpu("s_nop 0", "gfx942"))
        for text in (
            "isa_chips: {gfx942: {like: gfx90a, simds: 0}}",
            "isa_chips: {gfx942: {like: gfx90a, isa: nvidia}}",
            "isa_opcodes: {amdgpu: [{match: v_frob, class: nonsense}]}",
            "isa_rules: {mine: {when: all.nonsense > 0, message: m, advice: a}}",
        ):
            self.assert_refused(["isa", path, *self.config(text)], "mine.yaml:1")
