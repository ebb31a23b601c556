"""Poses problems in a terminal, and checks each line as it is typed."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress

import click

from exactpca.check.findings import Finding
from exactpca.cli.output import terminal_width
from exactpca.explain.prose import listed, say
from exactpca.explain.report import Messages
from exactpca.explain.style import Style, StyleOptions
from exactpca.explain.worksheet.hints import next_step
from exactpca.explain.worksheet.paper import posed, solved
from exactpca.generate.exercise import Exercise
from exactpca.generate.progress import Progress
from exactpca.model.document import Block, Document, Heading, Paragraph
from exactpca.render.formats import render_text

_HELP = say(
    "Type one result a line, in a form such as lambda1=6, v1=(2,1)/sqrt(5) or S=[[5,2],[2,2]]."
    " Steps on the way are checked too. Type hint for a hint, skip for the solution, or quit."
)
_PROMPT = "> "


class Drill:
    def __init__(self, exercises: Sequence[Exercise], style: StyleOptions) -> None:
        self._exercises, self._style = exercises, Style(**style)
        self._is_typed = sys.stdin is not None and sys.stdin.isatty()
        self._has_ended = False
        if self._is_typed:
            with suppress(ImportError):
                import readline  # noqa: F401 (gives `input` line editing and history)

    def run(self) -> None:
        _show([_HELP])
        results: list[bool] = []
        for number, exercise in enumerate(self._exercises, 1):
            heading = Heading(f"Problem {number} of {len(self._exercises)}")
            _show([heading, *posed(exercise, self._style)], spaced=True)
            results.append(self._work(Progress(exercise)))
            _show([Heading("Solution", 2), *solved(exercise, self._style)], spaced=True)
            if number < len(self._exercises) and self._is_typed and not self._has_ended:
                # The next problem would push the solution off the screen.
                self._read("\nPress Enter for the next problem. ")
            if self._has_ended:
                break
        _show([say("You solved {} of {}.", str(sum(results)), str(len(results)))], spaced=True)

    def _read(self, prompt: str) -> str:
        try:
            typed = input(prompt).strip() if sys.stdin else "quit"
        except EOFError:
            click.echo()
            typed = "quit"
        except UnicodeDecodeError:
            raise click.UsageError("The answers must be text in the terminal's encoding.") from None
        else:
            if not self._is_typed:
                click.echo(typed.encode(errors="replace").decode())
        self._has_ended = typed.lower() in ("quit", "exit", "q")
        return typed

    def _work(self, progress: Progress) -> bool:
        """Whether the student finds every answer."""
        messages = Messages(progress.exercise.checker.answers, self._style.decimals)
        hinted: Finding | None = None
        told: list[str] = []
        while progress.open:
            if progress.open != told:
                _show([say("To find: {}.", listed(told := progress.open))], spaced=True)
            typed = self._read(_PROMPT)
            if self._has_ended or typed.lower() in ("skip", "solution", "next"):
                return False
            if typed.lower() == "help":
                _show([_HELP])
            elif typed.lower() not in ("hint", "?"):
                for finding in progress.add(typed) if typed.partition("#")[0] else ():
                    _show([_verdict(finding, progress, messages)])
            elif progress.error is None:
                step = next_step(progress.exercise.worked.derivation, progress.next_step)
                _show([Paragraph(step, "Hint.")])
            elif hinted is not progress.error:
                hint = messages.hint(hinted := progress.error, True)
                _show([say("Hint. {} Type hint again to be told more.", hint)])
            else:
                _show([Paragraph(messages.of(progress.error))])
        _show([say("That is the whole answer.")])
        return True


def _verdict(finding: Finding, progress: Progress, messages: Messages) -> Paragraph:
    """It never gives a value away."""
    match finding.verdict:
        case "exact" | "rounded" if progress.lacks_length(finding):
            return say("{} points the right way. Now give it as a unit vector.", finding.name)
        case "exact":
            return say("{} is right.", finding.name)
        case "rounded":
            return say("{} is right, as rounded.", finding.name)
        case "wrong":
            return say("{} is not right. Try again, or type hint.", finding.name)
        case "carried" if finding.name in progress.right:
            return say("{} follows from your rounded values.", finding.name)
        case "carried":
            return say("{} follows from an earlier line that is wrong. Redo both.", finding.name)
    return Paragraph(messages.hint(finding, True))


def _show(blocks: Iterable[Block], spaced: bool = False) -> None:
    document = Document("", tuple(blocks))
    lines = render_text(document, "text", standalone=False, width=terminal_width())
    click.echo("\n" * spaced + lines, nl=False)
