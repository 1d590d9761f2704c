"""Numbers as spreadsheets of any region save them: the right value, or a refusal. All synthetic."""

import random

from ncu import SOL, details, identity
from support import MI300X, Case, launch, metric, wide_rows, write_csv

SWAP = str.maketrans(".,", ",.")


class Marks(Case):
    def table(self, separator, *cells):
        path = self.dir / "pmc_perf.csv"
        counters = {f"C{i}": cell for i, cell in enumerate(cells)}
        write_csv(path, wide_rows([launch(**counters)]), delimiter=separator)
        return path

    def values(self, separator, *cells):
        found = []
        for env in {}, {"KERNSCOPE_PORTABLE": "1"}:
            run = self.analyze(self.table(separator, *cells), "-b", "counters", env=env)
            found.append([metric(run, f"counter.C{i}")["values"]["avg"] for i in range(len(cells))])
        self.assertEqual(*found)
        return found[0]

    def test_other_cells_settle_what_a_mark_means(self):
        for separator in ";\t":
            self.assertEqual(self.values(separator, "16.384", "1.234.567"), [16384, 1234567])
            self.assertEqual(
                self.values(separator, "16.384", "16,384", "0,5"), [16384, 16.384, 0.5]
            )
            self.assertEqual(
                self.values(separator, "16.384", "16,384", "0.5"), [16.384, 16384, 0.5]
            )
            self.assertEqual(self.values(separator, "16,384", "1 234,5"), [16.384, 1234.5])

    def test_commas_between_fields_imply_points(self):
        self.assertEqual(self.values(",", "16.384", "16,384"), [16.384, 16384])
        self.assertEqual(self.values(",", "16,384", "0,5"), [16.384, 0.5])

    def test_a_number_that_nothing_settles_is_refused(self):
        self.assertEqual(self.values(";", "7", "16,384"), [7, 16.384])
        for separator, cell in (";", "16.384"), ("\t", "16.384"), ("\t", "16,384"):
            self.assert_refused(
                ["analyze", self.table(separator, "7", cell), "-b", "counters"],
                f"pmc_perf.csv:2: '{cell}' for C1 may be 16.384 or 16384",
            )

    def test_two_marks_in_one_file_are_refused(self):
        """A German spreadsheet keeps 0.25 as text, but takes 1.800036 for a whole number."""
        self.assert_refused(
            ["analyze", self.table(";", "0.25", "0.5", "1.800.036"), "-b", "counters"],
            "'1.800.036' for C2 is not a number with the file's decimal point",
        )
        self.assert_refused(
            ["analyze", self.table(",", "16.384", "0,5"), "-b", "counters"], "'0,5'"
        )

    def test_random_numbers_in_every_style(self):
        rng = random.Random(8)
        numbers = [round(10 ** rng.uniform(-1, 9), rng.choice([0, 1, 3])) for _ in range(60)]
        english = [f"{number:,}".removesuffix(".0") for number in numbers]
        german = [cell.translate(SWAP) for cell in english]
        french = [cell.replace(".", rng.choice(" \u00a0\u202f")) for cell in german]
        for separator, cells in zip(
            ",;;\t;,", [english] * 2 + [german] * 2 + [french] * 2, strict=True
        ):
            self.assertEqual(self.values(separator, *cells), numbers)

    def test_a_clock_in_sysinfo(self):
        w = self.workload({"pmc_perf.csv": wide_rows([launch(SQ_WAVES=1)])})
        specs = {**MI300X, "max_sclk": "2.100"}
        write_csv(w / "sysinfo.csv", [specs], delimiter=";")
        self.assert_refused(
            ["analyze", w], "sysinfo.csv:2: '2.100' for max_sclk may be 2.1 or 2100"
        )
        write_csv(w / "sysinfo.csv", [{**specs, "cpu_memory": "1.583.997.584"}], delimiter=";")
        self.assertEqual(self.analyze(w)["device"]["max_sclk"], 2100)

    def test_nvidia_with_semicolons(self):
        """The compute capability, 9.0, stands on every row whatever the mark."""
        for duration, *shares in ("18.340", "70,50", "60,25"), ("18,340", "70.50", "60.25"):
            rows = [
                (SOL, "Duration", "ns", duration),
                (SOL, "Memory Throughput", "%", shares[0]),
                (SOL, "DRAM Throughput", "%", shares[1]),
            ]
            path = self.dir / "export.csv"
            path.write_text(details((identity(), rows)).replace('","', '";"').replace(",\n", "\n"))
            (kernel,) = self.analyze(path)["kernels"]
            self.assertEqual((kernel["mean_ns"], kernel["memory_pct"]), (18340, 70.5))
