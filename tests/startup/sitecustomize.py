"""Runs at the start of every Python process that a test's workspace starts."""

import atexit
import gc
import os

# The tests start hundreds of short processes, which would spend a fifth of their time collecting
# garbage while they import and as they exit.
gc.set_threshold(50_000)
atexit.register(gc.freeze)

# An installed package has a `.pth` file that does this.
if os.environ.get("RUNS_CHECKOUT_CODE"):
    import lumesage_dvc  # noqa: F401
