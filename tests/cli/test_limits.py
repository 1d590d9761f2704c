"""The limits of docs/limits.md. What passes one is refused within a cap on memory and CPU time."""

import gzip
import struct

from ncu import SOL, details, identity
from support import Case, can_cap_memory, launch, limited, long_rows, wide_rows

MIB = 1 << 20
HEADER = b"Dispatch_ID,Kernel_Name,SQ_WAVES\n"


def capped(**more):
    return limited(AS=256 * MIB, CPU=20, **more) if can_cap_memory() else {}


class Limits(Case):
    def write(self, name, data=b"", size=None):
        """`size` adds zeros, which take no room on disk."""
        with open(self.dir / name, "wb") as file:
            file.write(data if isinstance(data, bytes) else data.encode())
            file.truncate(size)
        return self.dir / name

    def refuse(self, args, *phrases):
        self.assert_refused(args, *phrases, **capped())

    def refuse_table(self, *phrases, **contents):
        self.refuse(["analyze", self.write("pmc_perf.csv", **contents)], *phrases)

    def refuse_yaml(self, text, *phrases):
        self.refuse(
            ["plan", "--arch", "gfx942", "--config-dir", self.write("a.yaml", text)], *phrases
        )

    def test_length_of_a_row(self):
        for start in b"0,", b'0,"':
            self.refuse_table("csv:2", "limit of 64 MiB", data=HEADER + start, size=4096 * MIB)

    def test_columns(self):
        self.refuse_table("csv:1", "100000 columns", data=HEADER[:-1] + b",a" * 100_000 + b"\n")
        self.refuse_table("csv:2", "100000 columns", data=HEADER + b"1," * 4 * MIB)

    def test_counters(self):
        rows = "".join(f"0,k,C{i},1\n" for i in range(100_100))
        header = "Dispatch_ID,Kernel_Name,Counter_Name,Counter_Value\n"
        self.refuse_table("100000 counters", data=header + rows)

    def test_gzip_expansion(self):
        for filler in b"\n", b"0,k,1\n":
            member = gzip.compress(filler * (8 * MIB // len(filler)))
            path = self.write("pmc_perf.csv.gz", gzip.compress(HEADER) + member * 500)
            self.refuse(["analyze", path], "pmc_perf.csv.gz", "limit of 500 to 1")

    def test_the_most_repetitive_profile_is_within_that(self):
        launches = [launch("kernel<" + "float, " * 600 + "int>", SQ_WAVES=1)] * 5000
        w = self.workload({"results_0.csv.gz": long_rows(launches)})
        self.assertEqual(self.analyze(w, "--list-stats", **capped())["dispatch_count"], 5000)

    def test_files_that_are_read_whole(self):
        path = self.write("a.yaml", size=4096 * MIB)
        self.refuse(["isa", path], "limit of 1024 MiB")
        self.refuse(["catalog", "verify", path], "limit of 64 MiB")
        self.refuse(["catalog", "check", "--config-dir", path], "limit of 16 MiB")
        self.refuse(["plan", "--arch", "gfx942", "--pmc-file", path], "limit of 4 MiB")

    def test_a_line_of_pairs(self):
        self.refuse(["isa", "--pairs", self.write("p", '{"sass": "', size=4096 * MIB)], "64 MiB")

    def test_nesting_in_yaml(self):
        self.refuse_yaml("terms: " + "[" * 100_000, "a.yaml:1", "64 levels")

    def test_a_long_line_of_yaml(self):
        self.refuse_yaml("a: " + "Panel Config " * 1_000_000, "a.yaml:1")

    def test_aliases_in_yaml(self):
        levels = [f"  t{i + 1}: &t{i + 1} {{cdna: *t{i}, default: *t{i}}}\n" for i in range(60)]
        self.refuse_yaml("terms:\n  t0: &t0 1\n" + "".join(levels), "a.yaml", "aliases")

    def test_nesting_in_formulas(self):
        w = self.workload({"pmc_perf.csv": wide_rows([launch(SQ_WAVES=1)])})
        for formula in "(" * 100_000, "-" * 100_000 + "1", "SQ_WAVES + " * 100_000 + "1":
            path = self.write("a.yaml", f"chips: cdna\nterms: {{wave_cycles: '{formula}'}}\n")
            self.refuse(["analyze", w, "--all", "--config-dir", path], "a.yaml:2", "400")

    def test_a_symbol_that_doubles_at_each_step_stays_mangled(self):
        steps = [f"S_IS{digit}_S{digit}_E" for digit in "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
        symbol = "_Z1f1AIiiE" + "".join(steps)
        w = self.workload({"pmc_perf.csv": wide_rows([launch(symbol), launch(symbol[:20], ns=1)])})
        names = [k["name"] for k in self.analyze(w, "--list-stats", **capped())["kernels"]]
        self.assertEqual(names, [symbol, "f(A<int, int>, A<A<int, int>, A<int, int> >)"])

    def test_ascend_blocks(self):
        def container(size, text=b""):
            start = struct.pack("<QBBBB", size, 5, 0, 1, 0x5A) + text
            return ["analyze", self.write("visualize_data.bin", start, size=12 + size)]

        self.refuse(container(1 << 40), "limit of 512 MiB")
        self.refuse(container(100_000, b'{"a":' * 20_000), "nesting too deep")
        if can_cap_memory():
            self.refuse(container(16 * MIB, b'{"a":[' + b"{}," * 5 * MIB), "out of memory")

    def test_launches_in_a_summary(self):
        rows = [(SOL, "Duration", "us", "1", "1", "1")]
        columns = "Minimum", "Maximum", "Average"
        text = details((identity(Invocations=10**12), rows), value_columns=columns)
        self.refuse(["analyze", self.write("export.csv", text)], "at most 10000000")

    def test_ordinary_work_fits_the_cap_on_any_number_of_threads(self):
        launches = [launch(f"k{i % 50}", TCC_HIT_sum=i, TCC_MISS_sum=1) for i in range(3000)]
        w = self.workload({f"pmc_perf_{i}.csv": wide_rows(launches) for i in range(24)})
        for form in "text", "json", "html", "db":
            words = "analyze", w, "--format", form, "-o", self.dir / form
            self.run_tool(*words, env={"KERNSCOPE_THREADS": "64"}, **capped())
