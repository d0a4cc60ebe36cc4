"""`pytest --solver=X`: would a judge accept the program X, and if not, where is the fault?

One of the `toolchains` builds a `program`, which `check` runs on the `levels` of input. At the
first level that fails, an `investigation` gathers the four parts of the `report`:

- the smallest failing input, by `shrinking`;
- the step, by `steps` from the `probes`, or else by `bisection`;
- the source lines, by `findings`;
- a `diagnosis`: the catalogued `mistakes` whose `model` reproduces the program's outputs.

*The rule* is the algorithm of `reference.py`. A *deviation* is a difference from it that only a
later level tests.
"""
