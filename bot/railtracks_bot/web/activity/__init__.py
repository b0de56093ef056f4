"""The browser board as a Discord Activity: logging in, and the room of those who have."""
