"""The game and its face. All of this package is internal; see docs/commands.md for what is not."""
