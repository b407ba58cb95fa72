"""The failures that the command line reports in one line."""


class UserError(Exception):
    """Something the user can put right. The message is one line and says what to do."""
