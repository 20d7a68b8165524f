//! Truth values, text, lists and optional values, as C gives and takes them.

use std::any::Any;
use std::ffi::{CStr, CString, c_char};

use crate::convert::{FromC, ToC};
use crate::status::{Failure, Result};

/// The most items in a list. A greater count is more likely a negative number than a real length.
const MAX_COUNT: usize = i32::MAX as usize;

/// C's `bool`. Any byte but 0 is true.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Flag(u8);

impl From<Flag> for bool {
    fn from(flag: Flag) -> Self {
        flag.0 != 0
    }
}

impl From<bool> for Flag {
    fn from(truth: bool) -> Self {
        Self(truth.into())
    }
}

same!(bool = Flag);

/// C's `const char *`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Text(*const c_char);

impl Text {
    /// The result must not be used once `text` is gone.
    pub(crate) fn of(text: &CStr) -> Self {
        Self(text.as_ptr())
    }

    /// `name` begins the message of an error.
    pub(crate) fn get(&self, name: &str) -> Result<&str> {
        if self.0.is_null() {
            return Err(Failure::null().at(name));
        }
        // SAFETY: By the contract, it points to bytes that end with a zero, and that stay during the call.
        let text = unsafe { CStr::from_ptr(self.0) };
        text.to_str().map_err(|error| Failure::invalid(format_args!("is not UTF-8 ({error}); convert it")).at(name))
    }
}

/// C cannot hold a zero byte in text, so it gets the replacement character.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

impl ToC<Text> for str {
    fn to_c(&self, loans: &mut Loans) -> Text {
        Text(loans.keep(c_string(self).into_bytes_with_nul()).items.cast())
    }
}

impl ToC<Text> for String {
    fn to_c(&self, loans: &mut Loans) -> Text {
        self.as_str().to_c(loans)
    }
}

/// A list.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct List<T> {
    /// The first item. It may be null if there is none.
    items: *const T,
    /// The number of items.
    count: usize,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { items: std::ptr::null(), count: 0 }
    }
}

impl<T> List<T> {
    /// # Safety
    /// Unless it is null, `items` must point to `count` items for as long as the list is used.
    pub(crate) unsafe fn new(items: *const T, count: usize) -> Self {
        Self { items, count }
    }

    fn check(&self) -> Result {
        if self.count > MAX_COUNT.min(isize::MAX as usize / size_of::<T>()) {
            return Err(Failure::invalid(format_args!("has a count of {}; give the number of its items", self.count)));
        }
        if self.items.is_null() && self.count > 0 { Err(Failure::null()) } else { Ok(()) }
    }

    fn items(&self) -> Result<&[T]> {
        self.check()?;
        // SAFETY: The pointer is not null, and either C or the caller of `new` has promised that it has so many items.
        Ok(if self.count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(self.items, self.count) } })
    }

    /// `name` begins the message of an error.
    pub(crate) fn get(&self, name: &str) -> Result<&[T]> {
        self.items().map_err(|failure| failure.at(name))
    }
}

/// Clears an array in which C wants results, and gives it to be filled.
///
/// # Safety
/// Unless it is null, `items` must point to room for `count` items, which nothing else uses meanwhile.
pub(crate) unsafe fn cleared<'a, T: Default>(items: *mut T, count: usize, name: &str) -> Result<&'a mut [T]> {
    List { items, count }.check().map_err(|failure| failure.at(name))?;
    if count == 0 {
        return Ok(&mut []);
    }
    // SAFETY: The caller has promised the room, and each item is written before the slice is made.
    unsafe {
        (0..count).for_each(|index| items.add(index).write(T::default()));
        Ok(std::slice::from_raw_parts_mut(items, count))
    }
}

impl<C, E: FromC<C>> FromC<List<C>> for Vec<E> {
    fn from_c(list: &List<C>) -> Result<Self> {
        let convert = |(index, item)| E::from_c(item).map_err(|failure| failure.at(format_args!("[{index}]")));
        list.items()?.iter().enumerate().map(convert).collect()
    }
}

impl<C: 'static, E: ToC<C>> ToC<List<C>> for [E] {
    fn to_c(&self, loans: &mut Loans) -> List<C> {
        let items = self.iter().map(|item| item.to_c(loans)).collect();
        loans.keep(items)
    }
}

impl<C: 'static, E: ToC<C>> ToC<List<C>> for Vec<E> {
    fn to_c(&self, loans: &mut Loans) -> List<C> {
        self.as_slice().to_c(loans)
    }
}

/// Owns the lists and the text that one result points to.
#[derive(Default)]
pub(crate) struct Loans(Vec<Box<dyn Any>>);

impl Loans {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn keep<T: 'static>(&mut self, items: Vec<T>) -> List<T> {
        if items.is_empty() {
            return List::default();
        }
        let list = List { items: items.as_ptr(), count: items.len() };
        self.0.push(Box::new(items));
        list
    }
}

/// A value that may be left out. When it is zeroed, it is.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Optional<T> {
    /// Whether there is a value.
    pub is_set: Flag,
    /// The value.
    pub value: T,
}

impl<C, E: FromC<C>> FromC<Optional<C>> for Option<E> {
    fn from_c(optional: &Optional<C>) -> Result<Self> {
        bool::from(optional.is_set).then(|| E::from_c(&optional.value)).transpose()
    }
}

impl<C: Default, E: ToC<C>> ToC<Optional<C>> for Option<E> {
    fn to_c(&self, loans: &mut Loans) -> Optional<C> {
        self.as_ref().map_or_else(Optional::default, |value| Optional { is_set: true.into(), value: value.to_c(loans) })
    }
}
