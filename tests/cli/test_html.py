"""The pages of `analyze` and `compare`: their data, and how they behave in Chromium."""

import base64
import gzip
import json
import math
import unittest
from html.parser import HTMLParser

from browser import CHROMIUM, Browser
from support import Case, launch, wide_rows

MARKUP = "</script><!--<script><img src=x onerror=alert(1)>&amp;\"'"


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.data = [], set(), None
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, text):
        if self.lasttag == "script" and self.data is None:
            self.data = json.loads(text)


def unpack(text):
    return json.loads(gzip.decompress(base64.b64decode(text, validate=True)))


class Data(Case):
    def page(self, *args, **options):
        return self.run_tool(*args, "--format", "html", **options).stdout

    def test_names_stay_text_and_nothing_is_fetched(self):
        rows = wide_rows([launch(MARKUP, SQ_WAVES=1)])
        path = self.workload({"pmc_perf.csv": rows}, name="<img>", gpu_model=MARKUP)
        alone, compared = (Page(self.page("analyze", *[path] * n)) for n in (1, 2))
        for page, holder in ((alone, alone.data), (compared, compared.data["comparisons"][0])):
            self.assertEqual(holder["kernels"][0]["name"], MARKUP)
            self.assertEqual((page.tags.count("script"), page.tags.count("img")), (2, 0))
            self.assertFalse(page.attributes & {"src", "href", "style", "onerror"})

    def test_a_job_has_details_for_its_longest_kernels_whatever_each_rank_ran_longest(self):
        for rank, (long_ns, hit) in enumerate([(10**9, 1), (1, 5)]):
            launches = [launch(f"k{i}", 10 + i, TCC_HIT_sum=1, TCC_MISS_sum=1) for i in range(1300)]
            launches.append(launch("uneven", long_ns, TCC_HIT_sum=hit, TCC_MISS_sum=1))
            self.workload({"pmc_perf.csv": wide_rows(launches)}, f"job/{rank}")
        details = Page(self.page("analyze", self.dir / "job", "-b", "l2.hit_rate")).data["details"]
        first, last = unpack(details[0]), unpack(details[-1])
        self.assertEqual((len(details), first["kernel"]["name"]), (1000, "uneven"))
        self.assertEqual((first["cells"][0], last["cells"][0]), (75, 50))

    def test_each_kernels_values_are_those_of_json(self):
        self.make_demo(self.dir / "demo", "--layout=wide")
        text = self.page("analyze", self.dir / "demo")
        self.assertEqual(
            text, self.page("analyze", self.dir / "demo", env=dict(KERNSCOPE_THREADS="3"))
        )
        data, run = Page(text).data, self.analyze(self.dir / "demo", "--per-kernel")
        metrics = unpack(data["overall"])["metrics"]
        for packed, kernel in zip(data["details"], run["kernels"], strict=True):
            detail = unpack(packed)
            cells, rows = iter(detail["cells"]), iter(kernel["metrics"])
            for metric in metrics:
                for _ in metric.get("instances", [None]):
                    values = next(rows)["values"]
                    for key, _, _ in metric["cells"]:
                        got, want = next(cells), values[key]
                        error = 5e-4 if "instances" in metric else 5e-6
                        self.assertTrue(got == want or math.isclose(got, want, rel_tol=error), key)
            self.assertEqual((list(cells), list(rows)), ([], []))
            own = [finding for finding in run["findings"] if finding["kernel"] == kernel["id"]]
            self.assertEqual(detail["findings"], own)

    def test_many_kernels_stay_under_5_mb_unless_asked(self):
        launches = [launch(f"kernel<{'T, ' * 60}{i}>", 1000 + i, SQ_WAVES=i) for i in range(9000)]
        path = self.workload({"pmc_perf.csv": wide_rows(launches)})
        for paths in ([path], [path, path]):
            self.assertLess(len(self.page("analyze", *paths, "-b", "2", "7").encode()), 5_000_000)
        data = Page(self.page("analyze", path, "-b", "7.1.2")).data
        self.assertEqual(data["kernel_count"], 9000)
        self.assertLess(len(data["kernels"]), 9000)
        self.assertEqual(data["kernels"][0]["total_ns"], 9999)
        data = Page(self.page("analyze", path, "-b", "7.1.2", "--per-kernel")).data
        self.assertEqual((len(data["kernels"]), len(data["details"])), (9000, 9000))


