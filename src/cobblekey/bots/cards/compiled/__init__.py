"""What the compiled playouts of both card games share. Only a search loads NumPy and Numba."""
