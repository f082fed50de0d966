#!/usr/bin/env bash
# Scans, fills the step's summary and outputs, and only then exits with the verdict.
set -euo pipefail

arguments=()
add_lines() {
  local line
  while read -r line; do
    if [[ -n $line ]]; then arguments+=("$line"); fi
  done <<<"${1//$'\r'/}"
}

reports=$(mktemp -d "$RUNNER_TEMP/plangate.XXXXXX")
formats=(sarif json markdown)
for format in "${formats[@]}"; do
  arguments+=("--output=$format=$reports/plangate.$format")
done
add_lines "${PLANGATE_ARGS:-}"
arguments+=(--)
add_lines "${PLANGATE_PATHS:-}"

code=0
plangate scan --format=github "${arguments[@]}" || code=$?

echo "exit-code=$code" >>"$GITHUB_OUTPUT"
for format in "${formats[@]}"; do
  if [[ -s $reports/plangate.$format ]]; then
    echo "$format-file=$reports/plangate.$format" >>"$GITHUB_OUTPUT"
  fi
done

if [[ -s $reports/plangate.markdown ]]; then
  cat "$reports/plangate.markdown"
else
  printf '## plangate: could not scan\n\nThe log of this step gives the cause.\n'
fi >>"$GITHUB_STEP_SUMMARY"
exit "$code"
