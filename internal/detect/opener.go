package detect

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/runctx/runctx/internal/rules"
	"github.com/runctx/runctx/internal/snapshot"
	"github.com/runctx/runctx/internal/text"
)

// BrowserWords returns the fact "browser" as a program and its arguments.
func (d *Detector) BrowserWords() []string { return d.browserWords(d.Value(Browser)) }

// browserWords splits a value of BROWSER, which by convention is a list of
// commands. Only the first is used.
func (d *Detector) browserWords(value string) []string {
	if program, whole := rules.BrowserProgram(d.view); whole && value == program {
		return []string{program}
	}
	return splitCommand(value, d.view.OS())
}

// splitCommand returns the words of the first command in a list. Quotes group
// words; nothing else is special, since no shell runs it.
func splitCommand(list string, os snapshot.OS) []string {
	var words []string
	var word strings.Builder
	var quote rune
	end := func() {
		if word.Len() > 0 {
			words = append(words, word.String())
			word.Reset()
		}
	}
	for _, r := range list {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote != 0:
			word.WriteRune(r)
		case r == '"' || r == '\'':
			quote = r
		case string(r) == os.ListSeparator():
			if end(); words != nil {
				return words
			}
		case unicode.IsSpace(r):
			end()
		default:
			word.WriteRune(r)
		}
	}
	end()
	return words
}

// OpenArguments returns the argument list that makes a browser command open url.
func OpenArguments(command []string, url string) ([]string, error) {
	scheme, rest, _ := strings.Cut(url, "://")
	switch {
	case !strings.EqualFold(scheme, "http") && !strings.EqualFold(scheme, "https") || rest == "" || rest[0] == '/':
		return nil, fmt.Errorf("%q is not an http or https URL", text.Clip(url, 100))
	case strings.ContainsFunc(url, unicode.IsControl):
		return nil, fmt.Errorf("the URL %q holds a control character", text.Clip(url, 100))
	case len(command) == 0:
		return nil, errors.New("no browser can be opened here")
	}

	// These read their argument again, as a command line or as PowerShell.
	const outsideURLs = " \"<>\\^`{|}"
	program := strings.TrimSuffix(strings.ToLower(snapshot.Windows.Base(command[0])), ".exe")
	switch alone := len(command) == 1; {
	case program == "rundll32" && alone:
		return []string{command[0], "url.dll,FileProtocolHandler", percentEncode(url, outsideURLs)}, nil
	case (program == "powershell" || program == "pwsh") && alone:
		quoted := "'" + strings.ReplaceAll(percentEncode(url, outsideURLs), "'", "''") + "'"
		return []string{command[0], "-NoProfile", "-NonInteractive", "-Command", "Start-Process", quoted}, nil
	case program == "wslview":
		url = percentEncode(url, outsideURLs+"$")
	case program == "cmd" || strings.HasSuffix(program, ".cmd") || strings.HasSuffix(program, ".bat"):
		// No quoting survives cmd.exe and then a batch file's own expansion.
		if strings.ContainsAny(url, outsideURLs+"&%!()") {
			return nil, fmt.Errorf("%s would read part of the URL as a command; print the URL instead", command[0])
		}
	}

	// "%s" stands for the URL, except inside an argument that is itself a script.
	args := slices.Clone(command)
	for i, arg := range args[1:] {
		if strings.Contains(arg, "%s") && !strings.ContainsFunc(arg, unicode.IsSpace) {
			args[1+i] = strings.Replace(arg, "%s", url, 1)
			return args, nil
		}
	}
	return append(args, url), nil
}

// percentEncode encodes the given characters, and all beyond ASCII: PowerShell
// takes typographic quotes for real ones.
func percentEncode(url, characters string) string {
	var b strings.Builder
	for _, c := range []byte(url) {
		if c > unicode.MaxASCII || strings.IndexByte(characters, c) >= 0 {
			fmt.Fprintf(&b, "%%%02X", c)
		} else {
			b.WriteByte(c)
		}
	}
	return b.String()
}
