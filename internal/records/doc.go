// Package records declares the rows of the tables that steps give. A field is a
// column: package pipeline fills the rows, and a step names the same struct, so that
// a spec that misspells a column is refused before any work.
//
// Function tabular.FromRecords makes the table. In it a bool is 1 or 0, and a nil
// pointer is an empty cell.
package records
