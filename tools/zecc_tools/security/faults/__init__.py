"""Single-bit flips in the simulated core, during whole calls of libzecc."""
