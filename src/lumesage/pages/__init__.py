"""Rendering, OCR, and lab rows rebuilt from the boxes."""
