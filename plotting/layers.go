package plotting

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot/vg"
)

// A hierarchy is boxes with the indices of each one's parents. It has no cycle.
type hierarchy struct {
	boxes   []box
	parents [][]int
	arrows  bool // whether links point at the parent
}

// A slot is a box's place in a layer, or that of a link which passes through the layer.
type slot struct {
	box          int // -1 for a link
	layer        int
	breadth      vg.Length // along the layer
	depth        vg.Length // across it
	at           vg.Length // of its middle, along the layer
	above, below []*slot
}

// arrange puts each box in a layer after all its parents, in Sugiyama's manner.
// Layers run down the page, or from left to right if sideways.
func (h hierarchy) arrange(em vg.Length, sideways bool) diagram {
	turn := func(along, across vg.Length) vg.Point { return vg.Point{X: along, Y: -across} }
	if sideways {
		turn = func(along, across vg.Length) vg.Point { return vg.Point{X: across, Y: -along} }
	}
	slots, layers := h.layers(sideways)
	settle(layers, 0.8*em)

	middles, depths := make([]vg.Length, len(layers)), make([]vg.Length, len(layers))
	edge := vg.Length(0)
	for i, layer := range layers {
		reach := vg.Length(0) // long links need room, or they would run along the layer
		for _, s := range layer {
			depths[i] = max(depths[i], s.depth)
			for _, parent := range s.above {
				reach = max(reach, s.at-parent.at, parent.at-s.at)
			}
		}
		middles[i] = edge + min(max(1.7*em, reach/4), 6*em) + depths[i]/2
		edge = middles[i] + depths[i]/2
	}

	d := diagram{boxes: slices.Clone(h.boxes)}
	for i, s := range slots {
		d.boxes[i].centre = turn(s.at, middles[s.layer])
		// All the boxes of a layer are equally deep, so that no link crosses a neighbour.
		if d.boxes[i].size = (vg.Point{X: s.breadth, Y: depths[s.layer]}); sideways {
			d.boxes[i].size = vg.Point{X: depths[s.layer], Y: s.breadth}
		}
		side := func(s *slot, sign vg.Length, towards *slot) vg.Point {
			lean := min(max((towards.at-s.at)/5, -s.breadth*0.35), s.breadth*0.35)
			return turn(s.at+lean, middles[s.layer]+sign*depths[s.layer]/2)
		}
		for _, up := range s.above {
			from, through := s, []vg.Point{side(s, -1, up)}
			for ; up.box < 0; from, up = up, up.above[0] {
				through = append(through, side(up, 1, up), side(up, -1, up))
			}
			d.links = append(d.links, link{append(through, side(up, 1, from)), h.arrows})
		}
	}
	return d
}

// layers returns each box's slot, and the slots of each layer in the order of a walk from the roots.
func (h hierarchy) layers(sideways bool) (slots []*slot, layers [][]*slot) {
	slots = make([]*slot, len(h.boxes))
	var place func(i int) *slot
	place = func(i int) *slot {
		if slots[i] != nil {
			return slots[i]
		}
		s := &slot{box: i, breadth: h.boxes[i].size.X, depth: h.boxes[i].size.Y}
		if sideways {
			s.breadth, s.depth = s.depth, s.breadth
		}
		for _, parent := range h.parents[i] {
			s.layer = max(s.layer, place(parent).layer+1)
		}
		slots[i] = s
		return s
	}
	for i := range slots {
		s := place(i)
		for _, parent := range h.parents[i] {
			up := slots[parent]
			for up.layer+1 < s.layer {
				up = join(up, &slot{box: -1, layer: up.layer + 1})
			}
			join(up, s)
		}
	}
	seen := map[*slot]bool{}
	var walk func(s *slot)
	walk = func(s *slot) {
		if seen[s] {
			return
		}
		if seen[s] = true; s.layer == len(layers) {
			layers = append(layers, nil)
		}
		layers[s.layer] = append(layers[s.layer], s)
		for _, child := range s.below {
			walk(child)
		}
	}
	for _, s := range slots {
		if s.layer == 0 {
			walk(s)
		}
	}
	return slots, layers
}

func join(parent, child *slot) *slot {
	parent.below, child.above = append(parent.below, child), append(child.above, parent)
	return child
}

// settle draws slots towards their parents and their children in turn, ending with parents centred over children.
func settle(layers [][]*slot, gap vg.Length) {
	for range 8 {
		for _, layer := range layers {
			spread(layer, gap, true, func(s *slot) []*slot { return s.above })
		}
		for _, layer := range slices.Backward(layers) {
			spread(layer, gap, false, func(s *slot) []*slot { return s.below })
		}
	}
}

// spread moves each slot of a layer as near to the mean of its neighbours as the
// others let it: an isotonic regression, by pooling adjacent violators.
func spread(layer []*slot, gap vg.Length, reorder bool, neighbours func(*slot) []*slot) {
	weight := func(s *slot) vg.Length { return min(vg.Length(len(neighbours(s)))+0.01, 1) }
	for _, s := range layer {
		if n := neighbours(s); len(n) > 0 {
			s.at = 0
			for _, other := range n {
				s.at += other.at / vg.Length(len(n))
			}
		}
	}
	if reorder {
		slices.SortStableFunc(layer, func(a, b *slot) int { return cmp.Compare(a.at, b.at) })
	}
	type pool struct {
		sum, weight vg.Length
		first       int
	}
	var pools []pool
	offsets, edge := make([]vg.Length, len(layer)), vg.Length(0)
	for i, s := range layer {
		offsets[i], edge = edge+s.breadth/2, edge+s.breadth+gap
		p := pool{(s.at - offsets[i]) * weight(s), weight(s), i}
		for n := len(pools) - 1; n >= 0 && pools[n].sum/pools[n].weight > p.sum/p.weight; n-- {
			p, pools = pool{p.sum + pools[n].sum, p.weight + pools[n].weight, pools[n].first}, pools[:n]
		}
		pools = append(pools, p)
	}
	end := len(layer)
	for _, p := range slices.Backward(pools) {
		for i := p.first; i < end; i++ {
			layer[i].at = p.sum/p.weight + offsets[i]
		}
		end = p.first
	}
}
