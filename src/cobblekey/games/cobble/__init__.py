"""Cobble the Code: runs of Number Cards solve Action Cards on a shared grid."""
