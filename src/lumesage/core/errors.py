"""The one error that is shown to users as a message, with no traceback."""


class UserError(Exception):
    """Something the user can put right. The message says what is wrong, where, and the fix."""
