"""The default key sentences."""
