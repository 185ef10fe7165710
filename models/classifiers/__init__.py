"""The papers' classifiers as data, and the training of replacements."""
