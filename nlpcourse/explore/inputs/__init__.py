"""Default data for the explorers, and conversion of the data that a student passes."""
