"""Refusals of typed codes from an address that keeps guessing."""

from app.words.catalogue import N_

MESSAGES = {
    "codes_suspended": N_(
        "Somebody on this network is guessing codes, so none can be typed just now. "
        "Scan the QR code, or try in a minute."
    ),
}
