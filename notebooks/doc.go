// Package notebooks has no API: its tests run the lessons, and check that their saved outputs are current.
package notebooks
