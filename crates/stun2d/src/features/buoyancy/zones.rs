//! A list of regions of water, or of force fields, that can be searched by place.
//!
//! The order of the list decides which region applies, and the order in which forces are summed. So a search gives its
//! results in that order, and never in the order of the tree.

use crate::collision::bvh::Bvh;
use crate::id::Key;
use crate::math::{Aabb, Vec2};
use std::ops::Range;

/// The most zones that a search lists. If it meets more, it gives the whole list, and so needs no allocation.
const MAX_FOUND: usize = 32;
/// A list as short as this is quicker to read than to search.
const SHORT_LIST: usize = 4;

pub(crate) trait Zone: Clone {
    fn key(&self) -> Key;

    /// A box outside which the zone does nothing.
    fn bounds(&self) -> Aabb;
}

#[derive(Clone, Copy, Default)]
struct Place {
    index: usize,
    proxy: u32,
}

/// Zones in the order in which they were added.
pub(crate) struct Zones<T> {
    list: Vec<T>,
    /// By the slot of a zone's id. The items of the tree are such slots.
    places: Vec<Place>,
    tree: Bvh,
}

impl<T> Default for Zones<T> {
    fn default() -> Self {
        Self { list: Vec::new(), places: Vec::new(), tree: Bvh::default() }
    }
}

impl<T: Clone> Clone for Zones<T> {
    fn clone(&self) -> Self {
        Self { list: self.list.clone(), places: self.places.clone(), tree: self.tree.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.list.clone_from(&source.list);
        self.places.clone_from(&source.places);
        self.tree.clone_from(&source.tree);
    }
}

impl<T> std::ops::Deref for Zones<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.list
    }
}

/// The box of a zone in the tree, which cannot hold an empty box.
fn tree_box(zone: &impl Zone) -> Aabb {
    Some(zone.bounds()).filter(|bounds| bounds.overlaps(*bounds)).unwrap_or(Aabb::new(Vec2::ZERO, Vec2::ZERO))
}

impl<T: Zone> Zones<T> {
    pub fn push(&mut self, zone: T) {
        let slot = zone.key().index;
        self.places.resize(self.places.len().max(slot as usize + 1), Place::default());
        self.places[slot as usize] = Place { index: self.list.len(), proxy: self.tree.insert(slot, tree_box(&zone)) };
        self.list.push(zone);
    }

    /// Replaces a zone with one that has the same id, and returns the old one.
    pub fn replace(&mut self, index: usize, zone: T) -> T {
        self.tree.move_proxy(self.places[zone.key().index as usize].proxy, tree_box(&zone));
        std::mem::replace(&mut self.list[index], zone)
    }

    pub fn remove(&mut self, index: usize) -> T {
        let zone = self.list.remove(index);
        self.tree.remove(self.places[zone.key().index as usize].proxy);
        self.list[index..].iter().for_each(|later| self.places[later.key().index as usize].index -= 1);
        zone
    }

    /// Changes every zone.
    pub fn map(&mut self, change: impl FnMut(T) -> T) {
        std::mem::take(self).list.into_iter().map(change).for_each(|zone| self.push(zone));
    }

    /// Changes every zone in a way that keeps its key and its bounds.
    pub fn edit(&mut self, change: impl FnMut(&mut T)) {
        self.list.iter_mut().for_each(change);
    }

    /// The index of a zone in the list.
    #[inline]
    pub fn find(&self, key: Key) -> Option<usize> {
        let index = self.places.get(key.index as usize)?.index;
        (self.list.get(index)?.key() == key).then_some(index)
    }

    /// The zones within `reach` of a point along each axis, and perhaps others, each with its index.
    #[inline]
    pub fn near(&self, point: Vec2, reach: f32) -> Nearby<'_, T> {
        self.search([Aabb::new(point, point).grown(reach)], [])
    }

    /// The zones that overlap any of the boxes or have one of the ids, and perhaps others, each with its index.
    #[inline]
    pub fn search(&self, boxes: impl IntoIterator<Item = Aabb>, ids: impl IntoIterator<Item = Key>) -> Nearby<'_, T> {
        let all = Nearby { list: &self.list, found: None, left: 0..self.list.len() };
        if self.list.len() <= SHORT_LIST {
            return all;
        }
        let (mut found, mut count, mut fits) = ([0; MAX_FOUND], 0, true);
        let mut keep = |slot: u32| {
            let index = self.places[slot as usize].index as u32;
            if let Err(at) = found[..count].binary_search(&index) {
                fits &= count < MAX_FOUND;
                if fits {
                    found.copy_within(at..count, at + 1);
                    (found[at], count) = (index, count + 1);
                }
            }
            fits
        };
        boxes.into_iter().for_each(|aabb| _ = self.tree.all_overlaps(aabb, &mut keep));
        ids.into_iter().for_each(|id| _ = keep(id.index));
        if fits { Nearby { found: Some(found), left: 0..count, ..all } } else { all }
    }
}

/// The results of a search, in the order of the list.
#[derive(Clone)]
pub(crate) struct Nearby<'a, T> {
    list: &'a [T],
    /// The indices of the results, unless they are the whole list.
    found: Option<[u32; MAX_FOUND]>,
    left: Range<usize>,
}

impl<'a, T> Iterator for Nearby<'a, T> {
    type Item = (usize, &'a T);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let at = self.left.next()?;
        let index = self.found.as_ref().map_or(at, |found| found[at] as usize);
        Some((index, &self.list[index]))
    }
}
