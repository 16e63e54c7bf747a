"""The back end for the wide engine."""
