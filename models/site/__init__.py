"""What only the whole site shows: its template, duplicates, links, service pages and outline."""
