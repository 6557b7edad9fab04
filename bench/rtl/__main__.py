"""`python -m bench.rtl` measures every design, and fails if one misses a target."""

import os
from concurrent.futures import ThreadPoolExecutor

from tqdm import tqdm

from bench.results import save, table
from bench.rtl import cycles, report, synthesis
from rigs.rtl import DESIGNS


def main() -> int:
    synthesis.check_versions()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        jobs = [
            *(pool.submit(synthesis.ice40, name) for name in report.CORES),
            *(pool.submit(synthesis.xilinx, name, "xc6s") for name in DESIGNS),
            *(pool.submit(synthesis.xilinx, name, "xc6s", True) for name in ("wide", "masked")),
            *(pool.submit(synthesis.xilinx, name, "xc6v") for name in report.COMPARED),
        ]
        rows = [row for name in DESIGNS for row in cycles.rows(name)]
        rows += [row for job in tqdm(jobs, "synthesis", disable=None) for row in job.result()]
    save("rtl", "cores", rows)

    for name, text in report.tables().items():
        print(f"\n{name}\n\n{text}")
    targets = report.targets()
    lines = [[*target[:-1], "met" if target[-1] else "MISSED"] for target in targets]
    print(f"\n{table(['Target', 'Measured', '', 'Bound', ''], lines)}")
    return int(not all(target[-1] for target in targets))


if __name__ == "__main__":
    raise SystemExit(main())
