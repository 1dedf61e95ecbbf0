// Spawn runs a command, which is the least that "hook run" could do.
package main

import (
	"os"
	"os/exec"
)

func main() {
	if exec.Command(os.Args[1]).Run() != nil {
		os.Exit(1)
	}
}
