//! What a job is, and how it and its answers are packed as bytes.

use std::rc::Rc;

use futures::future::LocalBoxFuture;
use monster_audit::Memory;
use monster_gltf::Import;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// There are several workers, so that nobody waits for the download of code that they do not need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worker {
    /// Builds meshes. Every picture needs it.
    Mesher,
    /// Reads a model that has Draco or KTX2 data.
    Decoder,
    /// Does all the other jobs.
    Tools,
}

/// A request for slow work. It is packed on the page, and run in a worker.
pub trait Job: Serialize + DeserializeOwned {
    /// Tells this job's requests from those of the other jobs.
    const NAME: &'static str;
    const WORKER: Worker = Worker::Tools;
    type Answer: Serialize + DeserializeOwned + 'static;

    fn run(self, caller: &dyn Caller) -> impl Future<Output = Self::Answer>;
}

/// Whoever asked for a job, as the worker sees them.
pub trait Caller {
    /// Sends a packed answer. A job may send several, each more complete than the last.
    fn send(&self, answer: Vec<u8>);
    /// Lets the worker hear its messages. The job is dropped here if it is no longer wanted.
    fn pause(&self) -> LocalBoxFuture<'_, ()>;
    /// Gives what the worker's earlier checks have measured. One that keeps nothing gives a new memory each time.
    fn memory(&self) -> Memory {
        Memory::default()
    }
}

/// Packs a job for its worker.
pub fn request<J: Job>(job: &J) -> Vec<u8> {
    pack(&(J::NAME, job))
}

/// Unpacks what a worker has sent for a job of this type.
pub fn read_answer<J: Job>(answer: &[u8]) -> Result<J::Answer, String> {
    postcard::from_bytes(answer).map_err(|error| format!("its answer could not be read ({error})"))
}

pub(crate) fn pack(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("jobs and answers are plain data")
}

/// Runs the request if it is for a job of this type, and otherwise does nothing.
pub(crate) async fn run_as<J: Job>(request: &[u8], caller: &dyn Caller) {
    let (name, body): (&str, &[u8]) = postcard::take_from_bytes(request).expect("a request starts with a name");
    if name == J::NAME {
        let job: J = postcard::from_bytes(body).expect("the page and its workers are of one build");
        caller.send(pack(&job.run(caller).await));
    }
}

/// Packs a field as JSON text. It is for types with optional or untagged parts, which need a format that names its
/// keys.
pub(crate) mod as_json {
    use serde::de::DeserializeOwned;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

    pub fn serialize<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&serde_json::to_string(value).map_err(ser::Error::custom)?)
    }

    pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
        serde_json::from_str(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// Packs a monster as [`as_json`] does. It is unpacked by the reader of monster files, so that the page holds only one.
pub(crate) mod monster_as_json {
    use monster_definition::MonsterDefinition;
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(monster: &MonsterDefinition, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&monster.write_out())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<MonsterDefinition, D::Error> {
        MonsterDefinition::read_back(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// Packs a model with no textures, which are most of its bytes. It is for a job that looks only at shape and motion.
pub(crate) fn without_textures<S: serde::Serializer>(import: &Rc<Import>, serializer: S) -> Result<S::Ok, S::Error> {
    import.without_textures().serialize(serializer)
}

/// Does as [`without_textures`] for a model that may be absent.
pub(crate) fn any_without_textures<S: serde::Serializer>(
    import: &Option<Rc<Import>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    import.as_ref().map(|import| import.without_textures()).serialize(serializer)
}
