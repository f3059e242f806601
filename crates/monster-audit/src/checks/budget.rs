//! Checks `over-budget`: the rig's triangles, draw calls, textures and halos must be within their limits.

use monster_definition::{Budgets, KeyPath};

use crate::fault::Fault;
use crate::specimen::Specimen;
use crate::{Code, Cost, Measure, Unit};

/// A boss may declare this many times the default budget. No exception excuses a cost beyond that.
const BOSS_FACTOR: u32 = 3;
/// The most halos on one monster. All other effects share a pool of fixed size, which a file cannot enlarge.
const MOST_GLOWS: usize = 64;

/// One key of `budgets`, with the cost that it limits.
struct Budget {
    key: &'static str,
    unit: Unit,
    measured: usize,
    read: fn(&Budgets) -> u32,
}

pub fn exceeded(specimen: &Specimen) -> Vec<Fault<'_>> {
    let cost = Cost::of(&specimen.rig);
    let [near, _, far] = cost.triangles;
    let budgets = [
        Budget { key: "near_triangles", unit: Unit::Triangles, measured: near, read: |all| all.near_triangles },
        Budget { key: "far_triangles", unit: Unit::Triangles, measured: far, read: |all| all.far_triangles },
        Budget { key: "draw_calls", unit: Unit::DrawCalls, measured: cost.draw_calls, read: |all| all.draw_calls },
        Budget { key: "textures", unit: Unit::Textures, measured: cost.textures, read: |all| all.textures },
    ];
    let mut faults: Vec<Fault<'_>> = budgets.into_iter().filter_map(|budget| over_budget(specimen, budget)).collect();
    if cost.glows > MOST_GLOWS {
        let message = format!("its shapes carry {} halos, past the cap on effects; take some off", cost.glows);
        let measure = Measure::new(cost.glows as f32, MOST_GLOWS as f32, Unit::Glows);
        let path = KeyPath::root("body").key("shapes");
        let fault = Fault::new(Code::OverBudget, message, measure, path, specimen.idle());
        faults.push(Fault { is_inexcusable: true, ..fault });
    }
    faults
}

fn over_budget(specimen: &Specimen, Budget { key, unit, measured, read }: Budget) -> Option<Fault<'_>> {
    let monster = specimen.monster();
    let declared = read(&monster.budgets);
    let default = read(&Budgets::default());
    let most_declarable = if monster.role.is_boss() { default * BOSS_FACTOR } else { default };
    let limit = declared.min(most_declarable);
    if measured <= limit as usize {
        return None;
    }
    let mut message = format!("it draws {measured} {unit} against a {key} budget of {limit}");
    if declared > limit {
        message += &format!(", and a {} cannot declare more", monster.role);
    }
    if unit == Unit::Triangles {
        message += "; lower flesh_triangles, or give small shapes a last_lod";
    }
    let mut causes = Vec::new();
    if monster.body.flesh_triangles.is_some() {
        causes.push(KeyPath::root("body").key("flesh_triangles"));
    }
    causes.push(KeyPath::root("body").key("shapes"));
    let lod = if key == "far_triangles" { "far" } else { "near" };
    let measure = Measure::new(measured as f32, limit as f32, unit);
    let fault = Fault::new(Code::OverBudget, message, measure, KeyPath::root("budgets").key(key), specimen.idle())
        .caused_by(causes)
        .seen_with(&format!("lod={lod}&overlay=wireframe&camera=close"));
    Some(Fault { is_inexcusable: measured > (default * BOSS_FACTOR) as usize, ..fault })
}
