"""AMD's layouts, old and new, tidy and not. All the files here are synthetic."""

import gzip
import sqlite3
import subprocess
import sys

from support import (
    KERNSCOPE,
    SHARED,
    Case,
    launch,
    long_rows,
    metric,
    needs_shared,
    wide_rows,
    write_csv,
)

NAME = "scale<float, 2>(float*, int)"
FIRST = [launch(NAME, 100, TCC_HIT_sum=90), launch("fill", 50, TCC_HIT_sum=10)]
SECOND = [launch(NAME, 100, TCC_MISS_sum=10), launch("fill", 50, TCC_MISS_sum=90)]
BOTH = [{**a, **b} for a, b in zip(FIRST, SECOND, strict=True)]

ROCPROFV3_NAMES = dict(
    GPU_ID="Agent_Id",
    PID="Process_Id",
    LDS_Per_Workgroup="LDS_Block_Size",
    Arch_VGPR="VGPR_Count",
)


def renamed(rows, **names):
    return [{names.get(k, k): v for k, v in row.items()} for row in rows]


def without(rows, *columns):
    return [{k: v for k, v in row.items() if k not in columns} for row in rows]


class Input(Case):
    def assert_reads(self, path):
        run = self.analyze(path, "--per-kernel", "-b", "17.1.2")
        self.assertEqual(run["arch"], "gfx942")
        self.assertEqual(
            [
                (k["name"], k["total_ns"], metric(k, "17.1.2")["values"]["avg"])
                for k in run["kernels"]
            ],
            [(NAME, 100, 90), ("fill", 50, 10)],
        )


