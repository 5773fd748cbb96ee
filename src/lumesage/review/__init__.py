"""The clinicians' review: what they are shown, and what comes of their labels."""
