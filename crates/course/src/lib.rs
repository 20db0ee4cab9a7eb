//! Markdown to course: pages, questions, grading, pictures and drills. It knows no HTTP, SQL or Leptos.

mod course;
mod document;
pub mod drills;
pub mod exchange;
mod html;
mod image;
pub mod load;
mod markdown;
pub mod pictures;
pub mod playground;
mod problem;
pub mod question;
pub mod search;
pub mod study;
pub mod task_lab;
pub mod timeline;

pub use course::{Course, Heading, Page, PageKind};
pub use html::{Html, escape};
pub use image::Image;
pub use markdown::{encode_path, java_block};
pub use problem::{Problem, Severity};
