"""Prints the line and branch coverage of src/ from the corpus alone."""

import json
import os
import subprocess
from collections import Counter, defaultdict

from campaign import ROOT, TARGETS, unpacked

BUILD = ROOT / "build/coverage"


def output(*command: object, **environment: str) -> str:
    arguments = [str(part) for part in command]
    return subprocess.run(
        arguments,
        check=True,
        capture_output=True,
        text=True,
        cwd=BUILD,
        env=os.environ | environment,
    ).stdout


def main() -> None:
    profiles = [BUILD / f"{target}.profraw" for target in TARGETS]
    for target, profile in zip(TARGETS, profiles, strict=True):
        seeds = unpacked(target)
        output(BUILD / "fuzz" / target, "-runs=0", seeds, LLVM_PROFILE_FILE=str(profile))
    merged = BUILD / "corpus.profdata"
    output("llvm-profdata", "merge", *profiles, "-o", merged)
    subject = [
        BUILD / "src/libascref.so",
        f"-instr-profile={merged}",
        "-ignore-filename-regex=include/",
    ]
    (BUILD / "lines.txt").write_text(output("llvm-cov", "show", *subject))
    report = json.loads(output("llvm-cov", "export", "-summary-only", *subject))

    folders: dict[str, Counter[str]] = defaultdict(Counter)
    for file in report["data"][0]["files"]:
        part = (BUILD / file["filename"]).resolve().relative_to(ROOT / "src").parts[0]
        for kind in ("lines", "branches"):
            counts = file["summary"][kind]
            for folder in (f"src/{part}", "src"):
                folders[folder].update({kind: counts["count"], "hit " + kind: counts["covered"]})
    print("| Folder | Lines | Branches |\n|---|--:|--:|")
    for folder, counts in sorted(folders.items()):
        lines, branches = (counts["hit " + kind] / counts[kind] for kind in ("lines", "branches"))
        print(f"| `{folder}` | {lines:.1%} | {branches:.1%} |")
    print(f"\nEach line's count is in {BUILD.relative_to(ROOT)}/lines.txt")


if __name__ == "__main__":
    main()
