//! Headless Firefox, driven over its Marionette protocol.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::Stdio;

use serde_json::{Value, json};

use super::{BrowserProcess, Driver, PATIENCE};
use crate::support::{eventually, fresh_command};

/// Port 0 lets it choose a free one.
const PREFERENCES: &str = r#"user_pref("marionette.port", 0);"#;

pub struct Firefox {
    stream: BufReader<TcpStream>,
    _process: BrowserProcess,
}

impl Firefox {
    pub fn launch() -> Self {
        let process = BrowserProcess::start(|profile| {
            fs::write(profile.join("user.js"), PREFERENCES).unwrap();
            let mut command = fresh_command("firefox-esr");
            command.args(["--headless", "--marionette", "--no-remote", "--profile"]).arg(profile);
            command
                .env("HOME", profile)
                .env("MOZ_REMOTE_ALLOW_SYSTEM_ACCESS", "1")
                .stdout(Stdio::null());
            command
        });
        let port_file = process.profile.path().join("MarionetteActivePort");
        let port = || fs::read_to_string(&port_file).ok()?.trim().parse::<u16>().ok();
        eventually("Firefox listens", || port().is_some());
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port().unwrap())).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let mut browser = Self { stream: BufReader::new(stream), _process: process };
        browser.receive();
        browser.call("WebDriver:NewSession", json!({}));
        browser.load("about:blank");
        browser
    }

    fn call(&mut self, command: &str, parameters: Value) -> Value {
        let request = json!([0, 0, command, parameters]).to_string();
        self.stream.get_mut().write_all(format!("{}:{request}", request.len()).as_bytes()).unwrap();
        let mut answer = self.receive();
        assert!(answer[2].is_null(), "{request}\n{answer:#}");
        answer[3]["value"].take()
    }

    /// A message follows its length and a colon.
    fn receive(&mut self) -> Value {
        let mut length = Vec::new();
        self.stream.read_until(b':', &mut length).unwrap();
        let length = String::from_utf8(length).unwrap().trim_end_matches(':').parse().unwrap();
        serde_json::from_reader((&mut self.stream).take(length)).unwrap()
    }

    fn perform(&mut self, device: &str, actions: Value) {
        self.call(
            "WebDriver:PerformActions",
            json!({"actions": [{"type": device, "id": device, "actions": actions}]}),
        );
    }
}

impl Driver for Firefox {
    fn load(&mut self, url: &str) {
        self.call("WebDriver:Navigate", json!({"url": url}));
    }

    fn eval(&mut self, script: &str) -> Value {
        self.call(
            "WebDriver:ExecuteScript",
            json!({"script": "return window.eval(arguments[0])", "args": [script]}),
        )
    }

    /// Its window has a least width, which is still that of a narrow layout.
    fn resize(&mut self, width: u32, height: u32) {
        let frame = self.eval("outerHeight - innerHeight").as_u64().unwrap();
        self.call(
            "WebDriver:SetWindowRect",
            json!({"width": width, "height": u64::from(height) + frame}),
        );
    }

    fn press(&mut self, key: &str) {
        let value = match key {
            "Enter" => "\u{e007}",
            "End" => "\u{e010}",
            "Home" => "\u{e011}",
            "ArrowLeft" => "\u{e012}",
            "ArrowRight" => "\u{e014}",
            "ArrowDown" => "\u{e015}",
            letter => letter,
        };
        self.perform(
            "key",
            json!([{"type": "keyDown", "value": value}, {"type": "keyUp", "value": value}]),
        );
    }

    fn click_at(&mut self, x: i64, y: i64) {
        let down = json!({"type": "pointerDown", "button": 0});
        let up = json!({"type": "pointerUp", "button": 0});
        self.perform("pointer", json!([{"type": "pointerMove", "x": x, "y": y}, down, up]));
    }

    fn errors(&mut self) -> Vec<String> {
        let script = "return Services.console.getMessageArray()
            .filter(it => it instanceof Ci.nsIScriptError && it.sourceName.startsWith('file:'))
            .map(String)";
        self.call("Marionette:SetContext", json!({"value": "chrome"}));
        let errors = self.call("WebDriver:ExecuteScript", json!({"script": script, "args": []}));
        self.call("Marionette:SetContext", json!({"value": "content"}));
        serde_json::from_value(errors).unwrap()
    }

    fn requests(&mut self) -> Option<Vec<String>> {
        None
    }
}
