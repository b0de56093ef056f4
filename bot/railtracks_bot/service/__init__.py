"""The running process: its connection, recurring jobs, logs and health."""
