#!/usr/bin/env bash
# Installs from the action's own checkout, so that pinning the action pins the code.
set -euo pipefail

home=$(mktemp -d "$RUNNER_TEMP/plangate.XXXXXX")
"${PYTHON:-python3}" -m venv "$home/venv"
"$home/venv/bin/python" -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"

# Only the one program goes on PATH: the job keeps its own Python.
mkdir "$home/bin"
ln -s "$home/venv/bin/plangate" "$home/bin/plangate"
echo "$home/bin" >>"$GITHUB_PATH"
