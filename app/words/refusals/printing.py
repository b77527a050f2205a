"""Refusals about the kit's PDF files."""

from app.words.catalogue import N_

MESSAGES = {
    "pdf_browser_missing": N_(
        "To make PDF files, the computer that runs Street Capture needs Edge, Chrome or Chromium. Install one there, "
        "or open the pages in one of them on any computer, and choose “Save as PDF” in the print dialog."
    ),
    "pdf_failed": N_(
        "The PDF file could not be made. Try again, or open the pages in Edge or Chrome, and choose “Save as PDF” "
        "in the print dialog."
    ),
    "pdf_busy": N_("Several PDF files are being made just now. Try again in a minute."),
}
