"""Draws mutants of src/ and the fronts, and reports the share that the tests and fuzzers kill."""

import argparse
import json
import os
import random
import re
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from pathlib import Path

import cases
from cases import Case
from workspace import WORK, Workspace, git

RECORD = WORK / "run.json"
EQUIVALENT = Path(__file__).with_name("equivalent.txt")
KILLED, SURVIVED, UNREACHED = "killed", "survived", "unreached"
ILL_FORMED, GONE = "ill-formed", "gone"


@dataclass
class Mutant:
    name: str
    sample: str
    description: str
    first_verdict: str = ""
    verdict: str = ""
    killer: str = ""

    def judge(self, verdict: str) -> None:
        self.verdict = verdict
        if not self.first_verdict or verdict == ILL_FORMED:
            self.first_verdict = verdict


@dataclass
class Run:
    """It is saved after each verdict. A mutant's number is its place in the list."""

    commit: str = ""
    mutants: list[Mutant] = field(default_factory=list)
    cases: list[Case] = field(default_factory=list)

    def save(self) -> None:
        WORK.mkdir(parents=True, exist_ok=True)
        RECORD.with_suffix(".new").write_text(json.dumps(asdict(self)))
        RECORD.with_suffix(".new").replace(RECORD)


def load() -> Run:
    if not RECORD.exists():
        return Run()
    saved = json.loads(RECORD.read_text())
    mutants = [Mutant(**mutant) for mutant in saved["mutants"]]
    return Run(saved["commit"], mutants, [Case(**case) for case in saved["cases"]])


def equivalent_names() -> set[str]:
    """Those that have a reason on their next line."""
    return set(re.findall(r"(?m)^(\w{10}) .*\n +\S", EQUIVALENT.read_text()))


def draw(run: Run, workspace: Workspace, seed: int, count: int, paths: list[str]) -> None:
    sample = " ".join([f"seed {seed}", *paths])
    if any(mutant.sample == sample for mutant in run.mutants):
        sys.exit(f"{sample} has been drawn; leave out --seed to go on, or delete {RECORD}")
    names = [
        name
        for name, site in workspace.sites.items()
        if not paths or any(Path(site.path).is_relative_to(path) for path in paths)
    ]
    if not 0 < count <= min(len(names), cases.MOST_MUTANTS - len(run.mutants)):
        sys.exit(f"cannot draw {count} of the {len(names)} mutants in {paths or 'the sources'}")
    print(f"Drawing {count} of {len(names)} mutants")
    for name in random.Random(seed).sample(names, count):
        site = workspace.sites[name]
        change = f"`{site.right}` to `{site.wrong}`" if site.wrong else f"no `{site.right}`"
        place = f"{site.path}:{site.line}:{site.column}"
        run.mutants.append(Mutant(name, sample, f"{place}: {change}"))


def build(run: Run, workspace: Workspace) -> None:
    for mutant in run.mutants:
        if not mutant.verdict and mutant.name not in workspace.sites:
            mutant.judge(GONE)
    while True:
        planted = {
            number: workspace.sites[mutant.name]
            for number, mutant in enumerate(run.mutants)
            if mutant.name in workspace.sites and mutant.verdict != ILL_FORMED
        }
        print(f"Building {run.commit[:7]} with {len(planted)} mutants")
        if not (ill_formed := workspace.build(planted)):
            return
        for number in ill_formed:
            run.mutants[number].judge(ILL_FORMED)
        run.save()


def learn_what_reaches(run: Run, pool: ThreadPoolExecutor) -> None:
    found = cases.find()
    print(f"Running {len(found)} cases with no mutant on")
    results = pool.map(lambda case: case.run(None), found)
    for case, (passed, seconds, reached) in zip(found, results, strict=True):
        case.seconds, case.reaches = seconds, reached
        if passed:
            run.cases.append(case)
        else:
            print(f"Left out, since it fails with no mutant on: {case.name}")
    run.cases.sort(key=lambda case: ("pytest" in case.command, case.seconds))
    run.save()


def try_to_kill(run: Run, number: int, budget: float) -> tuple[str, str]:
    """The verdict, and the case that failed."""
    spent, verdict = 0.0, UNREACHED
    for case in (case for case in run.cases if number in case.reaches):
        if spent > budget:
            break
        passed, seconds, _ = case.run(number)
        if not passed:
            return KILLED, case.name
        spent, verdict = spent + seconds, SURVIVED
    return verdict, ""


def share(verdicts: list[str]) -> str:
    counts = Counter(verdicts)
    total = counts[KILLED] + counts[SURVIVED] + counts[UNREACHED]
    return f"{counts[KILLED]} of {total} ({100 * counts[KILLED] / max(total, 1):.1f}%)"


def report(run: Run) -> None:
    equivalent = equivalent_names()
    for sample in dict.fromkeys(mutant.sample for mutant in run.mutants):
        drawn = [mutant for mutant in run.mutants if mutant.sample == sample]
        counts = Counter(mutant.verdict for mutant in drawn)
        real = [m for m in drawn if m.name not in equivalent or m.verdict in (KILLED, ILL_FORMED)]
        for mutant in sorted(real, key=lambda mutant: mutant.description):
            if mutant.verdict in (SURVIVED, UNREACHED):
                print(f"{mutant.name} {mutant.description} ({mutant.verdict})")
        print(
            f"{sample}: {len(drawn)} drawn, {counts[ILL_FORMED]} do not compile, "
            f"{counts[GONE]} are no longer in the source, {len(drawn) - len(real)} are equivalent\n"
            f"  killed at first: {share([mutant.first_verdict for mutant in real])}\n"
            f"  killed by {run.commit[:7]}: {share([mutant.verdict for mutant in real])}"
        )


def main() -> None:
    parser = argparse.ArgumentParser("./dev mutants", description=__doc__)
    parser.epilog = "With neither --seed nor --retry, it goes on with the last run, at its commit."
    parser.add_argument("--seed", type=int, help="draw a sample with this seed")
    parser.add_argument("--count", type=int, default=300, help="of this many mutants")
    parser.add_argument("--only", nargs="+", default=[], metavar="PATH", help="from these paths")
    parser.add_argument("--retry", action="store_true", help="try the survivors again")
    parser.add_argument("--commit", default="HEAD", help="where to draw or retry (default HEAD)")
    parser.add_argument("--budget", type=float, default=30, help="CPU seconds for each mutant")
    options = parser.parse_args()
    run = load()
    if options.seed is not None or options.retry:
        run.commit, run.cases = git("rev-parse", options.commit).decode().strip(), []
    elif not run.mutants:
        parser.error("there is no run to go on with; start one with --seed")
    workspace = Workspace(run.commit)
    for mutant in run.mutants if options.retry else []:
        if mutant.verdict in (SURVIVED, UNREACHED) and mutant.name not in equivalent_names():
            mutant.verdict = ""
    if options.seed is not None:
        draw(run, workspace, options.seed, options.count, options.only)
    run.save()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        if not run.cases:
            build(run, workspace)
            learn_what_reaches(run, pool)
        waiting = [number for number, mutant in enumerate(run.mutants) if not mutant.verdict]
        verdicts = pool.map(lambda number: try_to_kill(run, number, options.budget), waiting)
        for done, (number, (verdict, killer)) in enumerate(zip(waiting, verdicts, strict=True), 1):
            run.mutants[number].judge(verdict)
            run.mutants[number].killer = killer
            run.save()
            print(f"{done}/{len(waiting)} {run.mutants[number].name} {verdict} {killer}")
    report(run)


main()
