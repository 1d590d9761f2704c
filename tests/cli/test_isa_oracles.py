"""Extra tests: `kernscope isa` against what LLVM, ptxas and nvdisasm say of the same code."""

import csv
import re
import shutil
import unittest

from support import SHARED, Case, needs_shared

DATA = SHARED / "reference/isa/data"
GENERATED = DATA / "generated"


def compiler_listings():
    return sorted([*GENERATED.glob("*.s"), *DATA.glob("real/hipcc/*"), *DATA.glob("real/triton/*")])


def llvm_functions(text):
    """Each function's text, with the comments that follow it."""
    parts = re.split(r"^(\S+):\s+; @.*$", text, flags=re.M)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def stated(text, pattern):
    found = re.search(pattern + r"(\d+)\b", text)
    return found and int(found[1])


def stripped_amdgpu(text):
    text = re.sub(r"\.amdgpu_metadata.*?\.end_amdgpu_metadata", "", text, flags=re.S)
    lines = (" ".join(line.split(";")[0].split()) for line in text.splitlines())
    return "\n".join(line for line in lines if line and not line.startswith((".amdhsa", ".set")))


def stripped_sass(text):
    text = text[re.search(r"\.section\s+\.text", text).start() :]
    return re.sub(r"/\*.*?\*/|//.*|\.sectioninfo.*", "", text)


