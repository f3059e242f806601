//! All that decides the viewer's picture: the monster, the playhead and the settings, and the link that stands for
//! them.

use std::cell::RefCell;

use glam::Vec3;
use menagerie_shell::link::{CameraChoice, Link, LinkError, Selection, Tab, ViewSettings};
use menagerie_stage::{Orbit, Viewport};
use monster_definition::Lod;
use monster_rig::{JointIndex, Pose};
use monster_runtime::{ActorId, Placement, Scenario, TrackId};
use monster_view::{BakedPoses, EffectPool, LodChooser, MonsterViewAdapter, pose_as_keyed, pose_at};

use super::crowd::{self, CrowdCache};
use super::extent::Extent;
use super::forms::Forms;
use super::framing::{Field, Framing};
use super::ring::{self, Side};
use super::{Before, Playback, Program, Subject};

/// In the studio a camera holds no more than this many times the monster's size, so that a wide wave leaves it large.
const MOST_ROOM_IN_THE_STUDIO: f32 = 1.5;

/// A joint or a socket that is picked out on the stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    Joint(JointIndex),
    /// Holds the socket's index in the rig.
    Socket(usize),
}

/// The stage that a link was made on. It decides the level of detail until the viewer's own user changes the shot.
#[derive(Clone, Copy, Debug)]
struct Sender {
    /// Its width and height, in pixels.
    stage: [u32; 2],
    camera: CameraChoice,
    lod: Option<Lod>,
}

impl Sender {
    fn of(link: &Link) -> Option<Self> {
        Some(Self { stage: link.stage?, camera: link.settings.camera, lod: link.settings.lod })
    }
}

#[derive(Debug)]
pub struct Viewer {
    pub(crate) subject: Subject,
    /// The monster that was last built to compare with.
    pub(crate) before: Option<Before>,
    pub playback: Playback,
    pub settings: ViewSettings,
    pub marker: Option<Marker>,
    /// True if there is to be no shake and no flashes. It is the user's own choice, so no link carries it.
    pub reduced_motion: bool,
    /// The times at which the Edit tab shows the monster again, faintly.
    pub(crate) onion_skins_ms: Vec<i64>,
    pub(crate) effects: EffectPool,
    pub(crate) forms: Forms,
    /// Working memory for drawing, kept so that a frame allocates nothing.
    pub(crate) pose: RefCell<Pose>,
    /// The fighters whose blows, statuses and volumes the last frame drew.
    pub(crate) in_detail: Vec<ActorId>,
    /// The level of detail that was last drawn.
    pub(crate) lod: Lod,
    pub(crate) chooser: LodChooser,
    sender: Option<Sender>,
    pub(crate) crowd: CrowdCache,
    /// The poses that a crowd shares. They are baked when a crowd is first drawn.
    pub(crate) baked: Option<BakedPoses>,
    extent: Extent,
}

impl Viewer {
    pub fn new(subject: Subject, link: &Link) -> Result<Self, LinkError> {
        let playback = Playback::new(&subject, &link.selection, link.t_ms)?;
        Ok(Self {
            extent: Extent::of(&subject, &playback.program),
            before: None,
            playback,
            settings: link.settings.clone(),
            marker: None,
            reduced_motion: false,
            onion_skins_ms: Vec::new(),
            effects: EffectPool::default(),
            forms: Forms::default(),
            pose: RefCell::new(Pose::at_rest(subject.rig())),
            in_detail: Vec::new(),
            lod: Lod::Near,
            chooser: LodChooser::default(),
            sender: Sender::of(link),
            crowd: CrowdCache::default(),
            baked: None,
            subject,
        })
    }

    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    pub fn lod(&self) -> Lod {
        self.lod
    }

    /// Shows another link to the same subject. After an error nothing has changed.
    pub fn show(&mut self, link: &Link) -> Result<(), LinkError> {
        self.select(&link.selection, link.t_ms)?;
        self.settings = link.settings.clone();
        self.sender = Sender::of(link);
        self.chooser = LodChooser::default();
        Ok(())
    }

    /// Plays something else, or with `t_ms` pauses in it.
    pub fn select(&mut self, selection: &Selection, t_ms: Option<i64>) -> Result<(), LinkError> {
        let before = std::mem::replace(&mut self.playback, Playback::new(&self.subject, selection, t_ms)?);
        if before.selection() != self.playback.selection() {
            self.baked = None;
            self.extent = Extent::of(&self.subject, &self.playback.program);
            let compared = self.take_before();
            self.set_before(compared);
        }
        Ok(())
    }

    /// Gives the stage of the link that was followed, while its shot is still the one on screen.
    pub(crate) fn senders_stage(&self) -> Option<[u32; 2]> {
        let is_unchanged = |sender: &Sender| sender.camera == self.settings.camera && sender.lod == self.settings.lod;
        self.sender.filter(is_unchanged).map(|sender| sender.stage)
    }

    /// Gives the link that reproduces what is in `viewport`, and what it costs, on a screen of any size.
    pub fn shared_link(&self, viewport: Option<Viewport>) -> Link {
        Link { stage: self.senders_stage().or(viewport.map(|viewport| viewport.size)), ..self.link() }
    }

