"""Key phrases: one method a module, all ranking the candidates of `table`."""
