"""The simulated camera, the hand that throws under it, and players who play themselves."""
