//! What a task can use while it runs: the network and the workers.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use futures::{Stream, StreamExt};
use menagerie_worker::{BuildMeshes, Job, read_answer, request};
use monster_definition::MonsterDefinition;
use monster_gltf::Import;
use monster_rig::{MonsterRig, RigMeshes};

use crate::Platform;
use crate::open::OpenError;
use crate::platform::FetchError;

/// The network and the workers, as a task reaches them. It is cheap to clone into a task.
#[derive(Clone)]
pub struct Services {
    pub platform: Rc<dyn Platform>,
    /// The URL that the current load is fetching.
    pub(crate) awaited: Rc<RefCell<Option<String>>>,
}

impl Services {
    pub fn new(platform: Rc<dyn Platform>) -> Self {
        Self { platform, awaited: Rc::default() }
    }

    /// Has a worker do a job, and gives its answer. The error is a sentence on why the worker failed.
    pub fn ask<J: Job>(&self, job: &J) -> impl Future<Output = Result<J::Answer, String>> + use<J> {
        let answers = self.follow(job);
        async { std::pin::pin!(answers).next().await.unwrap_or_else(|| Err(failure("it gave no answer"))) }
    }

    /// Has a worker do a job that sends its answer again and again as it grows.
    pub fn follow<J: Job>(&self, job: &J) -> impl Stream<Item = Result<J::Answer, String>> + use<J> {
        let answers = self.platform.work(J::WORKER, request(job));
        answers.map(|answer| answer.and_then(|bytes| read_answer::<J>(&bytes)).map_err(|cause| failure(&cause)))
    }

    /// Builds a monster's rig. It takes over the meshes of `earlier` if nothing that shapes them differs.
    pub async fn build_rig(
        &self,
        monster: &MonsterDefinition,
        import: Option<&Rc<Import>>,
        earlier: Option<(&MonsterDefinition, &MonsterRig)>,
    ) -> Result<Arc<MonsterRig>, String> {
        let meshes = match earlier {
            Some((earlier, rig)) if RigMeshes::are_shared(monster, earlier) => rig.meshes(),
            _ => {
                let alike = earlier.filter(|(earlier, _)| RigMeshes::have_one_shape(monster, earlier));
                let of_same_shape = alike.map(|(_, rig)| rig.meshes());
                self.ask(&BuildMeshes { monster: monster.clone(), import: import.cloned(), of_same_shape }).await??
            }
        };
        let rig = MonsterRig::with_meshes(monster, import.map(|import| &import.model), meshes);
        rig.map(Arc::new).map_err(|error| error.to_string())
    }

    /// Fetches a file. The inner error is that file's own cause, and the outer one ends the load.
    pub(crate) async fn fetch(&self, url: &str) -> Result<Result<Vec<u8>, String>, OpenError> {
        self.awaited.replace(Some(url.to_owned()));
        let bytes = self.platform.fetch(url).await;
        self.awaited.take();
        match bytes {
            Ok(bytes) => Ok(Ok(bytes)),
            Err(FetchError::Failed(cause)) => Ok(Err(cause)),
            Err(FetchError::Stalled) => Err(OpenError::file(url, "the server has sent nothing for 30 seconds")),
        }
    }
}

fn failure(cause: &str) -> String {
    format!("the page's worker failed: {cause}")
}
