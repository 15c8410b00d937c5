"""Runs a camera and the tracker: in a child process when live, inline for clips and tests."""
