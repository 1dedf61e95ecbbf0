//go:build e2e && linux

package e2e

import (
	"strings"
	"testing"
)

func TestAncestorWithAnAwkwardName(t *testing.T) {
	// In /proc/PID/stat, the middle of this name reads like a state and a parent.
	const name = "a) S 1 (b) c"
	o := newMachine(t).observe("under outer under '" + name + "' observe")
	o.wantAncestors("observe", name, "outer", "init")
}

func TestParentThatHasExited(t *testing.T) {
	o := newMachine(t).observe("under sshd observe orphan")
	o.wantAncestors("init")
	o.want(facts{"context": "local", "login": ""})
}

func TestAncestorsArgumentsAreNotKept(t *testing.T) {
	const secret = "made-up-secret"
	// A runtime's arguments are read, to find its script. This node is a shell.
	for _, c := range []struct{ name, command, program string }{
		{"after a script", "/tmp/node /lab/tool.js --token " + secret, "tool.js"},
		{"in a script's place", "/tmp/node -s " + secret + " </lab/tool.js", "node"},
		{"in inline code", "/tmp/node -c '. /lab/tool.js # " + secret + "'", "node"},
		{"of another program", "/tmp/deploy /lab/tool.js " + secret, "deploy"},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := newMachine(t)
			m.write("tool.js", "cat /proc/$$/cmdline >/lab/arguments; observe; exit\n")
			o := m.observe("cp /bin/sh /tmp/node; cp /bin/sh /tmp/deploy; " + c.command)
			if arguments := m.read("arguments"); !strings.Contains(arguments, secret) {
				t.Fatalf("the ancestor's arguments lack the secret: %q", arguments)
			}
			if len(o.ancestors) != 3 || o.ancestors[1].Program != c.program {
				t.Errorf("ancestors = %+v, want the program %s in the middle", o.ancestors, c.program)
			}
			if strings.Contains(o.printed, secret) {
				t.Errorf("the secret is printed:\n%s", o.printed)
			}
		})
	}
}
