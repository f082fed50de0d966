name: plangate
description: Check Pulumi previews, exported state and Kubernetes manifests against CEL rules
branding:
  icon: shield
  color: green

inputs:
  paths:
    description: Files and directories to scan, one a line
    default: .
  args:
    description: Further arguments of `plangate scan`, one a line, such as `--fail-on=high`
    default: ""
  working-directory:
    description: Where to run, and so where plangate.yaml is looked for
    default: .

outputs:
  exit-code:
    description: 0 when compliant, 1 when something blocks, 2 on unusable input
    value: ${{ steps.scan.outputs.exit-code }}
  sarif-file:
    description: The SARIF report; empty if the scan wrote none
    value: ${{ steps.scan.outputs.sarif-file }}
  json-file:
    description: The JSON report; empty if the scan wrote none
    value: ${{ steps.scan.outputs.json-file }}
  markdown-file:
    description: The Markdown report, for a comment; empty if the scan wrote none
    value: ${{ steps.scan.outputs.markdown-file }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false
    - name: Install plangate
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"
    - id: scan
      name: Scan
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PLANGATE_PATHS: ${{ inputs.paths }}
        PLANGATE_ARGS: ${{ inputs.args }}
      run: bash "$GITHUB_ACTION_PATH/action/scan.sh"
