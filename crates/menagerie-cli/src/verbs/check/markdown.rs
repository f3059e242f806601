//! The report for a pull request.

use monster_audit::Finding;

use super::Checked;

/// Markdown shows a user's text as text: no tag, link, mention or table cell of its own.
fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '!' | '#' | ':' => format!("\\{letter}"),
        '<' | '>' | '&' => format!("&#{};", letter as u32),
        // A space of no width keeps a host from reading a mention.
        '@' => "@&#8203;".to_owned(),
        _ if letter.is_control() => " ".to_owned(),
        _ => letter.to_string(),
    };
    text.chars().map(escape).collect()
}

/// `label` is an ID, which needs no escaping.
fn link(label: &str, url: &str) -> String {
    let encode = |letter: char| {
        if "<>|\\".contains(letter) || letter <= ' ' { format!("%{:02X}", letter as u32) } else { letter.to_string() }
    };
    format!("[`{label}`](<{}>)", url.chars().map(encode).collect::<String>())
}

fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows: Vec<String> = rows.map(|cells| format!("| {} |\n", cells.join(" | "))).collect();
    if rows.is_empty() {
        return String::new();
    }
    format!("| {} |\n|{}\n{}\n", headings.join(" | "), "---|".repeat(headings.len()), rows.concat())
}

pub fn report(all: &[Checked]) -> String {
    let passed = super::passed(all);
    let summary = all.iter().map(|it| {
        vec![escaped(&it.report.id), format!("`{}`", it.report.verdict), it.report.findings.len().to_string()]
    });
    let summary = table(&["Monster", "Verdict", "Findings"], summary);
    format!(
        "## Conformance: {passed} of {} pass\n\n{summary}{}",
        all.len(),
        all.iter().map(section).collect::<String>()
    )
}

fn section(checked: &Checked) -> String {
    let report = &checked.report;
    let name = checked.opened.as_ref().map_or(report.id.as_str(), |(input, _)| input.loaded.definition.display_name());
    let findings =
        table(&["Code", "Finding", "Measure", "Place", "Fixture"], report.findings.iter().map(|it| row(checked, it)));
    let notes: String = report.notes.iter().map(|note| format!("{}\n\n", escaped(note))).collect();
    let attacks = checked.opened.iter().flat_map(|(input, links)| {
        input.loaded.definition.attacks.iter().map(move |it| {
            let fixture = format!("attack.{}.active.mid", it.id);
            let timing = format!("{} / {} / {}", it.startup_ms, it.active_ms, it.recovery_ms);
            vec![it.id.to_string(), timing, link(&fixture, &links.query(&format!("fixture={fixture}&overlay=attack")))]
        })
    });
    let attacks = table(&["Attack", "Startup / active / recovery (ms)", "Fixture"], attacks);
    format!("### {}: `{}`\n\n{findings}{notes}{attacks}", escaped(name), report.verdict)
}

fn row(checked: &Checked, finding: &Finding) -> Vec<String> {
    let excuse = finding.exception.as_ref().map(|reason| format!(". **Excused:** {}", escaped(reason)));
    let shown = finding.shot.as_ref().zip(checked.url(finding)).map(|(shot, url)| link(&shot.fixture, &url));
    vec![
        format!("`{}`", finding.code),
        escaped(&finding.message) + &excuse.unwrap_or_default(),
        finding.measure.map(|measure| measure.to_string()).unwrap_or_default(),
        escaped(&finding.place.to_string()),
        shown.unwrap_or_default(),
    ]
}
