//! What the model test has found, each cut down to a few calls.
