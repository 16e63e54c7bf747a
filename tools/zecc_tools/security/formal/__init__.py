"""Proofs about the RTL, with SymbiYosys. The properties are in hw/formal."""
