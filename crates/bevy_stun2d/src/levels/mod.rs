//! Level files as assets.
