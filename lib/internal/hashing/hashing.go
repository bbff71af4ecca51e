// Package hashing has a string hash that is the same in every process, as
// splits, ties and saved models need. Changing it changes all three.
package hashing

// A Hash is 64 well-mixed bits.
type Hash uint64

// Of returns the FNV-1a hash of text, mixed.
func Of(text string) Hash {
	h := Hash(14695981039346656037)
	for i := range len(text) {
		h = (h ^ Hash(text[i])) * 1099511628211
	}
	return h.With(0)
}

// With returns the hash of a pair, by the finaliser of SplitMix64.
func (h Hash) With(next Hash) Hash {
	h = h*0x9e3779b97f4a7c15 + next + 1
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}
