//! Lets pointers find colliders.
