"""The game in a player's words. The scoreboard and the terminal share these."""
