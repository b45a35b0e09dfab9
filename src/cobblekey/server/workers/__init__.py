"""Process pools, so that no bot, hint, slow card or PDF holds up a table."""
