fn main() {
    // These are compiled in.
    for folder in ["../migrations", "../content", "starter"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    // Queries are checked against the committed data, even where DATABASE_URL is set for running the server.
    println!("cargo::rerun-if-env-changed=SQLX_OFFLINE_DIR");
    if std::env::var_os("SQLX_OFFLINE_DIR").is_none() {
        println!("cargo::rustc-env=SQLX_OFFLINE=true");
    }
}
