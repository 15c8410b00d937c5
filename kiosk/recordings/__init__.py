"""What the referee was given in a game, with no pictures: kept, replayed, and counted."""
