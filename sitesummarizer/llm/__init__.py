"""The user's own language model. The brief and the checks of its reply are pure, and live in models/editing/."""
