"""The playouts behind League's ``master``."""
