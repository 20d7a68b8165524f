//! Makes any call of the facade's table by its number. Plain values cross in fixed cells, which `ts/cells.ts` views.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::cast;
use stun2d_facade::{Call, Kind, Reply, Value};
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::host::Host;

/// The most parameters that a call may have.
const MAX_PARAMETERS: usize = 15;

/// The first cell holds the id of a call's target, and then its reply. Each other cell holds an argument.
static CELLS: [AtomicU64; 1 + MAX_PARAMETERS] = [const { AtomicU64::new(0) }; _];

static CALLS: LazyLock<Vec<&Call>> = LazyLock::new(|| Call::all().collect());

/// Says where the reply to a call is.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Outcome {
    /// There is none.
    None,
    /// It is false.
    False,
    /// It is true.
    True,
    /// The first cell holds an `f64`.
    Number,
    /// The first cell holds a `u64`, which may be an id.
    Integer,
    /// The first cell holds two `f32`s.
    Vector,
    /// `takeReply` gives it.
    Held,
    /// The call was refused, and `takeReply` throws the error.
    Refused,
}

/// The address of the cells.
#[wasm_bindgen]
pub fn cells() -> *const AtomicU64 {
    CELLS.as_ptr()
}

#[wasm_bindgen]
impl Host {
    /// `given` has a bit for each argument that is not left out. `texts` has a line for each of those that is JSON.
    ///
    /// It returns no `Result`, since JavaScript would allocate an array for that.
    pub fn call(&mut self, number: usize, given: u32, texts: Option<String>, bytes: Option<Vec<u8>>) -> Outcome {
        let call = CALLS[number];
        let mut texts = texts.as_deref().unwrap_or_default().split('\n');
        let mut values = [Value::None; MAX_PARAMETERS];
        for (index, parameter) in call.parameters.iter().enumerate().filter(|(index, _)| given >> index & 1 == 1) {
            let cell = CELLS[1 + index].load(Relaxed);
            values[index] = match parameter.kind {
                Kind::Bool => Value::Bool(cell as u32 != 0),
                Kind::Number => Value::Number(f32::from_bits(cell as u32)),
                Kind::Integer => Value::Integer(cell),
                Kind::Vector => Value::Vector(cast(cell)),
                Kind::Id(_) => Value::Id(cell),
                Kind::Bytes => bytes.as_deref().map_or(Value::None, Value::Bytes),
                Kind::Json => texts.next().map_or(Value::None, Value::Json),
            };
        }
        self.reply = self.world.call(call, CELLS[0].load(Relaxed), &values[..call.parameters.len()]);
        let (outcome, cell) = match self.reply {
            Ok(Reply::None) => (Outcome::None, 0),
            Ok(Reply::Bool(false)) => (Outcome::False, 0),
            Ok(Reply::Bool(true)) => (Outcome::True, 0),
            Ok(Reply::Number(number)) => (Outcome::Number, number.to_bits()),
            Ok(Reply::Integer(bits) | Reply::Id(_, bits)) => (Outcome::Integer, bits),
            Ok(Reply::Vector(vector)) => (Outcome::Vector, cast(vector)),
            Ok(Reply::Ids(..) | Reply::Bytes(_) | Reply::Points(_) | Reply::Mesh(_) | Reply::Json(_)) => {
                (Outcome::Held, 0)
            }
            Err(_) => (Outcome::Refused, 0),
        };
        CELLS[0].store(cell, Relaxed);
        outcome
    }

    /// The last call's ids, bytes, points, mesh or JSON text.
    #[wasm_bindgen(js_name = takeReply)]
    pub fn take_reply(&mut self) -> Result<JsValue> {
        Ok(match std::mem::replace(&mut self.reply, Ok(Reply::None))? {
            Reply::Ids(_, ids) => ids.into(),
            Reply::Bytes(bytes) => bytes.into(),
            Reply::Points(points) => points.into_flattened().into(),
            Reply::Mesh(mesh) => {
                let arrays: Vec<JsValue> = vec![
                    mesh.positions.into_flattened().into(),
                    mesh.rest_positions.into_flattened().into(),
                    mesh.triangles.into_flattened().into(),
                ];
                arrays.into()
            }
            Reply::Json(text) => text.into(),
            _ => JsValue::NULL,
        })
    }
}
