"""The game as frozen values and pure functions. Throws are inputs: nothing here rolls a die."""
