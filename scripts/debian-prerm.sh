#!/bin/sh
# Python's compiled files would keep the package's folder from being removed.
set -e
rm -rf "${DPKG_ROOT-}/usr/lib/python3/dist-packages/moore/__pycache__"
