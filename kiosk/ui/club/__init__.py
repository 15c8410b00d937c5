"""The regulars, the knock-out and the league."""
