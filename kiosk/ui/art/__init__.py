"""Pictures, each drawn in code at whatever size in pixels is asked for."""
