# Bash completion for dupflag. Option names are read from the program's own help.

_dupflag_values() {
    case $1 in
    -m | --mode) echo exact bloom ;;
    --ignore) echo case spaces accents punctuation leading-zeros ;;
    --blank-keys) echo match distinct ;;
    --keep) echo first last ;;
    --rows) echo all repeats groups unique none ;;
    esac
}

_dupflag() {
    # shellcheck disable=SC2034 # _init_completion sets all five.
    local cur prev words cword split
    _init_completion -s || return

    local choices prefix=''
    if ((cword == 1)); then
        choices='check profile history --help --version'
    elif [[ $cur == -* ]]; then
        choices=$("${1/#\~/$HOME}" "${words[1]}" --help 2>/dev/null |
            sed -nE 's/^  (-., )?(--[a-z-]+).*/\2/p')
    else
        choices=$(_dupflag_values "$prev")
    fi
    if [[ -z $choices ]]; then
        _filedir
        return
    fi

    if [[ $prev == --ignore && $cur == *,* ]]; then
        prefix=${cur%,*},
        cur=${cur##*,}
    fi
    mapfile -t COMPREPLY < <(compgen -P "$prefix" -W "$choices" -- "$cur")
}

complete -F _dupflag dupflag
