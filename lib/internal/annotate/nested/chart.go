package nested

// A chart holds the work on one sentence. It sums over every set of spans in
// which none crosses another, by the inside-outside algorithm.
type chart struct {
	words [][positions]float32 // each word's score in each position
	odds  [][roles]float64     // of each span, in each role
	// shares holds each span's probability of being a mention in each role.
	shares [][roles]float64

	// endingAt lists, for each boundary between words, the spans that end there, the longest first.
	endingAt [][]int32
	// inside holds each span's total odds of all the ways to place mentions inside it.
	inside []float64
	// opening[i][n] is the total odds of all the ways to place inner mentions
	// among the n words from word i on.
	opening [][MaxWords + 1]float64
	// growth[j] is the total odds of the words before boundary j, over that of the words before j-1.
	// Ratios cannot overflow in a long sentence, as the totals would.
	growth []float64
}

// solve turns the odds into shares.
func (c *chart) solve(s *Sentence) {
	n := len(s.Words)
	for len(c.endingAt) <= n {
		c.endingAt = append(c.endingAt, nil)
	}
	for j := range n + 1 {
		c.endingAt[j] = c.endingAt[j][:0]
	}
	for i := range s.Spans {
		c.endingAt[s.Spans[i].To] = append(c.endingAt[s.Spans[i].To], int32(i))
	}
	c.sumInsides(s)
	c.shareOutermost(s)
	c.shareInsides(s)
}

// whole returns the odds of a span in a role, with all that it may hold.
func (c *chart) whole(span int32, role int) float64 {
	return float64(c.odds[span][role] * c.inside[span])
}

// sumInsides fills inside and opening. It goes from the last word to the first,
// and from short spans to long ones, so that a span's parts come before it.
func (c *chart) sumInsides(s *Sentence) {
	c.inside, c.opening = zeros(c.inside, len(s.Spans)), zeros(c.opening, len(s.Words))
	for from := int32(len(s.Words)) - 1; from >= 0; from-- {
		opening := &c.opening[from]
		opening[0] = 1
		for to := from + 1; to <= min(from+MaxWords, int32(len(s.Words))); to++ {
			// The last word is in no inner mention, or it ends one.
			open, closed := opening[to-from-1], opening[to-from-1]
			parts := c.endingAt[to]
			for k := len(parts) - 1; k >= 0 && s.Spans[parts[k]].From >= from; k-- {
				part := parts[k]
				rest := opening[s.Spans[part].From-from]
				if s.Spans[part].From == from {
					c.inside[part] = closed
				} else {
					closed += float64(rest * c.whole(part, ending))
				}
				open += float64(rest * c.whole(part, inner))
			}
			opening[to-from] = open
		}
	}
}

// shareOutermost finds each span's probability of being a mention that lies in no other.
func (c *chart) shareOutermost(s *Sentence) {
	n := int32(len(s.Words))
	c.shares, c.growth = zeros(c.shares, len(s.Spans)), zeros(c.growth, len(s.Words)+1)
	for to := int32(1); to <= n; to++ {
		c.growth[to] = 1
		for _, span := range c.endingAt[to] {
			since := 1.0
			for _, g := range c.growth[s.Spans[span].From+1 : to] {
				since *= g
			}
			c.shares[span][outermost] = c.whole(span, outermost) / since
			c.growth[to] += c.shares[span][outermost]
		}
	}

	// free[j] is the probability that no mention reaches across boundary j.
	free := make([]float64, n+1)
	free[n] = 1
	for to := n; to > 0; to-- {
		each := free[to] / c.growth[to]
		free[to-1] += each
		for _, span := range c.endingAt[to] {
			c.shares[span][outermost] = float64(c.shares[span][outermost] * each)
			free[s.Spans[span].From] += c.shares[span][outermost]
		}
	}
}

// shareInsides hands each span's probability down to the spans inside it. It
// retraces the steps of sumInsides, in the opposite order.
func (c *chart) shareInsides(s *Sentence) {
	for from := range int32(len(s.Words)) {
		opening := &c.opening[from]
		// reached[n] is the probability that the first n words are the opening of a mention's inside.
		var reached [MaxWords + 1]float64
		for to := min(from+MaxWords, int32(len(s.Words))); to > from; to-- {
			open, closed := reached[to-from]/opening[to-from], 0.0
			for _, part := range c.endingAt[to] {
				skipped, share := s.Spans[part].From-from, &c.shares[part]
				if skipped < 0 {
					continue
				}
				asInner := float64(open * float64(opening[skipped]*c.whole(part, inner)))
				share[inner] += asInner
				if skipped == 0 {
					closed = (share[outermost] + share[inner] + share[ending]) / c.inside[part]
					continue
				}
				asEnding := float64(closed * float64(opening[skipped]*c.whole(part, ending)))
				share[ending] += asEnding
				reached[skipped] += asInner + asEnding
			}
			reached[to-from-1] += float64((open + closed) * opening[to-from-1])
		}
	}
}
