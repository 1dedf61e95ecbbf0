//go:build e2e && linux

package e2e

import (
	"strings"
	"testing"
)

// Nothing listens at this address: the stand-in for xdg-open only reads it.
const login = "/usr/local/bin/login --server http://127.0.0.1:1/authorize"

func TestLoginOverSSHTakesAPastedCode(t *testing.T) {
	sh := newSSHMachine(t).shell(startSSHD + bash)
	sh.enter("ssh -tt server " + login)
	if shown := sh.expect("Paste the code: "); !strings.Contains(shown, "over ssh") || strings.Contains(shown, "redirect_uri") {
		t.Errorf("want the reason, and an address with no callback, got:\n%s", shown)
	}
	sh.enter("from-the-keyboard")
	if shown, status := sh.finish(); status != 0 || shown != "Got the code from-the-keyboard\n" {
		t.Errorf("exit status %d:\n%s", status, shown)
	}
}

func TestLoginOverSSHWithoutATerminalFails(t *testing.T) {
	shown, status := newSSHMachine(t).shell(startSSHD + bash).try("ssh server " + login)
	if status != 1 || !strings.Contains(shown, "log in with a token") {
		t.Errorf("exit status %d:\n%s", status, shown)
	}
}

func TestLoginWithADisplayTakesTheCallback(t *testing.T) {
	for name, place := range map[string]string{
		"desktop":           "DISPLAY=:0 ",
		"forwarded display": "ssh -tt server DISPLAY=localhost:10.0 ",
	} {
		t.Run(name, func(t *testing.T) {
			sh := newSSHMachine(t).shell(startSSHD + bash)
			sh.observe(place + "observe").want(facts{"can.browser": "true", "can.loopback": "true", "browser": "xdg-open"})
			shown := sh.run(place + login)
			if !strings.HasSuffix(shown, "Got the code from-the-browser\n") || strings.Contains(shown, "Paste") {
				t.Errorf("want the browser's code and no question, got:\n%s", shown)
			}
		})
	}
}
