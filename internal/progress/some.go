package progress

import (
	"context"
	"fmt"
)

// WarnOfSome gives the first few warnings about a subject, such as "the
// ontology", and counts the rest.
func WarnOfSome(ctx context.Context, subject string, warnings []string) {
	const listed = 5
	for _, w := range warnings[:min(len(warnings), listed)] {
		Warn(ctx, w)
	}
	if len(warnings) > listed {
		Warn(ctx, fmt.Sprintf("and %d more warnings about %s", len(warnings)-listed, subject))
	}
}
