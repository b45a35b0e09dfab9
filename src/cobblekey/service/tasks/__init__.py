"""Slow work for routes. A server runs it in a worker process, so it imports no route."""
