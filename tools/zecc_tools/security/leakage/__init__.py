"""TVLA: fixed-against-random t-tests on power traces modelled from the RTL's toggles."""
