"""What a site says about a query: from its words, through the pages that match, to passages and subjects."""
