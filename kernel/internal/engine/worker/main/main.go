// The worker holds a notebook's values. Cells are compiled as package main too
// and share its symbols, so this package must declare nothing else.
package main

import "github.com/termhood/termhood/kernel/internal/engine/worker"

func main() { worker.Serve() }
