package command

import (
	"flag"
	"slices"
	"strings"

	"github.com/runctx/runctx/internal/text"
)

// Page describes one command, for help, the manual page and the docs.
type Page struct {
	// Name is the whole name, such as "runctx hook run".
	Name, Usage, Summary, Help string
	// Flags and Commands are pairs of a name and its meaning.
	Flags, Commands [][]string
}

func page(path []string) Page {
	s, _ := find(path)
	p := Page{Name: strings.Join(append([]string{"runctx"}, path...), " "), Summary: s.summary, Help: s.help}
	for _, f := range s.flags() {
		value, usage := flag.UnquoteUsage(f)
		p.Flags = append(p.Flags, []string{strings.TrimSpace("--" + f.Name + " " + value), usage})
	}
	for _, sub := range s.commands {
		p.Commands = append(p.Commands, []string{sub.name, sub.summary})
	}
	p.Usage = p.Name
	if p.Flags != nil {
		p.Usage += " [FLAGS]"
	} else if p.Commands != nil {
		p.Usage += " COMMAND"
	}
	p.Usage = strings.TrimSpace(p.Usage + " " + s.args)
	return p
}

// Pages describes every command, each before those below it.
func Pages() []Page { return pagesBelow(nil) }

func pagesBelow(path []string) []Page {
	pages := []Page{page(path)}
	s, _ := find(path)
	for _, name := range s.names() {
		pages = append(pages, pagesBelow(append(slices.Clip(path), name))...)
	}
	return pages
}

func help(path []string) string {
	p := page(path)
	s := p.Name + ": " + p.Summary + "\n\nUsage:\n  " + p.Usage + "\n"
	if len(path) == 0 {
		s += "  runctx COMMAND [FLAGS] [ARGUMENTS]\n"
	}
	if p.Help != "" {
		s += "\n" + strings.Join(wrap(p.Help, width), "\n") + "\n"
	}
	if p.Commands != nil {
		s += "\nCommands:\n" + table("  ", p.Commands)
	}
	if p.Flags != nil {
		s += "\nFlags:\n" + table("  ", p.Flags)
	}
	return s
}

func helpCommand(a *app, _ *flag.FlagSet) action {
	return func(args []string) error {
		s, rest := find(args)
		if len(rest) > 0 && s.commands != nil {
			return text.Unknown("command", rest[0], s.names())
		}
		a.out.WriteString(help(args[:len(args)-len(rest)]))
		return nil
	}
}
