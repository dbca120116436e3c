//! A page from disk in a headless browser, used with real keys and clicks.

mod chromium;
mod firefox;

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::Value;
use tempfile::TempDir;

use self::chromium::Chromium;
use self::firefox::Firefox;
use crate::support::{Sandbox, eventually};

/// A backstop against a hung browser, far above what a loaded machine needs.
const PATIENCE: Duration = Duration::from_secs(180);

/// What the tests need of a browser.
trait Driver {
    fn load(&mut self, url: &str);
    fn eval(&mut self, script: &str) -> Value;
    fn resize(&mut self, width: u32, height: u32);
    fn press(&mut self, key: &str);
    fn click_at(&mut self, x: i64, y: i64);
    /// From the console, from scripts and from the browser.
    fn errors(&mut self) -> Vec<String>;
    /// What the page has asked for, but for `data:` URLs, if the browser tells.
    fn requests(&mut self) -> Option<Vec<String>>;
}

/// A browser with a fresh profile.
struct BrowserProcess {
    child: Child,
    profile: TempDir,
}

impl BrowserProcess {
    fn start(command: impl FnOnce(&Path) -> Command) -> Self {
        let profile = TempDir::new().unwrap();
        let child = command(profile.path()).stderr(Stdio::null()).process_group(0).spawn();
        Self { child: child.expect("the browser is on the path"), profile }
    }
}

impl Drop for BrowserProcess {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.wait();
    }
}

/// One tab. It needs `chromium` or `firefox-esr` on the path.
pub struct Page {
    driver: Box<dyn Driver>,
}

impl Page {
    fn new(driver: impl Driver + 'static) -> Self {
        Self { driver: Box::new(driver) }
    }

    /// `file` in Chromium.
    pub fn open(file: &Path) -> Self {
        let mut page = Self::new(Chromium::launch());
        page.load(file, "");
        page
    }

    /// Runs `test` in a fresh Chromium, and then in a fresh Firefox.
    pub fn in_each_browser(mut test: impl FnMut(&mut Self)) {
        let mut run_in = |name: &str, mut page: Self| {
            println!("in {name}");
            page.driver.resize(1200, 800);
            test(&mut page);
            page.assert_quiet();
        };
        run_in("Chromium", Self::new(Chromium::launch()));
        run_in("Firefox", Self::new(Firefox::launch()));
    }

    /// Loads another `file`, with a `fragment` such as `#game=1`.
    pub fn load(&mut self, file: &Path, fragment: &str) {
        self.driver.load(&format!("file://{}{fragment}", file.canonicalize().unwrap().display()));
        self.settle();
    }

    /// Waits for a player that is unpacking a game.
    fn settle(&mut self) {
        self.eval(
            "new Promise(function check(done) {
                document.querySelector('[aria-busy=true]') ? setTimeout(check, 5, done) : done();
            })",
        );
    }

    /// The value of a JavaScript expression, awaited if it is a promise.
    pub fn eval(&mut self, script: &str) -> Value {
        self.driver.eval(script)
    }

    /// Waits until an expression is true.
    pub fn wait_for(&mut self, condition: &str) {
        self.eval(&format!("new Promise(done => setInterval(() => ({condition}) && done(), 10))"));
    }

    /// An expression's value for each element that `selector` finds, as `it`.
    pub fn each(&mut self, selector: &str, expression: &str) -> Vec<Value> {
        let script =
            format!("[...document.querySelectorAll('{selector}')].map(it => {expression})");
        let values = self.eval(&script);
        serde_json::from_value(values).unwrap()
    }

    /// The text of the first element that `selector` finds.
    pub fn text(&mut self, selector: &str) -> String {
        let text = self.eval(&format!("document.querySelector('{selector}').textContent"));
        serde_json::from_value(text).unwrap()
    }

    /// The text that a reader can see in the elements that `selector` finds, a line for each.
    pub fn seen(&mut self, selector: &str) -> String {
        let visible = "it.checkVisibility() ? it.innerText.replace(/\\s+/g, ' ') + '\\n' : ''";
        self.each(selector, visible).iter().filter_map(Value::as_str).collect()
    }

    /// The value of the `statements`, which have the first element that `selector` finds as `it`.
    fn with_element(&mut self, selector: &str, statements: &str) -> Value {
        self.eval(&format!("(it => {{ {statements} }})(document.querySelector('{selector}'))"))
    }

    /// Makes the window as small as a phone's.
    pub fn shrink(&mut self) {
        self.driver.resize(360, 640);
    }

    /// `key` is named as in a `KeyboardEvent`.
    pub fn press(&mut self, key: &str) {
        self.driver.press(key);
        self.settle();
    }

    /// Clicks the middle of the first element that `selector` finds.
    pub fn click(&mut self, selector: &str) {
        let find_middle = "it.scrollIntoView({block: 'nearest'});
            const box = it.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);";
        let [x, y] = serde_json::from_value(self.with_element(selector, find_middle)).unwrap();
        self.driver.click_at(x, y);
        self.settle();
    }

    /// Picks the entry of a menu that holds `words`. The open menu is no part of the page, so no
    /// click reaches it.
    pub fn choose(&mut self, selector: &str, words: &str) {
        let pick = format!(
            "it.focus();
            it.selectedIndex = [...it.options].findIndex(option => option.text.includes({words:?}));
            it.dispatchEvent(new Event('change', {{bubbles: true}}));"
        );
        self.with_element(selector, &pick);
        self.settle();
    }

    /// Puts `text` into a field, in place of what it holds.
    pub fn fill(&mut self, selector: &str, text: &str) {
        let enter =
            format!("it.focus(); it.value = {text:?}; it.dispatchEvent(new Event('input'));");
        self.with_element(selector, &enter);
        self.settle();
    }

    /// Clicks a button that copies, and gives what it puts on the clipboard.
    pub fn copy_with(&mut self, selector: &str) -> String {
        self.eval("navigator.clipboard.writeText = async text => { window.copied = text }; 0");
        self.click(selector);
        serde_json::from_value(self.eval("copied")).unwrap()
    }

    /// Asserts that there has been no error and no request.
    #[track_caller]
    pub fn assert_quiet(&mut self) {
        self.eval("new Promise(done => setTimeout(done))");
        assert_eq!(self.driver.errors(), Vec::<String>::new());
        assert_eq!(self.driver.requests().unwrap_or_default(), Vec::<String>::new());
    }
}

#[test]
#[ignore = "needs Chromium and Firefox"]
fn the_browsers_notice_errors_and_requests() {
    let sandbox = Sandbox::new();
    sandbox.write("page.html", "<title>t</title><img src=lost.png><script>missing()</script>");
    let mut chromium = Page::new(Chromium::launch());
    let mut firefox = Page::new(Firefox::launch());
    for page in [&mut chromium, &mut firefox] {
        page.load(&sandbox.path("page.html"), "");
        assert_eq!(page.eval("document.title"), "t");
        eventually("the error is seen", || {
            page.driver.errors().iter().any(|error| error.contains("missing is not defined"))
        });
    }
    let requests = chromium.driver.requests().unwrap();
    assert!(matches!(&requests[..], [only] if only.ends_with("/lost.png")), "{requests:?}");
}
