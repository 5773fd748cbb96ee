"""What several steps share: how a job starts and fails, and how it reads inputs and makes calls."""
