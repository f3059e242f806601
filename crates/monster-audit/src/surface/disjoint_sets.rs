//! Keeps the numbers from 0 up in sets that can be joined (union-find).

pub struct DisjointSets {
    /// For each number, a lower member of its set, or the number itself if it is the lowest.
    parents: Vec<usize>,
}

impl DisjointSets {
    /// Starts each number under `count` in a set of its own.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    /// Returns the lowest number in the same set as `member`.
    pub fn leader(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let a = self.leader(a);
        let b = self.leader(b);
        self.parents[a.max(b)] = a.min(b);
    }
}
