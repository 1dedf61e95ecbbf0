# Completion of runctx for bash.
_runctx() {
	# shellcheck disable=SC2207 # Candidates are single words.
	COMPREPLY=($(runctx __complete "${COMP_WORDS[@]:1:COMP_CWORD}"))
}
complete -o default -F _runctx runctx
