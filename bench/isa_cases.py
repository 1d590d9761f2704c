"""`isa` on synthetic code: a corpus of SASS and RDNA pairs, and listings of awkward shapes.

The code computes nothing. It has a compiler's spelling, line lengths and share of branches, with
random registers, so that parsing and liveness have as much to do as on real code.
"""

import csv
import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from harness import Bench, files_in

POOL = 20_000  # distinct instructions of each kind, which functions are drawn from


@dataclass
class Dialect:
    head: str
    forms: list[str]
    label: str
    branch: str
    end: str


RDNA = Dialect(
    head='.text\n.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"\n.type {0},@function\n{0}:',
    forms=[
        "v_fmac_f32_e32 v{a}, v{b}, v{c}",
        "v_add_co_u32 v{a}, vcc_lo, s{s}, v{b}",
        "v_add_co_ci_u32_e64 v{a}, null, s{s}, v{b}, vcc_lo",
        "v_lshlrev_b64 v[{a}:{a1}], 2, v[{b}:{b1}]",
        "v_dual_mov_b32 v{a}, 0 :: v_dual_add_f32 v{b1}, v{b}, v{c}",
        "v_mul_lo_u32 v{a}, v{b}, s{s}",
        "global_load_b32 v{a}, v[{b}:{b1}], off offset:{offset}",
        "global_store_b32 v[{b}:{b1}], v{a}, off",
        "ds_load_b64 v[{a}:{a1}], v{b} offset:{offset}",
        "s_waitcnt vmcnt(0)",
        "s_add_i32 s{s}, s{s}, 1",
        "s_delay_alu instid0(VALU_DEP_1)",
    ],
    label=".LBB0_{}",
    branch="s_cbranch_scc1 {}",
    end="s_endpgm",
)

SASS = Dialect(
    head='.section .text.{0},"ax",@progbits\n.sectioninfo @"SHI_REGISTERS=104"\n{0}:',
    forms=[
        "FFMA R{a}, R{b}, R{c}, R{a} ;",
        "IMAD.WIDE R{a}, R{b}, R{c}, c[0x0][0x168] ;",
        "IMAD.MOV.U32 R{a}, RZ, RZ, R{b} ;",
        "IADD3 R{a}, P1, R{b}, 0x40, RZ ;",
        "ISETP.GE.AND P0, PT, R{a}, c[0x0][0x174], PT ;",
        "LOP3.LUT R{a}, R{b}, 0x7ff00000, RZ, 0xc0, !PT ;",
        "@!P0 FADD R{a}, R{b}, R{c} ;",
        "LDG.E R{a}, [R{b}.64+{offset:#x}] ;",
        "STG.E [R{b}.64], R{a} ;",
        "LDS.64 R{a}, [R{b}+{offset:#x}] ;",
    ],
    label=".L_x_{}",
    branch="@P0 BRA `({}) ;",
    end="EXIT ;",
)


class Writer:
    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.random = random.Random(1)
        self.pool = [self.instruction() for _ in range(POOL)]

    def instruction(self) -> str:
        a, b, c = (2 * self.random.randrange(1, 50) for _ in range(3))
        form, offset = self.random.choice(self.dialect.forms), 4 * self.random.randrange(256)
        return form.format(a=a, b=b, c=c, a1=a + 1, b1=b + 1, s=a // 2, offset=offset)

    def function(self, name: str, size: int) -> str:
        """About `size` bytes. A block skips ahead or, one time in five, loops back."""
        blocks, label = max(1, size // 530), self.dialect.label.format
        lines = [self.dialect.head.format(name)]
        for block in range(blocks):
            step = self.random.choice([-2, 0, *range(1, 5), *range(1, 5)])
            lines.append(label(block) + ":")
            lines += self.random.choices(self.pool, k=self.random.randrange(2, 30))
            lines.append(self.dialect.branch.format(label(min(max(block + step, 0), blocks))))
        return "\n".join([*lines, label(blocks) + ":", self.dialect.end, ""])


def rows(size: int) -> Iterator[dict[str, str]]:
    """Most cells are a few kB, some are hundreds, and the first pair is the largest there is."""
    sass, rdna, sizes = Writer(SASS), Writer(RDNA), random.Random(2)
    cell = 5_000_000
    while size > 0:
        name = f"{sizes.getrandbits(128):032x}"
        row = {
            "sass": sass.function(f"_Z{name}", min(cell, 2_600_000)),
            "rdna": rdna.function(f"_Z{name}", cell),
            "function_hash": name,
            "file_hash": name[0] * 40,
        }
        yield row
        size -= len(row["sass"]) + len(row["rdna"])
        cell = min(int(sizes.lognormvariate(8.2, 1.3)), 1_000_000)


def write_csv(size: int, path: Path) -> None:
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, ["sass", "rdna", "function_hash", "file_hash"])
        writer.writeheader()
        writer.writerows(rows(size))


def write_json_lines(size: int, path: Path) -> None:
    with path.open("w") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows(size))


