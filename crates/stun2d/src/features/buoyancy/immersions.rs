//! Which bodies are in which water, as far as events have told.

use crate::dynamics::body::BodyIndex;
use crate::id::WaterId;
use crate::storage::reusing_clone;

/// What a body has done with a region. They sort in the order in which the body lived them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Passage {
    Left,
    /// It entered and left within one step. This has the bits of the share of the step after which it entered.
    Crossed(u32),
    Entered,
}

reusing_clone! {
    #[derive(Default)]
    pub(crate) struct Immersions {
        /// By slot among the moving bodies: the least id of the regions that the body is in.
        first: Vec<Option<WaterId>>,
        /// The rest, which few bodies have, sorted.
        more: Vec<(BodyIndex, WaterId)>,
        /// Those of the body whose type is being changed. It is empty between calls.
        pub in_transit: Vec<WaterId>,
        /// Those of the body that is being split, which its pieces take over. It is empty between calls.
        pub inherited: Vec<WaterId>,
    }
}

impl Immersions {
    /// Makes room for so many moving bodies, so that a step need not.
    pub fn reserve(&mut self, bodies: usize) {
        if self.first.len() < bodies {
            self.first.resize(bodies, None);
        }
    }

    /// In the order of their ids.
    #[inline]
    pub fn of(&self, body: BodyIndex) -> impl Iterator<Item = WaterId> + Clone {
        let first = self.first.get(body.0 as usize).copied().flatten();
        let start =
            if first.is_some() { self.more.partition_point(|&(other, _)| other < body) } else { self.more.len() };
        let more = self.more[start..].iter().take_while(move |&&(other, _)| other == body);
        first.into_iter().chain(more.map(|&(_, water)| water))
    }

    pub fn all(&self) -> impl Iterator<Item = (BodyIndex, WaterId)> {
        let firsts = (0..).zip(&self.first).filter_map(|(slot, water)| Some((BodyIndex(slot), (*water)?)));
        firsts.chain(self.more.iter().copied())
    }

    pub fn begin(&mut self, body: BodyIndex, water: WaterId) {
        self.reserve(body.slot() + 1);
        let first = &mut self.first[body.slot()];
        if let Some(old) = first.replace(water) {
            *first = Some(old.min(water));
            let immersion = (body, old.max(water));
            self.more.insert(self.more.partition_point(|&other| other < immersion), immersion);
        }
    }

    pub fn end(&mut self, body: BodyIndex, water: WaterId) {
        if self.first[body.slot()] == Some(water) {
            let at = self.more.partition_point(|&(other, _)| other < body);
            let has_next = self.more.get(at).is_some_and(|&(other, _)| other == body);
            self.first[body.slot()] = has_next.then(|| self.more.remove(at).1);
        } else if let Ok(at) = self.more.binary_search(&(body, water)) {
            self.more.remove(at);
        }
    }

    /// Ends all of a body's, and gives them.
    pub fn take(&mut self, body: BodyIndex) -> Vec<WaterId> {
        let all: Vec<_> = self.of(body).collect();
        all.iter().for_each(|&water| self.end(body, water));
        all
    }
}
