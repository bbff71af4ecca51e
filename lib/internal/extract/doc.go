// Package extract finds the candidate terms of a corpus: noun phrases, each
// parsed into a head and a modifier, in the manner of YaTeA (Aubin and Hamon 2006).
//
// [Read] tokenises and tags documents into a compact [Text]. [Extract] cuts
// its sentences into chunks, parses each chunk into a binary tree, and returns
// every node of every tree as a [Candidate]:
//
//	activation of human T cells
//	├─ activation        head
//	└─ human T cells     modifier
//	   ├─ human          modifier
//	   └─ T cells        head
//
// English and French are supported, with Penn Treebank or Universal tags.
package extract
