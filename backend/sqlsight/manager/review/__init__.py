"""What changes after an import: verified passes, suspicious golds, and a reviewer's decisions."""
