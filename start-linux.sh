#!/bin/sh
# Starts Street Capture and opens the organiser's page. start-macos.command runs this too.
here=$(cd "$(dirname "$0")" && pwd)

# A file manager gives a script no window, and a failure would go unseen.
if [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && [ -z "$IN_OWN_WINDOW" ]; then
  export IN_OWN_WINDOW=1
  for terminal in "gnome-terminal --" "ptyxis --" "konsole -e" "xfce4-terminal -x" "x-terminal-emulator -e" "xterm -e"; do
    command -v "${terminal% *}" >/dev/null && exec $terminal "$here/start-linux.sh" "$@"
  done
fi

failed() {
  echo
  echo "Toto okno zavřete klávesou Enter. Enter closes this window."
  read -r _
  exit 1
}

# macOS has an old python3 of its own, which may come first.
for python in python3.14 python3.13 python3.12 python3.11 python3; do
  if "$python" -c "import sys; sys.exit(sys.version_info < (3, 11))" 2>/dev/null; then
    "$python" "$here/run.py" start "$@" || failed
    exit 0
  fi
done

echo "Street Capture potřebuje Python 3.11 nebo novější. Nainstalujte ho z této stránky (v Linuxu balíčky python3"
echo "a python3-venv) a spusťte tento soubor znovu:"
echo "Street Capture needs Python 3.11 or later. Install it from this page (on Linux, the packages python3 and"
echo "python3-venv), then open this file again:"
echo "    https://www.python.org/downloads/"
failed
