//! Lets a long check be done in slices. No executor is involved: [`Audit::step`](crate::Audit::step) polls it.

use std::task::Poll;

/// Ends the current slice.
pub async fn pause() {
    let mut has_paused = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending })
        .await;
}
