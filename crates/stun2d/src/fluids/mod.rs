//! Water, air and force fields.

#[derive(Clone, Default)]
pub(crate) struct Environment;

/// What a [`Body`](crate::Body) is told about this.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct BodyExtra;

impl BodyExtra {
    pub fn check(&self, _body: &crate::Body, _tolerances: &crate::define::Tolerances) -> crate::Result {
        Ok(())
    }
}

impl Environment {
    /// For a body in a fluid or a field, whether it is in balance there, and so may sleep.
    pub fn is_balanced(&self, _body: crate::store::BodyIndex, _graph: &crate::store::Graph) -> Option<bool> {
        None
    }
}

/// What the pieces of a split body take over from it.
pub(crate) struct Inheritance;
