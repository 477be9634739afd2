//! What the client has that every server may ask for: its folders and its model.

use std::path::Path;
use std::sync::Mutex;

use anyhow::{Result, anyhow, ensure};
use serde_json::{Value, json};
use url::Url;

use crate::config::ModelConfig;
use crate::model::Model;

pub struct Host {
    pub model: Option<Model>,
    roots: Mutex<Vec<Url>>,
}

impl Host {
    pub fn new(model: Option<ModelConfig>) -> Self {
        Self {
            model: model.map(Model::new),
            roots: Mutex::new(Vec::from_iter(root(".").ok())),
        }
    }

    pub fn add_root(&self, folder: &str) -> Result<()> {
        let root = root(folder)?;
        self.roots.lock().expect("no holder panics").push(root);
        Ok(())
    }

    pub fn roots(&self) -> Value {
        let roots = self.roots.lock().expect("no holder panics");
        json!({"roots": Value::from_iter(roots.iter().map(|it| json!({"uri": it.as_str()})))})
    }
}

fn root(folder: &str) -> Result<Url> {
    let path = Path::new(folder).canonicalize()?;
    ensure!(path.is_dir(), "{folder} is not a folder");
    Url::from_file_path(path).map_err(|()| anyhow!("{folder} has no URI"))
}
