//! Tests the studio through the requests that the page's script makes.

mod common;
mod gestures;
mod sequences;
mod zones;
