"""The spreadsheet formats that a deck can be saved in."""
