"""The parts of the random walk: devices, what is expected of them, and the steps."""
