"""Markdown and YAML to lessons and problems, with file and line kept.

Lessons are in `loader`, not here: solving a problem file should not load the Markdown parser.
"""

from tutor.course.variant import Draw, Variant, load_problem, load_variant

__all__ = ["Draw", "Variant", "load_problem", "load_variant"]
