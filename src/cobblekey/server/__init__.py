"""The web app. Bot workers import this package, so it imports nothing itself."""
