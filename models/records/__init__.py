"""The plain values that pass between the stages, and the files that users give."""
