package fault

import (
	"fmt"
	"strings"
)

// Examples quotes the first few of some items for a message, and counts the rest.
func Examples(items []string) string {
	const shown = 5
	var quoted []string
	for _, item := range items[:min(len(items), shown)] {
		quoted = append(quoted, fmt.Sprintf("%.80q", item))
	}
	if len(items) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(items)-shown)
	}
	return strings.Join(quoted, ", ")
}
