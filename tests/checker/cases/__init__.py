"""The inputs that a program is run on."""
