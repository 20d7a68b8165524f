//! Union–find over the slots of moving bodies.

#[derive(Default)]
pub(super) struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    /// Makes each of `members`, which are below `limit`, a set of its own. Other slots are left as they were.
    pub fn reset(&mut self, limit: usize, members: impl Iterator<Item = u32>) {
        self.parents.resize(limit, 0);
        members.for_each(|member| self.parents[member as usize] = member);
    }

    #[inline]
    pub fn root(&mut self, mut member: u32) -> u32 {
        loop {
            let parent = self.parents[member as usize];
            let grandparent = self.parents[parent as usize];
            if parent == grandparent {
                self.parents[member as usize] = parent;
                return parent;
            }
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
    }

    #[inline]
    pub fn unite(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
    }
}
