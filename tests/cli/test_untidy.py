"""Files after a spreadsheet, a web page or a terminal has had them. All data is synthetic."""

from ascend_files import task, write_table
from isa_support import IsaCase, amdgpu
from ncu import SOL, details, identity
from samples import KERNELS, sample, write_sample_csv
from support import launch, wide_rows

TASKS = "Name;Type;Accelerator Core;Start Time(us);Duration(us);Wait Time(us)\n"


class Untidy(IsaCase):
    def test_a_listing_copied_from_a_page_or_a_terminal(self):
        plain = amdgpu("v_add_f32 v7, v1, v2\n")
        coloured = plain.replace("v7", "\033[0;36mv7\033[0m").replace("v_add", "\033[1mv_add")
        for text in plain.replace(" ", "\u00a0"), coloured:
            f = self.function(text)
            self.assertEqual((f["mix"]["vector"], f["registers"]["vector"]), (1, 8))

    def test_a_listing_with_lone_carriage_returns(self):
        listing = self.write(amdgpu("v_mov_b32 v0, 0\n").replace("\n", "\r"))
        self.assertEqual(self.json("isa", listing)["functions"][0]["status"], "complete")

    def test_a_table_whose_header_is_hidden_is_refused_by_name(self):
        listing = "Function Name,k\ngpu__time_duration.sum [us],2\n"
        for data, cause in (
            (listing.replace("\n", "\r").encode(), "lone CR"),
            (listing.encode("utf-16"), "UTF-16"),
            (b"PK\3\4" + bytes(100), "workbook"),
            (b"", "empty"),
        ):
            (self.dir / "export.csv").write_bytes(data)
            for path in self.dir, self.dir / "export.csv":
                self.assert_refused(["analyze", path], "export.csv:1", cause)

    def test_an_export_below_a_progress_bar(self):
        text = (
            "\r 50%|#####     |" * 3000
            + "\n"
            + details((identity(), [(SOL, "Duration", "us", "2")]))
        )
        self.assertEqual(self.analyze(self.write(text, "log.csv"))["kernels"][0]["total_ns"], 2000)

    def test_headings_with_spaces_for_underscores(self):
        path = self.dir / "op_summary.csv"
        write_table(path, [task("a", 50, vec=0.9), task("b", 20, start=99, mte2=0.8)])
        amd = self.workload({"pmc_perf.csv": wide_rows([launch(SQ_WAVES=4)])})
        for data, table, kept in (path, path, "Task Start"), (amd, amd / "pmc_perf.csv", "Kernel"):
            clean = self.analyze(data)
            header, rows = table.read_text().split("\n", 1)
            headings = [
                name if name.startswith((kept, "SQ")) else name.replace("_", " ").replace("(", " (")
                for name in header.split(",")
            ]
            table.write_text(",".join(headings).title() + "\n" + rows)
            self.assertEqual(self.analyze(data), clean)

    def test_a_row_of_units_in_sysinfo(self):
        workload = self.workload({"pmc_perf.csv": wide_rows([launch(SQ_WAVES=4)])})
        clean = self.analyze(workload)
        header, row = (workload / "sysinfo.csv").read_text().splitlines()
        units = ",".join("MHz" if "clk" in name else "" for name in header.split(","))
        (workload / "sysinfo.csv").write_text(f"{header}\n{units}\n{row}\n")
        self.assertEqual(self.analyze(workload), clean)

    def test_a_compute_capability_in_any_number_format(self):
        for cell in "12", "12,0", "12.00", "1.20E+01":
            text = details((identity(CC=cell), [(SOL, "Duration", "us", "2.5")]))
            self.assertEqual(self.analyze(self.write(text, "export.csv"))["arch"], "sm_120")

    def test_start_times_that_a_spreadsheet_kept_as_text(self):
        text = TASKS + "a;Add;AI_CORE;1700000000000000.125\t;18,542;0,5\n"
        text += "a;Add;AI_CORE;1700000000000020,125;1,25;0,75\n"
        (kernel,) = self.analyze(self.write(text, "kernel_details.csv"))["kernels"]
        self.assertEqual(kernel["total_ns"], 18542 + 1250)

    def test_a_name_padded_with_nuls_is_the_same_kernel(self):
        text = TASKS + "a;Add;AI_CORE;10;2;0\na\0\0;Add;AI_CORE;20;3;0\n"
        (kernel,) = self.analyze(self.write(text, "kernel_details.csv"))["kernels"]
        self.assertEqual((kernel["name"], kernel["total_ns"]), ("a", 5000))

    def test_a_row_of_totals_is_not_counted(self):
        text = "Step Id;" + TASKS + "1;a;Add;AI_CORE;10;2,5;0\nTotal;;;;10;2,5;0\n"
        self.assert_refused(["analyze", self.write(text, "kernel_details.csv")], "csv:3", "total")
        text = "Kernel Name,k\nAddress,Source,# Samples\n0x0,EXIT,10\nTotal,,10\n"
        self.assert_refused(["analyze", self.write(text, "source.csv")], "csv:4", "total")

    def test_a_source_page_with_its_columns_in_another_order(self):
        text = "Kernel Name,k\n# Samples,Source,Address\n30,EXIT,0x10\n"
        (kernel,) = self.analyze(self.write(text, "source.csv"))["hotspots"]["kernels"]
        (spot,) = kernel["instructions"]
        self.assertEqual((spot["address"], spot["instruction"], spot["weight"]), (16, "EXIT", 30))

    def test_samples_whose_whole_numbers_were_reformatted(self):
        path = write_sample_csv(self.dir, [sample(4, dispatch=3, waves=7)], delimiter=";")
        text = path.read_text()
        self.assertIn(";3;", text)
        path.write_text(text.replace(";3;", ";3,0;").replace(";7\n", ";7,00\n"))
        (kernel,) = self.analyze(self.dir)["hotspots"]["kernels"]
        self.assertEqual((kernel["name"], kernel["figures"]["waves"]), (KERNELS[7], 7))
