"""The scoreboard and its parts."""
