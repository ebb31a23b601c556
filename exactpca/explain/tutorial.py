"""Several problems in one document, with a derivation in front and questions behind."""

from collections.abc import Sequence

from exactpca.derive.reconcile import Worked
from exactpca.explain.prose import led, say
from exactpca.explain.questions import question, short_answer
from exactpca.explain.style import Style
from exactpca.explain.topics.lesson import Lesson
from exactpca.model.document import Block, Document, Heading, Numbered, Paragraph

Blocks = tuple[Block, ...]


def answered_question(worked: Worked, style: Style) -> Blocks:
    return led("", [*question(worked, style), Paragraph(short_answer(worked, style))])


def whole_tutorial(
    title: str, lesson: Lesson | None, examples: Sequence[Blocks], questions: Sequence[Blocks]
) -> Document:
    """Each example starts with a heading of level 2."""
    title = title or (lesson.title if lesson else "Worked Examples")
    blocks: list[Block] = [Heading(title)]
    if lesson:
        blocks.append(lesson.opening)
        if examples and title != lesson.title:
            blocks.append(Heading(lesson.title, 2))
        blocks += lesson.body
    blocks += [block for example in examples for block in example]
    if lesson:
        blocks += [Heading("Summary", 2)] * bool(examples)
        blocks += lesson.takeaway
    if questions:
        blocks += [
            Heading("Check Your Understanding", 2),
            say("Work each question before you read its answer."),
            Numbered(tuple(questions)),
        ]
    return Document(title, tuple(blocks))
