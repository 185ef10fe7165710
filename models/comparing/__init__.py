"""What changed since an earlier run: its pages matched with today's, its topics kept, and the edits quoted."""
