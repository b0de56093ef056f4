"""What a server's admins use: set-up, status, and removing members."""
