"""Everything that generates, builds, measures or checks zecc. The product imports none of it."""
