"""Verilator's line and toggle coverage of the RTL, under the soak's own stream of commands."""
