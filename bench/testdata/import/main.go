// Import prints the same line as Line, and imports the library to do it.
package main

import (
	"fmt"

	"github.com/runctx/runctx"
)

func main() { fmt.Println(runctx.InsideTmux()) }
