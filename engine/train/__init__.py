"""Trains the LoRA adapter that teaches a Llama backbone to write plans."""

import os

# OpenMP reads this when torch is imported. With its default, threads spin at every barrier, and
# one other busy process makes a step ten times slower.
os.environ.setdefault("GOMP_SPINCOUNT", "1000")
