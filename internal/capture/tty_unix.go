//go:build unix

package capture

import (
	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"github.com/runctx/runctx/internal/snapshot"
)

func terminals() snapshot.TTY {
	tty := snapshot.TTY{Stdin: term.IsTerminal(0), Stdout: term.IsTerminal(1), Stderr: term.IsTerminal(2)}
	if tty.Stdin {
		// The call fails on a terminal that does not control this process, where
		// no job control applies.
		foreground, err := unix.IoctlGetInt(0, unix.TIOCGPGRP)
		own, _ := unix.Getpgid(0)
		tty.Background = err == nil && foreground != own
	}
	return tty
}

func windowsBuild() int { return 0 }
