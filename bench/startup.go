//go:build linux

package main

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
)

// preTool was recorded from Claude Code.
//
//go:embed testdata/pre-tool.json
var preTool []byte

const aContext = `context:? +(local|remote|uncertain)\n`

func (b *bench) empty() subject {
	return subject{name: "an empty Go program", args: []string{"empty"}, want: `^$`}
}

func (b *bench) verdict() subject {
	return subject{name: "runctx", args: []string{"runctx"}, want: `(?s)^runtime-context:\n  ` + aContext + `.*notes: ".+"\n$`, limit: 2}
}

func (b *bench) startup() error {
	succeed, err := exec.LookPath("true")
	if err != nil {
		return err
	}
	if err := os.CopyFS(b.path("peers"), os.DirFS("bench/peers")); err != nil {
		return err
	}
	subjects := []subject{
		b.empty(),
		{name: "runctx --version", args: []string{"runctx", "--version"}, want: `^runctx .+\n$`},
		b.verdict(),
		{name: "runctx report", args: []string{"runctx", "report"}, want: aContext + `(?s).*pane_backend`, limit: 2},
		{name: "runctx get tmux", args: []string{"runctx", "get", "tmux"}, want: `^false\n$`},
		{name: "runctx get can.prompt", args: []string{"runctx", "get", "can.prompt"}, want: `^false\n$`},
		{name: "runctx hook reply", args: []string{"runctx", "hook", "reply", "--context", "hi"}, payload: preTool, limit: 1.6,
			want: `^\{"hookSpecificOutput":\{"hookEventName":"PreToolUse","additionalContext":"hi"\}\}\n$`},
		{name: "runctx hook run -- true", args: []string{"runctx", "hook", "run", "--", succeed}, payload: preTool, want: `^$`},
		{name: "a Go program that only runs true", args: []string{"spawn", succeed}, want: `^$`},
		{name: "a Go hook (examples/envguard)", args: []string{"envguard"}, payload: preTool, want: `^$`},
		{name: "peer: the base signals in sh", args: []string{"/bin/sh", b.path("peers/signals.sh")}, want: aContext},
	}
	if path, err := exec.LookPath("systemd-detect-virt"); err == nil {
		subjects = append(subjects, subject{name: "peer: systemd-detect-virt", args: []string{path}, want: `^[a-z-]+\n$`, anyStatus: true})
	} else {
		fmt.Println("not run: systemd-detect-virt is not installed")
	}
	if err := b.compare(subjects, usualVariables, b.rounds); err != nil {
		return err
	}

	fmt.Println()
	if err := b.compare([]subject{
		{name: "a Go program that prints a line", args: []string{"line"}, want: `^false\n$`},
		{name: "the same, importing the library", args: []string{"import"}, want: `^false\n$`, limit: 1.05},
	}, usualVariables, b.rounds); err != nil {
		return err
	}
	fmt.Println()
	return b.node()
}

// node runs apart and less often: it is slow, and empties the caches of whatever follows it.
func (b *bench) node() error {
	node, err := exec.LookPath("node")
	if err == nil {
		err = command(b.path("peers"), "npm", "install", "--no-package-lock", "--ignore-scripts", "--no-audit")
	}
	if err != nil {
		fmt.Println("not run: Node with std-env:", err)
		return nil
	}
	peer := subject{name: "peer: Node with std-env", args: []string{node, b.path("peers/std-env.cjs")}, want: `"isCI":false`}
	return b.compare([]subject{b.empty(), peer}, usualVariables, b.rounds/10+1)
}

func (b *bench) size() error {
	stripped := b.path("stripped")
	if err := command("", "go", "build", "-trimpath", "-ldflags=-s -w", "-o", stripped, "./cmd/runctx"); err != nil {
		return err
	}
	info, err := os.Stat(stripped)
	if err != nil {
		return err
	}
	b.report("the binary, stripped", float64(info.Size())/(1<<20), 6, " MiB", "")
	memory, _, err := b.peak(b.verdict())
	if err == nil {
		b.report("the verdict's peak memory", memory, 8, " MiB", "")
	}
	return err
}
