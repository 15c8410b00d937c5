"""People, competitions and records, as frozen values and pure functions."""
