//! Tests the stage through its public names.

mod quality;
mod scenery;
