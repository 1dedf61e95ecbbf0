package detect

import "strings"

// These facts are the literal tests that scripts make. They do not ask whether a
// variable was inherited; multiplexer, pane and terminal do.

func (d *Detector) tmux() Finding {
	if d.has("TMUX") {
		return found(True, d.show("TMUX"))
	}
	return found(False, "TMUX is not set")
}

func (d *Detector) tmuxSocket() Finding {
	f := d.variable("TMUX")
	f.Value, _ = SplitTmux(f.Value)
	return f
}

// SplitTmux splits a value of TMUX, "socket,pid,session". The socket's path may
// itself hold commas.
func SplitTmux(value string) (socket, pid string) {
	socket = value
	for range 2 {
		end := strings.LastIndexByte(socket, ',')
		if end < 0 || strings.Trim(socket[end+1:], "-0123456789") != "" {
			break
		}
		socket, pid = socket[:end], socket[end+1:]
	}
	return socket, pid
}

func (d *Detector) iterm2() Finding {
	switch {
	case d.env("TERM_PROGRAM") == "iTerm.app":
		return found(True, d.show("TERM_PROGRAM"))
	case d.has("ITERM_SESSION_ID"):
		return found(True, d.show("ITERM_SESSION_ID"))
	case d.Value(Terminal) == "iterm2":
		return found(True, d.why(Terminal))
	}
	return found(False, "iTerm2's variables are not set, and it is not the terminal")
}
