"""Words and sentences: which language, where they end, their stems and tags, and which paragraphs are prose."""
