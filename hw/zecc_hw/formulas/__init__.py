"""Curve formulas, written once over abstract field elements."""
