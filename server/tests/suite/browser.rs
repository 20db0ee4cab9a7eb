//! A browser without scripts: it keeps a cookie, follows redirects and fills in forms by what they show.

use std::sync::Mutex;

use scraper::{ElementRef, Html, Selector};

use crate::server::Server;

#[derive(Default)]
pub struct Browser {
    pub cookie: Mutex<Option<String>>,
}

pub struct Page {
    pub status: u16,
    pub address: String,
    pub headers: ureq::http::HeaderMap,
    pub body: String,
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

    pub fn request(
        &self,
        server: &Server,
        address: &str,
        fields: Option<&[(String, String)]>,
        headers: &[(&str, &str)],
    ) -> Page {
        let agent =
            ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None).build().new_agent();
        let (url, cookie) =
            (format!("{}{}", server.url, address.split('#').next().unwrap()), self.cookie.lock().unwrap().clone());
        let headers = headers.iter().copied().chain(cookie.as_deref().map(|cookie| ("cookie", cookie)));
        let mut response = match fields {
            None => headers.fold(agent.get(url), |request, (name, value)| request.header(name, value)).call(),
            Some(fields) => headers
                .fold(agent.post(url), |request, (name, value)| request.header(name, value))
                .send_form(fields.iter().cloned()),
        }
        .unwrap();
        let header = |name: &str| response.headers().get(name).map(|value| value.to_str().unwrap().to_owned());
        if let Some(cookie) = header("set-cookie") {
            *self.cookie.lock().unwrap() = cookie.split(';').next().map(str::to_owned);
        }
        match header("location") {
            Some(location) => self.get(server, &location),
            None => Page {
                status: response.status().as_u16(),
                address: address.into(),
                headers: response.headers().clone(),
                body: response.body_mut().read_to_string().unwrap(),
            },
        }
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
