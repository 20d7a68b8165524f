//! A copy-on-write array: clones share every page that neither has changed.
//!
//! Every write goes through [`IndexMut`], so the array can also keep a running digest that misses no edit. It is a
//! Merkle tree of three levels: pages, chapters of pages, and the whole. A write forgets the digests above its item.

use super::{Digest, Hasher};
use std::ops::{Index, IndexMut, Range};
use std::sync::{Arc, OnceLock};

/// Items in a page. With smaller pages, a rollback after an edit compares more pointers. With larger pages, an edit
/// copies more items.
const PAGE_LEN: usize = 64;
/// Pages in a chapter.
const CHAPTER_LEN: usize = 64;

#[derive(Clone)]
#[repr(C)]
struct Page<T> {
    items: [T; PAGE_LEN],
    digest: OnceLock<u64>,
}

/// Holds data that a step only reads, such as shapes and the level, so that a rollback need not copy that data.
pub(crate) struct Paged<T> {
    pages: Vec<Arc<Page<T>>>,
    chapter_digests: Vec<OnceLock<u64>>,
    len: usize,
    /// Two arrays share this pointer only if they share all their pages, so `clone_from` need not compare the pages.
    version: Arc<()>,
}

impl<T> Default for Paged<T> {
    fn default() -> Self {
        Self { pages: Vec::new(), chapter_digests: Vec::new(), len: 0, version: Arc::default() }
    }
}

impl<T> Clone for Paged<T> {
    fn clone(&self) -> Self {
        let (pages, chapter_digests) = (self.pages.clone(), self.chapter_digests.clone());
        Self { pages, chapter_digests, len: self.len, version: self.version.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        if Arc::ptr_eq(&self.version, &source.version) {
            return;
        }
        if self.pages.len() != source.pages.len() {
            self.pages.truncate(source.pages.len());
            self.chapter_digests.truncate(self.pages.len() / CHAPTER_LEN);
            self.chapter_digests.resize(source.chapter_digests.len(), OnceLock::new());
        }
        for (number, (ours, theirs)) in self.pages.iter_mut().zip(&source.pages).enumerate() {
            if !Arc::ptr_eq(ours, theirs) {
                *ours = Arc::clone(theirs);
                self.chapter_digests[number / CHAPTER_LEN].take();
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
        self.pages.iter().flat_map(|page| &page.items).take(self.len)
    }

    /// The indices in each page, and whether `other` shares that page.
    pub fn pages_against<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (Range<u32>, bool)> {
        self.pages.iter().enumerate().map(|(number, page)| {
            let is_shared = other.pages.get(number).is_some_and(|theirs| Arc::ptr_eq(page, theirs));
            ((number * PAGE_LEN) as u32..self.len.min((number + 1) * PAGE_LEN) as u32, is_shared)
        })
    }
}

impl<T: Digest> Digest for Paged<T> {
    fn add_to(&self, hasher: &mut Hasher) {
        hasher.word(self.len as u64);
        for (pages, digest) in self.pages.chunks(CHAPTER_LEN).zip(&self.chapter_digests) {
            let of_items = |items: &[T]| hasher.digest(|hasher| items.iter().for_each(|item| item.add_to(hasher)));
            let of_page = |page: &Arc<Page<T>>| *page.digest.get_or_init(|| of_items(&page.items));
            let of_pages = || hasher.digest(|hasher| pages.iter().for_each(|page| hasher.word(of_page(page))));
            let digest = *digest.get_or_init(of_pages);
            hasher.word(digest);
        }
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

    /// Forgets every digest, so that another kind of hasher may be used.
    pub fn forget_digests(&mut self) {
        (0..self.len as u32).step_by(PAGE_LEN).for_each(|index| _ = self.index_mut(index));
    }

    /// Never inlined: a new page is built on the stack, so every caller would need a stack frame as large as a page.
    #[inline(never)]
    fn add_page(&mut self) {
        self.pages.push(Arc::new(Page { items: std::array::from_fn(|_| T::default()), digest: OnceLock::new() }));
        self.chapter_digests.resize(self.pages.len().div_ceil(CHAPTER_LEN), OnceLock::new());
    }
}

impl<T> Index<u32> for Paged<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        &self.pages[index as usize / PAGE_LEN].items[index as usize % PAGE_LEN]
    }
}

impl<T: Clone> IndexMut<u32> for Paged<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        if Arc::strong_count(&self.version) > 1 {
            self.version = Arc::default();
        }
        let number = index as usize / PAGE_LEN;
        let page = Arc::make_mut(&mut self.pages[number]);
        page.digest.take();
        self.chapter_digests[number / CHAPTER_LEN].take();
        &mut page.items[index as usize % PAGE_LEN]
    }
}
