"""The one document as PDF, LaTeX and CSV. In each, every user's or model's word stays text."""
