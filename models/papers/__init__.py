"""The 2004 and 2008 papers' methods. Only the presets, `evaluate` and `train` use them."""
