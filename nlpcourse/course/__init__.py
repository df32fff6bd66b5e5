"""The curriculum, and the student's workspace."""
