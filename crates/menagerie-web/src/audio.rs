//! Plays cues, jingles and music through Web Audio.

use std::collections::BTreeMap;

use menagerie_shell::{Music, Sound};
use menagerie_stage::music;
use monster_definition::Voice;
use monster_render::Camera;
use monster_view::sound::{Hearing, SAMPLE_RATE, VOICES, synthesise};
use monster_view::{Cue, CueKind};
use wasm_bindgen::JsValue;
use web_sys::{
    AudioBuffer, AudioBufferSourceNode, AudioContext, AudioContextState, AudioScheduledSourceNode, GainNode,
};

/// This many cues' sounds are kept once they have been made.
const KEPT_CUES: usize = 32;
/// Music closes about two thirds of the gap to a new loudness in this many seconds.
const FADE_SECONDS: f64 = 0.25;

#[derive(Default)]
pub struct Audio {
    /// The loudness of all sound, from 0 to 1.
    pub volume: f32,
    context: Option<AudioContext>,
    /// The sounds that have been made lately, oldest first.
    cues: Vec<KeptCue>,
    /// When each voice falls silent, in seconds on the context's clock.
    busy_until: [f64; VOICES],
    tunes: BTreeMap<Tune, AudioBuffer>,
    looping: Option<Loop>,
}

struct KeptCue {
    kind: CueKind,
    voice: Voice,
    buffer: AudioBuffer,
}

/// Tells one piece of music from another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Tune {
    keynote: u32,
    is_battle: bool,
}

/// The music that is playing.
struct Loop {
    tune: Tune,
    loudness: f32,
    nodes: Nodes,
}

/// The nodes through which a buffer is playing.
struct Nodes {
    source: AudioBufferSourceNode,
    gain: GainNode,
}

impl Audio {
    /// Browsers allow sound only once the user has pressed something, so this is called on a press.
    pub fn wake(&mut self) {
        if self.context.is_none() {
            self.context = AudioContext::new().ok();
        }
        self.resume();
    }

    /// Starts sound that has been stopped in any way. iOS has a state of its own, `interrupted`.
    pub fn resume(&self) {
        if let Some(context) = self.context.as_ref().filter(|context| context.state() != AudioContextState::Running) {
            let _ = context.resume();
        }
    }

    /// Stops any music until the next press.
    pub fn sleep(&self) {
        if let Some(context) = self.context.as_ref().filter(|_| self.looping.is_some()) {
            let _ = context.suspend();
        }
    }

    /// Plays a sound once. A cue is heard from where `camera` is. A sound that the browser refuses is dropped.
    pub fn play(&mut self, sound: Sound, camera: &Camera) {
        let running = self.context.clone().filter(|context| context.state() == AudioContextState::Running);
        let Some(context) = running.filter(|_| self.volume > 0.0) else { return };
        let _ = match sound {
            Sound::Cue(cue) => self.play_cue(&context, &cue, Hearing::of(&cue, camera)),
            Sound::Jingle(jingle) => buffer(&context, &music::jingle(jingle))
                .and_then(|buffer| start(&context, &buffer, Hearing { pan: 0.0, gain: self.volume * 0.5 }))
                .map(drop),
        };
    }

    /// Fades to this music, or to silence. Call it in each frame.
    pub fn loop_music(&mut self, music: Option<Music<'_>>) {
        if let Some(context) = self.context.clone() {
            let _ = self.fade_to(&context, music.filter(|music| music.loudness * self.volume > 0.0));
        }
    }

    fn fade_to(&mut self, context: &AudioContext, music: Option<Music<'_>>) -> Result<(), JsValue> {
        let tune = music.map(|music| Tune { keynote: music.look.keynote, is_battle: music.is_battle });
        if let Some(Loop { nodes, .. }) = self.looping.take_if(|looping| Some(looping.tune) != tune) {
            let now = context.current_time();
            nodes.gain.gain().set_target_at_time(0.0, now, FADE_SECONDS)?;
            AudioScheduledSourceNode::stop_with_when(&nodes.source, now + 5.0 * FADE_SECONDS)?;
        }
        let Some((music, tune)) = music.zip(tune) else { return Ok(()) };
        if self.looping.is_none() {
            let composed = match self.tunes.get(&tune) {
                Some(composed) => composed.clone(),
                None => buffer(context, &music::tune(music.look, music.is_battle))?,
            };
            let nodes = start(context, &composed, Hearing { pan: 0.0, gain: 0.0 })?;
            nodes.source.set_loop(true);
            self.tunes.insert(tune, composed);
            self.looping = Some(Loop { tune, loudness: 0.0, nodes });
        }
        let loudness = music.loudness * self.volume;
        if let Some(looping) = self.looping.as_mut().filter(|looping| looping.loudness != loudness) {
            looping.loudness = loudness;
            looping.nodes.gain.gain().set_target_at_time(loudness, context.current_time(), FADE_SECONDS)?;
        }
        Ok(())
    }

    /// Plays a cue on a free voice. With every voice busy, the cue is dropped.
    fn play_cue(&mut self, context: &AudioContext, cue: &Cue, hearing: Hearing) -> Result<(), JsValue> {
        let now = context.current_time();
        let buffer = self.sound_of(context, cue)?;
        if let Some(busy_until) = self.busy_until.iter_mut().find(|until| **until <= now) {
            *busy_until = now + buffer.duration();
            start(context, &buffer, Hearing { gain: hearing.gain * self.volume, ..hearing })?;
        }
        Ok(())
    }

    fn sound_of(&mut self, context: &AudioContext, cue: &Cue) -> Result<AudioBuffer, JsValue> {
        if let Some(kept) = self.cues.iter().find(|kept| kept.kind == cue.kind && kept.voice == cue.voice) {
            return Ok(kept.buffer.clone());
        }
        let buffer = buffer(context, &synthesise(cue.kind, cue.voice))?;
        self.cues.drain(..self.cues.len().saturating_sub(KEPT_CUES - 1));
        self.cues.push(KeptCue { kind: cue.kind, voice: cue.voice, buffer: buffer.clone() });
        Ok(buffer)
    }
}

fn buffer(context: &AudioContext, samples: &[f32]) -> Result<AudioBuffer, JsValue> {
    let buffer = context.create_buffer(1, samples.len() as u32, SAMPLE_RATE as f32)?;
    buffer.copy_to_channel(samples, 0)?;
    Ok(buffer)
}

fn start(context: &AudioContext, buffer: &AudioBuffer, hearing: Hearing) -> Result<Nodes, JsValue> {
    let source = context.create_buffer_source()?;
    let panner = context.create_stereo_panner()?;
    let gain = context.create_gain()?;
    source.set_buffer(Some(buffer));
    panner.pan().set_value(hearing.pan);
    gain.gain().set_value(hearing.gain);
    source
        .connect_with_audio_node(&panner)?
        .connect_with_audio_node(&gain)?
        .connect_with_audio_node(&context.destination())?;
    source.start()?;
    Ok(Nodes { source, gain })
}
