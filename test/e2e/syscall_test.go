//go:build e2e && linux

package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// busyPlace tempts detection to ask tmux, the display or the terminal.
const busyPlace = "TMUX=/tmp/private.sock,9,0 TMUX_PANE=%4 STY=9.lab DISPLAY=:0 WAYLAND_DISPLAY=wayland-0 " +
	"TERM_PROGRAM=iTerm.app CLAUDECODE=1 under node "

// tracedCall matches the start of a call in the log of "strace -f".
var tracedCall = regexp.MustCompile(`(?m)^\d+ +(\w+)\((.*)$`)

var (
	writableOpen = regexp.MustCompile(`O_WRONLY|O_RDWR|O_CREAT|O_TRUNC|O_TMPFILE`)
	fileChange   = regexp.MustCompile(`^(creat|mkdir|mknod|rename|link|symlink|unlink|rmdir|truncate)(at2?)?$`)
)

// sideEffect says what is wrong with a call that detection made, or returns "".
func sideEffect(name, arguments string) string {
	switch {
	case strings.HasPrefix(name, "execve"), strings.HasSuffix(name, "fork"),
		strings.HasPrefix(name, "clone") && !strings.Contains(arguments, "CLONE_THREAD"):
		return "starts a process"
	case strings.HasPrefix(name, "socket"), name == "connect":
		return "opens a socket"
	case strings.HasPrefix(name, "open") && writableOpen.MatchString(arguments), fileChange.MatchString(name):
		return "writes a file"
	case name == "read" && strings.HasPrefix(arguments, "0,"), name == "ioctl" && strings.Contains(arguments, "TCSETS"):
		return "queries the terminal"
	}
	return ""
}

func TestDetectionHasNoSideEffects(t *testing.T) {
	for name, place := range map[string]string{"bare": "", "busy": busyPlace} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t, "bash", "strace")
			m.shell(bash).run(place + "strace -f -o /lab/trace runctx report")
			trace := m.read("trace")
			calls := tracedCall.FindAllStringSubmatch(trace, -1)
			if len(calls) == 0 || calls[0][1] != "execve" || !strings.Contains(trace, "/proc/self/mountinfo") {
				t.Fatalf("the trace does not show the program start and detect:\n%s", trace)
			}
			for _, call := range calls[1:] {
				if effect := sideEffect(call[1], call[2]); effect != "" {
					t.Errorf("detection %s: %s", effect, call[0])
				}
			}
		})
	}
}

// callsAfter returns the lines of a trace from one of testdata/cached's marks to the next.
func callsAfter(t *testing.T, trace, mark string) []string {
	t.Helper()
	lines := strings.Split(trace, "\n")
	start := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, `"/mark/`+mark+`"`) }) + 1
	count := slices.IndexFunc(lines[start:], func(line string) bool { return strings.Contains(line, `"/mark/`) })
	if start == 0 || count < 0 {
		t.Fatalf("the trace lacks the mark %s or the next one:\n%s", mark, trace)
	}
	return lines[start : start+count]
}

// Go's scheduler and allocator may make a call of their own at any point. A call
// by the library would be in every run, so one silent run is proof.
func TestCachedAnswersMakeNoSystemCall(t *testing.T) {
	const attempts = 10
	for name, mark := range map[string]string{"start-up values": "start-up", "second Current": "second"} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t, "strace")
			var calls []string
			for range attempts {
				got := m.run("TMUX=/tmp/private.sock,9,0 TMUX_PANE=%4 strace -o /lab/trace cached")
				if want := "true %4 /tmp/private.sock local local\n"; got != want {
					t.Fatalf("got %q, want %q", got, want)
				}
				trace := m.read("trace")
				if !strings.Contains(strings.Join(callsAfter(t, trace, "first"), "\n"), "/.dockerenv") {
					t.Fatalf("the trace does not show the first Current reading files:\n%s", trace)
				}
				if calls = callsAfter(t, trace, mark); len(calls) == 0 {
					return
				}
			}
			t.Errorf("all %d runs made system calls; the last made:\n%s", attempts, strings.Join(calls, "\n"))
		})
	}
}
