"""Balance reports: one bot plays every seat, and what happens is counted and plotted."""
