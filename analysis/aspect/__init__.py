"""The aspect measures in a study: stored word lists, passages and parses."""
