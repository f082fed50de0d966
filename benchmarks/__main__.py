"""Runs every benchmark, or those that are named, each in a process of its own."""

import subprocess
import sys

NAMES = ("whole_runs", "cel_engines", "api_server", "policy_pack")

for name in sys.argv[1:] or NAMES:
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
