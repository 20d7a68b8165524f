//! Lets the [`Hasher`] read any type that has serde's traits, so that a new field cannot be left out of a hash.
//!
//! Serde's formats do not serve: they tell +0 from −0, and their bytes may change with the version of their crate.

use super::Hasher;
use serde::{Serialize, Serializer, ser};
use std::fmt::Error;

type Written = Result<(), Error>;

/// Stands for the end of a list, for `None`, and for a field that has its default value.
const NOTHING: u64 = 0x6E6F_7468_696E_6721;
const TAG: &str = "tag";

macro_rules! integers {
    ($($method:ident: $type:ty),*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Written {
            self.word(value as u64);
            Ok(())
        }
    )*};
}

impl Serializer for &mut Hasher {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    integers!(serialize_bool: bool, serialize_char: char);
    integers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    integers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);

    #[inline]
    fn serialize_f32(self, value: f32) -> Written {
        self.serialize_u32((value + 0.0).to_bits())
    }

    fn serialize_f64(self, value: f64) -> Written {
        self.serialize_u64((value + 0.0).to_bits())
    }

    fn serialize_str(self, text: &str) -> Written {
        self.serialize_bytes(text.as_bytes())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Written {
        self.collect_seq(bytes.chunks(8).map(|chunk| chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte))))
    }

    #[inline]
    fn serialize_none(self) -> Written {
        self.serialize_u64(NOTHING)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Written {
        Ok(())
    }

    fn serialize_unit_struct(self, _: &str) -> Written {
        Ok(())
    }

    fn serialize_unit_variant(self, _: &str, variant: u32, _: &str) -> Written {
        self.serialize_u32(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, variant: u32, _: &str, value: &T) -> Written {
        (variant, value).serialize(self)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_tuple_variant(self, _: &str, variant: u32, _: &str, _: usize) -> Result<Self, Error> {
        self.serialize_u32(variant).map(|()| self)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_struct_variant(self, _: &str, variant: u32, _: &str, _: usize) -> Result<Self, Error> {
        self.serialize_u32(variant).map(|()| self)
    }
}

/// Implements the traits of compound values. A type of fixed length needs no mark at its end.
macro_rules! compounds {
    ($($trait:ident: $end:ident { $($methods:tt)* })*) => {$(
        impl ser::$trait for &mut Hasher {
            type Ok = ();
            type Error = Error;

            $($methods)*

            fn end(self) -> Written {
                self.$end()
            }
        }
    )*};
}

macro_rules! items {
    ($($method:ident),*) => {$(
        fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
            value.serialize(&mut **self)
        }
    )*};
}

macro_rules! fields {
    () => {
        #[inline]
        fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> Written {
            if self.skips_tags && name == TAG { self.serialize_none() } else { value.serialize(&mut **self) }
        }

        fn skip_field(&mut self, _: &str) -> Written {
            self.serialize_none()
        }
    };
}

compounds! {
    SerializeSeq: serialize_none { items!(serialize_element); }
    SerializeTuple: serialize_unit { items!(serialize_element); }
    SerializeTupleStruct: serialize_unit { items!(serialize_field); }
    SerializeTupleVariant: serialize_unit { items!(serialize_field); }
    SerializeStruct: serialize_unit { fields!(); }
    SerializeStructVariant: serialize_unit { fields!(); }
    SerializeMap: serialize_none {
        items!(serialize_key, serialize_value);

        /// A struct that has flattened fields is written as a map.
        fn serialize_entry<K: Serialize + ?Sized, V: Serialize + ?Sized>(&mut self, key: &K, value: &V) -> Written {
            let is_tag = || self.digest(|hasher| hasher.value(&key)) == self.digest(|hasher| hasher.value(&TAG));
            if self.skips_tags && is_tag() { Ok(()) } else { (key, value).serialize(&mut **self) }
        }
    }
}
