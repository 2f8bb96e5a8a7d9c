"""Prints the folder for this Python's packages, relative to a prefix: site_folder.py PREFIX"""
import site
import sys
from pathlib import Path

prefix = Path(sys.argv[1])
searched = [Path(folder).relative_to(prefix) for folder in site.getsitepackages()
            if Path(folder).parents[2] == prefix]
print(searched[0] if searched else f"lib/python3.{sys.version_info.minor}/site-packages")
