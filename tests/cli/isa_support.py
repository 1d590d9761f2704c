"""What the tests of `kernscope isa` share. Every listing in them is synthetic."""

from support import Case

SASS_END = "EXIT ;\n.L_x_99:\nBRA `(.L_x_99);\nNOP;\nNOP;\n"


def amdgpu(body, arch="gfx1100", name="k", end="s_endpgm\n"):
    head = f'.amdgcn_target "amdgcn-amd-amdhsa--{arch}"\n' if arch else ""
    return f"{head}.type {name},@function\n{name}:\n{body.strip()}\n{end}"


def sass(body, name="k", registers=None, arch=None, end=SASS_END):
    head = f".target {arch}\n" if arch else ""
    head += f'.section .text.{name},"ax",@progbits\n'
    head += f'.sectioninfo @"SHI_REGISTERS={registers}"\n' if registers else ""
    return f"{head}{name}:\n{body.strip()}\n{end}"


def nonzero(counts):
    return {key: count for key, count in counts.items() if count}


class IsaCase(Case):
    def write(self, text, name="k.s"):
        path = self.dir / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def functions(self, text, *args, **options):
        return self.json("isa", self.write(text), "--listing", *args, **options)["functions"]

    def function(self, text, *args, **options):
        (function,) = self.functions(text, *args, **options)
        return function

    def column(self, text, key, *args):
        """One field of each instruction."""
        return [line[key] for line in self.function(text, *args)["listing"]]

    def rules(self, text):
        return [finding["rule"] for finding in self.function(text)["findings"]]
