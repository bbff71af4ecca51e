package normalize

import "slices"

// Concepts returns the concepts that the model can predict, in ascending order.
func (m *Model) Concepts() []int { return slices.Clone(m.allowed) }

// Mentions returns the texts of the mentions that the model learned from.
func (m *Model) Mentions() []string {
	texts := make([]string, len(m.examples))
	for i, e := range m.examples {
		texts[i] = e.Text
	}
	return texts
}

// Top returns the concept that a mention gets when nothing is known of it.
func (m *Model) Top() int { return m.top() }
