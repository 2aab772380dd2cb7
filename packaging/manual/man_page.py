"""logicov(1), in roff."""

import re
from dataclasses import replace

from help_text import Argument, Command, Program

CLOSING = r""".SH EXIT STATUS
.TP
0
Done, whatever the verdicts.
.TP
1
A check that you asked for failed.
.TP
2
Bad usage or input.
.TP
3
A fault of logicov's.
.SH ENVIRONMENT
.TP
.BR LOGICOV_CRITERIA ", " LOGICOV_LOOP_BOUND
The criteria that \fBlogicov cc\fR and \fBlogicov c++\fR place probes for, with commas (default: mcdc),
and the loop bound for cpc.
.TP
.B LOGICOV_TRACE_DIR
Where a program with probes writes its traces (default: logicov\-traces).
.SH EXAMPLES
.EX
logicov generate thermostat.c \-o out \-\- \-Iinclude
cmake \-S out \-B out/build && cmake \-\-build out/build
ctest \-\-test\-dir out/build
logicov query thermostat.c:20
logicov table \(aq(x || y) && z\(aq
.EE
.SH SEE ALSO
.BR clang (1),
.BR cmake (1),
.BR ctest (1).
The full manual and the samples are in \fIshare/doc/logicov\fR under the installation's prefix.
"""


def roff(text: str) -> str:
    """One line of text, with its `code` in bold."""
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq")
    return r"\&" + re.sub(r"`([^`]*)`", r"\\fB\1\\fR", text)


def term(argument: Argument) -> str:
    names = ", ".join(rf"\fB{roff(name)}\fR" for name in argument.names)
    dots = "..." if argument.is_repeatable and not argument.names else ""
    return f"{names} " * bool(names) + rf"\fI{roff(argument.value)}\fR{dots}"


def entry(argument: Argument) -> str:
    notes = [argument.description.rstrip(".")]
    if argument.choices and not all(choice in argument.description for choice in argument.choices):
        notes.append("Values: " + ", ".join(argument.choices))
    if argument.is_repeatable and argument.names:
        notes.append("May be repeated")
    return f".TP\n{term(argument)}\n{roff('. '.join(notes))}.\n"


def synopsis(command: Command) -> str:
    words = [term(one) if one.is_required else f"[{term(one)}]" for one in command.positionals]
    words += [
        term(replace(option, names=option.names[:1])) for option in command.options if option.is_required
    ]
    return " ".join([rf"\fBlogicov {command.name}\fR", *words, r"[\fIOPTIONS\fR]"])


def section(command: Command) -> str:
    arguments = command.positionals + [option for option in command.options if "--help" not in option.names]
    footer = f".PP\n{roff(command.footer)}\n" if command.footer else ""
    return f".SS {command.name}\n{roff(command.summary)}.\n{''.join(map(entry, arguments))}{footer}"


def man_page(program: Program) -> str:
    top = program.top
    return (
        f'.TH LOGICOV 1 "" "{program.version}" "User Commands"\n.nh\n.ad l\n'
        ".SH NAME\nlogicov \\- generate tests for MC/DC and other coverage criteria\n"
        ".SH SYNOPSIS\n" + "\n.br\n".join(map(synopsis, program.commands)) + "\n"
        f".SH DESCRIPTION\n{roff(top.summary)}\n.PP\n{roff(top.footer)}\n"
        f".SH OPTIONS\n{''.join(map(entry, top.options))}"
        f".SH COMMANDS\n{''.join(map(section, program.commands))}{CLOSING}"
    )
