"""NVIDIA's verdicts and rules. Each case changes a synthetic kernel that nothing is wrong with."""

import re

from ncu import ACTIVE, DRAM, ELAPSED, L2, MEMORY, SM, TIME, identity, raw
from support import ROOT, Case

ACHIEVED = "sm__warps_active" + ACTIVE
POSSIBLE = "sm__maximum_warps_per_active_cycle_pct"
ROUNDS = "launch__waves_per_multiprocessor"
LIMIT = "launch__occupancy_limit_"
L1 = "l1tex__throughput" + ELAPSED
TENSOR = "sm__pipe_tensor_cycles_active" + ACTIVE
FP64 = "sm__pipe_fp64_cycles_active" + ACTIVE
LANES = "smsp__thread_inst_executed_per_inst_executed.ratio"
SECTORS = "l1tex__t_sectors_pipe_lsu_mem_"
SHARED_BUSY = "l1tex__data_pipe_lsu_wavefronts_mem_shared.sum.pct_of_peak_sustained_elapsed"


def stall(reason):
    """Cycles out of 100."""
    return f"smsp__average_warps_issue_stalled_{reason}_per_issue_active.ratio"


PLAIN = {
    TIME: 100_000,
    SM: 30,
    MEMORY: 40,
    DRAM: 40,
    L2: 20,
    L1: 10,
    POSSIBLE: 100,
    ACHIEVED: 90,
    ROUNDS: 9.5,
    **{LIMIT + name: 32 for name in ("registers", "shared_mem", "blocks")},
    LIMIT + "warps": 8,
    TENSOR: 0,
    FP64: 0,
    LANES: 32,
    SECTORS + "global_op_ld.sum": 600,
    SECTORS + "global_op_st.sum": 200,
    SECTORS + "local_op_ld.sum": 0,
    SECTORS + "local_op_st.sum": 0,
    "memory_l2_theoretical_sectors_global": 800,
    "memory_l2_theoretical_sectors_global_ideal": 800,
    "memory_l1_wavefronts_shared": 100,
    "memory_l1_wavefronts_shared_ideal": 100,
    SHARED_BUSY: 30,
    "smsp__average_warp_latency_per_inst_issued.ratio": 100,
    **{stall(r): 5 for r in ("long_scoreboard", "short_scoreboard", "lg_throttle", "barrier")},
}
QUARTER = {POSSIBLE: 25, ACHIEVED: 24}
HBM_FULL = {MEMORY: 90, DRAM: 90}

# For each rule: what makes it the only finding, words of its message, and a near miss.
RULES = {
    "small_grid": ({ROUNDS: 0.3, ACHIEVED: 30}, "only 30% of the room", {ROUNDS: 0.95}),
    "partial_last_round": ({ROUNDS: 1.1}, "leaves 90%", {ROUNDS: 1.9}),
    "occupancy_registers": (
        {**QUARTER, LIMIT + "registers": 2},
        "Registers limit it to 25%",
        {**QUARTER, LIMIT + "registers": 2, **HBM_FULL},
    ),
    "occupancy_lds": (
        {**QUARTER, LIMIT + "shared_mem": 2},
        "Shared memory limits it to 25%",
        {POSSIBLE: 75, ACHIEVED: 70, LIMIT + "shared_mem": 6},
    ),
    "occupancy_block_size": (
        {POSSIBLE: 50, ACHIEVED: 45, LIMIT + "registers": 64, LIMIT + "shared_mem": 64}
        | {LIMIT + "warps": 64, "block": 32},
        "only 32 threads",
        {"block": 64},
    ),
    "uneven_warps": ({ACHIEVED: 50}, "50% occupancy, of a possible 100%", {ACHIEVED: 80}),
    "scratch_spills": ({SECTORS + "local_op_ld.sum": 200}, "20%", {SECTORS + "local_op_ld.sum": 8}),
    "lds_bank_conflicts": (
        {"memory_l1_wavefronts_shared": 400},
        "4.0 times",
        {"memory_l1_wavefronts_shared": 400, SHARED_BUSY: 2},
    ),
    "uncoalesced_access": (
        {"memory_l2_theoretical_sectors_global": 3200},
        "touch 4.0 times",
        {"memory_l2_theoretical_sectors_global": 900},
    ),
    "divergence": ({LANES: 8, SM: 70}, "only 8 of", {LANES: 8, **HBM_FULL}),
    "partial_waves": ({"block": 48, LANES: 24, SM: 70}, "leave 25%", {"block": 1000, SM: 70}),
    "fp64_hot_path": ({SM: 85, FP64: 86}, "86%", {SM: 85, FP64: 10}),
    "hbm_saturated": (HBM_FULL, "DRAM is 90% busy", {MEMORY: 90, L2: 90}),
    "hbm_below_peak": ({MEMORY: 65, DRAM: 65}, "only 65% busy", HBM_FULL),
    "l2_saturated": ({MEMORY: 80, L2: 85}, "L2 is 80% busy, while DRAM is at 40%", HBM_FULL),
    "l1_saturated": ({MEMORY: 85, L1: 85}, "85% busy", {L1: 40}),
    "sm_saturated": ({SM: 88}, "88% busy", {SM: 88, TENSOR: 88}),
    "matrix_saturated": ({SM: 88, TENSOR: 90}, "90%", {SM: 88, TENSOR: 20}),
    "stall_memory": (
        {stall("long_scoreboard"): 70},
        "70%",
        {stall("long_scoreboard"): 70, **HBM_FULL},
    ),
    "stall_queue": ({stall("lg_throttle"): 45}, "45%", {stall("lg_throttle"): 20}),
    "stall_shared": ({stall("short_scoreboard"): 35}, "35%", {stall("short_scoreboard"): 20}),
    "stall_barrier": ({stall("barrier"): 30}, "30%", {stall("barrier"): 15}),
    "exposed_latency": ({}, "DRAM, is at 40%", {stall("barrier"): 30}),
}


