#!/bin/sh
# In place of the browser that makes PDF files. Its file is the document, less its own styles and script, for the guards to read.
for argument; do
  case $argument in --print-to-pdf=*) target=${argument#*=} ;; esac
done
{ sed '/^<style>/,/^<\/head>/d' "${target%.pdf}.html"; echo '%%EOF'; } >"$target"
