# Bash completion. Commands, options and metrics come from the program, so they are always current.

_kernscope_words() {
    local program=$1 command=$2 previous=$3
    case $previous in
    --format | --output-format)
        "$program" "$command" --help | grep -e '--format' | grep -owE 'text|json|csv|html|db|dot'
        ;;
    -n | --normal-unit) [[ $command == profile ]] || echo per_kernel per_wave per_cycle per_second ;;
    -t | --time-unit) echo s ms us ns ;;
    --arch | --list-metrics) "$program" analyze --list-metrics '?' 2>&1 | sed 's/.* it has //; s/,//g' ;;
    -b | --block | explain)
        "$program" analyze --list-metrics gfx950 --format csv | cut -d, -f2 | tail -n +2
        ;;
    catalog) echo export verify check reference ;;
    esac
}

_kernscope() {
    local program=$1 current=$2 previous=$3 command=${COMP_WORDS[1]} words
    if ((COMP_CWORD == 1)); then
        words=$("$program" --help | awk '/^  [a-z]/ { print $1 }')
    elif [[ $current == -* ]]; then
        words=$("$program" "$command" --help 2>/dev/null | grep -oE -e '--[a-z][a-z-]+')
    else
        words=$(_kernscope_words "$program" "$command" "$previous" 2>/dev/null)
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _kernscope kernscope
