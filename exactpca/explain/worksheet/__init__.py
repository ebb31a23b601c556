"""Generated problems in words: on `paper`, as a `quiz`, and with the `hints` of a drill."""
