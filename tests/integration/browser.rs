//! A page from disk in headless Chromium, driven over the DevTools protocol.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use rustix::process::{Pid, Signal, geteuid, kill_process_group};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A backstop against a hung browser, far above what a loaded machine needs.
const PATIENCE: Duration = Duration::from_secs(180);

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

/// A loaded page. It needs `chromium` on the path.
pub struct Page {
    browser: Child,
    messages: Receiver<Value>,
    events: Vec<Value>,
    session: Option<Value>,
    calls: u64,
    url: String,
    _profile: TempDir,
}

impl Page {
    pub fn open(file: &Path) -> Self {
        let mut page = Self::launch(format!("file://{}", file.canonicalize().unwrap().display()));
        let target = page.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": target["targetId"], "flatten": true});
        page.session = Some(page.call("Target.attachToTarget", attach)["sessionId"].clone());
        for domain in ["Page", "Runtime", "Log", "Network"] {
            page.call(&format!("{domain}.enable"), json!({}));
        }
        page.events.clear();
        page.call("Page.navigate", json!({"url": page.url}));
        while page.events_called("Page.loadEventFired").next().is_none() {
            let event = page.receive();
            page.events.push(event);
        }
        page
    }

    fn launch(url: String) -> Self {
        let profile = TempDir::new().unwrap();
        // The protocol is spoken on descriptors 3 and 4, which `Command` cannot set.
        let mut browser = Command::new("sh")
            .args(["-c", r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null"#, "sh"])
            .args(FLAGS)
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .args(geteuid().is_root().then_some("--no-sandbox"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .unwrap();
        let output = BufReader::new(browser.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            let mut texts = output.split(0).map_while(Result::ok);
            texts.try_for_each(|text| sender.send(serde_json::from_slice(&text).ok()?).ok())
        });
        let events = Vec::new();
        Self { browser, messages, events, session: None, calls: 0, url, _profile: profile }
    }

    /// The value of a JavaScript expression, awaited if it is a promise.
    #[track_caller]
    pub fn eval(&mut self, script: &str) -> Value {
        let request = json!({"expression": script, "returnByValue": true, "awaitPromise": true});
        let answer = self.call("Runtime.evaluate", request);
        assert!(answer.get("exceptionDetails").is_none(), "{script}\n{answer:#}");
        answer["result"]["value"].clone()
    }

    /// Gives the window this width, in CSS pixels.
    pub fn resize(&mut self, width: u32) {
        let metrics =
            json!({"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// Every error and warning so far: from the console, from scripts and from the browser.
    pub fn errors(&mut self) -> Vec<String> {
        self.eval("new Promise(done => setTimeout(done))");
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

    /// The address of everything asked for so far, but for the page itself and `data:` URLs.
    pub fn requests(&mut self) -> Vec<String> {
        self.eval("new Promise(done => setTimeout(done))");
        self.events_called("Network.requestWillBeSent")
            .filter_map(|event| event["request"]["url"].as_str())
            .filter(|url| *url != self.url && !url.starts_with("data:"))
            .map(str::to_owned)
            .collect()
    }

    /// Asserts that there has been no error and no request.
    #[track_caller]
    pub fn assert_quiet(&mut self) {
        assert_eq!((self.errors(), self.requests()), (Vec::new(), Vec::new()));
    }

    /// Calls any method of the protocol, such as `Input.dispatchKeyEvent`, and gives its result.
    #[track_caller]
    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.calls += 1;
        let mut request = json!({"id": self.calls, "method": method});
        request["params"] = parameters;
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        let input = self.browser.stdin.as_mut().unwrap();
        input.write_all(format!("{request}\0").as_bytes()).expect("chromium is on the path");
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

impl Drop for Page {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.browser), Signal::KILL);
        let _ = self.browser.wait();
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_browser_notices_errors_and_requests() {
    let sandbox = crate::support::Sandbox::new();
    sandbox.write("page.html", "<title>t</title><img src=lost.png><script>missing()</script>");
    let mut page = Page::open(&sandbox.path("page.html"));
    assert_eq!(page.eval("document.title"), "t");
    assert!(page.errors().iter().any(|error| error.contains("missing is not defined")));
    assert!(matches!(&page.requests()[..], [only] if only.ends_with("/lost.png")));
}
