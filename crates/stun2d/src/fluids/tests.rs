//! Compares wet areas and drag with numerical integration.