class Workloads(Input):
    def test_layouts(self):
        layouts = dict(
            A={"pmc_perf.csv": wide_rows(BOTH)},
            B={"pmc_perf.csv": long_rows(FIRST) + long_rows(SECOND, clock=5)},
            C={"pmc_perf_0.csv": wide_rows(FIRST), "pmc_perf_1.csv": wide_rows(SECOND)},
            D={
                "results_pmc_perf_0.csv": long_rows(FIRST),
                "results_pmc_perf_1.csv": long_rows(SECOND),
                "pmc_perf.csv": wide_rows([launch("stale", SQ_WAVES=1)]),
            },
            E={
                "results_pmc_perf_0.csv.gz": long_rows(FIRST),
                "results_pmc_perf_1.csv.gz": long_rows(SECOND),
            },
        )
        for name, files in layouts.items():
            with self.subTest(name):
                self.assert_reads(self.workload(files, f"{name}/MI300X"))
                self.assert_reads(self.dir / name)
        self.assert_reads(self.dir / "A/MI300X/pmc_perf.csv")

    def test_filtered_passes_that_share_no_number_are_not_multiplexed(self):
        hits = [launch(Dispatch_ID=i, TCC_HIT_sum=n) for i, n in ((3, 10), (7, 30))]
        misses = [launch(Dispatch_ID=i, TCC_MISS_sum=n) for i, n in ((4, 30), (8, 10), (9, 5))]
        w = self.workload({"pmc_perf.csv": long_rows(hits) + long_rows(misses, clock=10**9)})
        run = self.analyze(w)
        values = metric(run, "17.1.2")["values"]
        self.assertEqual((run["dispatch_count"], run["unmatched_dispatches"]), (2, 1))
        self.assertEqual((values["min"], values["avg"], values["max"]), (25, 50, 75))

    def test_unmarked_processes_of_unequal_length(self):
        def process(clock, kernels, **counters):
            return long_rows([launch(kernel, **counters) for kernel in kernels], clock=clock)

        rows = process(10**6, "a", TCC_HIT_sum=10) + process(2 * 10**6, "ba", TCC_HIT_sum=90)
        rows += process(3 * 10**6, "a", TCC_MISS_sum=90) + process(4 * 10**6, "ab", TCC_MISS_sum=10)
        run = self.analyze(self.workload({"pmc_perf.csv": rows}))
        values = metric(run, "17.1.2")["values"]
        self.assertEqual((run["dispatch_count"], run["unmatched_dispatches"]), (3, 0))
        self.assertEqual((values["min"], values["max"]), (10, 90))

    def test_omniperf_1(self):
        old = dict(Dispatch_ID="Index", Kernel_Name="KernelName", GPU_ID="gpu-id", Grid_Size="grd")
        rows = renamed(wide_rows(BOTH), Start_Timestamp="BeginNs", End_Timestamp="EndNs", **old)
        for row in rows:
            row["KernelName"] += " [clone .kd]"
        write_csv(self.dir / "pmc_perf.csv", without(rows, "BeginNs", "EndNs"))
        write_csv(self.dir / "timestamps.csv", without(rows, "TCC_HIT_sum", "TCC_MISS_sum"))
        write_csv(self.dir / "sysinfo.csv", [dict(gpu_soc="gfx942", numCU=304, sclk=2100)])
        self.assert_reads(self.dir)
        self.assertEqual(self.analyze(self.dir)["device"]["cu_per_gpu"], 304)

    def test_level_file_names_its_accumulator(self):
        w = self.workload(
            {
                "pmc_perf.csv": wide_rows([launch(SQ_IFETCH=1, SQ_ACCUM_PREV_HIRES=999)]),
                "SQ_IFETCH_LEVEL.csv": wide_rows([launch(SQ_IFETCH=4, SQ_ACCUM_PREV_HIRES=80)]),
            }
        )
        self.assertEqual(metric(self.analyze(w), "13.2.5")["values"]["avg"], 20)

    def test_counter_aliases(self):
        w = self.workload(
            {"pmc_perf.csv": wide_rows([launch(TCC_EA_RDREQ_LEVEL=600, tcc_ea_rdreq_sum=3)])}
        )
        for arguments in ([], ["-b", "17.2.9"]):
            self.assertEqual(metric(self.analyze(w, *arguments), "17.2.9")["values"]["avg"], 200)

    def test_names_are_demangled(self):
        w = self.workload({"pmc_perf.csv": wide_rows([launch("_Z5scalePfi.kd", SQ_WAVES=1)])})
        self.assertEqual(self.analyze(w)["kernels"][0]["name"], "scale(float*, int)")

    def test_multiplexed_is_pooled_per_kernel(self):
        hits, misses = "TCC_HIT_sum", "TCC_MISS_sum"
        launches = [
            launch("a", **{hits: 10}),
            launch("b", **{hits: 7}),
            launch("a", **{misses: 60}),
            launch("a", **{hits: 30}),
            launch("a", **{misses: 100}),
            launch("a", **{hits: 20}),
        ]
        run = self.analyze(self.workload({"results_0.csv": long_rows(launches)}), "--per-kernel")
        a, b = (metric(kernel, "17.1.2") for kernel in run["kernels"])
        self.assertEqual((run["dispatch_count"], run["unmatched_dispatches"]), (6, 0))
        self.assertAlmostEqual(a["values"]["avg"], 20)  # mean hits 20, mean misses 80
        self.assertEqual(a["flags"], ["cross_pass"])
        self.assertEqual((b["values"]["avg"], b["flags"]), (None, ["not_collected"]))
        self.assertTrue(any("missed" in note and note.endswith(": b.") for note in run["notes"]))

    def test_multiplexed_counter_of_every_group_is_each_launchs_own(self):
        launches = [
            launch("a", 100, TCC_HIT_sum=1, TCC_REQ_sum=100),
            launch("a", 300, TCC_MISS_sum=1, TCC_REQ_sum=900),
            launch("b", 100, TCC_MISS_sum=1, TCC_REQ_sum=50),
        ]
        run = self.analyze(self.workload({"results_0.csv": long_rows(launches)}), "--per-kernel")
        a, b = (metric(kernel, "l2.bw")["values"] for kernel in run["kernels"])
        self.assertEqual((a["min"], a["avg"], a["max"]), (128, 128 * 1000 / 400, 384))
        self.assertEqual(b["avg"], 64)

    def test_chip_without_a_catalog(self):
        w = self.workload({"pmc_perf.csv": wide_rows(BOTH)}, gpu_arch="gfx1151")
        run = self.analyze(w)
        self.assertEqual(run["kernels"][0]["total_ns"], 100)
        self.assertEqual(metric(run, "counter.TCC_HIT_sum")["values"], dict(avg=50, min=10, max=90))
        text = self.run_tool("analyze", w).stdout
        self.assertIn("no metrics for the chip 'gfx1151'", text)
        self.assertIn("TCC_MISS_sum", text)
        self.assert_refused(["analyze", w, "-b", "2"], "no metrics", "gfx1151", "counters")


