"""Measurements of speed, memory and accuracy. Run each from the repository root, when idle."""
