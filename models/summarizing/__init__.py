"""Describe each topic and the whole site, and put the summary together."""
