"""What the HTML report works out from a summary. The templates draw it."""
