"""Utilities that every package uses: arrays, validation, optimisation and translation."""
