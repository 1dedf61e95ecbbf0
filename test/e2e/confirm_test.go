//go:build e2e && linux

package e2e

import (
	"strings"
	"testing"
)

func TestConfirmAsksOnATerminal(t *testing.T) {
	sh := newMachine(t, "bash").shell(bash)
	for _, c := range []struct {
		answer, shown string
		status        int
	}{
		{"y", "Confirmed.\n", 0},
		{"n", "confirm: cancelled\n", 1},
	} {
		sh.enter("confirm")
		sh.expect("Delete the cache? [y/N] ")
		sh.enter(c.answer)
		if shown, status := sh.finish(); shown != c.shown || status != c.status {
			t.Errorf("answer %s: got %q and exit status %d, want %q and %d", c.answer, shown, status, c.shown, c.status)
		}
	}
}

// Nothing is typed at the example, so the prompt returns only if it does not ask.
func TestConfirmFailsWhereNobodyAnswers(t *testing.T) {
	for _, c := range []struct {
		name, place, why string
		want             facts
	}{
		{"agent", "CLAUDECODE=1 under claude ", "agent", facts{"agent": "claude-code"}},
		{"named CI", "GITHUB_ACTIONS=true ", "CI", facts{"ci": "github-actions", "context": "remote"}},
		{"bare CI", "CI=true ", "CI", facts{"ci": "unknown", "context": "local"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			sh := newMachine(t, "bash").shell(bash)
			sh.observe(c.place + "observe").want(c.want)
			shown, status := sh.try(c.place + "confirm")
			if status != 1 || !strings.Contains(shown, "--yes") || !strings.Contains(shown, c.why) {
				t.Errorf("want exit status 1 naming --yes and %s, got %d:\n%s", c.why, status, shown)
			}
			if shown := sh.run(c.place + "confirm --yes"); shown != "Confirmed.\n" {
				t.Errorf("with --yes, got:\n%s", shown)
			}
		})
	}
}
