"""The quality benchmark, on saved copies of ordinary sites. It knows only the public command and its JSON."""
