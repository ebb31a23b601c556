"""All the wording: a trace or a check becomes a `Document`. Its numbers come from below."""
