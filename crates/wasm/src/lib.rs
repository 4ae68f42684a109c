//! The page's module. Link-time optimisation runs at this crate's level, which is high for the sake of
//! the searches. So it has no code of its own, and `puzzle-web` can be built for size.

pub use puzzle_web::call;
