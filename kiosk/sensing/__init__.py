"""Runs a camera and the watcher: in a child process when live, inline for clips and tests."""
