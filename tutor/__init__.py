"""A terminal tutor for Bayes decision theory."""
