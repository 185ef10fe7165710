"""Score clusterings against a user's labels."""
