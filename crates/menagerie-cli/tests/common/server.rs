//! Starts `menagerie view` or `host`, and speaks just enough HTTP to ask it things.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Stdio};
use std::time::Duration;

use super::Folder;

/// Ends a test whose answer never comes. It measures nothing.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Server {
    child: Child,
    pub url: String,
}

pub struct Answer {
    pub is_ok: bool,
    pub headers: String,
    pub body: String,
}

impl Server {
    /// Starts the server on any free port.
    pub fn start(folder: &Folder, line: &str) -> Self {
        Self::start_on(folder, line, 0)
    }

    pub fn start_on(folder: &Folder, line: &str, port: u16) -> Self {
        let mut command = folder.command(&format!("{line} --port {port}"));
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut server = Self { child, url: String::new() };
        let first_line = BufReader::new(server.child.stdout.take().unwrap()).lines().next();
        server.url = first_line.expect("it prints its address").unwrap();
        server
    }

    pub fn port(&self) -> u16 {
        self.url.split(['/', ':']).nth(4).unwrap().parse().unwrap()
    }

    pub fn process_id(&self) -> u32 {
        self.child.id()
    }

    /// The address of the file that it shows.
    pub fn src(&self) -> &str {
        self.url.split(['=', '&']).nth(1).unwrap()
    }

    pub fn connect(&self) -> TcpStream {
        TcpStream::connect((Ipv4Addr::LOCALHOST, self.port())).unwrap()
    }

    pub fn get(&self, path: &str) -> Answer {
        let mut stream = self.connect();
        ask(&mut stream, path, "localhost");
        answer(&mut stream)
    }

    /// Stops the server, and gives what it wrote to standard error.
    pub fn stop(mut self) -> String {
        self.child.kill().unwrap();
        std::io::read_to_string(self.child.stderr.take().unwrap()).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

/// Sends a request, and keeps the connection alive.
pub fn ask(stream: &mut TcpStream, path: &str, host: &str) {
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(format!("GET /{path} HTTP/1.1\r\nHost: {host}\r\n\r\n").as_bytes()).unwrap();
}

pub fn answer(stream: &mut TcpStream) -> Answer {
    let mut reader = BufReader::new(stream);
    let mut headers = String::new();
    while !headers.ends_with("\r\n\r\n") {
        assert_ne!(reader.read_line(&mut headers).expect("it answers"), 0, "it hung up");
    }
    let headers = headers.to_lowercase();
    let length = headers.lines().find_map(|header| header.strip_prefix("content-length: ")).unwrap();
    let mut bytes = vec![0; length.parse().unwrap()];
    reader.read_exact(&mut bytes).unwrap();
    let body = String::from_utf8_lossy(&bytes).into_owned();
    Answer { is_ok: headers.starts_with("http/1.1 200"), headers, body }
}
