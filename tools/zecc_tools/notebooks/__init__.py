"""Runs the notebooks off a board, and keeps their data in step with the rest of the project."""

from zecc_hw import ROOT

NOTEBOOKS = ROOT / "notebooks"
