"""The search behind ``medium`` and ``hard``. Only the modules in here load NumPy and Numba."""
