"""What players and servers can do. It knows nothing of Discord, HTTP or pictures."""
