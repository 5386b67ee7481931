"""What runs in a site's Web Worker, in Pyodide. `web/site/boot.js` makes `zoocafe_browser`."""

from pathlib import Path

from zoocafe.text.messages import add_words

add_words(Path(__file__).parent)  # Beside this folder.
