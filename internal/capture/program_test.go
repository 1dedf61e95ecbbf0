package capture

import (
	"strings"
	"testing"

	"github.com/runctx/runctx/internal/procfs"
)

type fakeProcess struct{ exe, commandLine string }

func (f fakeProcess) executable(int) string        { return f.exe }
func (f fakeProcess) arguments(int) []string       { return strings.Fields(f.commandLine) }
func (fakeProcess) isFile(_ int, path string) bool { return strings.HasPrefix(path, "/opt/") }

func TestProgram(t *testing.T) {
	for _, tt := range []struct{ name, exe, commandLine, want string }{
		{"bash", "/usr/bin/bash", "bash -c secret", "bash"},
		{"tmux: server", "/usr/bin/tmux", "", "tmux"},
		{"sshd: dev", "", "", ""},
		{"gnome-terminal-", "/usr/libexec/gnome-terminal-server", "", "gnome-terminal-server"},
		{"MainThread", "/usr/bin/node", "node --max-old-space-size=9 -r /opt/pre.js /opt/bin/gemini -p secret", "gemini"},
		{"MainThread", "/opt/copilot", "copilot /opt/secret", "copilot"},
		{"node.exe", "node.exe", "node /opt/qwen/cli.js", "cli.js"},
		{"python3.12", "/usr/bin/python3.12", "python3 /opt/bin/aider", "aider"},
		{"node", "/usr/bin/node", "node -e /opt/secret", "node"},
		{"node", "/usr/bin/node", "node --token secret /opt/app.js", "node"},
	} {
		if got := describe([]procfs.Process{{Name: tt.name}}, fakeProcess{tt.exe, tt.commandLine})[0].Program; got != tt.want {
			t.Errorf("%s (%s): got %q, want %q", tt.name, tt.commandLine, got, tt.want)
		}
	}
}
