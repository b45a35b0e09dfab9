"""Pupils' work on the course, which their class keeps so that it follows them."""
