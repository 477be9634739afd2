//! The visible cells: their places and styles, the cursor, and the mouse modes.
