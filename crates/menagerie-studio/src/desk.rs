//! Answers the page's script. A request and its answer are JSON.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use menagerie_balance::Bundle;
use menagerie_pack::{Archive, gather};
use monster_definition::{KeyPath, Loaded, MonsterId, pack};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Frame, Gesture, Ray, Refusal, Subject, Thing, Workshop, plans, shelf, zone};

/// A drag reads the text that it began with and the one that it has made, in turn.
const KEPT_SUBJECTS: usize = 3;

#[derive(Debug, Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
pub enum Request {
    /// Gives the resolved definition.
    Definition {
        text: String,
    },
    /// Gives the handles and the keys at a frame, and the arc of any socket that is named.
    Look {
        text: String,
        frame: Frame,
        arc: Option<String>,
    },
    /// Gives the shape that a ray meets, or else the joint.
    Pick {
        text: String,
        frame: Frame,
        ray: Ray,
    },
    /// Gives the line and the column of a path, if the text itself has it.
    Locate {
        text: String,
        path: KeyPath,
    },
    /// Gives the thing that is written at a caret, which counts UTF-16 units.
    ThingAt {
        text: String,
        frame: Frame,
        caret: usize,
    },
    Edit {
        text: String,
        frame: Frame,
        gesture: Gesture,
    },
    /// Gives the monster as text that needs no other file, packed for a link.
    Portable {
        text: String,
    },
    Shelf,
    PartPicture {
        part: String,
    },
    Plans,
    /// Gives the text of a new monster, packed for a link.
    NewMonster {
        monster: String,
        id: MonsterId,
        name: String,
    },
    /// Undoes the packing of a text for a link.
    Unpack {
        packed: String,
    },
    /// Gives the ID, the name and the packed text of a draft, if it loads and needs no model.
    ReadDraft {
        text: String,
    },
    /// Gives what a zone can be made of.
    ZoneKit,
    SurveyZone {
        path: String,
    },
    EditZone {
        path: String,
        gesture: zone::ZoneGesture,
    },
    /// Gives the files, with the zones at `paths`, as a pack. A plain one has no portraits and is not checked.
    Pack {
        paths: Vec<String>,
        is_plain: bool,
    },
    /// Gives the files of the one zip that came with the request.
    Unzip,
}

#[derive(Default)]
pub struct Answer {
    /// An object that has either `value` or `refusal`.
    pub json: String,
    pub files: Archive,
}

#[derive(Default)]
pub struct Desk {
    workshop: Workshop,
    subjects: RefCell<Vec<Rc<Subject>>>,
    bundle: OnceCell<Bundle>,
}

impl Desk {
    /// Turns to another monster, or to the same one as the page has built it again.
    pub fn set_workshop(&mut self, workshop: Workshop) {
        self.workshop = workshop;
        self.subjects.take();
    }

    /// `files` are those of the zone editor.
    pub fn ask(&self, request: &str, files: &Archive) -> Answer {
        let mut answer = Answer::default();
        let request =
            serde_json::from_str(request).map_err(|error| Refusal(format!("the request is not valid: {error}")));
        let json = match request.and_then(|request| self.answer(request, files, &mut answer.files)) {
            Ok(value) => json!({ "value": value }),
            Err(Refusal(words)) => json!({ "refusal": words }),
        };
        Answer { json: json.to_string(), ..answer }
    }

    fn subject(&self, text: &str, boss_phase: usize) -> Result<Rc<Subject>, Refusal> {
        let mut subjects = self.subjects.borrow_mut();
        let subject = match subjects.iter().position(|known| known.text() == text && known.boss_phase == boss_phase) {
            Some(index) => subjects.remove(index),
            None => Rc::new(self.workshop.open(text, boss_phase)?),
        };
        subjects.insert(0, subject.clone());
        subjects.truncate(KEPT_SUBJECTS);
        Ok(subject)
    }

    fn bundle(&self) -> &Bundle {
        self.bundle.get_or_init(|| Bundle::bundled().expect("the bundled files load"))
    }

