"""The seven rules for a trustworthy number. Expected values are worked out in the comments."""

import random
import statistics

from support import Case, launch, long_rows, metric, wide_rows


def l2(hits, misses, kernel="k", **more):
    return launch(kernel, TCC_HIT_sum=hits, TCC_MISS_sum=misses, **more)


class Trust(Case):
    def wide(self, launches, **specs):
        return self.workload({"pmc_perf.csv": wide_rows(launches)}, **specs)

    def passes(self, *runs, name="w"):
        files = {f"results_pmc_perf_{i}.csv": long_rows(run) for i, run in enumerate(runs)}
        return self.workload(files, name)


class PoolThenDivide(Trust):
    def test_ratio_is_sum_over_sum(self):
        values = metric(self.analyze(self.wide([l2(90, 10), l2(1000, 9000)])), "17.1.2")["values"]
        self.assertAlmostEqual(values["avg"], 100 * 1090 / 10100)
        self.assertEqual((values["min"], values["max"]), (10, 90))

    def test_count_is_mean_per_kernel_and_pooled_otherwise(self):
        w = self.wide(
            [
                launch(ns=1000, SQ_INSTS_SALU=100, SQ_WAVES=10, GRBM_GUI_ACTIVE=800),
                launch(ns=3000, SQ_INSTS_SALU=500, SQ_WAVES=30, GRBM_GUI_ACTIVE=1600),
            ]
        )
        # 600 instructions in 2 launches, 40 waves, (800 + 1600) / 8 cycles and 4 us.
        for unit, want in dict(kernel=300, wave=15, cycle=2, second=1.5e8).items():
            found = metric(self.analyze(w, "-n", f"per_{unit}"), "3.1.2")
            self.assertAlmostEqual(found["values"]["avg"] / want, 1)
            self.assertTrue(found["unit"].endswith(f"per {unit}"))

    def test_launch_without_a_value_drops_out(self):
        # The second launch's 500 cycles belong to no request; pooled in, they would give 150.
        w = self.wide(
            [
                launch(TCC_EA0_RDREQ_LEVEL_sum=1000, TCC_EA0_RDREQ_sum=10),
                launch(TCC_EA0_RDREQ_LEVEL_sum=500, TCC_EA0_RDREQ_sum=0),
                launch(TCC_EA0_RDREQ_LEVEL_sum="", TCC_EA0_RDREQ_sum=90),
            ]
        )
        values = metric(self.analyze(w), "17.2.9")["values"]
        self.assertEqual(values, dict(avg=100, min=100, max=100))

    def test_random_workloads_against_plain_arithmetic(self):
        rng = random.Random(1)
        for count in (1, 2, 31, 33, 700):
            launches = [
                l2(rng.choice([0, 3, 10**11]), rng.choice([0, 70_000]), f"k{rng.randrange(4)}")
                for _ in range(count)
            ]
            run = self.analyze(self.wide(launches), "--per-kernel", "-b", "17.1.2")
            for holder in (run, *run["kernels"]):
                pairs = [
                    (x["TCC_HIT_sum"], x["TCC_HIT_sum"] + x["TCC_MISS_sum"])
                    for x in launches
                    if holder.get("name", x["Kernel_Name"]) == x["Kernel_Name"]
                ]
                rates = [100 * hits / total for hits, total in pairs if total]
                values = metric(holder, "l2.hit_rate")["values"]
                if not rates:
                    self.assertIsNone(values["avg"])
                    continue
                want = 100 * sum(p[0] for p in pairs) / sum(p[1] for p in pairs)
                self.assertAlmostEqual(values["avg"], want)
                self.assertEqual((values["min"], values["max"]), (min(rates), max(rates)))
                self.assertTrue(values["min"] <= values["avg"] <= values["max"])

    def test_quartiles_are_exact_and_then_close(self):
        rng = random.Random(2)
        for count, error in ((101, 1e-9), (12_000, 3)):
            stalls = [rng.randrange(1000) for _ in range(count)]
            w = self.wide(
                launch(TCP_PENDING_STALL_CYCLES_sum=s, TCP_GATE_EN1_sum=1000) for s in stalls
            )
            values = metric(self.analyze(w, "-b", "16.2"), "16.2.0")["values"]
            want = statistics.quantiles([s / 10 for s in stalls], method="inclusive")
            for key, quartile in zip(("q1", "median", "q3"), want, strict=True):
                self.assertAlmostEqual(values[key], quartile, delta=error)


