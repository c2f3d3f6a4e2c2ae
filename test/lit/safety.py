"""Scans each directory as a project. Its fixes must be safe only if its name starts so."""

import json
import subprocess
import sys
from pathlib import Path

wrong = 0
for project in sorted(path for path in Path().iterdir() if path.is_dir() and path.name != ".git"):
    (project / ".git").mkdir(exist_ok=True)
    command = ["cuda-migrate", "--from", "12.4", "--to", "13.0", "--format", "json", *sys.argv[1:]]
    report = subprocess.run(command, cwd=project, capture_output=True).stdout
    findings = json.loads(report)["findings"]
    fixes = [finding["fix"] for finding in findings if finding.get("fix")]
    wanted = "safe" if project.name.startswith("safe-") else "unsafe"
    if {fix["safety"] for fix in fixes} != {wanted}:
        wrong += 1
        print(f"{project}: wanted {wanted}, got {[fix['title'] for fix in fixes]}")
sys.exit(wrong)
