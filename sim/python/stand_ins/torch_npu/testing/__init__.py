"""What the tests of extensions import."""
