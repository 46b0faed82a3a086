#compdef espbench
# Completion for zsh. The tool answers from its own grammar (tool/cli/outline.hpp).
local -a typed=("${(@)words[2,CURRENT-1]}") answer
if compset -P 1 '--*='; then typed+=("${IPREFIX%=}"); fi
answer=(${(f)"$(${~words[1]} --complete "${typed[@]}" "$PREFIX" 2>/dev/null)"})
if [[ $answer == :files ]]; then
    _files
else
    answer=(${${answer%$'\t'}/$'\t'/:})
    _describe espbench answer
fi
