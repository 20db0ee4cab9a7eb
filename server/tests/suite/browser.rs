//! A browser without scripts: it keeps cookies, follows redirects and fills in forms by what they show.

use std::collections::BTreeMap;
use std::sync::Mutex;

use itertools::Itertools;
use scraper::{ElementRef, Html, Selector};

use crate::server::Server;

#[derive(Default)]
pub struct Browser {
    pub cookies: Mutex<BTreeMap<String, String>>,
}

pub struct Page {
    pub status: u16,
    pub address: String,
    pub headers: ureq::http::HeaderMap,
    pub body: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone)]
pub struct Form {
    pub action: String,
    pub fields: Vec<(String, String)>,
    html: String,
}

fn select<'a>(html: &'a Html, selector: &str) -> Vec<ElementRef<'a>> {
    html.select(&Selector::parse(selector).unwrap()).collect()
}

fn text(element: ElementRef<'_>) -> String {
    element.text().collect::<String>().trim().to_owned()
}

impl Browser {
    pub fn get(&self, server: &Server, address: &str) -> Page {
        self.request(server, address, None, &[])
    }

    pub fn submit(&self, server: &Server, form: &Form) -> Page {
        self.request(server, &form.action, Some(&form.fields), &[])
    }

    pub fn post(&self, server: &Server, address: &str, fields: &[(&str, &str)]) -> Page {
        let fields = fields.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect_vec();
        self.request(server, address, Some(&fields), &[])
    }

    /// As the script sends it.
    pub fn swap(&self, server: &Server, form: &Form) -> Page {
        self.request(server, &form.action, Some(&form.fields), &[("streamwise-swap", "true")])
    }

    pub fn upload(&self, server: &Server, address: &str, fields: &[(&str, &str)], files: &[(&str, &[u8])]) -> Page {
        let fields = fields.iter().map(|(name, value)| (format!("name=\"{name}\""), value.as_bytes()));
        let files = files.iter().map(|(name, bytes)| (format!("name=\"files\"; filename=\"{name}\""), *bytes));
        let part = |(names, bytes): (String, &[u8])| {
            [format!("--cut\r\nContent-Disposition: form-data; {names}\r\n\r\n").as_bytes(), bytes, b"\r\n"].concat()
        };
        let body = fields.chain(files).flat_map(part).chain(*b"--cut--\r\n").collect();
        self.follow(
            server,
            self.send(&server.url, address, Some(body), &[("content-type", "multipart/form-data; boundary=cut")])
                .unwrap(),
        )
    }

    pub fn request(
        &self,
        server: &Server,
        address: &str,
        fields: Option<&[(String, String)]>,
        headers: &[(&str, &str)],
    ) -> Page {
        let body = fields.map(|fields| serde_urlencoded::to_string(fields).unwrap().into_bytes());
        self.follow(server, self.send(&server.url, address, body, headers).unwrap())
    }

    fn follow(&self, server: &Server, page: Page) -> Page {
        match page.headers.get("location") {
            Some(location) => self.get(server, location.to_str().unwrap()),
            None => page,
        }
    }

    /// One request, which follows no redirect. With a body, it is a POST.
    pub fn send(
        &self,
        site: &str,
        address: &str,
        body: Option<Vec<u8>>,
        headers: &[(&str, &str)],
    ) -> Result<Page, ureq::Error> {
        let agent =
            ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None).build().new_agent();
        let cookies = self.cookies.lock().unwrap().iter().map(|(name, value)| format!("{name}={value}")).join("; ");
        let defaults = [("cookie", cookies.as_str()), ("content-type", "application/x-www-form-urlencoded")];
        let headers = headers.iter().copied().chain(defaults).unique_by(|(name, _)| *name);
        let url = format!("{site}{}", address.split('#').next().unwrap());
        let mut response = match body {
            None => headers.fold(agent.get(url), |request, (name, value)| request.header(name, value)).call(),
            Some(body) => {
                headers.fold(agent.post(url), |request, (name, value)| request.header(name, value)).send(body)
            }
        }?;
        for cookie in response.headers().get_all("set-cookie") {
            let (name, value) = cookie.to_str().unwrap().split(';').next().unwrap().split_once('=').unwrap();
            self.cookies.lock().unwrap().insert(name.into(), value.into());
        }
        let (status, headers, bytes) =
            (response.status().as_u16(), response.headers().clone(), response.body_mut().read_to_vec()?);
        Ok(Page { status, address: address.into(), headers, body: String::from_utf8_lossy(&bytes).into(), bytes })
    }

    /// Another browser with the same cookies.
    pub fn twin(&self) -> Self {
        Self { cookies: Mutex::new(self.cookies.lock().unwrap().clone()) }
    }

    pub fn token(&self) -> String {
        self.cookies.lock().unwrap().values().next().unwrap().clone()
    }
}

