"""python -m benchmarks.faults: prints each scenario's figures, and exits with 1 on a breach."""

import argparse
import sys
from dataclasses import fields

from benchmarks.faults.deployment import Deployment
from benchmarks.faults.scenarios import SCENARIOS, Plan

DATABASES = ("sqlite", "postgresql")
SHOWN_BREACHES = 10


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults")
    parser.add_argument("--database", action="append", choices=DATABASES, help="default: both")
    parser.add_argument("--scenario", action="append", choices=SCENARIOS, help="default: all")
    for option in fields(Plan):
        parser.add_argument(
            f"--{option.name}", type=int, default=option.default, help="default: %(default)s"
        )
    arguments = parser.parse_args()
    plan = Plan(**{option.name: getattr(arguments, option.name) for option in fields(Plan)})
    breaches = 0
    for database in arguments.database or DATABASES:
        with Deployment(database) as deployment:
            for name in arguments.scenario or SCENARIOS:
                result = SCENARIOS[name](deployment, plan)
                figures = "; ".join(f"{what}: {value}" for what, value in result.figures.items())
                verdict = f"{len(result.breaches)} BREACHES" if result.breaches else "ok"
                print(f"{database} {name}: {verdict}. {figures}", flush=True)
                for breach in result.breaches[:SHOWN_BREACHES]:
                    print(f"  {breach}", flush=True)
                breaches += len(result.breaches)
    return 1 if breaches else 0


if __name__ == "__main__":
    sys.exit(main())
