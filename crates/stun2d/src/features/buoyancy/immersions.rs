//! Which bodies are in which water. An immersion lasts from a body's `WaterEnter` event to its `WaterExit` event.

use crate::dynamics::body::BodyIndex;
use crate::id::WaterId;
use crate::storage::reusing_clone;

/// How a body moved relative to a region in a step. The variants sort in the order in which they happen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Passage {
    Left,
    /// The body entered and left within one step. The value holds the bits of an `f32`: the share of the step at which
    /// the body entered.
    Crossed(u32),
    Entered,
}

reusing_clone! {
    #[derive(Default)]
    pub(crate) struct Immersions {
        /// By slot among the moving bodies: the least id of the regions that the body is in.
        first: Vec<Option<WaterId>>,
        /// The other immersions, sorted. Few bodies are in more than one region.
        more: Vec<(BodyIndex, WaterId)>,
        /// The immersions of the body whose type is being changed. The list is empty between calls.
        pub in_transit: Vec<WaterId>,
        /// The immersions of the body that is being split, which its pieces inherit. The list is empty between calls.
        pub inherited: Vec<WaterId>,
    }
}

impl Immersions {
    /// Makes room for this many moving bodies, so that a step need not allocate.
    pub fn reserve(&mut self, bodies: usize) {
        if self.first.len() < bodies {
            self.first.resize(bodies, None);
        }
    }

    /// The regions that a body is in, in the order of their ids.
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

    /// Ends all the immersions of a body, and returns their regions.
    pub fn take(&mut self, body: BodyIndex) -> Vec<WaterId> {
        let all: Vec<_> = self.of(body).collect();
        all.iter().for_each(|&water| self.end(body, water));
        all
    }
}
