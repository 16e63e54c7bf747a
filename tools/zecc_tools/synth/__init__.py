"""Area and clock estimates from Yosys."""