class AbsentIsNotZero(Trust):
    def test_not_collected_names_the_counter(self):
        found = metric(self.analyze(self.wide([launch(TCC_HIT_sum=5)])), "l2.hit_rate")
        self.assertIsNone(found["values"]["avg"])
        self.assertEqual((found["flags"], found["missing"]), (["not_collected"], ["TCC_MISS_sum"]))

    def test_empty_column_is_not_collected(self):
        found = metric(self.analyze(self.wide([l2(5, ""), l2(6, "")])), "l2.hit_rate")
        self.assertEqual(found["flags"], ["not_collected"])

    def test_zero_divisor_is_undefined(self):
        found = metric(self.analyze(self.wide([l2(0, 0)])), "l2.hit_rate")
        self.assertEqual((found["values"]["avg"], found["flags"]), (None, ["undefined"]))

    def test_overflow_reaches_no_output(self):
        w = self.wide([launch(TCC_REQ_sum=1e308), launch(TCC_REQ_sum=1e308)])
        self.assertIsNone(metric(self.analyze(w), "l2.bw")["values"]["avg"])
        for arguments in (["--format", "csv"], ["--all"]):
            text = self.run_tool("analyze", w, *arguments).stdout
            self.assertNotRegex(text, r"(?i)\b(nan|inf)\b")

    def test_unknown_clock_makes_the_peak_unknown(self):
        w = self.wide([launch(ns=128, TCC_REQ_sum=1000)], max_sclk=0)
        found = metric(self.analyze(w), "l2.bw")
        self.assertEqual((found["values"]["avg"], found["values"]["peak"]), (1000, None))
        self.assertEqual(found["missing"], ["$max_sclk"])
        self.assertIn("--specs-correction", self.run_tool("analyze", w).stdout)
        # 2 GHz, 128 channels, 128 bytes each.
        found = metric(self.analyze(w, "--specs-correction", "max_sclk:2000"), "l2.bw")
        self.assertEqual(found["values"]["peak"], 32768)

    def test_corrected_clock_replaces_a_recorded_bandwidth(self):
        w = self.wide([l2(1, 1)], hbm_bw=1234)
        self.assertEqual(metric(self.analyze(w), "17.1.5")["values"]["avg"], 1234)
        run = self.analyze(w, "--specs-correction", "max_mclk:1000")
        self.assertEqual(metric(run, "17.1.5")["values"]["avg"], 32 * 128)
        run = self.analyze(w, "--specs-correction", "num_memory_channels:10")
        self.assertAlmostEqual(metric(run, "17.1.5")["values"]["avg"], 1.3 * 32 * 10)


class JoinByOccurrence(Trust):
    def test_extra_and_reordered_launches(self):
        first = [launch(k, TCC_HIT_sum=n) for k, n in zip("ABA", (10, 20, 30), strict=True)]
        second = [launch(k, TCC_MISS_sum=n) for k, n in zip("BAAA", (80, 30, 10, 7), strict=True)]
        run = self.analyze(self.passes(first, second), "--per-dispatch", "-b", "17.1.2")
        self.assertEqual((run["dispatch_count"], run["unmatched_dispatches"]), (3, 1))
        rates = [metric(d, "17.1.2")["values"]["avg"] for d in run["dispatches"]]
        self.assertEqual(rates, [25, 20, 75])

    def test_devices_and_grids_join_apart(self):
        for column in ("GPU_ID", "Grid_Size"):
            first = [launch(TCC_HIT_sum=10, **{column: 1}), launch(TCC_HIT_sum=60, **{column: 2})]
            second = [
                launch(TCC_MISS_sum=40, **{column: 2}),
                launch(TCC_MISS_sum=90, **{column: 1}),
            ]
            values = metric(self.analyze(self.passes(first, second)), "17.1.2")["values"]
            self.assertEqual((values["min"], values["max"]), (10, 60))

    def test_repeated_counter_is_never_summed(self):
        first = [launch(SQ_WAVES=4, SQ_INSTS_SALU=8)]
        second = [launch(SQ_WAVES=4, SQ_INSTS=40)]
        one_file = self.workload({"pmc_perf.csv": long_rows(first) + long_rows(second)}, "one")
        for w in (self.passes(first, second), one_file):
            run = self.analyze(w, "-n", "per_wave")
            self.assertEqual(run["dispatch_count"], 1)
            self.assertEqual(metric(run, "3.1.2")["values"]["avg"], 2)
            self.assertEqual(metric(run, "7.2.2")["values"]["avg"], 10)

    def test_random_replays(self):
        """However passes are shuffled, padded and stored, each launch finds its own counters."""
        rng = random.Random(3)
        for trial in range(12):
            kernels = [rng.choice("ABC") for _ in range(rng.randrange(1, 30))]
            runs = []
            for index, counter in enumerate(("TCC_HIT_sum", "TCC_MISS_sum", "SQ_WAVES")):
                order = rng.sample(kernels, len(kernels)) + ["A"] * (index == 1) * trial
                cells = [
                    launch(k, **{counter: (index + 1) * (ord(k) + order[:at].count(k))})
                    for at, k in enumerate(order)
                ]
                runs.append(long_rows(cells, clock=10**6 * (index + 1)))
            rows = [row for run in runs for row in run]
            if trial % 3 == 1:
                rng.shuffle(rows)
            files = {f"results_{i}.csv": run for i, run in enumerate(runs)}
            w = self.workload({"pmc_perf.csv": rows} if trial % 3 else files, f"w{trial}")
            run = self.analyze(w, "-b", "17.1.2")
            counts = (run["dispatch_count"], run["unmatched_dispatches"])
            self.assertEqual(counts, (len(kernels), trial))
            for value in ("min", "max"):
                self.assertAlmostEqual(metric(run, "17.1.2")["values"][value], 100 / 3)

    def test_nothing_in_common(self):
        w = self.passes([launch("A", SQ_WAVES=1)], [launch("B", SQ_INSTS=1)])
        self.assert_refused(["analyze", w], str(w), "no launch is in every pass")


