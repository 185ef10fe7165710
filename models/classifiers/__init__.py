"""The papers' classifiers as data."""