@needs_shared
class Oracles(Case):
    def functions(self, *args):
        return {f["name"]: f for f in self.json("isa", *args)["functions"]}

    def functions_of(self, text, *args):
        (self.dir / "code").write_text(text)
        return self.functions(self.dir / "code", *args)

    def test_llvm_comments(self):
        for path in compiler_listings():
            found, bare = self.functions(path), self.functions_of(stripped_amdgpu(path.read_text()))
            expected = llvm_functions(path.read_text())
            self.assertEqual(list(found), list(expected))
            for name, text in expected.items():
                with self.subTest(path=path.name, function=name):
                    self.check_against_llvm(found[name], bare[name], text)

    def check_against_llvm(self, function, bare, text):
        depths = sorted(map(int, re.findall(r"Loop Header: Depth=(\d+)", text)))
        vector, accum = stated(text, "; NumVgprs: "), stated(text, "; NumAgprs: ") or 0
        for f in function, bare:
            self.assertEqual(sorted(loop["depth"] for loop in f["loop_details"]), depths)
            self.assertEqual(f["unknown_instructions"], 0)
            self.assertEqual((f["registers"]["vector"], f["registers"]["accum"]), (vector, accum))
            self.assertLessEqual(f["peak_live_vector"], vector + accum)
        self.assertEqual(function["instructions"], bare["instructions"])
        self.assertEqual(function["registers"]["scalar"], stated(text, "NumSgprs: "))
        if occupancy := stated(text, "; Occupancy: "):
            self.assertEqual(function["occupancy"]["waves_per_simd"], occupancy)
        for field, word in ("spill_store_bytes", "Spill"), ("spill_load_bytes", "Reload"):
            marked = sum(map(int, re.findall(r"(\d+)-byte Folded " + word, text)))
            self.assertEqual(function[field], bare[field])
            # A clause of both stores and reloads has a comment for only one kind.
            if function["arch"] == "gfx1250":
                self.assertEqual(function["spill_store_bytes"], 4 * function["spilled_vector"])
            else:
                self.assertEqual(function[field], marked)

    def test_objdump_agrees_with_the_compiler(self):
        for arch in "gfx942", "gfx1100":
            source = self.functions(GENERATED / f"{arch}.s")
            dumped = self.functions(GENERATED / f"{arch}.objdump", "--arch", arch)
            self.assertEqual(list(dumped), list(source))
            for name, f in source.items():
                with self.subTest(arch=arch, function=name):
                    for key in "blocks", "loops", "peak_live_vector", "spill_store_bytes":
                        self.assertEqual(dumped[name][key], f[key], key)
                    # The assembler aligns loops with no-ops.
                    self.assertEqual({**dumped[name]["mix"], "hint": 0}, {**f["mix"], "hint": 0})

    def test_ptxas_resources(self):
        for report in sorted(GENERATED.glob("*.ptxas")):
            path = report.with_suffix(".nvdisasm")
            found, bare = self.functions(path), self.functions_of(stripped_sass(path.read_text()))
            for text in report.read_text().split("Compiling entry function '")[1:]:
                name = text.split("'")[0]
                with self.subTest(path=path.name, function=name):
                    f, registers = found[name], stated(text, "Used ")
                    self.assertEqual(f["registers"]["vector"], registers)
                    self.assertIn(registers - bare[name]["registers"]["vector"], (0, 1))
                    self.assertEqual(f["shared_bytes"], stated(text, r"(?= \d+ bytes smem) ") or 0)
                    frame = map(int, re.search(r"(\d+) .* frame, (\d+) .*, (\d+)", text).groups())
                    sizes = [f["scratch_bytes"], f["spill_store_bytes"], f["spill_load_bytes"]]
                    self.assertEqual(sizes, list(frame))
                    self.assertEqual(bare[name]["spill_store_bytes"], f["spill_store_bytes"])
                    self.assertEqual(f["unknown_instructions"], 0)

    def test_cuobjdump_agrees_with_nvdisasm(self):
        for path in sorted(GENERATED.glob("*.cuobjdump")):
            expected = self.functions(path.with_suffix(".nvdisasm"))
            for name, f in self.functions(path).items():
                for key in "instructions", "blocks", "loops", "peak_live_vector", "mix", "arch":
                    self.assertEqual(f[key], expected[name][key], (path.name, name, key))

    def test_nvdisasm_blocks(self):
        found = self.functions(GENERATED / "sm_80.nvdisasm", "--listing")
        starts, kernel = {name: set() for name in found}, None
        for cluster in (GENERATED / "sm_80.dot").read_text().split('subgraph "cluster_')[1:]:
            name = cluster.split('"')[0]
            kernel = kernel if name.startswith("$") else name
            for label in re.findall(r"^\[label=(.*)", cluster, flags=re.M):
                starts[kernel].add(int(re.search(r"([0-9a-f]{4}):\\ ", label)[1], 16))
        for name, f in found.items():
            first = {i["block"]: i["address"] for i in reversed(f["listing"])}
            self.assertEqual(set(first.values()), starts[name], name)

    def test_nvdisasm_live_counts(self):
        """nvdisasm counts more under predicates, and does not follow values through calls."""
        for path in sorted(GENERATED.glob("*.liveness")):
            found = self.functions(path.with_suffix(".nvdisasm"), "--listing")
            for text in re.split(r"\.section\s+\.text\.", path.read_text())[1:]:
                f = found[text.split(",")[0]]
                counts = re.findall(r"/\*[0-9a-f]{4}\*/.*?// \|\s*(\d*)", text)
                theirs = [int(count) for count in counts[:-1]]
                ours = [i["live_vector"] for i in f["listing"]]
                with self.subTest(path=path.name, function=f["name"]):
                    if "call" in f["counts"]:
                        self.assertIn(max(theirs) - max(ours), range(3))
                    elif f["name"] == "reduce":
                        self.assertEqual(max(ours), max(theirs))
                        self.assertTrue(all(a <= b for a, b in zip(ours, theirs, strict=True)))
                    else:
                        self.assertEqual(ours, theirs)

    def test_real_sass(self):
        for path in sorted(DATA.glob("real/sass/*")):
            for f in self.functions(path).values():
                with self.subTest(path=path.name, function=f["name"]):
                    self.assertEqual((f["status"], f["unknown_opcodes"]), ("complete", []))
                    self.assertTrue(path.name.startswith(f["arch"].rstrip("a")))
                    self.assertFalse(f["arch_assumed"])
                    self.assertLessEqual(f["peak_live_vector"], f["registers"]["vector"])

    @unittest.skipUnless(shutil.which("llvm-mc"), "needs llvm-mc")
    def test_tensile_macros(self):
        (f,) = self.functions(DATA / "real/tensile/gfx90a_dgemm.s").values()
        self.assertEqual(
            (f["status"], f["arch"], f["unknown_instructions"]), ("complete", "gfx90a", 0)
        )
        self.assertGreater(f["mix"]["matrix"], 0)

    def test_pairs(self):
        result = self.json("isa", "--pairs", DATA / "pairs/pairs.csv")
        self.assertEqual(result, self.json("isa", "--pairs", DATA / "pairs/pairs.jsonl"))
        self.assertEqual(result["summary"]["mismatched"], [])
        with open(DATA / "pairs/expected.csv") as file:
            for pair, row in zip(result["pairs"], csv.DictReader(file), strict=True):
                sass, rdna = pair["sass"], pair["rdna"]
                padding = int(row["sass_nops"]) + 1
                self.assertEqual(pair["function_hash"], row["function_hash"])
                self.assertEqual(sass["instructions"], int(row["sass_instructions"]) - padding)
                self.assertEqual(sass["registers"]["vector"], int(row["sass_regs"]))
                self.assertEqual(rdna["instructions"], int(row["rdna_instructions"]))
                self.assertEqual(rdna["registers"]["vector"], int(row["rdna_vgprs"]))
                waves = int(row["rdna_llvm_occupancy"])
                self.assertEqual(rdna["occupancy"]["waves_per_simd"], waves)

    def test_preview_is_truncated(self):
        pairs = self.json("isa", "--pairs", SHARED / "samples/pairs_preview.csv")["pairs"]
        self.assertEqual([pair["truncated"] for pair in pairs], [True] * 23)
        self.assertEqual({pair["sass"]["instructions"] for pair in pairs}, {None})
        self.assertEqual([p["rdna"]["instructions"] for p in pairs if p["rdna"]["mix"]], [1])
        registers = [pair["sass"]["registers"]["vector"] for pair in pairs]
        self.assertEqual((min(registers), max(registers)), (4, 40))
