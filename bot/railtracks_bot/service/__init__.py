"""The running process: its connection, chores, logs and health."""
