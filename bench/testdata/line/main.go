// Line prints a line.
package main

import "fmt"

func main() { fmt.Println(false) }
