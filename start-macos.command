#!/bin/sh
# Finder opens this in a Terminal window.
exec sh "$(dirname "$0")/start-linux.sh" "$@"
