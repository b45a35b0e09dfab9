"""What every game shares: states, views, moves, errors and records. It names no game."""
