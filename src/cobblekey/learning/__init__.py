"""What teaches Python: puzzles, and a lesson's deck and quiz."""
