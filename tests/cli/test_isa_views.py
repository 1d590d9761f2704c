"""`kernscope isa`: text, CSV, Graphviz and HTML, for one file and for two."""

import csv
import io
import random
import re

from isa_support import IsaCase, amdgpu, sass
from support import can_cap_memory, limited

LOOP = ".LBB0_1:\nglobal_load_b32 v1, v0, s[0:1]\ns_waitcnt vmcnt(0)\ns_cbranch_scc1 .LBB0_1"


class Views(IsaCase):
    def view(self, *args):
        return self.run_tool("isa", *args).stdout

    def test_listing(self):
        text = self.view(self.write(amdgpu(LOOP)), "--listing")
        self.assertRegex(
            text, r"\n +\| \.LBB0_1:\n +5 +2 +\| +global_load_b32 v1, v0, s\[0:1\] +peak\n"
        )
        self.assertRegex(text, r"s_waitcnt vmcnt\(0\) +waits for line 5; straight after its load\n")

    def test_csv(self):
        path = self.write(amdgpu(LOOP))
        (row,) = csv.DictReader(io.StringIO(self.view(path, "--format", "csv")))
        cells = [row[key] for key in ("instructions", "mix_global", "shared_bytes", "findings")]
        self.assertEqual(cells, ["4", "1", "", "wait_after_load"])
        rows = csv.DictReader(io.StringIO(self.view(path, "--format", "csv", "--listing")))
        self.assertEqual([row["loop_depth"] for row in rows], ["1", "1", "1", "0"])

    def test_graphviz(self):
        text = self.view(
            self.write(amdgpu("s_cbranch_vccz .Lend\n" + LOOP + "\n.Lend:")), "--format", "dot"
        )
        edges = sorted(re.findall(r"f0_(\d) -> f0_(\d)", text))
        self.assertEqual(edges, [("0", "1"), ("0", "2"), ("1", "1"), ("1", "2")])

    def test_select_by_name(self):
        text = amdgpu(LOOP, name="_Z5scalePf") + amdgpu(LOOP, name="other")
        self.assertEqual(self.function(text, "-k", "scale(float")["name"], "_Z5scalePf")

    def test_before_and_after(self):
        before = self.write(amdgpu(LOOP, name="a") + amdgpu(LOOP, name="b"), "before.s")
        after = self.write(amdgpu("v_mov_b32 v7, 0\n" + LOOP, name="b"), "after.s")
        self.assertEqual(self.json("isa", before, after)["compared"], [[1, 2]])
        text = self.view(before, after, "--listing")
        self.assertRegex(text, r"Instructions +4 +5 +\+1")
        self.assertRegex(text, r"\n {50} +\d+ +\d +v_mov_b32 v7, 0")
        self.assertRegex(text, r"s_waitcnt vmcnt\(0\) .* s_waitcnt vmcnt\(0\)")

    def test_sass_beside_rdna(self):
        nvidia = sass("S2R R0, SR_TID.X ;\nMOV R2, R0 ;\nLDG.E R1, [R2.64] ;", name="other")
        text = self.view(self.write(nvidia, "k.sass"), self.write(amdgpu(LOOP)), "--listing")
        self.assertRegex(text, r"LDG\.E R1, \[R2\.64\] .* global_load_b32")

    def test_long_listings_keep_every_instruction(self):
        short = self.write(amdgpu("v_mov_b32 v0, 0\ns_nop 0\n" * 2500), "a.s")
        long = self.write(amdgpu("s_nop 0\nv_not_b32 v0, 0\nv_mov_b32 v0, 0\n" * 3000), "b.s")
        text = self.view(short, long, "--listing").split("Line Live")[-1]
        self.assertEqual(
            [text.count(word) for word in ("v_mov", "v_not", "s_nop")], [5500, 3000, 5500]
        )

    def test_long_listings_line_up_at_both_ends(self):
        pick, extra = random.Random(1), "v_not_b32 v9, 0\n" * 200
        body = "".join(
            f"v_{pick.choice(['add', 'mul', 'max'])}_f32 v1, v2, v3\n" for _ in range(3000)
        )
        plain = self.write(amdgpu(body), "a.s")
        for longer in extra + body, body + extra:
            text = self.view(plain, self.write(amdgpu(longer), "b.s"), "--listing")
            self.assertEqual(
                sum(line.count("_f32") == 2 for line in text.split("Line Live")[-1].split("\n")),
                3000,
            )

    def test_memory_does_not_follow_the_output(self):
        name = "k" * 20_000
        path = self.write(amdgpu("s_nop 0\n" * 10_000, name=name))  # 200 MB of rows
        options = limited(AS=128 << 20) if can_cap_memory() else {}
        self.run_tool("isa", path, "--listing", "--format", "csv", "-o", "/dev/null", **options)

    def test_a_write_that_fails_midway_keeps_the_old_file(self):
        path, old = self.write(amdgpu("v_mov_b32 v0, 0\n" * 50_000)), self.write("good", "out")
        for form in "text", "json", "csv", "html", "dot":
            arguments = ["isa", path, "--listing", "--format", form, "-o", old]
            self.assert_refused(arguments, "out", **limited(FSIZE=300_000))
            self.assertEqual((old.read_text(), len(list(self.dir.iterdir()))), ("good", 2))

    def test_a_line_of_another_source_file_is_remarked(self):
        head = '.file 1 "a.hip"\n.file 2 "b.h"\n'
        body = ".loc 1 7\ns_nop 0\n.loc 1 7\ns_nop 0\n.loc 2 7\ns_nop 0"
        self.assertEqual(self.column(head + amdgpu(body), "remark"), ["a.hip:7", "", "b.h:7", ""])

    def test_html(self):
        page = self.view(self.write(amdgpu(LOOP)), "--format", "html")
        links = set(re.findall(r'href="#([^"]+)"', page))
        self.assertEqual(links, {"f0-0", "f0-1"})
        self.assertLessEqual(links, set(re.findall(r' id="([^"]+)"', page)))
        self.assertIn("waits for line 5", page)

    def test_text_stays_text(self):
        name = '=<img src=x>"\x1b[31m'
        path = self.write(f"code for sm_80\nFunction : {name}\nMOV R0, <b>\x1b ;\nEXIT ;\n")
        for view in "text", "html", "dot":
            self.assertNotIn("\x1b", self.view(path, "--listing", "--format", view))
        self.assertNotRegex(self.view(path, "--format", "html"), "<img|<b>")
        self.assertIn('=<img src=x>\\"', self.view(path, "--format", "dot"))
        self.assertIn("'=<img", self.view(path, "--format", "csv"))