class Rocprofv3(Input):
    def write(self, folder, pid, launches, agent=2, drop=()):
        rows = long_rows({**x, "PID": pid, "GPU_ID": f"Agent {agent}"} for x in launches)
        rows = renamed(rows, **ROCPROFV3_NAMES)
        write_csv(self.dir / folder / f"{pid}_counter_collection.csv", without(rows, *drop))
        trace = without(rows, "Counter_Name", "Counter_Value")[:: len(launches[0]) - 2]
        write_csv(
            self.dir / folder / f"{pid}_kernel_trace.csv", [{"Kind": "K", **r} for r in trace]
        )
        agents = [("CPU", "EPYC", 64), ("CPU", "EPYC", 64), ("GPU", "gfx942", 304)]
        agents.append(("GPU", "gfx90a", 104))
        write_csv(
            self.dir / folder / f"{pid}_agent_info.csv",
            [
                dict(Node_Id=i, Logical_Node_Id=i, Agent_Type=kind, Name=name, Cu_Count=cus)
                for i, (kind, name, cus) in enumerate(agents)
            ],
        )

    def test_passes(self):
        self.write("pass_1/host", 70, FIRST)
        self.write("pass_2/host", 71, SECOND)
        self.assert_reads(self.dir)
        self.assertEqual(self.analyze(self.dir)["device"]["cu_per_gpu"], 304)

    def test_times_from_the_trace(self):
        self.write("host", 70, BOTH, drop=("Start_Timestamp", "End_Timestamp"))
        self.assert_reads(self.dir)
        self.assert_reads(self.dir / "host/70_counter_collection.csv")

    def test_processes_join_apart(self):
        self.write("one", 98, [launch(TCC_HIT_sum=10), launch(TCC_HIT_sum=999)])
        self.write("one", 99, [launch(TCC_HIT_sum=60)])
        self.write("two", 100, [launch(TCC_MISS_sum=90)])
        self.write("two", 101, [launch(TCC_MISS_sum=40)])
        run = self.analyze(self.dir)
        values = metric(run, "17.1.2")["values"]
        self.assertEqual((run["dispatch_count"], run["unmatched_dispatches"]), (2, 1))
        self.assertEqual((values["min"], values["avg"], values["max"]), (10, 35, 60))

    def test_unlike_gpus_need_a_choice(self):
        self.write("host", 70, BOTH, agent=2)
        self.write("host", 71, BOTH, agent=3)
        self.assert_refused(["analyze", self.dir], "gfx942", "gfx90a", "--gpu-id")
        run = self.analyze(self.dir, "--gpu-id", "3")
        self.assertEqual((run["arch"], run["dispatch_count"]), ("gfx90a", 2))

    def write_rocpd(self, path, pid, changes=""):
        """Instances of a counter are apart, event ids are not dispatch ids, and one is a stray."""
        sizes = ",".join(f"{a}_size_{x}" for a in ("grid", "workgroup") for x in "xyz")
        script = f"""
            PRAGMA journal_mode = WAL;
            CREATE TABLE rocpd_info_agent_u (id, type, absolute_index, name, product_name, extdata);
            INSERT INTO rocpd_info_agent_u VALUES (0, 'CPU', 0, 'EPYC', '', '{{}}'),
                (5, 'GPU', 2, 'gfx942', 'MI300X', '{{"cu_count": 304, "num_xcc": 8}}');
            CREATE TABLE rocpd_info_process_u (id, pid, environment);
            INSERT INTO rocpd_info_process_u VALUES (1, {pid}, 'TOKEN=hunter2');
            CREATE TABLE rocpd_info_kernel_symbol_u
                (id, display_name, kernel_name, arch_vgpr_count, accum_vgpr_count, sgpr_count);
            INSERT INTO rocpd_info_kernel_symbol_u VALUES
                (8, '{NAME}', 'x', 4, 0, 16), (9, NULL, 'fill.kd', 4, 0, 16);
            CREATE TABLE rocpd_info_pmc_u (id, name);
            INSERT INTO rocpd_info_pmc_u VALUES (3, 'TCC_HIT'), (4, 'TCC_MISS');
            CREATE TABLE rocpd_kernel_dispatch_u (event_id, dispatch_id, kernel_id, agent_id, pid,
                start, "end", group_segment_size, private_segment_size, {sizes});
            INSERT INTO rocpd_kernel_dispatch_u VALUES
                (2, 1, 8, 5, 1, {2**60 + 1}, {2**60 + 101}, 0, 0, 64, 2, 1, 64, 1, 1),
                (1, 2, 9, 5, 1, {2**60 + 201}, {2**60 + 251}, 0, 0, 64, 1, 1, 64, 1, 1);
            CREATE TABLE rocpd_pmc_event_u (id INTEGER PRIMARY KEY, event_id, pmc_id, value REAL);
            INSERT INTO rocpd_pmc_event_u (event_id, pmc_id, value) VALUES
                (2, 3, 40), (2, 3, 20), (1, 3, 10), (2, 4, 10), (77, 3, 5), (1, 4, 90), (2, 3, 30);
        """
        db = sqlite3.connect(path)
        db.executescript(script + changes)
        db.close()

    def test_rocpd(self):
        self.write_rocpd(self.dir / "odd?name", 70)
        self.assert_reads(self.dir / "odd?name")
        self.assertEqual([p.name for p in self.dir.iterdir()], ["odd?name"])
        output = self.run_tool("analyze", self.dir / "odd?name", "--format", "json").stdout
        self.assertIn('"cu_per_gpu": 304', output)
        self.assertNotIn("hunter2", output)

    def test_rocpd_of_several_processes(self):
        for pid in (70, 71):
            self.write_rocpd(self.dir / f"{pid}_results.db", pid)
        self.assertEqual([k["count"] for k in self.analyze(self.dir)["kernels"]], [2, 2])

    def test_rocpd_without_what_is_optional(self):
        columns = dict(
            info_agent="absolute_index extdata product_name",
            info_kernel_symbol="accum_vgpr_count sgpr_count",
            kernel_dispatch="pid private_segment_size grid_size_z",
        )
        changes = "DROP TABLE rocpd_info_process_u;" + "".join(
            f"ALTER TABLE rocpd_{table}_u DROP COLUMN {column};"
            for table, names in columns.items()
            for column in names.split()
        )
        self.write_rocpd(self.dir / "a.db", 70, changes)
        self.assert_reads(self.dir / "a.db")

        tables = ("info_agent", "info_pmc", "pmc_event")
        self.write_rocpd(self.dir / "b.db", 70, "".join(f"DROP TABLE rocpd_{t}_u;" for t in tables))
        kernels = self.analyze(self.dir / "b.db")["kernels"]
        self.assertEqual([k["total_ns"] for k in kernels], [100, 50])

    def test_rocpd_without_names(self):
        drop = "ALTER TABLE rocpd_info_kernel_symbol_u DROP COLUMN"
        self.write_rocpd(self.dir / "a.db", 70, f"{drop} display_name; {drop} kernel_name;")
        self.assert_refused(["analyze", self.dir], "a.db", "kernel_name")

    def test_rocpd_that_was_never_written(self):
        self.write_rocpd(self.dir / "70_results.db", 70)
        for content in (b"", bytes(8192)):
            (self.dir / "71_results.db").write_bytes(content)
            self.assert_refused(["analyze", self.dir], "71_results.db", "record it again")

    def test_csv_and_rocpd_together(self):
        rows = [
            launch(NAME, 100, Grid_Size=128, GPU_ID=2, SQ_WAVES=2),
            launch("fill", 50, Grid_Size=64, GPU_ID=2, SQ_WAVES=1),
        ]
        write_csv(self.dir / "pass_1/70_counter_collection.csv", long_rows(rows))
        self.write_rocpd(self.dir / "pass_1/70_results.db", 70)
        self.assertEqual(self.analyze(self.dir)["pass_count"], 1)
        (self.dir / "pass_2").mkdir()
        self.write_rocpd(self.dir / "pass_2/71_results.db", 71)
        self.assertEqual(self.analyze(self.dir)["pass_count"], 2)
        self.assert_reads(self.dir)

    def test_rocpd_cut_short(self):
        path = self.dir / "70_results.db"
        self.write_rocpd(path, 70)
        path.write_bytes(path.read_bytes()[:-5000])
        self.assert_refused(["analyze", self.dir], str(path), "record it again")


