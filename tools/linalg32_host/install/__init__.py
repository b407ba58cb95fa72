"""Which files a board gets, and putting them there for good."""
