//! Writes an infinite `f32` as the greatest finite one.
//!
//! The engine takes infinity for "no limit", and JSON has no way to write it. A limit of 3.4e38 acts the same.

use serde::ser::{self, Serialize, Serializer};

pub(crate) fn serialize<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    Finite(value).serialize(serializer)
}

/// Wraps a value, a serializer, or a list or object that is being written, and passes on every call.
struct Finite<T>(T);

impl<T: Serialize> Serialize for Finite<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(Finite(serializer))
    }
}

/// The methods that write a value with no `f32` in it.
macro_rules! unchanged {
    ($($method:ident($($name:ident: $type:ty),*);)*) => {$(
        fn $method(self, $($name: $type),*) -> Result<S::Ok, S::Error> {
            self.0.$method($($name),*)
        }
    )*};
}

/// The methods that write one inner value.
macro_rules! around_value {
    ($($method:ident($($name:ident: $type:ty),*);)*) => {$(
        fn $method<T: Serialize + ?Sized>(self, $($name: $type,)* value: &T) -> Result<S::Ok, S::Error> {
            self.0.$method($($name,)* &Finite(value))
        }
    )*};
}

/// The methods that begin a list or an object.
macro_rules! begin {
    ($($method:ident($($name:ident: $type:ty),*) -> $compound:ident;)*) => {$(
        type $compound = Finite<S::$compound>;

        fn $method(self, $($name: $type),*) -> Result<Self::$compound, S::Error> {
            self.0.$method($($name),*).map(Finite)
        }
    )*};
}

type Name = &'static str;

impl<S: Serializer> Serializer for Finite<S> {
    type Ok = S::Ok;
    type Error = S::Error;

    fn serialize_f32(self, number: f32) -> Result<S::Ok, S::Error> {
        self.0.serialize_f32(number.clamp(f32::MIN, f32::MAX))
    }

    fn is_human_readable(&self) -> bool {
        self.0.is_human_readable()
    }

    unchanged! {
        serialize_i8(value: i8); serialize_i16(value: i16); serialize_i32(value: i32); serialize_i64(value: i64);
        serialize_u8(value: u8); serialize_u16(value: u16); serialize_u32(value: u32); serialize_u64(value: u64);
        serialize_f64(value: f64); serialize_bool(value: bool); serialize_char(value: char);
        serialize_str(value: &str); serialize_bytes(value: &[u8]); serialize_none(); serialize_unit();
        serialize_unit_struct(name: Name); serialize_unit_variant(name: Name, index: u32, variant: Name);
    }

    around_value! {
        serialize_some();
        serialize_newtype_struct(name: Name);
        serialize_newtype_variant(name: Name, index: u32, variant: Name);
    }

    begin! {
        serialize_seq(length: Option<usize>) -> SerializeSeq;
        serialize_map(length: Option<usize>) -> SerializeMap;
        serialize_tuple(length: usize) -> SerializeTuple;
        serialize_tuple_struct(name: Name, length: usize) -> SerializeTupleStruct;
        serialize_tuple_variant(name: Name, index: u32, variant: Name, length: usize) -> SerializeTupleVariant;
        serialize_struct(name: Name, length: usize) -> SerializeStruct;
        serialize_struct_variant(name: Name, index: u32, variant: Name, length: usize) -> SerializeStructVariant;
    }
}

macro_rules! compounds {
    ($($compound:ident: $($method:ident($($key:ident)?)),*;)*) => {$(
        impl<S: ser::$compound> ser::$compound for Finite<S> {
            type Ok = S::Ok;
            type Error = S::Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? value: &T) -> Result<(), S::Error> {
                self.0.$method($($key,)? &Finite(value))
            })*

            fn end(self) -> Result<S::Ok, S::Error> {
                self.0.end()
            }
        }
    )*};
}

compounds! {
    SerializeSeq: serialize_element();
    SerializeMap: serialize_key(), serialize_value();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeStruct: serialize_field(key);
    SerializeStructVariant: serialize_field(key);
}
