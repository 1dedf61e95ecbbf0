//go:build e2e && linux

package e2e

import "strconv"

// A shell's prompt holds the last exit status between these.
const promptStart, promptEnd = "<status ", "> "

// shell is an interactive shell with job control, on a terminal.
type shell struct{ *terminal }

// The shells read no start-up file and leave echoing to the terminal.
const (
	bash = "bash --norc --noediting -i"
	dash = "dash -i"
)

// shell runs a script that ends by starting bash or dash, and waits for the prompt.
func (m *machine) shell(script string) shell {
	m.t.Helper()
	sh := shell{m.terminal("export PS1='" + promptStart + "$?" + promptEnd + "'\n" + script)}
	sh.finish()
	return sh
}

// enter types a line and waits for its echo.
func (sh shell) enter(line string) {
	sh.m.t.Helper()
	sh.send(line + "\n")
	sh.expect(line + "\n")
}

// finish waits for the prompt, and returns what the command showed and its status.
func (sh shell) finish() (shown string, status int) {
	sh.m.t.Helper()
	shown = sh.expect(promptStart)
	status, err := strconv.Atoi(sh.expect(promptEnd))
	sh.m.must(err)
	return shown, status
}

func (sh shell) try(line string) (shown string, status int) {
	sh.m.t.Helper()
	sh.enter(line)
	return sh.finish()
}

// run returns what a line that must succeed showed.
func (sh shell) run(line string) string {
	sh.m.t.Helper()
	shown, status := sh.try(line)
	if status != 0 {
		sh.m.t.Fatalf("%s: exit status %d\n%s", line, status, shown)
	}
	return shown
}

// observe enters a line that shows one observation.
func (sh shell) observe(line string) observation {
	sh.m.t.Helper()
	return sh.m.observation(sh.run(line))
}
