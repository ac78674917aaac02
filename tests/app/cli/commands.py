"""Runs the program, and reads its help as a person would."""

import os
import re
import subprocess

DAUB = os.environ["DAUB"]
DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
HEADLESS = {name: value for name, value in os.environ.items() if name not in DISPLAY_VARIABLES}


def daub(*arguments, env=HEADLESS, cwd=None):
    return subprocess.run([DAUB, *arguments], env=env, cwd=cwd, capture_output=True, text=True, timeout=120)


def helps(command=()):
    """The help of the program and of each command below it, by the command's words."""
    text = daub(*command, "--help").stdout
    found = {command: text}
    for name in re.findall(r"^  (\w+) ", text.partition("\nSubcommands:\n")[2].partition("\n\n")[0], re.M):
        found |= helps((*command, name))
    return found


def flags_in(text):
    entries = re.findall(r"^  (-\S+)", text, re.M)
    return {flag for entry in entries for flag in re.findall(r"-[-\w]+", re.sub(r"\{.*?\}", "", entry))}


def examples_in(text):
    return re.findall(r"^  (daub .*)", text.partition("Examples:\n")[2], re.M)


def facts_in(info):
    return dict(re.findall(r"^([^:]+): +(.*)\n", info, re.M))
