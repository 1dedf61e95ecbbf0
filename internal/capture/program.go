package capture

import (
	"slices"
	"strings"

	"github.com/runctx/runctx/internal/procfs"
	"github.com/runctx/runctx/internal/rules"
	"github.com/runctx/runctx/internal/snapshot"
)

// inspector reads what a process table does not say.
type inspector interface {
	executable(pid int) string
	arguments(pid int) []string
	// isFile resolves a relative path as the process would.
	isFile(pid int, path string) bool
}

// describe names the program of each process. It looks further only where the
// name is cut short, rewritten or a runtime's.
func describe(chain []procfs.Process, in inspector) []snapshot.Ancestor {
	var described []snapshot.Ancestor
	for _, p := range chain {
		a := snapshot.Ancestor{PID: p.PID, Name: p.Name, Program: p.Name}
		runtime := rules.NewProcess(a).IsRuntime()
		if runtime || len(p.Name) >= rules.NameLimit || strings.ContainsAny(p.Name, " :") {
			a.Program = thisOS.Base(in.executable(p.PID))
		}
		if runtime {
			// A program built with Node has the runtime's name and an executable of its own.
			if a.Program == "" || rules.NewProcess(snapshot.Ancestor{Name: a.Program}).IsRuntime() {
				if path := script(in.arguments(p.PID)); path != "" && in.isFile(p.PID, path) {
					a.Program = thisOS.Base(path)
				}
			}
		}
		described = append(described, a)
	}
	return described
}

// script returns the argument that may name a runtime's script. Arguments can be
// secret, so the caller keeps it only if it is a file.
func script(args []string) string {
	for i := 1; i < len(args); i++ {
		switch arg := args[i]; {
		case slices.Contains([]string{"-c", "-e", "-m", "-p", "--eval", "--print"}, arg):
			return ""
		case slices.Contains([]string{"-r", "--require", "--import", "--loader", "-cp", "-W", "-X"}, arg):
			i++
		case arg != "run" && !strings.HasPrefix(arg, "-"):
			return arg
		}
	}
	return ""
}
