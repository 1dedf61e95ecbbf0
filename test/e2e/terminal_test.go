//go:build e2e && linux

package e2e

import (
	"errors"
	"io"
	"strings"

	"github.com/creack/pty"
)

// terminal is a pseudo-terminal that controls a running machine.
type terminal struct {
	m *machine
	// keyboard and screen are the two directions of the terminal's master side.
	keyboard io.Writer
	screen   io.Reader
	// unread is what was shown after the last match, without carriage returns.
	unread string
}

// terminal starts a script with all three streams on a terminal.
func (m *machine) terminal(script string) *terminal {
	m.t.Helper()
	master, slave, err := pty.Open()
	if err != nil {
		cannotRun(m.t, "it needs a pseudo-terminal: "+err.Error())
	}
	m.t.Cleanup(func() { m.must(master.Close()) })
	m.must(pty.Setsize(master, &pty.Winsize{Rows: 50, Cols: 200}))

	cmd := m.command("export TERM=xterm-256color\n"+script, "--ctty")
	cmd.Stdin, cmd.Stdout, cmd.Stderr = slave, slave, slave
	m.must(errors.Join(cmd.Start(), slave.Close()))
	// The test's context ends before its clean-up, which kills the machine.
	m.t.Cleanup(func() { _ = cmd.Wait() })
	return &terminal{m: m, keyboard: master, screen: master}
}

func (term *terminal) send(keys string) {
	term.m.t.Helper()
	_, err := io.WriteString(term.keyboard, keys)
	term.m.must(err)
}

// expect waits until text is shown, and returns what came before it. Reading
// fails once the machine has ended, at its deadline if not before.
func (term *terminal) expect(text string) string {
	term.m.t.Helper()
	buf := make([]byte, 4096)
	for {
		if before, after, found := strings.Cut(term.unread, text); found {
			term.unread = after
			return before
		}
		n, err := term.screen.Read(buf)
		if err != nil {
			term.m.t.Fatalf("the terminal never showed %q (%v); it showed:\n%s", text, err, term.unread)
		}
		term.unread += strings.ReplaceAll(string(buf[:n]), "\r", "")
	}
}
