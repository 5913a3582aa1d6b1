package routing

import (
	"slices"

	"github.com/kiln/kiln/core/channel"
)

// A Layout places a graph of constraints. Each subnet is a node near the middle of its columns, and below
// all that must lie above it.
type Layout struct {
	// Chain is picked out: the subnets of the longest path or, if Cyclic, of a cycle.
	Chain  []int
	Cyclic bool

	x      []float64 // in columns
	level  []int     // from 0 at the top
	levels int
	gap    float64 // the least distance between two nodes of a level, in columns
}

// LayOut places the nodes of a graph.
func LayOut(graph *channel.Graph) Layout {
	l := Layout{Chain: graph.LongestPath(), x: make([]float64, len(graph.Subnets)), level: make([]int, len(graph.Subnets))}
	for _, link := range graph.Cycle() {
		l.Chain, l.Cyclic = append(l.Chain, link.Above), true
	}
	l.stack(graph)
	l.spread(graph)
	return l
}

// stack gives each node a level below those above it, leaving out the constraints that close cycles.
func (l *Layout) stack(graph *channel.Graph) {
	const climbing, placed = 1, 2
	state := make([]byte, len(l.level))
	type visit struct{ node, next int }
	for start := range state {
		for path := []visit{{node: start}}; len(path) > 0 && state[start] != placed; {
			v := &path[len(path)-1]
			state[v.node] = climbing
			if up := graph.Up[v.node]; v.next == len(up) {
				state[v.node], path, l.levels = placed, path[:len(path)-1], max(l.levels, l.level[v.node]+1)
			} else if above := up[v.next].Above; state[above] == 0 {
				path = append(path, visit{node: above})
			} else if v.next++; state[above] == placed {
				l.level[v.node] = max(l.level[v.node], l.level[above]+1)
			}
		}
	}
}

// spread keeps the nodes of each level apart and within the channel.
func (l *Layout) spread(graph *channel.Graph) {
	columns := graph.Channel.Columns()
	byMiddle, rows := make([][]int, 2*columns), make([][]int, l.levels)
	for s, subnet := range graph.Subnets {
		byMiddle[subnet.Left+subnet.Right] = append(byMiddle[subnet.Left+subnet.Right], s)
	}
	widest := 1
	for middle, nodes := range byMiddle {
		for _, s := range nodes {
			l.x[s], rows[l.level[s]] = float64(middle)/2, append(rows[l.level[s]], s)
			widest = max(widest, len(rows[l.level[s]]))
		}
	}
	l.gap = min(float64(columns)/float64(widest), clamp(float64(columns)/60, 1.2, 3))
	for _, row := range rows {
		for i := 1; i < len(row); i++ {
			l.x[row[i]] = max(l.x[row[i]], l.x[row[i-1]]+l.gap)
		}
		limit := float64(columns) - 0.5 - l.gap/2
		for _, s := range slices.Backward(row) {
			l.x[s] = min(l.x[s], limit)
			limit = l.x[s] - l.gap
		}
	}
}
