//! Exchange rows as text.
