//! Reaches any call of the facade's table by its name, with JSON.

use std::ffi::CString;
use std::mem::MaybeUninit;
use std::sync::LazyLock;

use serde_json::json;
use serde_json::value::RawValue;
use stun2d_facade::{Call, Kind, Parameter, Reply, Value};

use crate::access::{WorldMut, change};
use crate::status::{Failure, Status};
use crate::values::{Text, c_string};

fn to_json(reply: Reply) -> String {
    let id = |bits| stun2d::BodyId::from_bits(bits);
    match reply {
        Reply::None => json!(null),
        Reply::Bool(truth) => json!(truth),
        Reply::Number(number) => json!(number),
        Reply::Integer(number) => json!(number),
        Reply::Vector(vector) => json!(vector),
        Reply::Id(_, bits) => json!(id(bits)),
        Reply::Ids(_, ids) => json!(Vec::from_iter(ids.into_iter().map(id))),
        Reply::Bytes(bytes) => json!(bytes),
        Reply::Points(points) => json!(points),
        Reply::Mesh(mesh) => json!(mesh),
        Reply::Json(text) => return text,
    }
    .to_string()
}

fn describe(Parameter { name, kind }: &Parameter) -> String {
    let kind = match kind {
        Kind::Bool => "bool",
        Kind::Number => "number",
        Kind::Integer => "integer",
        Kind::Vector => "vector",
        Kind::Id(thing) => thing.name(),
        Kind::Bytes => "bytes",
        Kind::Json => "json",
    };
    format!("{name}: {kind}")
}

/// Makes any call of the engine by its name, such as "body.set_floor". This reaches what has no function of its own.
///
/// `id` is the `bits` of the thing that the name begins with, or 0 for the world. `arguments` is a JSON array. Optional
/// arguments at its end may be left out. Definitions have the keys of a scene file. In JSON, an id is the array
/// `[bits & 0xffffffff, bits >> 32]`. The result is JSON too. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_call(
    world: WorldMut,
    name: Text,
    id: u64,
    arguments: Text,
    out: Option<&mut MaybeUninit<Text>>,
) -> Status {
    change(world, out, |world| {
        let call = Call::named(name.get("name")?)?;
        let arguments: Vec<&RawValue> = serde_json::from_str(arguments.get("arguments")?).map_err(|error| {
            Failure::invalid(format_args!("cannot be read ({error}); give a JSON array")).at("arguments")
        })?;
        let values = Vec::from_iter(arguments.iter().map(|argument| Value::Json(argument.get())));
        Ok(to_json(world.call(call, id, &values)?))
    })
}

/// A line for each call that `stun2d_call` takes, such as "body.set_tyre(index: integer, angle: number, motor: json)".
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_call_list() -> Text {
    static LINES: LazyLock<CString> = LazyLock::new(|| {
        let line = |call: &Call| {
            format!("{}({})\n", call.name, Vec::from_iter(call.parameters.iter().map(describe)).join(", "))
        };
        c_string(&Call::all().map(line).collect::<String>())
    });
    Text::of(&LINES)
}
