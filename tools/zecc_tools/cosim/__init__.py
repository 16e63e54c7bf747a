"""Builds programs for the Cortex-A9, and runs them in QEMU against the Verilated core."""
