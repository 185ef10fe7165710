"""The figures of docs/benchmarks.md. Run each module with `python -m benchmarks.NAME`."""