    /// Gives the link that reproduces what is on screen, on this screen.
    pub fn link(&self) -> Link {
        let Subject { origin, boss_phase, .. } = &self.subject;
        Link {
            origin: Some(origin.clone()),
            boss_phase: *boss_phase,
            settings: self.settings.clone(),
            stage: self.senders_stage(),
            ..self.playback.link()
        }
    }

    /// Lets go of what a link cannot carry, once a gesture ends: the camera's last digits and the LOD's hysteresis.
    pub fn settle(&mut self) {
        if let CameraChoice::Orbit(orbit) = &mut self.settings.camera {
            *orbit = orbit.rounded();
        }
        if self.senders_stage().is_none() {
            self.sender = None;
        }
        self.chooser = LodChooser::default();
    }

    pub fn move_camera(&mut self, viewport: Viewport, change: impl FnOnce(Orbit) -> Orbit) {
        let orbit = self.framing().orbit(self.settings.camera, viewport.aspect());
        self.settings.camera = CameraChoice::Orbit(change(orbit));
    }

    /// Gives how far apart the members of a crowd stand, in metres.
    pub(crate) fn spacing(&self) -> f32 {
        self.subject.size * 1.1
    }

    pub(crate) fn framing(&self) -> Framing {
        let Subject { size, reach, .. } = self.subject;
        let duel = self.playback.bout().filter(|_| self.playback.horde().is_none());
        let duel = duel.map(|bout| Side::BOTH.map(|side| bout.fight().placement(side).position));
        let outermost = crowd::radius(self.settings.count.saturating_sub(1), self.spacing());
        let crowd = if outermost > 0.0 && self.playback.bout().is_none() { outermost + reach.max(size) } else { 0.0 };
        let before = self.shown_before();
        let height = self.subject.rig().height();
        let mut extent = before.map_or(self.extent, |before| self.extent.joined(&before.extent));
        if self.settings.tab == Tab::Edit {
            extent.points = extent.points.map(|point| point.clamp_length_max(size * MOST_ROOM_IN_THE_STUDIO));
        }
        Framing {
            height: before.map_or(height, |before| before.subject.rig().height().max(height)),
            size: before.map_or(size, |before| before.subject.size.max(size)),
            extent,
            is_pair: self.is_side_by_side(),
            crowd,
            facing: self.settings.facing,
            duel,
            field: self.playback.bout().zip(self.playback.horde()).map(|(bout, horde)| Field {
                half_size: horde.half_size(),
                hero: bout.fight().placement(Side::Hero).position,
                has_hero_set_out: bout.recording().inputs().first().is_some_and(|&(at_ms, _)| at_ms <= bout.now_ms()),
            }),
        }
    }

    /// Gives the monster's look now. In a bout, it is that of the phase that it has reached.
    pub(crate) fn form(&self) -> &MonsterViewAdapter {
        let phase = self.playback.bout().map_or(0, |bout| bout.fight().actor(Side::Monster).phase());
        self.forms.get(phase).unwrap_or(&self.subject.adapter)
    }

    /// Gives where the monster stands before any lunge.
    pub(crate) fn placement(&self) -> Placement {
        Placement { position: Vec3::ZERO, yaw: self.settings.facing.to_radians() }
    }

    /// Poses the monster at a time, and returns where its root is then. A bout is posed at its own time.
    pub(crate) fn pose_at(&self, t_ms: i64, pose: &mut Pose) -> Placement {
        match &self.playback.program {
            Program::Track { timeline, .. } => {
                let moment = timeline.moment(t_ms);
                // A hand that is held to its contact could not be seen to follow the pose that it is given.
                if self.settings.tab == Tab::Edit && !self.playback.is_playing() {
                    pose_as_keyed(self.subject.rig(), &moment, pose);
                } else {
                    pose_at(self.subject.rig(), &moment, pose);
                }
                self.placement().at(&moment)
            }
            Program::Bout { .. } => {
                let Some(bout) = self.playback.bout() else { return self.placement() };
                pose_at(self.form().rig(), &ring::moment(bout.fight(), Side::Monster), pose);
                bout.fight().placement(Side::Monster)
            }
            Program::Clip { index, duration_ms, .. } => {
                // The last key is shown at the clip's own length; only later times wrap.
                let t_ms = if t_ms > *duration_ms { t_ms % duration_ms } else { t_ms.max(0) };
                self.subject.rig().pose_clip_in_place(*index, t_ms as f32, pose);
                self.placement()
            }
        }
    }

    /// Gives the level of detail that the lod-switch scenario calls for, if that is playing. It is near at first, mid
    /// from halfway through the startup, and far from halfway through the strike.
    pub(crate) fn scripted_lod(&self) -> Option<Lod> {
        let Program::Track { id: TrackId::Scenario(Scenario::LodSwitch), timeline } = &self.playback.program else {
            return None;
        };
        let middles = timeline.spans().iter().take(2).map(|span| span.points()[1]);
        let passed = middles.filter(|&middle_ms| self.playback.t_ms() >= middle_ms);
        Some(Lod::ALL[passed.count()])
    }
}
