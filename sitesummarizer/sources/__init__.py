"""Folders and archives, which answer a crawl's requests in place of the live site, and the saving of a crawl."""
