# Source this from .bashrc, .zshrc or .profile. Then "ls | copy" reaches the
# clipboard of the machine that you sit at.
case $(runctx get clipboard) in
pbcopy) copy() { pbcopy; } ;;
wl-copy) copy() { wl-copy; } ;;
xclip) copy() { xclip -selection clipboard; } ;;
xsel) copy() { xsel --clipboard --input; } ;;
clip.exe) copy() { clip.exe; } ;;
tmux) copy() { tmux load-buffer -w -; } ;;
osc52)
	case $TERM in
	tmux*) copy_format='\033Ptmux;\033\033]52;c;%s\a\033\\' ;;
	screen*) copy_format='\033P\033]52;c;%s\a\033\\' ;;
	*) copy_format='\033]52;c;%s\a' ;;
	esac
	# shellcheck disable=SC2059 # The format is one of the three above.
	copy() { printf "$copy_format" "$(base64 | tr -d '\n')" >&2; }
	;;
*) copy() { echo 'copy: no route to a clipboard; see "runctx explain clipboard"' >&2 && false; } ;;
esac
