"""Reading Nsight Compute's exports. All are synthetic, and written here."""

import gzip
import random
import subprocess

from ncu import DRAM, ELAPSED, MEMORY, SM, SOL, TIME, details, identity, line, listing, raw
from support import KERNSCOPE, Case, metric

LOG = '==PROF== Connected to process 4242 (app)\nloss "0.5, step 1\n==PROF== Disconnected\n'
ROWS = [
    (SOL, "Duration", "us", "18.34"),
    (SOL, "Memory Throughput", "%", "70.50"),
    (SOL, "DRAM Throughput", "%", "70.50"),
    (SOL, "Compute (SM) Throughput", "%", "2.66"),
    ("Memory Workload Analysis", "Memory Throughput", "Gbyte/s", "1,410.00"),
    ("Memory Workload Analysis", "L2 Hit Rate", "%", "5.30"),
]
UNITS = {TIME: "us", MEMORY: "%", DRAM: "%", SM: "%", "dram__bytes.sum.per_second": "Tbyte/s"}
VALUES = {
    TIME: "18.340000",
    MEMORY: "70.5",
    DRAM: "70.5",
    SM: "2.66",
    "dram__bytes.sum.per_second": "1.41",
    "lts__t_sector_hit_rate.pct": "5.3",
}
LISTED = [f"{name} [{UNITS.get(name, '%')}],{value}" for name, value in VALUES.items()]


