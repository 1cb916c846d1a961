"""An author's tools: start a lesson, check it, preview it, and export it as worksheets."""
