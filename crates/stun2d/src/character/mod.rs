//! Characters.

#[derive(Clone, Default)]
pub(crate) struct Characters;

/// What a [`Body`](crate::Body) is told about this.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct BodyExtra;

impl BodyExtra {
    pub fn check(&self, _body: &crate::Body, _tolerances: &crate::define::Tolerances) -> crate::Result {
        Ok(())
    }
}
