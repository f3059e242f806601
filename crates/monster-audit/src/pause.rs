//! Lets a long check be done in slices. No executor is involved: [`Audit::step`](crate::Audit::step) polls it.

use std::task::Poll;

/// Ends the current slice.
pub async fn pause() {
    let mut has_paused = false;
    let pending_once = std::future::poll_fn(|_| {
        if has_paused {
            return Poll::Ready(());
        }
        has_paused = true;
        Poll::Pending
    });
    pending_once.await;
}
