fn main() {
    // These folders are compiled in, and the macro that does it does not notice new files.
    println!("cargo::rerun-if-changed=profiles");
    println!("cargo::rerun-if-changed=suite");
}
