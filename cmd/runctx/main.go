// Runctx tells a program where it runs, who started it and what it can do there,
// and answers plugin hooks under every AI coding host. Run "runctx --help".
package main

import (
	"os"

	"github.com/runctx/runctx/internal/command"
)

// version is set by the release build.
var version string

func main() { os.Exit(command.Main(version)) }
