"""Smoothers, which turn n-gram counts into probabilities."""
