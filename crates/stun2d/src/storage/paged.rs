//! A copy-on-write array: clones share every page that neither has changed.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// Items in a page. With smaller pages, a rollback after an edit compares more pointers. With larger pages, an edit
/// copies more items.
const PAGE_LEN: usize = 64;

/// Holds data that a step only reads, such as shapes and the level, so that a rollback need not copy that data.
pub(crate) struct Paged<T> {
    pages: Vec<Arc<[T; PAGE_LEN]>>,
    len: usize,
    /// Two arrays share this pointer only if they share all their pages, so `clone_from` need not compare the pages.
    version: Arc<()>,
}

impl<T> Default for Paged<T> {
    fn default() -> Self {
        Self { pages: Vec::new(), len: 0, version: Arc::default() }
    }
}

impl<T> Clone for Paged<T> {
    fn clone(&self) -> Self {
        Self { pages: self.pages.clone(), len: self.len, version: self.version.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        if Arc::ptr_eq(&self.version, &source.version) {
            return;
        }
        self.pages.truncate(source.pages.len());
        for (ours, theirs) in self.pages.iter_mut().zip(&source.pages) {
            if !Arc::ptr_eq(ours, theirs) {
                *ours = Arc::clone(theirs);
            }
        }
        self.pages.extend_from_slice(&source.pages[self.pages.len()..]);
        (self.len, self.version) = (source.len, source.version.clone());
    }
}

impl<T> Paged<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn get(&self, index: u32) -> Option<&T> {
        ((index as usize) < self.len).then(|| &self[index])
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.pages.iter().flat_map(|page| page.iter()).take(self.len)
    }
}

impl<T: Clone + Default> Paged<T> {
    /// Adds an item and gives its index.
    pub fn push(&mut self, item: T) -> u32 {
        if self.len.is_multiple_of(PAGE_LEN) {
            self.add_page();
        }
        let index = self.len as u32;
        self.len += 1;
        self[index] = item;
        index
    }

    /// Never inlined: a new page is built on the stack, so every caller would need a stack frame as large as a page.
    #[inline(never)]
    fn add_page(&mut self) {
        self.pages.push(Arc::new(std::array::from_fn(|_| T::default())));
    }
}

impl<T> Index<u32> for Paged<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        &self.pages[index as usize / PAGE_LEN][index as usize % PAGE_LEN]
    }
}

impl<T: Clone> IndexMut<u32> for Paged<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        if Arc::strong_count(&self.version) > 1 {
            self.version = Arc::default();
        }
        &mut Arc::make_mut(&mut self.pages[index as usize / PAGE_LEN])[index as usize % PAGE_LEN]
    }
}
