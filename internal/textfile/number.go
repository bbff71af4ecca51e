package textfile

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	decimalComma = regexp.MustCompile(`^[-+]?\d+,\d+([eE][-+]?\d+)?$`)
	// In 1,234 the comma may part thousands or decimals.
	eitherComma = regexp.MustCompile(`^[-+]?[1-9]\d{0,2},\d{3}$`)
	plainNumber = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
)

// ParseNumber reads a finite number with a decimal point or a decimal comma. It refuses one whose comma is ambiguous.
func ParseNumber(cell string) (float64, error) {
	text := strings.Replace(cell, "−", "-", 1)
	if strings.Contains(text, ",") && eitherComma.MatchString(text) {
		return 0, fmt.Errorf("the comma of %q may part thousands or decimals; write it with a point and no other mark", cell)
	} else if strings.Contains(text, ",") && decimalComma.MatchString(text) {
		text = strings.Replace(text, ",", ".", 1)
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsInf(x, 0) || !plainNumber.MatchString(text) {
		return 0, fmt.Errorf("%.40q is not a finite number", cell)
	}
	return x, nil
}

var totals = []string{"total", "totals", "grand total", "sum", "subtotal", "total général", "somme", "gesamt", "summe"}

// IsTotal reports whether a cell is what spreadsheets call a closing row of sums.
func IsTotal(cell string) bool {
	return slices.Contains(totals, strings.ToLower(strings.TrimRight(cell, ": ")))
}