class Resaved(Input):
    def test_as_people_save_it(self):
        changes = dict(
            crlf=lambda text: text.replace("\n", "\r\n"),
            bom=lambda text: "\ufeff" + text,
            title=lambda text: 'My 5" run\n\n' + text,
            blank_rows=lambda text: text.replace("\n", "\n\n,,,\n"),
            no_last_line_end=lambda text: text.rstrip("\n"),
            header_case=lambda text: text.replace(h := text.split("\n")[0], h.upper()),
            trailing_separator=lambda text: text.replace("\n", ",\n"),
        )
        for shape in (wide_rows, long_rows):
            w = self.workload({"pmc_perf.csv": shape(BOTH)})
            clean = (w / "pmc_perf.csv").read_text()
            for name, change in changes.items():
                with self.subTest(f"{shape.__name__} {name}"):
                    (w / "pmc_perf.csv").write_bytes(change(clean).encode())
                    self.assert_reads(w)

    def test_semicolons_and_decimal_commas(self):
        w = self.workload({})
        rows = long_rows(BOTH)
        for row in rows:
            row["Counter_Value"] = f"{row['Counter_Value'] / 4:.3f}".replace(".", ",")
        write_csv(w / "pmc_perf.csv", rows, delimiter=";")
        self.assert_reads(w)

    def test_line_ends_inside_names_in_a_file_read_in_pieces(self):
        name = "x,1\n" * 400 + "end"
        rows = wide_rows(launch(name, SQ_WAVES=1) for _ in range(6000))
        w = self.workload({"pmc_perf.csv": rows})
        (kernel,) = self.analyze(w, "-b", "0")["kernels"]
        self.assertEqual((kernel["name"], kernel["count"]), (name, 6000))
        with open(w / "pmc_perf.csv", "a") as file:
            file.write("1,2\n")
        self.assert_refused(["analyze", w], f"pmc_perf.csv:{6000 * 401 + 2}:")


