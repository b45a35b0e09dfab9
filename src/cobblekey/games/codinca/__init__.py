"""Codinca: switch and flip sixteen tiles until your four match each of your secret keys."""
