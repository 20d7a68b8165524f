//! The symbolic factorisation, in the order of multiple minimum degree (Liu, 1985).
//!
//! Leaves go first, since they make no fill: a chain is eaten from both ends. Then each round eliminates nodes that
//! have the fewest neighbours and are not neighbours of each other, so that a processor can overlap their arithmetic.

use crate::storage::NONE;
use std::ops::Range;

/// A node, as it is eliminated. Its entries and updates follow those of the pivot before it.
#[derive(Clone, Copy)]
pub(super) struct Pivot {
    pub node: u32,
    pub entries: u32,
    pub updates: u32,
}

/// A block below the diagonal, in a pivot's column.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// Those of its row and of its column.
    pub node: u32,
    pub pivot: u32,
    pub block: u32,
}

/// The product of two entries of a column, which is taken from the block between their nodes.
#[derive(Clone, Copy)]
pub(super) struct Update {
    /// Places in the column. The node of `later` is eliminated after that of `earlier`.
    pub later: u32,
    pub earlier: u32,
    pub block: u32,
}

/// The patterns of many matrices, end to end.
#[derive(Default)]
pub(crate) struct Patterns {
    pivots: Vec<Pivot>,
    entries: Vec<Entry>,
    updates: Vec<Update>,
}

/// Where one pattern is among [`Patterns`].
#[derive(Clone, Default)]
pub(crate) struct PatternSpan {
    pivots: Range<usize>,
    entries: Range<usize>,
    updates: Range<usize>,
}

/// The steps that factorise one matrix. Block `i` is the diagonal one of node `i`, and the others come after those.
#[derive(Clone, Copy)]
pub(crate) struct Pattern<'a> {
    pub(super) pivots: &'a [Pivot],
    pub(super) entries: &'a [Entry],
    pub(super) updates: &'a [Update],
}

impl Patterns {
    pub fn clear(&mut self) {
        self.truncate([0; 3]);
    }

    #[inline]
    pub fn get(&self, span: &PatternSpan) -> Pattern<'_> {
        Pattern {
            pivots: &self.pivots[span.pivots.clone()],
            entries: &self.entries[span.entries.clone()],
            updates: &self.updates[span.updates.clone()],
        }
    }

    fn lengths(&self) -> [usize; 3] {
        [self.pivots.len(), self.entries.len(), self.updates.len()]
    }

    fn truncate(&mut self, [pivots, entries, updates]: [usize; 3]) {
        self.pivots.truncate(pivots);
        self.entries.truncate(entries);
        self.updates.truncate(updates);
    }
}

#[derive(Clone, Copy)]
struct Node {
    first_neighbour: u32,
    degree: u32,
    /// Its place in the order, or [`NONE`] until it is eliminated.
    rank: u32,
    /// The last round in which a neighbour was eliminated.
    round: u32,
    /// The last node whose list was found to hold this one, and the block between the two.
    seen_from: u32,
    seen_block: u32,
}

/// An item in a node's list of neighbours. The two items of an edge lie side by side.
#[derive(Clone, Copy)]
struct Neighbour {
    node: u32,
    next: u32,
}

/// Takes a graph, and gives its pattern.
#[derive(Default)]
pub(crate) struct Orderer {
    nodes: Vec<Node>,
    neighbours: Vec<Neighbour>,
    remaining: Vec<u32>,
    /// The items of lists that have been visited.
    work: usize,
}

impl Orderer {
    /// Starts a graph of so many nodes, with no edges.
    pub fn begin(&mut self, count: usize) {
        let lone = Node { first_neighbour: NONE, degree: 0, rank: NONE, round: 0, seen_from: NONE, seen_block: 0 };
        self.nodes.clear();
        self.nodes.resize(count, lone);
        self.neighbours.clear();
        self.work = 0;
    }

    /// Joins two different nodes unless they are joined already, and gives the block between them.
    #[inline]
    pub fn connect(&mut self, a: u32, b: u32) -> u32 {
        let (few, many) = if self.nodes[a as usize].degree <= self.nodes[b as usize].degree { (a, b) } else { (b, a) };
        self.mark_neighbours(few);
        self.find_or_add_edge(few, many)
    }

    /// Whether `a` is eliminated after `b`. The block between them then has the rows of `a` and the columns of `b`.
    #[inline]
    pub fn is_later(&self, a: u32, b: u32) -> bool {
        self.nodes[a as usize].rank > self.nodes[b as usize].rank
    }

