"""The server under load, on loopback, with clients on real sockets."""
