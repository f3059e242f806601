//! Work that ends later, and how its result finds the mode that asked for it.

use std::cell::RefCell;
use std::rc::Rc;

use futures::stream::{self, AbortHandle, Stream, StreamExt};

use crate::{Host, Mode, Runner};

/// A result on its way back. The platform passes it to [`Runner::receive`].
pub struct Reply(pub(crate) Box<dyn FnOnce(&mut Runner)>);

/// A handle on work that ends later. Dropping it stops the work, and nothing more is heard of it. So newer work
/// replaces older by taking its place.
#[must_use = "dropping a task stops it"]
pub struct Task(Option<AbortHandle>);

impl Task {
    /// Lets the work run to its end with nobody holding it.
    pub fn detach(mut self) {
        self.0 = None;
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        if let Some(handle) = &self.0 {
            handle.abort();
        }
    }
}

impl Host {
    /// Runs `work`, and passes its result to `then` with the mode of type `M`, if the runner still holds one.
    pub fn spawn<M: Mode, T: 'static>(
        &self,
        work: impl Future<Output = T> + 'static,
        then: impl FnOnce(&mut M, &mut Host, T) + 'static,
    ) -> Task {
        self.spawn_for_runner(work, |runner, result| {
            if let Some((mode, host)) = runner.mode_and_host::<M>() {
                then(mode, host, result);
            }
        })
    }

    /// Does as [`spawn`](Self::spawn) does, for work that has one result after another.
    pub fn spawn_each<M: Mode, T: 'static>(
        &self,
        work: impl Stream<Item = T> + 'static,
        then: impl FnMut(&mut M, &mut Host, T) + 'static,
    ) -> Task {
        let then = Rc::new(RefCell::new(then));
        let replies = work.map(move |result| {
            let then = then.clone();
            Reply(Box::new(move |runner| {
                if let Some((mode, host)) = runner.mode_and_host::<M>() {
                    then.borrow_mut()(mode, host, result);
                }
            }))
        });
        self.start(replies.boxed_local())
    }

    /// Calls `then` after a wait.
    pub fn after<M: Mode>(&self, ms: u32, then: impl FnOnce(&mut M, &mut Host) + 'static) -> Task {
        self.spawn(self.platform.sleep(ms), |mode, host, ()| then(mode, host))
    }

    pub(crate) fn spawn_for_runner<T: 'static>(
        &self,
        work: impl Future<Output = T> + 'static,
        then: impl FnOnce(&mut Runner, T) + 'static,
    ) -> Task {
        let reply = async {
            let result = work.await;
            Reply(Box::new(|runner| then(runner, result)))
        };
        self.start(stream::once(reply).boxed_local())
    }

    fn start(&self, replies: stream::LocalBoxStream<'static, Reply>) -> Task {
        let (replies, handle) = stream::abortable(replies);
        let watched = handle.clone();
        // A task can be dropped while its reply waits to be delivered.
        let unless_stopped = move |Reply(deliver)| {
            let watched = watched.clone();
            Reply(Box::new(move |runner| {
                if !watched.is_aborted() {
                    deliver(runner);
                }
            }))
        };
        self.platform.spawn(replies.map(unless_stopped).boxed_local());
        Task(Some(handle))
    }
}
