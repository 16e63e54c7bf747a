"""What the tests share: oracles, vectors, and ways to reach the core."""