class BadInput(Input):
    def test_truncated_anywhere_in_the_last_row(self):
        for shape in (wide_rows, long_rows):
            w = self.workload({"pmc_perf.csv": shape(BOTH[::-1])})
            text = (w / "pmc_perf.csv").read_text()
            for size in range(text.rindex("\n", 0, -1) + 2, text.rindex(",") + 2, 3):
                (w / "pmc_perf.csv").write_text(text[:size])
                line = text.count("\n")
                self.assert_refused(["analyze", w], f"pmc_perf.csv:{line}:", "truncated", "again")

    def test_truncated_inside_the_last_number(self):
        launches = [launch(TCC_HIT_sum=1, TCC_MISS_sum=misses) for misses in (8000, 9000)]
        timestamp_last = [
            {**without([row], "End_Timestamp")[0], "End_Timestamp": row["End_Timestamp"]}
            for row in long_rows(launches)
        ]
        for rows in (wide_rows(launches), timestamp_last):
            for ending in ("\n", "\r\n"):
                path = self.workload({}) / "pmc_perf.csv"
                write_csv(path, rows, lineterminator=ending)
                whole = path.read_bytes().rstrip()
                path.write_bytes(whole)
                self.assertEqual(self.analyze(path)["dispatch_count"], 2)
                path.write_bytes(whole[:-1])
                self.assert_refused(["analyze", path], f".csv:{len(rows) + 1}:", "truncated")

    def test_truncated_in_the_middle_of_a_launch(self):
        w = self.workload({"pmc_perf.csv": long_rows(BOTH)[:3]})
        path = w / "pmc_perf.csv"
        self.assertIn("cut short", " ".join(self.analyze(w)["notes"]))
        path.write_bytes(path.read_bytes()[:-2])
        self.assert_refused(["analyze", w], "pmc_perf.csv:4:", "truncated")

    def test_gzip_truncated_or_damaged(self):
        w = self.workload({"results_0.csv.gz": long_rows(BOTH)})
        path = w / "results_0.csv.gz"
        whole = path.read_bytes()
        for broken in (whole[:-1], whole[:-9], whole[:60], whole[:-6] + b"xx" + whole[-4:]):
            path.write_bytes(broken)
            self.assert_refused(["analyze", w], str(path), "gzip")
        text = gzip.decompress(whole)
        path.write_bytes(gzip.compress(text[:250]) + gzip.compress(text[250:]))
        self.assert_reads(w)

    def test_missing_column(self):
        for column in ("Kernel_Name", "Dispatch_ID", "End_Timestamp", "Counter_Value"):
            w = self.workload({"pmc_perf.csv": without(long_rows(BOTH), column)})
            self.assert_refused(["analyze", w], "pmc_perf.csv:1:", column, "record again")

    def test_not_a_number(self):
        w = self.workload({"pmc_perf.csv": wide_rows([*BOTH, launch(TCC_HIT_sum="12x")])})
        self.assert_refused(["analyze", w, "--all"], "pmc_perf.csv:4:", "'12x'", "TCC_HIT_sum")

    def test_no_launches(self):
        w = self.workload({})
        self.assert_refused(["analyze", w], str(w), "no kernel launches", "filter")
        (w / "pmc_perf.csv").write_text("Dispatch_ID,Kernel_Name,SQ_WAVES\n")
        self.assert_refused(["analyze", w], "pmc_perf.csv:1:", "no kernel launches", "filter")

    def test_pipe(self):
        text = (self.workload({"pmc_perf.csv": wide_rows(BOTH)}) / "pmc_perf.csv").read_text()
        self.assertIn("pipe", self.run_tool("analyze", "/dev/stdin", status=2, input=text).stderr)

    def test_not_a_profile(self):
        (self.dir / "notes.txt").write_text("hello\n")
        self.assert_refused(["analyze", self.dir], "no profile")
        self.assert_refused(["analyze", self.dir / "absent"], "absent", "No such file")


@needs_shared
class Recordings(Case):
    def test_reference_values(self):
        command = [sys.executable, "-B", SHARED / "tools/conform.py", KERNSCOPE, "."]
        done = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout)

    def test_every_workload_fits_the_terminal(self):
        for folder in (SHARED / "workloads/amd").glob("*/"):
            if folder.is_dir():
                text = self.run_tool("analyze", folder, "--all", env={"COLUMNS": "80"}).stdout
                self.assertLessEqual(max(map(len, text.splitlines())), 80, folder)
