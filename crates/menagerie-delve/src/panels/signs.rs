//! Makes the icons of Delve's items, traits and statuses, and the lines that explain them.

use menagerie_game::delve::{Class, Item, Rules, Trait, Ware, status_words};
use menagerie_game::names::capitalized;
use menagerie_shell::panel::{Node, icon, text};
use monster_definition::{Color, Status};
use monster_runtime::Statuses;

fn tinted(icon_id: &str, color: Option<Color>) -> Node {
    match color {
        Some(color) => icon(icon_id).with("style", format!("color: {}", String::from(color))),
        None => icon(icon_id),
    }
}

pub fn ware_icon(ware: &Ware) -> Node {
    tinted(&ware.icon(), ware.color)
}

/// A potion has the colour of its brew, which tells nothing of what it does.
pub fn item_icon(item: &Item, rules: &Rules) -> Node {
    let ware = rules.ware(&item.id);
    if ware.class != Class::Potion {
        return ware_icon(ware);
    }
    tinted(&if item.is_known { ware.icon() } else { "item-potion".to_owned() }, Some(item.brew(rules).color))
}

/// Makes a line of a list, with an icon, a name, what it does, and something at the end.
pub fn line(icon: Node, name: &str, about: &str, end: Node) -> Node {
    let words = text("div", "", "").holding([text("b", "", capitalized(name)), text("small", "", about)]);
    text("div", "line", "").holding([icon, words, end])
}

pub fn trait_note(each: &Trait, rules: &Rules) -> Node {
    let name = text("b", "", format!("{}. ", capitalized(each.id.as_str())));
    text("p", "trait", "").holding([icon(&each.icon), text("span", "", "").child(name).child(each.words(rules))])
}

/// Makes a chip for each status, with its turns left.
pub fn status_chips(statuses: &Statuses) -> impl Iterator<Item = Node> {
    statuses.doses().iter().map(|dose| {
        let Status { id, color, .. } = &dose.status;
        let is_bundled = Status::find(id, &[]).is_some();
        let fallback = if dose.status.stuns { "status-stun" } else { "status" };
        let sign = if is_bundled { tinted(&format!("status-{id}"), *color) } else { tinted(fallback, *color) };
        let chip = text("span", "chip", "").child(sign).child(format!("{id} {}", dose.turns_left));
        chip.with("title", status_words(&dose.status, dose.turns_left))
    })
}
