//! SIMD lanes and worker threads.
