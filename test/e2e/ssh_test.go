//go:build e2e && linux

package e2e

import (
	"strings"
	"testing"
)

// startSSHD makes "ssh server" log in as dev, by the files in testdata/etc/ssh.
const startSSHD = `
mkdir /run/sshd
ssh-keygen -q -t ed25519 -N '' -f /etc/ssh/host_key
ssh-keygen -q -t ed25519 -N '' -f /etc/ssh/user_key
/usr/sbin/sshd -E /lab/sshd.log
await grep -q 'Server listening' /lab/sshd.log
`

// The parts of SSH_CONNECTION that are known in advance.
var sshAddresses = []string{"127.83.0.1", "127.83.0.2", "42422"}

func newSSHMachine(t *testing.T, needs ...string) *machine {
	t.Helper()
	return newMachine(t, append(needs, "sshd", "ssh", "ssh-keygen")...)
}

func TestSSH(t *testing.T) {
	for _, c := range []struct {
		name, command string
		// variables is whether SSH_CONNECTION reaches the command.
		variables bool
		prompt    string
	}{
		{"command", "ssh server observe", true, "false"},
		{"terminal", "ssh -tt server observe", true, "true"},
		{"sudo", "ssh server sudo /usr/local/bin/observe", false, "false"},
		{"terminal and sudo", "ssh -tt server sudo -i /usr/local/bin/observe", false, "true"},
		{"the server's own display", "ssh server DISPLAY=:0 observe", true, "false"},
	} {
		t.Run(c.name, func(t *testing.T) {
			o := newSSHMachine(t, "sudo").shell(startSSHD + bash).observe(c.command)
			o.want(facts{
				"login": "ssh", "context": "remote", "confidence": "high", "ssh_only": "true", "container": "",
				"can.browser": "false", "can.loopback": "false", "browser": "", "clipboard": "osc52", "can.prompt": c.prompt,
			})
			if signals := o.report.value("signals"); strings.Contains(signals, "SSH_CONNECTION") != c.variables {
				t.Errorf("signals = %s, want SSH_CONNECTION among them: %t", signals, c.variables)
			}
		})
	}
}

func TestSSHAddressesAreNotPrinted(t *testing.T) {
	m := newSSHMachine(t)
	printed := m.run(startSSHD + `ssh -tt server 'set -e; echo "$SSH_CONNECTION" >/lab/connection; observe; runctx; runctx report; runctx explain'`)
	m.observation(printed).want(facts{"login": "ssh"})
	connection := m.read("connection")
	for _, address := range sshAddresses {
		if !strings.Contains(connection, address) {
			t.Errorf("SSH_CONNECTION = %q, want %s in it", connection, address)
		}
		if strings.Contains(printed, address) {
			t.Errorf("%s is printed:\n%s", address, printed)
		}
	}
}
