"""`bayes-tutor report`."""

import argparse
import getpass
from contextlib import closing

from tutor.catalogue import open_course
from tutor.cli import output
from tutor.progress.store import Store
from tutor.study.report import lesson_records


def report(args: argparse.Namespace) -> None:
    course = open_course(args.path)
    with closing(Store.own()) as store:
        output.print_json(lesson_records(getpass.getuser(), course, store))
