//! Accounts, classes and published pages, made as people make them.

use crate::browser::{Browser, Page};
use crate::server::Server;

pub const PASSWORD: &str = "plum kettle sonata";

impl Browser {
    pub fn sign_up(&self, server: &Server, name: &str, password: &str) -> Page {
        self.get(server, "/sign-up");
        self.post(server, "/sign-up", &[("name", name), ("password", password)])
    }

    pub fn sign_in(&self, server: &Server, name: &str, password: &str) -> Page {
        self.post(server, "/sign-in", &[("name", name), ("password", password)])
    }

    pub fn is_signed_in(&self, server: &Server) -> bool {
        self.get(server, "/account").status == 200
    }

    /// Answers the first question of a page.
    pub fn answer(&self, server: &Server, address: &str, option: &str) -> Page {
        self.submit(server, &self.get(server, address).question(1).choose(option))
    }

    /// Opens the editor at `query`, types the text and presses a button.
    pub fn edit(&self, server: &Server, query: &str, text: &str, intent: &str) -> Page {
        let form = self.get(server, &format!("/teach/pages/edit?{query}")).form("#sw-editor");
        self.submit(server, &form.with("text", text).with("intent", intent))
    }
}

pub fn account(server: &Server, name: &str, role: &str) -> Browser {
    let browser = Browser::default();
    assert_eq!(browser.sign_up(server, name, PASSWORD).address, "/");
    if role != "learner" {
        server.run(&["user", "role", name, role]);
    }
    browser
}

/// The path of a link that is printed or shown whole.
pub fn path_of(link: &str) -> String {
    format!("/{}", link.trim().splitn(4, '/').nth(3).unwrap())
}

/// The instructor's address for a new class that these learners have joined.
pub fn class(server: &Server, instructor: &Browser, learners: &[&Browser]) -> String {
    let page = instructor.post(server, "/teach/classes", &[("name", "스터디 A")]);
    for learner in learners {
        assert_eq!(learner.post(server, &path_of(&page.attributes(".shareable", "value")[0]), &[]).status, 200);
    }
    page.address
}

/// The address that starts the new assignment.
pub fn assign(server: &Server, instructor: &Browser, class: &str, source: &str, due: &str) -> String {
    let page = instructor.post(server, &format!("{class}/assignments"), &[("source", source), ("due", due)]);
    let address = page.attributes("a[href*='/assignments/']", "href").pop().unwrap_or_else(|| panic!("{}", page.body));
    format!("/assignments/{}", address.rsplit('/').next().unwrap())
}
