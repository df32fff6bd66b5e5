"""The exercises, in one module per lesson. A module is named after the lesson's notebook."""