class Rules(Case):
    def judge(self, changes, base=PLAIN, **columns):
        values = {**base, **changes}
        head = identity(Block_Size=f"({values.pop('block', 256)}, 1, 1)", **columns)
        (self.dir / "e.csv").write_text(raw((head, values)))
        run = self.analyze(self.dir / "e.csv")
        return run["kernels"][0], {found["rule"]: found for found in run["findings"]}

    def test_every_rule_has_a_case(self):
        text = (ROOT / "catalog/nvidia/rules.yaml").read_text().split("\nrules:\n")[1]
        self.assertEqual(set(re.findall(r"^  (\w+):$", text, re.M)), set(RULES))

    def test_each_rule_fires_and_stays_quiet(self):
        for rule, (cause, words, near_miss) in RULES.items():
            with self.subTest(rule):
                findings = self.judge(cause)[1]
                self.assertEqual(set(findings) - {"sm_saturated"} | {rule}, {rule})
                self.assertIn(words, findings[rule]["message"])
                self.assertNotIn("?", findings[rule]["message"] + findings[rule]["advice"])
                self.assertTrue(findings[rule]["evidence"])
                self.assertNotIn(rule, self.judge(near_miss)[1])

    def test_verdicts(self):
        cases = [
            ({}, "latency", None),
            ({SM: 70}, "compute", "SM"),
            (HBM_FULL, "memory", "DRAM"),
            ({MEMORY: 70, L2: 75}, "memory", "L2"),
            ({MEMORY: 70}, "memory", "memory system"),
            ({TIME: 2500, SM: 1, MEMORY: 2}, "launch", None),
            ({MEMORY: "n/a"}, "unknown", None),
            ({MEMORY: "n/a", SM: 65}, "unknown", None),
            ({MEMORY: "n/a", DRAM: 65}, "memory", "DRAM"),
            ({SM: 300}, "unknown", None),
        ]
        for changes, bound, limiter in cases:
            with self.subTest(changes):
                kernel = self.judge(changes)[0]
                self.assertEqual((kernel["bound"], kernel["limiter"]), (bound, limiter))

    def test_memory_pct_is_the_exports_own(self):
        self.assertEqual(self.judge({L2: 55, L1: 50})[0]["memory_pct"], 40)

    def test_the_calculator_stands_in_for_the_occupancy_section(self):
        """128 registers for 256 threads are half of an SM's, so 2 blocks fit: 16 of 64 warps."""
        base = {TIME: 100_000, SM: 30, MEMORY: 40, "launch__registers_per_thread": 128}
        found = self.judge({}, base)[1]["occupancy_registers"]
        self.assertIn("128 for each thread, limit it to 25%", found["message"])
        self.assertIn("48 fewer", found["advice"])

    def test_a_small_grid_without_the_number_of_sms(self):
        changes = {ROUNDS: "n/a", ACHIEVED: 50}
        self.assertIn("fill only 50 SMs", self.small_grid(changes, "(400, 1, 1)")["message"])
        self.assertIsNone(self.small_grid(changes, "(4000, 1, 1)"))

    def small_grid(self, changes, grid):
        return self.judge(changes, Grid_Size=grid)[1].get("small_grid")
