document.getElementById("print-deck").addEventListener("click", () => print());
