//! Getting what is on screen out of the page: its address, a link to copy, a picture, a film and a model.

use menagerie_shell::Host;
use menagerie_shell::link::{Link, Origin, Selection, ViewSettings};
use menagerie_worker::{Animate, Export};
use monster_definition::{MonsterDefinition, pack};

use super::ViewerMode;
use crate::scene::{Program, Subject, Viewer};

pub const ABOUT_GIF: &str = "A film of what is playing";
pub const ABOUT_GLB: &str =
    "For Blender, Godot or three.js: the skinned mesh, sockets, and a clip for each state and attack";

/// The name of the preference that holds the address of a hosted copy of the site. The studio's script sets it.
const PUBLIC_ADDRESS: &str = "public-address";
const ONLY_HERE: &str = "A friend cannot open it, since it names your own computer. Host a copy of the site, and give its address under Edit, Share.";

impl ViewerMode {
    /// Gives the link of what is on screen. A bout that has been played stops at this moment, so that a reload loses
    /// none of it. The title's backdrop has no link.
    pub(super) fn address(&self, host: &Host) -> Option<String> {
        let viewer = self.viewer.as_ref().filter(|_| !self.is_backdrop)?;
        let mut link = viewer.shared_link(self.viewport(host));
        if self.has_played_a_bout() {
            link.t_ms = Some(viewer.playback.t_ms());
        }
        Some(link.to_string())
    }

    pub(super) fn push_address(&self, host: &Host) {
        if let Some(address) = self.address(host) {
            host.push_address(&address);
        }
    }

    pub(super) fn copy_link(&mut self, host: &mut Host) {
        // Settling lets go of all that a link cannot carry, so that the screen and the link agree.
        self.settle_picture(host);
        let Some(viewer) = &self.viewer else { return };
        let link = viewer.shared_link(self.viewport(host));
        let (origin, uncarried) = origin_for_others(viewer.subject(), host);
        let (against, before_uncarried) = match viewer.shown_before() {
            Some(before) => {
                let (origin, uncarried) = origin_for_others(&before.subject, host);
                (
                    Some(origin),
                    uncarried.map(|_| "A link cannot carry the model of the monster that this is compared with."),
                )
            }
            None => (link.settings.against.clone(), None),
        };
        let link = Link { origin: Some(origin), settings: ViewSettings { against, ..link.settings }, ..link };
        let mut url = host.platform.absolute(&link.to_string());
        let mut unreachable = None;
        if host.platform.is_local(&url) {
            match host.platform.setting(PUBLIC_ADDRESS) {
                Some(address) => url = format!("{address}{link}"),
                None => unreachable = Some(ONLY_HERE),
            }
        }
        let warnings = [uncarried, before_uncarried, self.left_out(), unreachable];
        let mut warnings: Vec<String> = warnings.into_iter().flatten().map(str::to_owned).collect();
        let copying = host.spawn(host.platform.copy(&url), move |_: &mut Self, host, is_copied| {
            if is_copied {
                host.confirm("Link copied.", warnings);
            } else {
                warnings.push(format!("The browser would not copy the link. Here it is:\n{url}"));
                host.tell(warnings.join("\n"));
            }
        });
        copying.detach();
    }

    pub(super) fn save_png(&mut self, host: &mut Host) {
        let Some(viewer) = &self.viewer else { return };
        let id = &viewer.subject().definition().id;
        let name = match viewer.link().selection {
            Selection::Fixture(fixture) => format!("{id}.{fixture}.png"),
            _ => format!("{id}.{}ms.png", viewer.playback.t_ms()),
        };
        self.touch(host);
        self.save_when_made(name, host.platform.capture_frame(), host);
    }

    /// Films the track that is playing, from the side that the camera is on.
    pub(super) fn save_gif(&self, host: &mut Host) {
        let Some(viewer) = &self.viewer else { return };
        let Program::Track { id: track, .. } = &viewer.playback.program else {
            return host.tell(
                "Only a move, a moveset, a state or a scenario can be saved as a GIF. Choose one to play.".to_owned(),
            );
        };
        let subject = viewer.subject();
        let job = Animate {
            monster: MonsterDefinition::clone(subject.definition()),
            meshes: subject.rig().meshes(),
            import: subject.reading.import.clone(),
            track: track.to_string(),
            yaw: viewer.framing().orbit(viewer.settings.camera, 1.0).yaw - viewer.settings.facing,
        };
        let name = format!("{}.{track}.gif", job.monster.id);
        host.confirm(&format!("Filming {track}…"), Vec::new());
        let filming = host.services.ask(&job);
        self.save_when_made(name, async { Ok(filming.await??.into_vec()) }, host);
    }

    pub(super) fn save_glb(&self, host: &Host) {
        let Some(subject) = self.viewer.as_ref().map(Viewer::subject) else { return };
        let job =
            Export { monster: MonsterDefinition::clone(subject.definition()), import: subject.reading.import.clone() };
        // The name of a model's own file could be saved over it.
        let name = format!("{}{}.glb", job.monster.id, if job.import.is_some() { "-baked" } else { "" });
        let baking = host.services.ask(&job);
        self.save_when_made(name, async { Ok(baking.await??.into_vec()) }, host);
    }

    fn save_when_made(
        &self,
        name: String,
        bytes: impl Future<Output = Result<Vec<u8>, String>> + 'static,
        host: &Host,
    ) {
        let warning = self.left_out();
        let saving = host.spawn(bytes, move |_: &mut Self, host, bytes| match bytes {
            Ok(bytes) => host.download(&name, &bytes, warning),
            Err(cause) => host.tell(format!("{name} could not be saved: {cause}.")),
        });
        saving.detach();
    }

    fn left_out(&self) -> Option<&'static str> {
        self.editor.as_ref()?.left_out()
    }
}

/// Gives how a link that is sent to someone else names a monster, and a sentence on what it cannot carry.
fn origin_for_others(subject: &Subject, host: &Host) -> (Origin, Option<&'static str>) {
    let uncarried = match (&subject.origin, subject.reading.portable_text()) {
        (Origin::Url(url), Some(text)) if host.platform.is_local(url) => {
            return (Origin::Packed(pack::pack(text)), None);
        }
        (Origin::Url(url) | Origin::Edited { url, .. }, _) if host.platform.is_local(url) => Some(
            "A link cannot carry a model, and this one is served from your own computer. To share it, host it and open it with src=.",
        ),
        (Origin::Local(_), _) => Some("A link cannot carry a model. To share this one, host it and open it with src=."),
        _ => None,
    };
    (subject.origin.clone(), uncarried)
}
