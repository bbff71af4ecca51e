package boost

// A slope is the first and second derivative of the log-loss.
type slope struct{ first, second float32 }

func (s slope) plus(t slope) slope  { return slope{s.first + t.first, s.second + t.second} }
func (s *slope) add(t slope)        { *s = s.plus(t) }
func (s slope) minus(t slope) slope { return slope{s.first - t.first, s.second - t.second} }

// A histogram sums the slopes of a node's rows, by sampled feature and bin.
type histogram [][bins]slope

// A grower adds trees to a forest.
type grower struct {
	Forest
	Settings
	x        *Examples
	slopes   []slope     // by example
	features []int       // those that the present tree may use
	lastBin  []uint8     // by node, its Value as a bin
	levels   []histogram // one for each depth
	scratch  []int32
	gathered []slope // those of the rows that are being tallied
}

func newGrower(x *Examples, s Settings) *grower {
	g := &grower{Settings: s, x: x, slopes: make([]slope, len(x.labels)), scratch: make([]int32, len(x.labels)), gathered: make([]slope, len(x.labels))}
	for range s.Depth {
		g.levels = append(g.levels, make(histogram, x.width+together))
	}
	return g
}

// plant grows a tree on rows and returns its root.
func (g *grower) plant(rows []int32) int32 {
	root := g.newNode()
	g.Roots = append(g.Roots, root)
	var total slope
	for _, i := range rows {
		total = total.plus(g.slopes[i])
	}
	g.grow(root, rows, total, g.tally(rows, 0), 1)
	return root
}

func (g *grower) newNode() int32 {
	g.Left, g.Feature, g.Value, g.lastBin = append(g.Left, 0), append(g.Feature, 0), append(g.Value, 0), append(g.lastBin, 0)
	return int32(len(g.Left) - 1)
}

// tally makes the histogram of some rows, in the memory of a level.
func (g *grower) tally(rows []int32, level int) histogram {
	h := g.levels[level][:len(g.features)]
	clear(h)
	slopes := g.gathered[:len(rows)]
	for k, i := range rows {
		slopes[k] = g.slopes[i]
	}
	for j := 0; j < len(h); j += together {
		var columns [together][]uint8
		for k := range columns {
			// The last feature fills a group that is short, and is counted into the room after h.
			columns[k] = g.x.column(g.features[min(j+k, len(h)-1)])
		}
		tallyColumns((*[together][bins]slope)(h[j:j+together]), &columns, rows, slopes)
	}
	return h
}

// together is the number of features that are tallied in one pass. With one, each addition would often wait for the last.
const together = 4

func tallyColumns(h *[together][bins]slope, columns *[together][]uint8, rows []int32, slopes []slope) {
	a := columns[0]
	b, c, d := columns[1][:len(a)], columns[2][:len(a)], columns[3][:len(a)]
	slopes = slopes[:len(rows)]
	for k, i := range rows {
		s := slopes[k]
		h[0][a[i]%bins].add(s)
		h[1][b[i]%bins].add(s)
		h[2][c[i]%bins].add(s)
		h[3][d[i]%bins].add(s)
	}
}

// grow splits a node, or makes it a leaf. Only the smaller child's histogram is
// counted: the larger takes over h, less that.
func (g *grower) grow(node int32, rows []int32, total slope, h histogram, depth int) {
	feature, bin, below := g.bestSplit(h, total)
	if feature < 0 {
		g.Value[node] = float32(-g.Rate * float64(total.first) / (float64(total.second) + g.L2))
		return
	}
	left := g.newNode()
	g.newNode()
	g.Left[node], g.Feature[node], g.Value[node], g.lastBin[node] = left, int32(feature), g.x.edges[feature][bin], uint8(bin)
	totals := [2]slope{below, total.minus(below)}
	var sides [2][]int32
	var histograms [2]histogram
	small := int32(0)
	if depth < g.Depth {
		if sides = g.partition(rows, feature, uint8(bin)); len(sides[1]) < len(sides[0]) {
			small = 1
		}
		histograms[small], histograms[1-small] = g.tally(sides[small], depth), h
		for j, counted := range histograms[small] {
			for b, s := range counted {
				h[j][b] = h[j][b].minus(s)
			}
		}
	}
	for _, side := range [...]int32{small, 1 - small} {
		g.grow(left+side, sides[side], totals[side], histograms[side], depth+1)
	}
}

// bestSplit returns the split that lowers the loss most, or feature -1.
func (g *grower) bestSplit(h histogram, total slope) (feature, bin int, below slope) {
	const leastWeight = 1 // of a leaf, as a sum of second derivatives
	l2 := float32(g.L2)
	gain := func(s slope) float32 { return float32(s.first*s.first) / (s.second + l2) }
	feature, best := -1, gain(total)
	for j := range h {
		var low slope
		for b := range len(g.x.edges[g.features[j]]) {
			low = low.plus(h[j][b])
			high := total.minus(low)
			if high.second < leastWeight {
				break
			}
			if sum := gain(low) + gain(high); sum > best && low.second >= leastWeight {
				feature, bin, below, best = g.features[j], b, low, sum
			}
		}
	}
	return feature, bin, below
}

// partition moves the rows at or below a bin to the front, keeping their order.
func (g *grower) partition(rows []int32, feature int, bin uint8) [2][]int32 {
	// Each row is written to both sides and counted on one, which spares a branch that cannot be predicted.
	column, high, lows := g.x.column(feature), g.scratch[:len(rows)], 0
	for seen, i := range rows {
		rows[lows], high[seen-lows] = i, i
		isLow := 0
		if column[i] <= bin {
			isLow = 1
		}
		lows += isLow
	}
	copy(rows[lows:], high)
	return [2][]int32{rows[:lows], rows[lows:]}
}

// addValues adds one tree's value for each example to its odds.
func (g *grower) addValues(odds []float64, root int32) {
	var paths [abreast]int32
	for first := 0; first < len(odds); first += abreast {
		nodes := paths[:min(abreast, len(odds)-first)]
		for i := range nodes {
			nodes[i] = root
		}
		for range g.Depth {
			g.descendBins(nodes, first)
		}
		for i, leaf := range nodes {
			odds[first+i] += float64(g.Value[leaf])
		}
	}
}

// descendBins replaces each node that is no leaf by its child for one example, from first on.
func (g *grower) descendBins(nodes []int32, first int) {
	lefts, cells, height := g.Left, g.x.cells[first:], len(g.x.labels)
	features, lastBins := g.Feature[:len(lefts)], g.lastBin[:len(lefts)]
	for i, node := range nodes {
		next := lefts[node]
		if cells[int(features[node])*height+i] > lastBins[node] {
			next++
		}
		if lefts[node] == 0 {
			next = node
		}
		nodes[i] = next
	}
}
