"""From HTML to blocks of text, links and metadata."""
