//go:build clients && linux

package clients

import (
	"slices"
	"testing"
)

// madeUpKey satisfies a client's demand for an API key. The model never reads it.
const madeUpKey = "made-up-key"

// A client is one real agent CLI, and what it takes to run it against a mock model.
type client struct {
	host    string // runctx's id for it
	variant string // tells a second set-up of the same host from the first
	title   string
	npm     npmPackage
	wire    wire

	env       []string
	configure func(h *home) // writes the settings that it needs to start
	hooksFile string        // where a user's hooks go, relative to the home
	events    eventNames
	hookEntry func(command string) string  // one event's value in hooksFile
	chat      func(prompt string) []string // the arguments for one unattended conversation

	// replacesCommand is whether a hook can replace a shell command without also allowing it.
	replacesCommand bool

	// installPlugin gives the commands that install the plugin called name from dir.
	installPlugin func(dir, name string) [][]string

	// Calls of its own tools. Paths are absolute, and edit's texts are whole lines.
	shell func(command string) call
	write func(path, content string) call
	edit  func(path, before, after string) call
	read  func(path string) call // nil if it reads through the shell
}

var (
	clients = []client{claudeCode, codex, geminiCLI, copilotCLI, qwenCode}

	// variants adds the set-ups in which a host sends other payloads.
	variants = append(slices.Clone(clients), inPascal(copilotCLI), withPatches(copilotCLI), inPascal(withPatches(copilotCLI)))
)

// forEach runs test in a new home for each client, one at a time.
func forEach(t *testing.T, list []client, test func(t *testing.T, h *home)) {
	for _, c := range list {
		t.Run(c.host+c.variant, func(t *testing.T) { test(t, newHome(t, c)) })
	}
}
