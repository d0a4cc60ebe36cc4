"""`pytest --solver=X`: would a judge accept the program X, and if not, what must change?

`check` runs the program on three `levels` of input. At the first level that fails, `diagnosis`
searches the catalogue of `mistakes` for one whose `model` reproduces the program's outputs.
"""