class Export(Case):
    def write(self, text, name="export.csv"):
        (self.dir / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return self.dir / name

    def read(self, text, *args):
        return self.analyze(self.write(text), *args)

    def refuse(self, text, *phrases):
        self.assert_refused(["analyze", self.write(text)], *phrases)


def avg(run, key):
    return metric(run, key)["values"]["avg"]


class Pages(Export):
    def check(self, run, count=1):
        (kernel,) = run["kernels"]
        self.assertEqual((run["vendor"], run["arch"]), ("nvidia", "sm_90"))
        self.assertEqual((kernel["count"], kernel["mean_ns"]), (count, 18340))
        self.assertEqual((kernel["compute_pct"], kernel["memory_pct"]), (2.66, 70.5))
        self.assertEqual((kernel["bound"], kernel["limiter"]), ("memory", "DRAM"))
        self.assertEqual(avg(run, "l2.hit_rate"), 5.3)
        self.assertEqual(avg(run, "hbm.bw"), 1410)
        self.assertAlmostEqual(avg(run, "hbm.peak_bw"), 2000)
        self.assertAlmostEqual(avg(run, "hbm.bytes"), 1410 * 18340)
        self.assertEqual(avg(run, "launch.grid_size"), 100 * 100 * 256)
        self.assertEqual(avg(run, "launch.groups"), 10000)

    def test_every_page_gives_the_same_result(self):
        pages = {
            "details": details((identity(), ROWS)),
            "raw": raw((identity(), VALUES), units=UNITS),
            "listing": listing(0, "k", LISTED),
        }
        for page, text in pages.items():
            forms = {
                "plain": text,
                "log": LOG + text + "==PROF== Report: none\ndone\n",
                "long log": "==PROF== Profiling k: 0%....100% - 9 passes\n" * 5000 + text,
                "long output": "step\n" * 30000 + text,
                "windows": "\ufeff" + text.replace("\n", "\r\n"),
                "gzip": gzip.compress(text.encode()),
            }
            for form, content in forms.items():
                with self.subTest(page=page, form=form):
                    self.check(self.read(content))

    def test_many_launches(self):
        heads = [identity(i) for i in range(3)]
        self.check(self.read(details(*[(head, ROWS) for head in heads])), 3)
        self.check(self.read(raw(*[(head, VALUES) for head in heads], units=UNITS)), 3)
        self.check(self.read("".join(listing(i, "k", LISTED) for i in range(3))), 3)

    def test_pasted_exports_that_number_launches_alike(self):
        self.check(self.read(details((identity(), ROWS)) * 2), 2)
        self.check(self.read(raw((identity(), VALUES), units=UNITS) * 2), 2)
        self.check(self.read(listing(0, "k", LISTED) * 2), 2)

    def test_details_sorted_by_metric(self):
        rows = [(identity(i), [row]) for row in ROWS for i in range(3)]
        self.check(self.read(details(*rows)), 3)

    def test_rule_rows_are_not_read(self):
        rule = line([*identity().values(), "SpeedOfLight", "", "", "", "R", "OPT", "Ask", "", "9"])
        text = details((identity(), ROWS)) + rule
        self.check(self.read(text))
        self.assertNotIn("Ask", self.run_tool("analyze", self.write(text), "--all").stdout)

    def test_summary_stands_for_its_invocations(self):
        head = identity(Invocations=14)
        del head["ID"]
        rows = [(*row[:3], "0", "9,999", row[3]) for row in ROWS]
        run = self.read(details((head, rows), value_columns=["Minimum", "Maximum", "Average"]))
        self.check(run, 14)
        self.assertIn("only means", run["notes"][0])

    def test_export_of_2020(self):
        head = {"ID": 0, "Process ID": 1, "range:PL_Type": "a", "Kernel Name": "k"}
        rows = [
            ("GPU Speed Of Light", "Duration", "msecond", "1.5"),
            ("GPU Speed Of Light", "SM Frequency", "cycle/nsecond", "1.31"),
            ("GPU Speed Of Light", "SM [%]", "%", "91"),
            ("GPU Speed Of Light", "Memory [%]", "%", "20"),
            ("GPU Speed Of Light", "SOL FB", "%", "10"),
            ("Memory Workload Analysis", "Memory Throughput", "Gbyte/second", "90"),
            ("Launch Statistics", "Block Size", "", "128"),
            ("Launch Statistics", "Grid Size", "", "1,000"),
        ]
        run = self.read(details((head, rows)))
        self.assertEqual((run["arch"], run["kernels"][0]["bound"]), ("unknown", "compute"))
        keys = ["launch.duration", "launch.clock", "hbm.bw", "launch.grid_size"]
        self.assertEqual([avg(run, key) for key in keys], [1.5e6, 1310, 90, 128000])

    def test_a_label_means_one_thing_in_each_section_and_item(self):
        chart = "GPU Speed Of Light Roofline Chart"
        peak, reached = "Single Precision Roofline", "Single Precision Achieved Value"
        each = "Predicated-On {} Thread Instructions Executed Per Cycle"
        rows = [
            (chart, peak, "Theoretical Predicated-On FFMA Operations", "inst", "10,000"),
            (chart, peak, "SM Frequency", "Ghz", "2"),
            (chart, peak, "Theoretical DRAM Bytes Accessible", "Kbyte/cycle", "1"),
            (chart, peak, "DRAM Frequency", "Mhz", "800"),
            (chart, reached, "Predicated-On FFMA Operations Per Cycle", "inst", "300"),
            (chart, reached, "SM Frequency", "Ghz", "1.5"),
            (chart, reached, each.format("FADD"), "inst/cycle", "60"),
            (chart, reached, each.format("FMUL"), "inst/cycle", "40"),
            (chart, reached, "DRAM Bandwidth", "Gbyte/s", "200"),
        ]
        run = self.read(details((identity(), rows), items=True))
        flops = metric(run, "roofline.vector_flops_f32")["values"]
        self.assertEqual((flops["avg"], flops["peak"]), (600, 20000))
        point = run["kernels"][0]["roofline"]
        self.assertEqual((point["intensity"]["hbm"], point["roof"]), (3, "hbm"))
        self.assertAlmostEqual(point["pct_of_roof"], 25)

    def test_source_page_is_summed(self):
        header = ["Address", "Source", "# Samples", "stall_long_sb", "stall_long_sb (Not Issued)"]
        page = line(["Kernel Name", "k(int)"], end=",") + line([*header, "# Samples"])
        page += line(["0x0", "LDG R0, [R2]", 10, "-", 0, 10]) + line(
            ["0x10", "EXIT", 30, 25, 9, 30]
        )
        run = self.read(page * 2)
        self.assertEqual((run["kernels"][0]["name"], run["dispatch_count"]), ("k(int)", 2))
        self.assertEqual(avg(run, "stall.long_scoreboard"), 62.5)
        self.assertRegex(self.run_tool("analyze", self.write(page)).stdout, r"75.*EXIT.*long_sc")

    def test_a_folder_joins_the_exports_of_one_launch(self):
        self.write(details((identity(), ROWS[4:])), "a.csv")
        self.write(details((identity(), ROWS[:4]), (identity(1, "other"), ROWS[:1])), "b.csv")
        self.write(raw((identity(), {TIME: 18336})), "c.csv")
        self.write(b"NVR\0binary", "c.ncu-rep")
        run = self.analyze(self.dir, "-k", "k(")
        self.assertEqual([(k["count"], k["total_ns"]) for k in run["kernels"]], [(1, 18336)])
        self.assertEqual((avg(run, "l2.hit_rate"), avg(run, "sol.compute_throughput")), (5.3, 2.66))
        self.assertEqual(self.analyze(self.dir)["dispatch_count"], 2)

        self.write(raw((identity(), {TIME: 19000})), "another run.csv")
        self.assertEqual(self.analyze(self.dir)["dispatch_count"], 3)

    def test_unlike_gpus_need_a_choice(self):
        heads = [identity(0), identity(1, Device=1, CC="8.6")]
        for text in details(*[(h, ROWS) for h in heads]), raw(*[(h, VALUES) for h in heads]):
            self.refuse(text, "unlike GPUs", "--gpu-id")
            run = self.read(text, "--gpu-id", "1")
            self.assertEqual((run["arch"], run["dispatch_count"]), ("sm_86", 1))

    def test_a_chip_that_the_catalog_lacks(self):
        run = self.read(details((identity(CC="13.5"), ROWS)))
        self.assertEqual((run["arch"], run["kernels"][0]["bound"]), ("sm_135", "memory"))


class Values(Export):
    def test_units(self):
        cases = [
            ("Kbyte", "32.768000", 32768, "byte"),
            ("Kbyte/block", "1.02", 1020, "byte/block"),
            ("Tbyte/second", "2.87", 2.87e12, "byte/s"),
            ("sector/ns", "45.23", 45.23e9, "sector/s"),
            ("sector/ms", "107.84", 107840, "sector/s"),
            ("%/Kbyte", "7.19", 0.00719, "%/byte"),
            ("hz", "4,963,609,951.19", 4963609951.19, "Hz"),
            ("cycle/usecond", "585", 585e6, "Hz"),
            ("s", "1.25", 1.25e9, "ns"),
            ("TPC", "76", 76, "TPC"),
            ("warp", "75595 {888}", 75595, "warp"),
            ("inst", "-1,234", -1234, "inst"),
            ("", "n/a", None, ""),
        ]
        names = [f"x__m{i}.sum" for i in range(len(cases))]
        rows = [("S", name, *case[:2]) for name, case in zip(names, cases, strict=True)]
        wide = raw((identity(), {r[1]: r[3] for r in rows}), units={r[1]: r[2] for r in rows})
        for text in details((identity(), rows)), wide:
            run = self.read(text, "-b", "counters")
            for name, (_, _, value, unit) in zip(names, cases, strict=True):
                found = metric(run, "counter." + name)
                self.assertEqual(found["unit"], unit)
                self.assertAlmostEqual(found["values"]["avg"], value, places=12)

    def test_any_metric_can_be_listed_by_name_or_part(self):
        more = [("PM Sampling", "Buffer Size", "Mbyte", "3.5"), ("Launch", "Cache", "", "PreferL1")]
        path = self.write(details((identity(), ROWS + more)))

        def names(*words):
            return [m["name"] for m in self.analyze(path, "-b", *words)["metrics"]]

        self.assertEqual(len(names("counters")), 7)
        self.assertEqual(names("counter.buffer"), ["PM Sampling: Buffer Size"])
        self.assertEqual(names(TIME), [SOL + ": Duration"])
        self.assertEqual(len(names("counter.Memory Throughput", "lts__")), 3)
        self.assertIn("PreferL1", self.run_tool("analyze", path, "-b", "sysinfo").stdout)
        self.assert_refused(["analyze", path, "-b", "counter.absent"], "no counter", "absent")

    def test_ratios_are_pooled_by_their_own_weight(self):
        def launch(index, ns, sm, sectors, hits, issued, latency, stalled):
            return identity(index), {
                TIME: ns,
                SM: sm,
                "lts__t_sectors.sum": sectors,
                "lts__t_sector_hit_rate.pct": hits,
                "smsp__inst_issued.sum": issued,
                "smsp__average_warp_latency_per_inst_issued.ratio": latency,
                "smsp__average_warps_issue_stalled_barrier_per_issue_active.ratio": stalled,
            }

        launches = [
            launch(0, 1000, 90, 100, 90, 10, 4, 3),
            launch(1, 9000, 10, 10000, 10, 6, 10, 1),
        ]
        run = self.read(raw(*launches, units={SM: "%"}), "-b", "2", "8", "17", "sm__")
        self.assertEqual(run["kernels"][0]["compute_pct"], 18)
        self.assertEqual(avg(run, "counter." + SM), 18)
        self.assertAlmostEqual(avg(run, "l2.hit_rate"), 100 * 1090 / 10100)
        self.assertAlmostEqual(avg(run, "stall.barrier"), 100 * (30 + 6) / (40 + 60))
        values = metric(run, "sol.compute_throughput")["values"]
        self.assertEqual((values["min"], values["max"]), (10, 90))

    def test_a_launch_that_lacks_a_value_drops_out(self):
        launches = [
            (identity(0, Grid_Size="(10, 1, 1)"), [ROWS[0], ROWS[3]]),
            (identity(1, Block_Size="(32, 2, 1)"), [ROWS[0], ROWS[5]]),
        ]
        run = self.read(details(*launches))
        self.assertEqual((avg(run, "sol.compute_throughput"), avg(run, "l2.hit_rate")), (2.66, 5.3))
        self.assertEqual(avg(run, "launch.groups"), (10 + 10000) / 2)
        self.assertEqual(metric(run, "l1.hit_rate")["flags"], ["not_collected"])

    def test_random_raw_export_read_in_pieces(self):
        """It is over 8 MB, so threads share it."""
        pick = random.Random(6)
        filler = {f"x__filler{i}.sum": "1,234,567.891" for i in range(60)}
        launches, totals = [], {}
        for index in range(9000):
            kernel, ns, sm = (
                f"k{pick.randrange(5)}",
                pick.randrange(1, 10**9),
                pick.randrange(10000),
            )
            values = {TIME: f"{ns / 1000:,.3f}", SM: sm / 100, **filler}
            launches.append((identity(index, kernel), values))
            time, busy = totals.get(kernel, (0, 0))
            totals[kernel] = time + ns, busy + ns * sm
        text = raw(*launches, units={TIME: "us"})
        self.assertGreater(len(text), 2**23)
        for kernel in self.read(text, "-b", "2")["kernels"]:
            time, busy = totals.pop(kernel["name"])
            self.assertEqual(kernel["total_ns"], time)
            self.assertAlmostEqual(kernel["compute_pct"], busy / time / 100)
        self.assertEqual(totals, {})
        self.refuse(text[:-200], "export.csv:9002:")


class Faults(Export):
    def test_only_errors(self):
        self.refuse(LOG + "==ERROR== ERR_NVGPUCTRPERM\n", "line 4", "ERR_NVGPUCTRPERM")
        self.refuse(LOG + "  Section: Occupancy\n", "--csv")

    def test_an_error_above_a_table_is_a_note(self):
        run = self.read("==ERROR== The app crashed.\n" + details((identity(), ROWS)))
        self.assertIn("The app crashed.", run["notes"][0])

    def test_binary_report(self):
        for name, head in ("my run.ncu-rep", b"NVR\0\x02"), ("my run.ncu-repz", b"\x28\xb5"):
            path = self.write(head, name)
            self.assert_refused(["analyze", path], f"ncu --import '{path}' --csv --page raw")

    def test_numbers_are_never_guessed(self):
        for value, remedy in ("61,84", "LC_ALL=C"), ("1.234.567", "LC_ALL=C"), ("6x", "correct"):
            rows = [ROWS[0], (SOL, "DRAM Throughput", "%", value)]
            self.refuse(details((identity(), rows)), "export.csv:3:", value, remedy)
            launches = (identity(), {SM: 1}), (identity(1), {SM: value})
            self.refuse(raw(*launches, units={TIME: "", SM: "%"}), "export.csv:4:", value, remedy)

    def test_units_are_never_guessed(self):
        header, units, row = raw((identity(), VALUES), units=UNITS).splitlines(keepends=True)
        self.refuse(header + row, "export.csv:2:", "units")
        changed = units.replace('"us"', '"ms"')
        self.refuse(header + units + row + header + changed + row, "export.csv:5:", TIME)
        for unit in "", "min":
            self.refuse(details((identity(), [(SOL, "Duration", unit, "1")])), ":2:", "duration")

    def test_no_cut_gives_a_wrong_value_in_silence(self):
        heads = [identity(0), identity(1)]
        pages = [
            details(*[(head, ROWS) for head in heads]),
            raw(*[(head, VALUES) for head in heads], units=UNITS),
            listing(0, "k", LISTED) + listing(1, "k", LISTED),
        ]
        for text in pages:
            last_row = text.rindex("\n", 0, -1) + 1
            for size in range(last_row + 1, len(text) - 2):
                command = [KERNSCOPE, "analyze", self.write(text[:size])]
                said = subprocess.run(command, capture_output=True, text=True)
                place = f"export.csv:{len(text.splitlines())}:"
                self.assertIn(place, said.stdout + said.stderr, text[last_row:size])

    def test_a_cut_between_rows_is_noted(self):
        run = self.read(details((identity(0), ROWS), (identity(1), ROWS[:2])))
        self.assertIn("export.csv:9: the last launch stops after 2 of the 6", run["notes"][0])

    def test_damaged_launch_columns(self):
        self.refuse(details((identity(Grid_Size="(1, x)"), ROWS)), ":2:", "not a size")
        self.refuse(details((identity(-1), ROWS)), ":2:", "ID")
        self.refuse(details((identity(CC="#REF!"), ROWS)), ":2:", "compute capability")
        self.refuse(details((identity(kernel=""), ROWS)), ":2:", "Kernel Name")
        self.refuse(details((identity(kernel="a\0b"), ROWS)), ":2:", "zero byte")
        self.refuse(details((identity(), ROWS)).replace('"1,410.00"', "1,410.00"), ":6:", "quotes")
        self.refuse(raw((identity(), VALUES)).replace("Kernel Name", "K"), ":1:", "Kernel Name")
        self.refuse(raw((identity(), {"x__y" + ELAPSED: 1})).rsplit("\n", 2)[0] + "\n", "no kernel")
