//! Growth for the arrays that are most of a world's memory, where `Vec`'s doubling would waste a third of it.

use std::any::Any;

/// Methods of `Vec` that grow it by a sixteenth.
pub(crate) trait Lean<T> {
    /// Makes room for `len` items in all.
    fn make_room(&mut self, len: usize);

    fn push_lean(&mut self, item: T);

    fn resize_lean(&mut self, len: usize, item: T)
    where
        T: Clone;
}

impl<T> Lean<T> for Vec<T> {
    #[inline]
    fn make_room(&mut self, len: usize) {
        if len > self.capacity() {
            self.reserve_exact(len.max(self.capacity() + self.capacity() / 16 + 4) - self.len());
        }
    }

    #[inline]
    fn push_lean(&mut self, item: T) {
        self.make_room(self.len() + 1);
        self.push(item);
    }

    #[inline]
    fn resize_lean(&mut self, len: usize, item: T)
    where
        T: Clone,
    {
        self.make_room(len);
        self.resize(len, item);
    }
}

/// Working memory whose type depends on the SIMD lanes in use. It is made again if the last step used other lanes.
pub(crate) fn kept<T: Any + Default + Send + Sync>(memory: &mut Option<Box<dyn Any + Send + Sync>>) -> &mut T {
    memory.take_if(|memory| !memory.is::<T>());
    let memory = memory.get_or_insert_with(|| Box::new(T::default()));
    memory.downcast_mut().expect("the type was just checked")
}
