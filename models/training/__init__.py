"""Fit replacements for the classifiers from labelled examples."""
