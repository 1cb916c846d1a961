"""A class over SSH: the roster, the server, a process for each connection, and the gradebook."""
