"""Bitwuzla as a command that speaks SMT-LIB. Its package on PyPI has only the library."""

import sys
from importlib import import_module

if __name__ == "__main__":
    if "--help" in sys.argv:
        print("usage: bitwuzla --lang smt2 < commands")
    else:
        bitwuzla = import_module("bitwuzla")
        bitwuzla.Parser(bitwuzla.TermManager(), bitwuzla.Options()).parse("<stdin>")