def write_function(size: int, path: Path) -> None:
    path.write_text(Writer(RDNA).function("huge", size))


def write_tiny_functions(count: int, path: Path) -> None:
    rdna = Writer(RDNA)
    lines = (
        f".type f{i},@function\nf{i}:\n{rdna.pool[i % POOL]}\ns_endpgm\n" for i in range(count)
    )
    path.write_text('.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"\n' + "".join(lines))


def write_templates(count: int, path: Path) -> None:
    """Symbols of about 2 kB, as Composable Kernel has."""
    rdna = Writer(RDNA)
    with path.open("w") as file:
        for i in range(count):
            arguments = "".join(f"NS_8SequenceIJLi{k}ELi{i}EEEE" for k in range(80))
            file.write(rdna.function(f"_ZN2ck4gemmI{arguments}EEvPf", 8000))


def write_functions(dialect: Dialect, count: int, path: Path) -> None:
    """Each has about 3,500 instructions."""
    writer = Writer(dialect)
    path.write_text("".join(writer.function(f"k{i}", 110_000) for i in range(count)))


def write_files(count: int, folder: Path) -> None:
    rdna = Writer(RDNA)
    folder.mkdir()
    for i in range(count):
        (folder / f"{i}.s").write_text(rdna.function(f"k{i}", 3000))


def write_before_and_after(count: int, folder: Path) -> None:
    folder.mkdir()
    write_functions(RDNA, count, folder / "before.s")
    (folder / "after.s").write_text(
        (folder / "before.s").read_text().replace("v_mul_lo", "v_add_nc")
    )


def run_corners(bench: Bench) -> None:
    count = 100_000 * bench.scale
    path = bench.make(f"tiny-{count}.s", partial(write_tiny_functions, count))
    for form in "text", "json", "html":
        bench.case(f"isa, {count:,} tiny functions, {form}", path, ["isa", path, "--format", form])

    count = 300 * bench.scale
    path = bench.make(f"templates-{count}.s", partial(write_templates, count))
    bench.case(
        "isa, long names, listing as CSV", path, ["isa", path, "--listing", "--format", "csv"]
    )

    count = 1000 * bench.scale
    path = bench.make(f"listings-{count}", partial(write_files, count))
    bench.case(f"isa, {count:,} small files", path, ["isa", *files_in(path)])

    count = 30 * bench.scale
    path = bench.make(f"functions-{count}.sass", partial(write_functions, SASS, count))
    bench.case("isa, listing of SASS", path, ["isa", path, "--listing"])
    path = bench.make(f"compared-{count}", partial(write_before_and_after, count))
    bench.case("isa, listings side by side", path, ["isa", *files_in(path), "--listing"])


def run(bench: Bench) -> None:
    size = 100_000_000 * bench.scale
    for kind, write in ("csv", write_csv), ("jsonl", write_json_lines):
        corpus = bench.make(f"pairs-{size}.{kind}", partial(write, size))
        bench.case(f"isa, corpus as {kind}", corpus, ["isa", "--pairs", corpus, "--format", "json"])

    parse_only = ["llvm-mc", "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1100", "-filetype=null"]
    for size in 500_000, 5_000_000 * bench.scale:
        code = bench.make(f"function-{size}.s", partial(write_function, size))
        label = f"isa, one function of {size / 1e6:g} MB"
        bench.case(label, code, ["isa", code, "--format", "json"], [*parse_only, code])
    run_corners(bench)