    /// Adds the graph's pattern to `patterns`, unless finding it takes more than `most_work` visits to an edge.
    pub fn finish(&mut self, patterns: &mut Patterns, most_work: usize) -> Option<PatternSpan> {
        let starts = patterns.lengths();
        let mut remaining = std::mem::take(&mut self.remaining);
        remaining.clear();
        self.eliminate_leaves(&mut remaining, patterns);
        remaining.clear();
        remaining.extend((0..self.nodes.len() as u32).filter(|&node| self.nodes[node as usize].rank == NONE));
        let mut round = 0;
        while let Some(least) = remaining.iter().map(|&node| self.nodes[node as usize].degree).min() {
            round += 1;
            remaining.retain(|&node| {
                let Node { degree, round: touched, .. } = self.nodes[node as usize];
                let goes = degree <= least.max(2) && touched < round && self.work <= most_work;
                if goes {
                    self.eliminate(node, round, patterns);
                }
                !goes
            });
            if self.work > most_work {
                self.remaining = remaining;
                patterns.truncate(starts);
                return None;
            }
        }
        self.remaining = remaining;
        let ends = patterns.lengths();
        let [pivots, entries, updates] = [0, 1, 2].map(|list| starts[list]..ends[list]);
        let span = PatternSpan { pivots, entries, updates };
        self.orient_updates(patterns, &span);
        Some(span)
    }

    /// Eliminates the trees that hang on the graph.
    fn eliminate_leaves(&mut self, queue: &mut Vec<u32>, patterns: &mut Patterns) {
        queue.extend((0..self.nodes.len() as u32).filter(|&node| self.nodes[node as usize].degree <= 1));
        let mut next = 0;
        while let Some(&leaf) = queue.get(next) {
            next += 1;
            let first_entry = patterns.entries.len();
            self.eliminate(leaf, 0, patterns);
            let neighbour = patterns.entries.get(first_entry).map(|entry| entry.node);
            queue.extend(neighbour.filter(|&node| self.nodes[node as usize].degree == 1));
        }
    }

    #[inline]
    fn block_of(&self, item: u32) -> u32 {
        self.nodes.len() as u32 + item / 2
    }

    /// Calls `visit` with each neighbour that is left and the block that leads to it, and drops the others from the
    /// list.
    #[inline]
    fn for_each_neighbour(&mut self, node: u32, mut visit: impl FnMut(&mut Node, Entry)) {
        let (mut item, mut before) = (self.nodes[node as usize].first_neighbour, NONE);
        while item != NONE {
            let Neighbour { node: other, next } = self.neighbours[item as usize];
            if self.nodes[other as usize].rank == NONE {
                let block = self.block_of(item);
                visit(&mut self.nodes[other as usize], Entry { node: other, pivot: node, block });
                before = item;
            } else if before == NONE {
                self.nodes[node as usize].first_neighbour = next;
            } else {
                self.neighbours[before as usize].next = next;
            }
            item = next;
            self.work += 1;
        }
    }

    #[inline]
    fn mark_neighbours(&mut self, node: u32) {
        self.for_each_neighbour(node, |other, entry| (other.seen_from, other.seen_block) = (node, entry.block));
    }

    /// The neighbours of `marked` have just been marked.
    #[inline]
    fn find_or_add_edge(&mut self, marked: u32, other: u32) -> u32 {
        if self.nodes[other as usize].seen_from == marked {
            return self.nodes[other as usize].seen_block;
        }
        let block = self.block_of(self.neighbours.len() as u32);
        for (from, to) in [(marked, other), (other, marked)] {
            let from = &mut self.nodes[from as usize];
            let next = std::mem::replace(&mut from.first_neighbour, self.neighbours.len() as u32);
            from.degree += 1;
            self.neighbours.push(Neighbour { node: to, next });
        }
        block
    }

    fn eliminate(&mut self, node: u32, round: u32, patterns: &mut Patterns) {
        let Patterns { pivots, entries, updates } = patterns;
        let (first_entry, first_update) = (entries.len(), updates.len());
        self.for_each_neighbour(node, |other, entry| {
            (other.round, other.degree) = (round, other.degree - 1);
            entries.push(entry);
        });
        self.nodes[node as usize].rank = pivots.len() as u32;
        let column = &mut entries[first_entry..];
        // The list of the last is never walked. A hub's may be long.
        if let Some(hub) = (0..column.len()).max_by_key(|&place| self.nodes[column[place].node as usize].degree) {
            column.swap(hub, column.len() - 1);
        }
        for earlier in 0..column.len().saturating_sub(1) {
            self.mark_neighbours(column[earlier].node);
            for later in earlier + 1..column.len() {
                let block = self.find_or_add_edge(column[earlier].node, column[later].node);
                updates.push(Update { later: later as u32, earlier: earlier as u32, block });
                self.work += 1;
            }
        }
        pivots.push(Pivot { node, entries: column.len() as u32, updates: (updates.len() - first_update) as u32 });
    }

    /// Which of an update's nodes is the later is known only once all are eliminated.
    fn orient_updates(&self, patterns: &mut Patterns, span: &PatternSpan) {
        let (mut entry, mut update) = (span.entries.start, span.updates.start);
        for pivot in &patterns.pivots[span.pivots.clone()] {
            let column = &patterns.entries[entry..];
            for Update { later, earlier, .. } in &mut patterns.updates[update..][..pivot.updates as usize] {
                if self.is_later(column[*earlier as usize].node, column[*later as usize].node) {
                    std::mem::swap(later, earlier);
                }
            }
            entry += pivot.entries as usize;
            update += pivot.updates as usize;
        }
    }
}
