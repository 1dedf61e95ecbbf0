//go:build e2e && linux

package e2e

import (
	"strings"
	"testing"
)

func TestReportIsColouredOnlyOnATerminal(t *testing.T) {
	sh := newMachine(t, "bash").shell(bash)
	for _, c := range []struct{ before, after, color string }{
		{"", "", "256"},
		{"", " | cat", "none"},
		{"NO_COLOR=1 ", "", "none"},
	} {
		sh.observe(c.before + "observe" + c.after).want(facts{"color": c.color})
		line := c.before + "runctx report" + c.after
		shown := sh.run(line)
		if !strings.Contains(shown, "can.prompt") || strings.Contains(shown, "\x1b") != (c.color != "none") {
			t.Errorf("%s: want a report with the colour %s, got %q", line, c.color, shown)
		}
	}
}
