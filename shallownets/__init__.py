"""The terminal commands around the course."""
