"""Judges hand work. It gives structured findings; `explain.report` puts them into words.

- `claims`, `sides`: what a line says, with the room that its decimals leave;
- `answers`, `frame`, `subspace`: every right answer, given the student's own choices so far;
- `carry`: the rules run again from the student's own values;
- `mistakes`: the named slips; `evidence`: what to show where none fits;
- `checker`: all of these, line by line.
"""
