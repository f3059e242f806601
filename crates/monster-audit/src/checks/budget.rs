//! `over-budget`.

use monster_definition::{Budgets, KeyPath};

use crate::fault::Fault;
use crate::specimen::Specimen;
use crate::{Code, Cost, Measure};

/// A boss may declare this many times the default budget. Any cost beyond that is unbounded.
const CEILING: u32 = 3;
/// The effects that events start share a pool of fixed size. Glows are the only ones that a file can multiply.
const MOST_GLOWS: u32 = 64;

pub fn exceeded(it: &Specimen) -> Vec<Fault<'_>> {
    let (cost, declared, default) = (Cost::of(&it.rig), &it.monster().budgets, Budgets::default());
    let allowance = if it.monster().role.is_boss() { CEILING } else { 1 };
    let rows = [
        ("near_triangles", "triangles", cost.triangles[0], declared.near_triangles, default.near_triangles),
        ("far_triangles", "triangles", cost.triangles[2], declared.far_triangles, default.far_triangles),
        ("draw_calls", "draw calls", cost.draw_calls, declared.draw_calls, default.draw_calls),
        ("textures", "textures", cost.textures, declared.textures, default.textures),
    ];
    let over = rows.into_iter().filter_map(|(key, unit, measured, declared, default)| {
        let limit = declared.min(default * allowance);
        let why =
            if declared > limit { format!(", and a {} cannot declare more", it.monster().role) } else { String::new() };
        let message = format!(
            "it draws {measured} {unit} against a {key} budget of {limit}{why}{}",
            if unit == "triangles" { "; lower flesh_triangles, or give small shapes a last_lod" } else { "" }
        );
        let measure = Measure::new(measured as f32, limit as f32, unit);
        let fault = Fault::new(Code::OverBudget, message, measure, KeyPath::root("budgets").key(key), it.idle());
        let flesh = it.monster().body.flesh_triangles.map(|_| "flesh_triangles");
        let fault =
            fault.caused_by(flesh.into_iter().chain(["shapes"]).map(|key| KeyPath::root("body").key(key)).collect());
        let view = if key == "far_triangles" {
            "lod=far&overlay=wireframe&camera=close"
        } else {
            "lod=near&overlay=wireframe&camera=close"
        };
        (measured > limit as usize)
            .then(|| Fault { is_unbounded: measured > (default * CEILING) as usize, ..fault.seen_with(view) })
    });
    let glows = (cost.glows > MOST_GLOWS as usize).then(|| {
        let message = format!("its shapes carry {} halos, past the cap on effects; take some off", cost.glows);
        let measure = Measure::new(cost.glows as f32, MOST_GLOWS as f32, "glows");
        Fault {
            is_unbounded: true,
            ..Fault::new(Code::OverBudget, message, measure, KeyPath::root("body").key("shapes"), it.idle())
        }
    });
    over.chain(glows).collect()
}
