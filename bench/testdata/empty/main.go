// Empty is the program that every ratio is to.
package main

func main() {}
