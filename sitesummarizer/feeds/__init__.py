"""The summary as files: which feeds a run writes, their formats, and their storage."""
