//! The panels of a host's room: its lobby, its invitation, and what is said when it cannot be entered.

use menagerie_coop::{Request, limits};
use menagerie_shell::Rulebook;
use menagerie_shell::panel::{Listen, Node, button, element, group, icon, text};
use menagerie_shell::play::{Menu, Menus, dialog, row};

use crate::company::{Trouble, Visit};
use crate::{DescentRules, Order, Together, words};

/// The lobby offers to carry on this many of the newest saves.
const SAVES_OFFERED: usize = 3;

pub fn room_lobby(visit: &Visit, rules: &DescentRules, menus: &Menus<'_>) -> Node {
    let title = "Gather your party";
    let players = &visit.follower.players;
    let Some((plan, _)) = visit.follower.plan.as_ref().filter(|_| !players.is_empty() && !visit.is_cut_off) else {
        let content = vec![
            text("h2", "", "Calling the host…"),
            visit.delay.as_ref().map(|why| text("p", "", words::sentence(why))).into(),
            group("column", [menus.leave_button()]),
        ];
        return dialog("notice", "Calling the host", content);
    };
    let ask =
        |class: &str, label: &str, request: Request| button(class, label, Order::Together(Together::Ask(request)));
    let callings = rules.campaign.content.heroes.iter().map(|calling| {
        let seat = players.iter().position(|player| player.hero == calling.id);
        let is_own = seat == Some(visit.follower.you);
        let player = match seat.map(|seat| &players[seat]) {
            None => "Free".to_owned(),
            Some(player) if is_own => format!("You: {}", player.name),
            Some(player) if player.is_connected => player.name.clone(),
            Some(player) => format!("Away: {}", player.name),
        };
        let name = text("b", "", "")
            .child(icon(&format!("hero-{}", calling.id)))
            .child(rules.campaign.definition(&calling.id).display_name());
        let label = text("span", if seat.is_some() { "player" } else { "player away" }, player)
            .with("data-player", seat.unwrap_or(0).to_string());
        ask("", "", Request::Pick(calling.id.clone())).pressed(is_own).enabled(seat.is_none() || is_own).holding([
            name,
            label,
            text("small", "", &calling.about),
        ])
    });
    let mut lines = vec![invitation(visit, menus), name_field(visit), group("callings", callings)];
    let first = players.iter().position(|player| player.is_connected).unwrap_or(0);
    let start = if first == visit.follower.you {
        let saves = menus.saved_texts().into_iter().rev().filter(|_| plan.encounter.is_none());
        let offers = saves.filter_map(|save| {
            let summary = rules.summarize("the save", save.as_bytes()).ok()?;
            Some(row(
                &summary.title,
                &summary.progress,
                ask("", "Start from this save", Request::CarryOn(save.to_owned())),
            ))
        });
        lines.extend(offers.take(SAVES_OFFERED));
        let label =
            if players.len() > 1 { format!("Start with {} players", players.len()) } else { "Start alone".to_owned() };
        ask("primary", &label, Request::Begin).with("data-first", "")
    } else {
        text("p", "muted", format!("Waiting for {} to start.", players[first].name)).with("role", "status")
    };
    let head = group("head", [text("h2", "", title), button("", "Leave", Menu::Leave)]);
    dialog("together room", title, vec![head, group("body", lines), group("foot", [start])])
}

pub fn invitation(visit: &Visit, menus: &Menus<'_>) -> Node {
    let link = menus.invitation();
    let warning = "This link works only on this computer. For friends elsewhere, run “menagerie host --listen 0.0.0.0” and open the address that it prints.";
    let warning = visit.is_local(&link).then(|| text("small", "", warning));
    let shown = field("Invitation", &link).flag("readonly", true).with("id", "invitation");
    group("", [labelled("Invitation", shown).child(button("", "Copy", Menu::CopyInvitation)), warning.into()])
}

pub fn name_field(visit: &Visit) -> Node {
    let name = field("Your name", &visit.name())
        .with("placeholder", "What your friends see")
        .with("maxlength", limits::NAME_CHARACTERS.to_string());
    labelled("Your name", name.on(&[Listen::Typing], Order::Together(Together::Name)))
}

/// Tells why the room cannot be entered, and offers the ways on.
pub fn trouble(visit: &Visit, trouble: &Trouble, menus: &Menus<'_>) -> Node {
    let (title, lines) = match trouble {
        Trouble::Refused(why) => ("Not in the room", vec![text("p", "", words::sentence(why))]),
        Trouble::NoHost => {
            let page = visit.page();
            let site = page.split('/').take(3).collect::<Vec<_>>().join("/");
            let tried = visit.address.host.as_deref().unwrap_or(&site);
            let advice = [
                format!("Nothing at {tried} would open a room."),
                "One of you must run “menagerie host”, and everyone opens the address that it prints.".to_owned(),
                format!("Or, to stay on this site, start it with “--origin {site}” and give its address here."),
            ];
            let host = field("Host", visit.address.host.as_deref().unwrap_or_default())
                .with("placeholder", "192.168.1.20:8080");
            let host = labelled("Host", host.on(&[Listen::Change], Order::Together(Together::Host)));
            ("No host answers", advice.into_iter().map(|line| text("p", "", line)).chain([host]).collect())
        }
    };
    let buttons = [
        button("primary", "Try again", Order::Together(Together::TryAgain)),
        visit.has_begun.then(|| button("", "Carry on alone", Order::Together(Together::PlayAlone))).into(),
        menus.leave_button(),
    ];
    dialog("notice", title, vec![text("h2", "", title), group("lines", lines), group("column", buttons)])
}

fn field(name: &str, value: &str) -> Node {
    element("input")
        .with("type", "text")
        .with("aria-label", name)
        .with("autocapitalize", "off")
        .with("spellcheck", "false")
        .valued(value)
}

fn labelled(label: &str, field: Node) -> Node {
    group("field-line", [text("b", "", label), field])
}