class PreferOnePass(Trust):
    def test_the_pass_with_all_counters_supplies_them(self):
        found = metric(self.analyze(self.passes([launch(TCC_HIT_sum=99)], [l2(1, 3)])), "17.1.2")
        self.assertEqual((found["values"]["avg"], found["flags"]), (25, []))

    def test_duration_comes_from_the_same_pass(self):
        w = self.passes([launch(ns=100, SQ_WAVES=1)], [launch(ns=256, TCC_REQ_sum=2)])
        run = self.analyze(w)
        self.assertEqual(metric(run, "l2.bw")["values"]["avg"], 1)  # 2 lines of 128 bytes
        self.assertEqual(run["kernels"][0]["total_ns"], 100)

    def test_pmc_perf_wins_a_tie(self):
        files = {"SQ_LEVEL_WAVES.csv": wide_rows([l2(1, 1)]), "pmc_perf.csv": wide_rows([l2(1, 4)])}
        self.assertEqual(metric(self.analyze(self.workload(files)), "17.1.2")["values"]["avg"], 20)

    def test_otherwise_flagged(self):
        w = self.passes([launch(TCC_HIT_sum=1)], [launch(TCC_MISS_sum=3)])
        found = metric(self.analyze(w), "17.1.2")
        self.assertEqual((found["values"]["avg"], found["flags"]), (25, ["cross_pass"]))


class FlagTheImpossible(Trust):
    def test_share_that_may_pass_100_by_a_little(self):
        w = self.wide([launch(GRBM_CP_BUSY_sum=160, GRBM_GUI_ACTIVE_sum=100)], gpu_arch="gfx1250")
        self.assertEqual(metric(self.analyze(w), "17.1.1")["flags"], ["out_of_range"])

    def test_share_above_100_and_negative_count(self):
        w = self.passes([launch(TCC_EA0_RDREQ_DRAM_sum=207)], [launch(TCC_EA0_RDREQ_sum=100)])
        run = self.analyze(w)
        for id, value in (("17.2.1", 207), ("17.6.5", -107)):
            found = metric(run, id)
            self.assertEqual(found["values"]["avg"], value)
            self.assertEqual(found["flags"], ["cross_pass", "out_of_range"])
            self.assertIn("different runs", found["cause"])
        self.assertIn("Likely cause", self.run_tool("analyze", w, "-b", "17.2").stdout)

    def test_exactly_100_is_possible(self):
        self.assertEqual(metric(self.analyze(self.wide([l2(7, 0)])), "17.1.2")["flags"], [])


class Timestamps(Trust):
    def time(self, start, end):
        w = self.wide([launch(SQ_WAVES=1, Start_Timestamp=start, End_Timestamp=end)])
        return self.analyze(w)["kernels"][0]["total_ns"]

    def test_beyond_a_double(self):
        self.assertEqual(self.time(2**63 + 1, 2**63 + 4), 3)
        self.assertEqual(self.time("13386742234691895.0", "13386742234691896.5"), 1.5)

    def test_rounded_or_backwards_is_unknown(self):
        self.assertIsNone(self.time("8.1097E+14", "8.1097E+14"))
        self.assertIsNone(self.time("8.1097E+14", "8.1098E+14"))
        self.assertIsNone(self.time(200, 100))
        self.assertEqual(self.time("1.248227792617386e+15", "1.248227792617486e+15"), 100)


class Repeatable(Trust):
    def test_input_is_untouched(self):
        w = self.wide([l2(1, 2)])
        before = {p: (p.stat().st_mtime_ns, p.read_bytes()) for p in w.iterdir()}
        self.run_tool("analyze", w, "--all")
        self.assertEqual({p: (p.stat().st_mtime_ns, p.read_bytes()) for p in w.iterdir()}, before)

    def test_threads_locale_and_instruction_set_change_nothing(self):
        rng = random.Random(4)
        name = "a_kernel_with_a_name_long_enough_that_the_file_is_read_in_pieces" * 8
        launches = [
            l2(rng.random() * 1e6, rng.randrange(10**12), f"{name}{i % 5}", SQ_WAVES=i)
            for i in range(5500)
        ]
        w = self.workload({"pmc_perf.csv": long_rows(launches)})
        arguments = ("analyze", w, "--format", "json", "--per-kernel", "-b", "17")
        outputs = {
            self.run_tool(*arguments, env=env).stdout
            for env in (
                {"KERNSCOPE_THREADS": "1"},
                {"KERNSCOPE_THREADS": "7", "LC_ALL": "de_DE.UTF-8"},
                {"KERNSCOPE_PORTABLE": "1"},
            )
        }
        self.assertEqual(len(outputs), 1)
        self.assertIn('"dispatch_count": 5500', outputs.pop())