@unittest.skipUnless(CHROMIUM, "Chromium is not installed")
class InChromium(Case):
    def show(self, name, *args, fragment="", status=0):
        self.run_tool(*args, "--format", "html", "-o", self.dir / name, status=status)
        self.tab.open(self.dir / name, fragment)

    def test_pages_work_by_keyboard(self):
        self.tab = Browser(self.dir / "browser")
        self.addCleanup(self.tab.close)
        self.make_demo(self.dir / "demo", "--layout=wide")
        self.choose_kernels()
        self.read_metrics()
        self.compare_awkward_names()
        self.follow_a_straggler()
        self.assertEqual(self.tab.problems, [])

    def choose_kernels(self):
        tab = self.tab
        self.show("demo.html", "analyze", self.dir / "demo")
        tab.wait_for(".findings li:first-child", "transpose_by_tiles")
        self.assertEqual(len(tab.texts(".kernels tbody tr")), 5)

        light = tab.evaluate("getComputedStyle(document.body).backgroundColor")
        tab.press("Tab", "Enter")
        self.assertNotEqual(tab.evaluate("getComputedStyle(document.body).backgroundColor"), light)

        tab.focus(".kernels th button", "Total")
        tab.press("Enter", "Enter")
        tab.wait_for(".kernels tbody tr:nth-child(2)", "update_scalars")

        tab.focus(".kernels tbody tr", "All kernels")
        tab.press("End")
        tab.wait_for(".stepper h2", "tiled_gemm")
        tab.wait_for(".card h2", "Limited by compute")
        self.assertEqual(len(tab.texts(".points.chosen circle")), 4)

        tab.press("/", *"transp", "Enter")
        tab.wait_for(".stepper h2", "transpose_by_tiles")
        self.assertEqual(len(tab.texts(".kernels tbody tr")), 1)
        tab.wait_for(".findings", "Bank conflicts")
        tab.wait_for(".caption", "This kernel has no FLOPs")
        self.assertRegex(tab.evaluate("location.hash"), r"^#kernel=\d$")

    def read_metrics(self):
        """In the demo, a third of the transpose's L2 lookups hit."""
        tab = self.tab
        tab.wait_for(".chart .box", "Hits33.3%")
        tab.focus(".strip span")
        tab.press("End")
        tab.wait_for("#tip", "#127: 33.3")

        tab.focus(".panels nav button", "L2 Cache")
        tab.press("Enter")
        tab.wait_for('[id="metric-17.1.2"]', "Hit Rate33.33")
        tab.focus('[id="metric-17.1.2"] th')
        tab.wait_for("#tip:not([hidden])", "l2.hit_rate = ")
        tab.press("Escape")
        self.assertEqual(tab.texts("#tip:not([hidden])"), [])

    def follow_a_straggler(self):
        for rank, ns in enumerate((1000, 3000, 1000)):
            rows = wide_rows([launch("slow", ns, SQ_WAVES=1), launch("even", 500, SQ_WAVES=1)])
            self.workload({"pmc_perf.csv": rows}, name=f"job/{rank}")
        self.show("job.html", "analyze", self.dir / "job")
        self.tab.wait_for(".card p", "The straggler is rank 1: 3.50 µs, 133% above")
        self.tab.focus(".card .chip", "It loses 2 µs in #0")
        self.tab.press("Enter")
        self.tab.wait_for(".card tr", "Most, 80% over the mean3 µs1")

    def compare_awkward_names(self):
        tab = self.tab
        paths = []
        for ns, hit in ((1000, 80), (1500, 20)):
            launches = [launch(MARKUP, ns, TCC_HIT_sum=hit, TCC_MISS_sum=100 - hit)]
            launches += [launch(f"only{ns}", 10)]
            paths.append(self.workload({"pmc_perf.csv": wide_rows(launches)}, name=str(ns)))
        self.show("linked.html", "analyze", paths[0], fragment="#kernel=0")
        tab.wait_for(".stepper h2", MARKUP)
        self.assertEqual(tab.texts("img"), [])

        self.show("compare.html", "compare", *paths, "--max-slowdown", "5", status=1)
        tab.wait_for(".note.red", f"{MARKUP}: its median time changed by +50%")
        tab.wait_for(".kernels [aria-selected=true]", "+50%")
        tab.wait_for(".scrolls tbody tr:first-child", "8020−75%")
        tab.press("j")
        tab.wait_for(".stepper h2", "only1000")
        self.assertEqual(tab.texts("img"), [])