    fn answer(&self, request: Request, files: &Archive, made: &mut Archive) -> Result<Value, Refusal> {
        Ok(match request {
            Request::Definition { text } => self.subject(&text, 0)?.resolved.clone(),
            Request::Look { text, frame, arc } => {
                let subject = self.subject(&text, frame.boss_phase)?;
                let posed = subject.at(&frame)?;
                json!({
                    "handles": posed.handles(),
                    "spans": posed.dope_sheet(),
                    "t_ms": posed.t_ms,
                    "pose": posed.pose_in_hand(),
                    "arc": arc.map(|socket| posed.arc(&socket)).unwrap_or_default(),
                })
            }
            Request::Pick { text, frame, ray } => {
                let subject = self.subject(&text, frame.boss_phase)?;
                json!(subject.at(&frame)?.touch(&self.workshop.meshed(&subject)?, ray).map(|touch| {
                    json!({ "shape": touch.shape, "joint": Thing::Joint { name: subject.rig.skeleton().joint(touch.joint).name.clone() } })
                }))
            }
            Request::Locate { text, path } => {
                let origin = &self.subject(&text, 0)?.loaded.origin;
                json!(Some(origin.locate(&path)).filter(|place| place.file == origin.file_name()))
            }
            Request::ThingAt { text, frame, caret } => {
                json!(thing_at(&*self.subject(&text, frame.boss_phase)?, &frame, caret)?)
            }
            Request::Edit { text, frame, gesture } => {
                json!(gesture.apply(&self.workshop, &*self.subject(&text, frame.boss_phase)?, &frame)?)
            }
            Request::Portable { text } => {
                let loaded = &self.subject(&text, 0)?.loaded;
                if loaded.definition.model_path().is_some() {
                    return Err("A link cannot carry its model. Save it, and add both files in the zone editor.".into());
                }
                json!(pack::pack(&loaded.portable_text))
            }
            Request::Shelf => json!(shelf::shelf()),
            Request::PartPicture { part } => json!(STANDARD.encode(shelf::picture(&part)?.to_png())),
            Request::Plans => json!(plans::plans()),
            Request::NewMonster { monster, id, name } => json!(pack::pack(&plans::start(&monster, &id, &name)?)),
            Request::Unpack { packed } => {
                let bytes = pack::unpack(&packed).map_err(|error| Refusal(error.to_string()))?;
                let loaded = Workshop::default().load(&String::from_utf8_lossy(&bytes))?;
                json!({ "id": loaded.definition.id, "text": loaded.origin.text() })
            }
            Request::ReadDraft { text } => match Workshop::default().load(&text) {
                Ok(Loaded { definition, .. }) if definition.model_path().is_none() => {
                    json!({ "id": definition.id, "name": definition.display_name(), "packed": pack::pack(&text) })
                }
                _ => Value::Null,
            },
            Request::ZoneKit => json!(zone::kit(self.bundle(), files)),
            Request::SurveyZone { path } => json!(zone::survey(&path, files, self.bundle())),
            Request::EditZone { path, gesture } => json!(gesture.apply(&path, files)?),
            Request::Pack { paths, is_plain } => {
                let zip = if is_plain {
                    zone::plain_pack(&paths, files)
                } else {
                    gather(&paths, files).map_err(|error| Refusal(error.to_string()))?.zip
                };
                let for_link = menagerie_pack::for_link(&zip);
                made.0.insert("pack.zip".to_owned(), zip);
                json!(for_link)
            }
            Request::Unzip => {
                let (name, zip) = files.0.first_key_value().ok_or("there is no file to unzip")?;
                *made = Archive::unzip(name, zip).map_err(|error| Refusal(error.to_string()))?;
                let contents = made.contents(name, made).map_err(|error| Refusal(error.to_string()))?;
                json!(contents.game_files.into_iter().map(|file| file.path).collect::<Vec<_>>())
            }
        })
    }
}

/// Finds the innermost thing whose entry holds a caret.
fn thing_at(subject: &Subject, frame: &Frame, caret: usize) -> Result<Option<Thing>, Refusal> {
    let mut units = 0;
    let offset = subject.text().char_indices().find(|(_, sign)| {
        units += sign.len_utf16();
        units > caret
    });
    let origin = &subject.loaded.origin;
    let at_caret = origin.key_at(offset.map_or(subject.text().len(), |(offset, _)| offset));
    let holds_caret = |path: &KeyPath| {
        let place = origin.locate(path);
        let written = KeyPath::parse(&place.key);
        place.file == origin.file_name() && written.0.len() >= path.0.len() && at_caret.0.starts_with(&written.0)
    };
    let mut handles = subject.at(frame)?.handles().into_iter();
    Ok(handles.find(|handle| handle.path.as_ref().is_some_and(holds_caret)).map(|handle| handle.thing))
}
