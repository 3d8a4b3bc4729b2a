"""Prints how many tests passed and failed in a JUnit report."""

import sys
from xml.etree import ElementTree


def main(report: str) -> None:
    cases = [{part.tag for part in case} for case in ElementTree.parse(report).iter("testcase")]
    failed = sum(bool(tags & {"failure", "error"}) for tags in cases)
    skipped = sum("skipped" in tags for tags in cases)
    print(len(cases) - failed - skipped, failed)


if __name__ == "__main__":
    main(sys.argv[1])
