"""The wording of checked work: a message for each line, and the documents that hold them."""

from exactpca.explain.report.kinds import description, hint
from exactpca.explain.report.messages import Messages, feedback

__all__ = ["Messages", "description", "feedback", "hint"]
