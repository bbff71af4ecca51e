// Reference writes the manual page of steps and the JSON Schema of specs from
// the code, into the module at the folder that its argument names.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/termhood/termhood/internal/codehash"
)

var generated = map[string]func() ([]byte, error){
	"docs/steps.md":                      stepsPage,
	"experiments/specs/spec.schema.json": schemaFile,
}

// describeSpecs lets the schema quote the comments on package spec's types.
func describeSpecs(module string) {
	const folder = "experiments/internal/spec"
	codehash.Own.Add(folder, os.DirFS(filepath.Join(module, folder)))
}

func main() {
	describeSpecs(os.Args[1])
	for name, generate := range generated {
		data, err := generate()
		if err == nil {
			err = os.WriteFile(filepath.Join(os.Args[1], name), data, 0o666)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}
