"""Scrapy's own commands, where this project changes them."""
