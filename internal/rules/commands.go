package rules

import (
	"slices"
	"strings"

	"github.com/runctx/runctx/internal/snapshot"
)

// The commands that advice looks for, best first.
var (
	DesktopOpeners = []string{"xdg-open", "x-www-browser", "firefox", "google-chrome", "chromium"}
	// On WSL, xdg-open often fails: https://github.com/microsoft/WSL/issues/8892
	WSLOpeners     = []string{"wslview", "powershell.exe"}
	WaylandCopiers = []string{"wl-copy"}
	X11Copiers     = []string{"xclip", "xsel"}
	WSLCopiers     = []string{"clip.exe"}
)

// TextBrowsers take over the terminal and cannot finish most logins.
var TextBrowsers = []string{"elinks", "links", "links2", "lynx", "w3m", "www-browser"}

// Commands returns every command that FindCommand may be asked for.
func Commands() []string {
	return slices.Concat(DesktopOpeners, WSLOpeners, WaylandCopiers, X11Copiers, WSLCopiers)
}

// FindCommand returns the first of the commands that is on PATH, and its path.
// Relative entries are skipped, as os/exec refuses what they find.
func FindCommand(v snapshot.View, commands ...string) (command, path string) {
	os := v.OS()
	for _, command := range commands {
		for dir := range strings.SplitSeq(Value(v, "PATH"), os.ListSeparator()) {
			if path := os.Join(dir, command); os.IsAbs(dir) && v.Executable(path) {
				return command, path
			}
		}
	}
	return "", ""
}

// BrowserProgram returns BROWSER if the whole value is a program's path, which
// may then hold spaces.
func BrowserProgram(v snapshot.View) (string, bool) {
	value := Value(v, "BROWSER")
	return value, v.OS().IsAbs(value) && v.Executable(value)
}
