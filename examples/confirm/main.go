// Confirm asks before it does something that cannot be undone. Where nobody can
// answer, as under an agent or in CI, it fails at once and names the flag to pass.
package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"

	"github.com/runctx/runctx"
)

func main() {
	yes := flag.Bool("yes", false, "do not ask")
	flag.Parse()
	if !*yes {
		if err := confirm(runctx.Current(), "Delete the cache?"); err != nil {
			fmt.Fprintln(os.Stderr, "confirm:", err)
			os.Exit(1)
		}
	}
	fmt.Println("Confirmed.")
}

func confirm(f runctx.Facts, question string) error {
	if f.CanPrompt != runctx.Yes {
		return fmt.Errorf("cannot ask %q: %s; pass --yes to go ahead", question, f.Why("can.prompt"))
	}
	fmt.Fprint(os.Stderr, question, " [y/N] ")
	lines := bufio.NewScanner(os.Stdin)
	lines.Scan()
	if answer := strings.ToLower(strings.TrimSpace(lines.Text())); answer != "y" && answer != "yes" {
		return errors.New("cancelled")
	}
	return nil
}
