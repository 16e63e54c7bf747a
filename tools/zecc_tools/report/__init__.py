"""Measures every profile, and sets the figures beside the published ones."""
