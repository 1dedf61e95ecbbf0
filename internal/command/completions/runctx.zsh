#compdef runctx
# Completion of runctx for zsh. It works from $fpath, and when sourced.
_runctx() {
	local -a found
	found=(${(f)"$(runctx __complete "${(@)words[2,CURRENT]}")"})
	if (( $#found )); then compadd -a found; else _files; fi
}
if [[ $funcstack[1] == _runctx ]]; then _runctx "$@"; else compdef _runctx runctx; fi
