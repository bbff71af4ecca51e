// Package home says where termhood keeps its datasets, results and programs.
package home

import (
	"fmt"
	"os"
	"path/filepath"
)

// Dir returns the folder for datasets, results and kernel builds: TERMHOOD_HOME,
// or else "termhood" in the user's cache folder. It need not exist yet.
func Dir() (string, error) {
	if dir := os.Getenv("TERMHOOD_HOME"); dir != "" {
		return filepath.Abs(dir)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no folder to keep results in: %w; set TERMHOOD_HOME", err)
	}
	return filepath.Join(cache, "termhood"), nil
}
