"""Fixed-against-random t-tests on power traces that are modelled from the RTL's toggles."""
