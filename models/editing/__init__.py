"""A language model as the summary's editor: the evidence that it gets, its reply, the checks, and the result."""
