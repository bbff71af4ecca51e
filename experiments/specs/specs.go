// Package specs holds the built-in specs, which are the YAML files beside it.
package specs

import (
	"embed"
	"slices"
	"strings"
)

//go:embed *.yaml
var files embed.FS

// Names lists the built-in specs, in order.
func Names() []string {
	entries, _ := files.ReadDir(".") // an embedded folder can always be read
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), ".yaml")
	}
	slices.Sort(names)
	return names
}

// Text returns the YAML of a built-in spec.
func Text(name string) (yaml string, ok bool) {
	data, err := files.ReadFile(name + ".yaml")
	return string(data), err == nil
}
