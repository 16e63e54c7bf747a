"""The formulas of the prime engine."""
