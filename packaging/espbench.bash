# Completion for bash. The tool answers from its own grammar (tool/cli/outline.hpp).
_espbench() {
    local word words=() answer
    # bash makes three words of --option=value, and the tool takes two.
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $word == = ]] || words+=("$word")
    done
    answer=$("${1/#\~/$HOME}" --complete "${words[@]}" "$2" 2>/dev/null)
    COMPREPLY=()
    if [[ $answer == :files ]]; then
        compopt -o default
    elif [[ -n $answer ]]; then
        mapfile -t COMPREPLY < <(cut -f 1 <<<"$answer")
    fi
}
complete -F _espbench espbench
