"""General derivations: one module a topic, and `lesson` to set a topic out with a problem."""

TOPICS = ("projected-variance", "lagrange", "svd-covariance", "centering")
