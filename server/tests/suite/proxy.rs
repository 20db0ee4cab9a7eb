use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command};

use nix::sys::signal::Signal;

use crate::browser::Browser;
use crate::exams::question;
use crate::people::{PASSWORD, account};
use crate::server::{Server, eventually};

struct Nginx(Child);

impl Drop for Nginx {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// It takes turns between the servers, and sends the headers of a proxy that has ended TLS.
fn nginx(front: &mut Server, servers: &[Server]) -> Nginx {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let upstreams: String =
        servers.iter().map(|server| format!("server {};", server.url.trim_start_matches("http://"))).collect();
    let folders =
        ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|name| format!("{name}_temp_path {name};")).concat();
    let settings = format!(
        "daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {folders} upstream both {{ {upstreams} }}
         server {{ listen {address}; location / {{ proxy_pass http://both; proxy_set_header Host $http_host;
         proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for; proxy_set_header X-Forwarded-Proto https; }} }} }}"
    );
    front.write("nginx.conf", &settings);
    let path = format!("{}:/usr/sbin", std::env::var("PATH").unwrap());
    let nginx = Nginx(
        Command::new("nginx")
            .env("PATH", path)
            .arg("-p")
            .arg(front.path(""))
            .args(["-c", "nginx.conf", "-e", "log"])
            .spawn()
            .unwrap(),
    );
    eventually(|| TcpStream::connect(address).is_ok());
    front.url = format!("http://{address}");
    nginx
}

#[test]
#[ignore = "needs nginx"]
fn two_servers_behind_nginx_act_as_one_and_either_can_die() {
    let host = Server::with(&[]);
    host.sql("CREATE DATABASE school");
    let (mut front, mut servers) = (host.beside("school"), [host.beside("school"), host.beside("school")]);
    // Both migrate the empty database.
    std::thread::scope(|scope| drop(servers.each_mut().map(|server| scope.spawn(|| server.start()))));
    let _nginx = nginx(&mut front, &servers);

    let (instructor, learner) = (account(&front, "teacher", "instructor"), Browser::default());
    assert!(learner.get(&front, "/").headers["set-cookie"].to_str().unwrap().ends_with("; Secure"));
    learner.sign_in(&front, "teacher", PASSWORD);
    assert!(servers.iter().all(|server| learner.is_signed_in(server)));

    instructor.edit(&servers[0], "template=chapters", "# New\n## Q: New?\n- [x] yes\n- [ ] no", "publish");
    let form = learner.get(&servers[1], "/chapters/new").question(1).choose("yes");
    assert_eq!(learner.submit(&front, &form).verdicts(), [true]);
    instructor.edit(&servers[1], "path=chapters/new.md", "# Newer", "publish");
    eventually(|| learner.get(&servers[0], "/chapters/new").text("h1") == "Newer");

    let paper = learner.post(&front, "/exams", &[("format", "short")]);
    assert_eq!(learner.swap(&servers[0], &question(&paper, "One?").choose("right")).status, 200);
    servers[0].stop(Signal::SIGKILL);
    for form in [
        question(&paper, "How many?").with("text", "7654321"),
        question(&paper, "Several?").choose("first").choose("second"),
    ] {
        assert_eq!(learner.swap(&front, &form).status, 200);
    }
    assert!(
        learner
            .submit(&front, &paper.form("form[action$=finish]"))
            .text("#sw-result")
            .starts_with("Your score: 3 of 5")
    );
}
