# Completion of runctx for fish.
function __runctx_complete
    set -l typed (commandline -ct)
    set -l found (runctx __complete (commandline -opc)[2..] "$typed")
    if set -q found[1]
        printf '%s\n' $found
    else
        __fish_complete_path "$typed"
    end
end
complete -c runctx -f -a '(__runctx_complete)'