impl Page {
    pub fn texts(&self, selector: &str) -> Vec<String> {
        select(&Html::parse_document(&self.body), selector).into_iter().map(text).collect()
    }

    #[track_caller]
    pub fn text(&self, selector: &str) -> String {
        self.texts(selector).into_iter().next().unwrap_or_else(|| panic!("no {selector} in {}", self.body))
    }

    pub fn attributes(&self, selector: &str, name: &str) -> Vec<String> {
        select(&Html::parse_document(&self.body), selector)
            .iter()
            .filter_map(|element| element.attr(name).map(str::to_owned))
            .collect()
    }

    #[track_caller]
    pub fn form(&self, selector: &str) -> Form {
        let document = Html::parse_document(&self.body);
        let form = *select(&document, selector).first().unwrap_or_else(|| panic!("no {selector} in {}", self.body));
        let hidden = form
            .select(&Selector::parse("input[type=hidden]").unwrap())
            .map(|input| (input.attr("name").unwrap().into(), input.attr("value").unwrap().into()))
            .collect();
        Form { action: form.attr("action").unwrap().into(), fields: hidden, html: form.html() }
    }

    /// Counted from 1.
    #[track_caller]
    pub fn question(&self, number: usize) -> Form {
        self.form(&format!("#sw-q{number} form"))
    }

    #[track_caller]
    pub fn link(&self, wording: &str) -> String {
        let document = Html::parse_document(&self.body);
        let link = select(&document, "main a").into_iter().find(|link| text(*link).starts_with(wording));
        link.unwrap_or_else(|| panic!("no link {wording} in {}", self.body)).attr("href").unwrap().into()
    }

    /// The cells of the table with this label.
    pub fn table(&self, label: &str) -> Vec<Vec<String>> {
        let document = Html::parse_document(&self.body);
        let rows = select(&document, &format!("[aria-label=\"{label}\"] tbody tr"));
        rows.iter().map(|row| row.child_elements().map(text).collect()).collect()
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("{}", self.body))
    }

    pub fn verdicts(&self) -> Vec<bool> {
        self.texts(".verdict").iter().map(|verdict| verdict == "✓ Right").collect()
    }
}

impl Form {
    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.fields.retain(|(own, _)| own != name || own == "choice");
        self.fields.push((name.into(), value.into()));
        self
    }

    pub fn encoded(&self) -> Option<Vec<u8>> {
        Some(serde_urlencoded::to_string(&self.fields).unwrap().into_bytes())
    }

    pub fn choose(self, option: &str) -> Self {
        let html = Html::parse_fragment(&self.html);
        let label = select(&html, "label.option").into_iter().find(|label| text(*label) == option).expect(option);
        self.with("choice", label.child_elements().next().unwrap().attr("value").unwrap())
    }

    /// Sets each row's drop-down.
    pub fn assign(self, rows: &[(&str, &str)]) -> Self {
        let html = Html::parse_fragment(&self.html);
        rows.iter().fold(self, |form, (row, value)| {
            let label = select(&html, ".slot label")
                .into_iter()
                .find(|label| label.child_elements().next().map(text).as_deref() == Some(row))
                .expect(row);
            let list = label.child_elements().nth(1).unwrap();
            form.with(
                list.attr("name").unwrap(),
                list.child_elements().find(|option| text(*option) == *value).expect(value).attr("value").unwrap(),
            )
        })
    }
}
