"""Completion for bash and for zsh."""

import re
from shlex import quote

from help_text import Argument, Command, Program

# These go to Clang before any option is parsed, so --help has them only in its footer.
COMPILERS = {"cc": "Stand in for Clang, and build with probes", "c++": "The same for C++"}

BASH = r"""# Completion of logicov for bash, derived from its --help.

# Offers those of the words that complete the last item of a list with commas.
_logicov_offer() {
  local last=${current##*,}
  mapfile -t COMPREPLY < <(compgen -P "${current%"$last"}" -W "$1" -- "$last")
}

_logicov() {
  local current=$2 previous=$3 word
  COMPREPLY=()
  # Bash makes three words of --option=value.
  if [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi
  if [[ $current == = ]]; then current=''; fi
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if [[ $word == -- ]]; then
      compopt -o default
      return
    fi
  done
  if ((COMP_CWORD == 1)); then
    _logicov_offer @TOP@
    return
  fi
  case "${COMP_WORDS[1]} $previous $current" in
@CASES@
    *) compopt -o default ;;
  esac
}

complete -F _logicov logicov
"""

ZSH = r"""#compdef logicov
# Completion of logicov for zsh, derived from its --help.

if ((CURRENT == 2)); then
  local -a subcommands=(
@TOP@
  )
  _describe command subcommands
  return
fi
shift words
((CURRENT--))
case $words[1] in
@CASES@
  *) _files ;;
esac
"""


def names_in(command: Command) -> list[str]:
    return [name for option in command.options for name in option.names]


def bash_action(option: Argument) -> str:
    if option.choices:
        return f"_logicov_offer {quote(' '.join(option.choices))}"
    if option.takes_folder:
        return "compopt -o dirnames"
    return "compopt -o default" if option.takes_file else ":"


def bash_completion(program: Program) -> str:
    cases = []
    for command in program.commands:
        for option in command.options:
            if option.value:
                patterns = " | ".join(f"'{command.name} {name} '*" for name in option.names)
                cases.append(f"    {patterns}) {bash_action(option)} ;;")
        cases.append(f"    '{command.name} '*' -'*) _logicov_offer {quote(' '.join(names_in(command)))} ;;")
    top = [command.name for command in program.commands] + list(COMPILERS) + names_in(program.top)
    return BASH.replace("@TOP@", quote(" ".join(top))).replace("@CASES@", "\n".join(cases))


def zsh_text(text: str) -> str:
    return re.sub(r"[][:\\]", r"\\\g<0>", text)


def zsh_action(option: Argument) -> str:
    if option.choices:
        values = " ".join(option.choices)
        return f"_sequence compadd - {values}" if option.is_repeatable else f"({values})"
    if option.takes_folder:
        return "_files -/"
    return "_files" if option.takes_file else " "


def zsh_specifications(command: Command) -> list[str]:
    specifications = []
    for option in command.options:
        value = f":{zsh_text(option.value)}:{zsh_action(option)}" if option.value else ""
        for name in option.names:
            joint = "" if not value else "=" if name.startswith("--") else "+"
            star = "*" if option.is_repeatable else ""
            specifications.append(f"{star}{name}{joint}[{zsh_text(option.description)}]{value}")
    return specifications + (["*:file:_files"] if command.positionals else [])


def zsh_completion(program: Program) -> str:
    top = {command.name: command.summary for command in program.commands} | COMPILERS
    top |= {name: option.description for option in program.top.options for name in option.names}
    cases = [
        " \\\n      ".join([f"  {command.name}) _arguments -S", *map(quote, zsh_specifications(command))])
        + " ;;"
        for command in program.commands
    ]
    entries = [f"    {quote(f'{name}:{summary}')}" for name, summary in top.items()]
    return ZSH.replace("@TOP@", "\n".join(entries)).replace("@CASES@", "\n".join(cases))
