//! The versions of a definition's text, for undo and redo.

/// Undo reaches back this many edits, or this many bytes of text.
const MOST_STEPS: usize = 200;
const MOST_BYTES: usize = 8 << 20;

#[derive(Clone, Debug, Default)]
pub struct Edits {
    text: String,
    /// What undo goes back to, with the next at the end.
    before: Vec<String>,
    /// What redo goes on to, with the next at the end.
    after: Vec<String>,
    /// True while more typing belongs to the current step.
    is_open: bool,
}

impl Edits {
    pub fn new(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Makes `text` the current version, which ends any redo. Says whether it is new.
    pub fn record(&mut self, text: String) -> bool {
        self.is_open = false;
        if text == self.text {
            return false;
        }
        self.after.clear();
        self.before.push(std::mem::replace(&mut self.text, text));
        while self.is_too_long() {
            self.before.remove(0);
        }
        true
    }

    /// Like [`record`](Self::record), for a keystroke. All until the next [`end_typing`](Self::end_typing) are one step.
    pub fn record_typing(&mut self, text: String) -> bool {
        if text == self.text {
            return false;
        }
        if self.is_open
            && let Some(before_typing) = self.before.pop()
        {
            self.text = before_typing;
        }
        self.is_open = self.record(text);
        true
    }

    /// Records what has been typed, and ends its step. Says whether that changed the text.
    pub fn end_typing(&mut self, text: String) -> bool {
        let is_new = self.record_typing(text);
        self.is_open = false;
        is_new
    }

    /// Says whether there was an edit to undo.
    pub fn undo(&mut self) -> bool {
        let Some(earlier) = self.before.pop() else { return false };
        self.after.push(std::mem::replace(&mut self.text, earlier));
        true
    }

    /// Says whether there was an edit to redo.
    pub fn redo(&mut self) -> bool {
        let Some(later) = self.after.pop() else { return false };
        self.before.push(std::mem::replace(&mut self.text, later));
        true
    }

    /// Says whether more typing or dragging would belong to the last step.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn can_undo(&self) -> bool {
        !self.before.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.after.is_empty()
    }

    /// One step is always kept, however large.
    fn is_too_long(&self) -> bool {
        let bytes: usize = self.before.iter().map(String::len).sum();
        self.before.len() > MOST_STEPS || (self.before.len() > 1 && bytes > MOST_BYTES)
    }
}
