"""Does what the package's `.pth` file does, for tests that run the checkout's code."""

import lumesage_dvc  # noqa: F401
