// This program is built in a module of its own.
package main

import (
	"fmt"
	"os"

	"github.com/runctx/runctx"
)

func main() {
	os.Setenv("TMUX", "/rewritten,9,9")
	os.Setenv("TMUX_PANE", "%99")
	os.Setenv("TERM_PROGRAM", "iTerm.app")
	show()
	runctx.Reset()
	show()
}

func show() {
	f := runctx.Current()
	fmt.Printf("%v %q %q | %v %q %q %q | %v\n", runctx.InsideTmux(), runctx.LeaderPaneID(), runctx.TmuxSocket(),
		f.Tmux, f.LeaderPane, f.TmuxSocket, runctx.Capture().Env["TMUX_PANE"], runctx.InITerm2())
}
