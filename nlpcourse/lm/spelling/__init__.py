"""Spelling correction with the noisy channel model."""
