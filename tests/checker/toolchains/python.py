"""Python, on the interpreter that runs pytest."""

import re
import sys

from checker.toolchains.base import Build, Toolchain, create_judged_program

ENCODING_DECLARATION = re.compile(r"^#.*coding[:=].*", re.MULTILINE)  # the copy is UTF-8
INTERPRETER = (sys.executable, "-X", "utf8")


class PythonToolchain(Toolchain):
    source_name = "main.py"

    def build_program(self) -> Build:
        source = self.write_source(ENCODING_DECLARATION.sub("#", self.text))
        return Build(create_judged_program([*INTERPRETER, source]))
