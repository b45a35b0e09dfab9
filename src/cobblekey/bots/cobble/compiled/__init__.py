"""The playouts behind Cobble's ``master``."""
