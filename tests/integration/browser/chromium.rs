//! Headless Chromium, driven over the DevTools protocol.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use rustix::process::geteuid;
use serde_json::{Value, json};

use super::{BrowserProcess, Driver, PATIENCE};
use crate::support::fresh_command;

const FLAGS: [&str; 8] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
];

pub struct Chromium {
    input: ChildStdin,
    messages: Receiver<Value>,
    events: Vec<Value>,
    session: Option<Value>,
    calls: u64,
    _process: BrowserProcess,
}

fn command(profile: &Path) -> Command {
    // The protocol is spoken on descriptors 3 and 4, which `Command` cannot set.
    let mut command = fresh_command("sh");
    command.args(["-c", r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null"#, "sh"]);
    command.args(FLAGS).arg(format!("--user-data-dir={}", profile.display()));
    if geteuid().is_root() {
        command.arg("--no-sandbox");
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

/// They are read on a thread of their own, so that a wait for one can time out.
fn read_messages(output: ChildStdout) -> Receiver<Value> {
    let (sender, messages) = mpsc::channel();
    thread::spawn(move || {
        for text in BufReader::new(output).split(0).map_while(Result::ok) {
            let Ok(message) = serde_json::from_slice(&text) else { return };
            if sender.send(message).is_err() {
                return;
            }
        }
    });
    messages
}

impl Chromium {
    pub fn launch() -> Self {
        let mut process = BrowserProcess::start(command);
        let input = process.child.stdin.take().unwrap();
        let messages = read_messages(process.child.stdout.take().unwrap());
        let mut browser = Self {
            input,
            messages,
            events: Vec::new(),
            session: None,
            calls: 0,
            _process: process,
        };
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": target["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].clone());
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    #[track_caller]
    fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.calls += 1;
        let mut request = json!({"id": self.calls, "method": method});
        request["params"] = parameters;
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        self.input.write_all(format!("{request}\0").as_bytes()).expect("chromium is on the path");
        loop {
            let mut message = self.receive();
            if message["id"] == self.calls {
                assert!(message.get("error").is_none(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    fn receive(&self) -> Value {
        self.messages.recv_timeout(PATIENCE).expect("chromium is on the path, and answers")
    }

    fn events_called(&self, method: &str) -> impl Iterator<Item = &Value> {
        let named = self.events.iter().filter(move |event| event["method"] == method);
        named.map(|event| &event["params"])
    }
}

impl Driver for Chromium {
    fn load(&mut self, url: &str) {
        self.events.clear();
        self.call("Page.navigate", json!({"url": url}));
        while self.events_called("Page.loadEventFired").next().is_none() {
            let event = self.receive();
            self.events.push(event);
        }
    }

    fn eval(&mut self, script: &str) -> Value {
        let request = json!({"expression": script, "returnByValue": true, "awaitPromise": true});
        let answer = self.call("Runtime.evaluate", request);
        assert!(answer.get("exceptionDetails").is_none(), "{script}\n{answer:#}");
        answer["result"]["value"].clone()
    }

    fn resize(&mut self, width: u32, height: u32) {
        let metrics =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    fn press(&mut self, key: &str) {
        let code = match key {
            "Enter" => 13,
            "End" => 35,
            "Home" => 36,
            "ArrowLeft" => 37,
            "ArrowRight" => 39,
            "ArrowDown" => 40,
            " " => 32,
            _ => 0,
        };
        for kind in ["keyDown", "keyUp"] {
            self.call(
                "Input.dispatchKeyEvent",
                json!({"type": kind, "key": key, "windowsVirtualKeyCode": code}),
            );
        }
    }

    fn click_at(&mut self, x: i64, y: i64) {
        for kind in ["mousePressed", "mouseReleased"] {
            self.call(
                "Input.dispatchMouseEvent",
                json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}),
            );
        }
    }

    fn errors(&mut self) -> Vec<String> {
        let is_trouble =
            |level: &Value| ["error", "warning", "assert"].iter().any(|bad| level == bad);
        let console = self.events_called("Runtime.consoleAPICalled");
        let log = self.events_called("Log.entryAdded");
        self.events_called("Runtime.exceptionThrown")
            .chain(console.filter(|event| is_trouble(&event["type"])))
            .chain(log.filter(|event| is_trouble(&event["entry"]["level"])))
            .map(Value::to_string)
            .collect()
    }

    fn requests(&mut self) -> Option<Vec<String>> {
        let requests = self
            .events_called("Network.requestWillBeSent")
            .filter(|event| event["type"] != "Document");
        let urls = requests.filter_map(|event| event["request"]["url"].as_str());
        Some(urls.filter(|url| !url.starts_with("data:")).map(str::to_owned).collect())
    }
}
