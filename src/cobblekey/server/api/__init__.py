"""The HTTP routes and the live socket."""
