// Package system holds the tests of termhood as a whole: faults, the cluster,
// installing, the docs, and the rules that the packages keep to.
package system
