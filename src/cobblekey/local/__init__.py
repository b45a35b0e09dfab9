"""What stands in for the server on the static site. It runs in the browser, under Pyodide."""
