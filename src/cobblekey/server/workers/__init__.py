"""Process pools, so that no bot, hint or PDF holds up a table."""
