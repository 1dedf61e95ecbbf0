//go:build e2e && linux

package e2e

import "testing"

func TestCompletionOfAFactName(t *testing.T) {
	const (
		zsh      = "zsh --no-globalrcs -i"
		zshrc    = "cp /lab/rc ~/.zshrc; "
		compinit = "autoload -U compinit; compinit\n"
	)
	for _, c := range []struct{ name, shell, rc, start string }{
		{"bash", "bash", "source <(runctx completion bash); PS1='ready>'", "bash --rcfile /lab/rc -i"},
		{"zsh sourced", "zsh", compinit + "source <(runctx completion zsh); PS1='ready>'", zshrc + zsh},
		{"zsh from fpath", "zsh", "runctx completion zsh >~/_runctx; fpath+=(~)\n" + compinit + "PS1='ready>'", zshrc + zsh},
		{"fish", "fish", "runctx completion fish | source; function fish_prompt; echo 'ready>'; end",
			// Given this folder, fish does not start by reading every manual page.
			"mkdir -p ~/.local/share/fish/generated_completions; fish --init-command 'source /lab/rc'"},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := newMachine(t, c.shell)
			m.write("rc", c.rc+"\n")
			// With TERM=dumb, no shell waits for a terminal's answer or colours the line.
			term := m.terminal("export TERM=dumb; " + c.start)
			term.expect("ready>")
			term.send("runctx get confid\t")
			term.expect("ence")
			term.send("\r")
			term.expect("high\n")
		})
	}
}
