# Completes planform's subcommands and options from its own --help, and otherwise file names.
_planform() {
    local word=${COMP_WORDS[COMP_CWORD]} subcommands subcommand=() choices=
    subcommands=$("$1" --help 2>/dev/null | sed -n '/^Opens/,/^Exit/s/^  \([a-z][a-z-]*\) .*/\1/p')
    if grep -qxF -- "${COMP_WORDS[1]}" <<<"$subcommands"; then
        subcommand=("${COMP_WORDS[1]}")
    fi
    if [[ $word == -* ]]; then
        choices=$("$1" "${subcommand[@]}" --help 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z0-9-]*\).*/\2/p')
    elif ((COMP_CWORD == 1)); then
        choices=$subcommands
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
    if ((COMP_CWORD == 1)); then
        compopt -o filenames -o plusdirs 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -X '!*.plan' -- "$word")
    fi
}
complete -o default -F _planform planform
