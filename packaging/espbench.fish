# Completion for fish. The tool answers from its own grammar (tool/cli/outline.hpp).
function __espbench_complete
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l typed (commandline --current-token --cut-at-cursor)
    set -l option (string match --regex --groups-only -- '^(--[^=]+)=' "$typed")
    set typed (string replace --regex -- '^--[^=]+=' '' "$typed")
    set -l answer ($words[1] --complete $words[2..] $option "$typed" 2>/dev/null)
    if test "$answer" = :files
        set answer (__fish_complete_path "$typed")
    end
    for line in $answer
        string join = -- $option $line
    end
end
complete --command espbench --no-files --arguments '(__espbench_complete)'
