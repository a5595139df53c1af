"""What the daemon does first with a database that was restored from a backup."""
