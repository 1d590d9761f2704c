"""kernscope-mpi, and `kernscope profile`, under Open MPI's mpirun on this machine alone."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

import ascend_files
import standin
import test_ranks
from support import KERNSCOPE, metric
from test_ranks import hits

KERNSCOPE_MPI = f"{KERNSCOPE}-mpi"

# Shared memory and loopback only. Containers run as root, and forbid reading another's memory.
LOCAL = dict(
    OMPI_MCA_pml="ob1",
    OMPI_MCA_btl="self,vader",
    OMPI_MCA_btl_vader_single_copy_mechanism="none",
    OMPI_MCA_oob_tcp_if_include="lo",
    OMPI_MCA_plm="isolated",
    OMPI_MCA_mpi_yield_when_idle="1",
    OMPI_ALLOW_RUN_AS_ROOT="1",
    OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1",
)


@unittest.skipUnless(Path(KERNSCOPE_MPI).exists(), "`make mpi` has not been run")
class Mpi(test_ranks.JobCase):
    def mpirun(self, *words, status=0, env=None):
        done = subprocess.run(
            ["mpirun", "--oversubscribe", "--bind-to", "none", *map(str, words)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            cwd=self.dir,
            timeout=120,
            env={**os.environ, "COLUMNS": "100", **LOCAL, **(env or {})},
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def assert_same(self, sizes, *words, status=0):
        """The output, and any message, are a single process's to the byte, and come once."""
        alone = self.run_tool(*words, status=status)
        for size in sizes:
            with self.subTest(size=size):
                done = self.mpirun("-n", size, KERNSCOPE_MPI, *words, status=status)
                self.assertEqual(done.stdout, alone.stdout)
                said = [line for line in done.stderr.splitlines() if line.startswith("kernscope")]
                self.assertEqual(said, alone.stderr.splitlines())

    def test_any_number_of_processes(self):
        job = self.job(self.random_ranks(1, 5))
        self.assert_same([1, 2, 3, 7], "analyze", job, "--per-kernel", "--format", "json")

    def test_ranks_with_more_blocks_than_the_first(self):
        for rank, blocks in enumerate([2, 3, 5, 4]):
            ascend_files.write_launch(self.dir / f"job/{rank}", blocks=range(10, 10 + blocks))
        self.assert_same([3], "analyze", self.dir / "job", "--format", "json")

    def test_verdicts_and_findings(self):
        for rank in range(3):
            self.demo(f"job/{rank}", "--seed", rank, "--layout", "rocprofv3", "--launches", 8)
        self.assert_same([2], "analyze", self.dir / "job")

    def test_choices_that_need_a_second_round_or_the_ranks_again(self):
        job = self.job(self.random_ranks(2, 9))
        self.assert_same(
            [4], "analyze", job, "-k", 1, "--rank", ">0", "-b", 2, 99, "--per-dispatch"
        )

    def test_damage_and_different_chips(self):
        job = self.job(self.random_ranks(3, 9))
        self.job({4: [hits("b", 4)], 7: [hits("b", 8)]}, gpu_arch="gfx90a")
        for rank in (0, 5):
            self.cut_short(job, rank)
        (job / "1/sysinfo.csv").write_text('gpu_arch\n"')
        self.assert_same([3], "analyze", job, "--format", "json")

    def test_exit_statuses(self):
        base = self.job([[hits("a", 100)]] * 3, "base")
        new = self.job([[hits("a", 200)]] * 3, "new")
        self.assert_same([2], "compare", base, new, "--max-slowdown", 5, status=1)
        self.assert_same([2], "analyze", base, "-k", "absent", status=2)
        self.assert_same([2], "analyze", base / "0")

    def test_a_process_that_cannot_see_the_job_fails_it(self):
        self.job([[hits("a", 100)]] * 2)
        (self.dir / "elsewhere").mkdir()
        command = ["-n", 1, KERNSCOPE_MPI, "analyze", "job"]
        done = self.mpirun(*command, ":", "--wdir", self.dir / "elsewhere", *command, status=2)
        self.assertIn("process 1, which must have the same options and files", done.stderr)
        self.assertEqual(done.stdout, "")

    def test_only_that_binary_links_mpi(self):
        self.assertIn(b"MPI_Init", Path(KERNSCOPE_MPI).read_bytes())
        self.assertNotIn(b"MPI_Init", Path(KERNSCOPE).read_bytes())

    def test_profile_then_analyze(self):
        env = standin.machine(self.dir, "gfx942")
        for binary in (KERNSCOPE, KERNSCOPE_MPI):
            shutil.rmtree(self.dir / "workloads", ignore_errors=True)
            profile = [binary, "profile", "-n", "app", "-b", "l2.hit_rate", "--", "true"]
            self.mpirun("-n", 4, *profile, env=env)
            job, one = (self.analyze(self.dir / "workloads/app" / rank) for rank in ("", "2"))
            self.assertEqual([rank["rank"] for rank in job["ranks"]], [0, 1, 2, 3])
            self.assertEqual(job["dispatch_count"], 4 * one["dispatch_count"])
            ours, its = (metric(run, "l2.hit_rate")["values"]["avg"] for run in (job, one))
            self.assertAlmostEqual(ours, its)
        self.assert_same([4], "analyze", self.dir / "workloads/app")
