"""`pytest --solver=X`: would a judge accept the program X, and if not, where is the fault?

README.md is the manual. It defines the terms, and gives the order in which the packages import.
"""
