"""What follows from a class's groups: their cards and help, and who sits where."""
