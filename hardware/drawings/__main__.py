from coinbowl.storage.settings import Settings
from hardware.drawings import card, manual, stand

for path, text in manual.wiring_files(Settings()).items():
    path.write_text(text, encoding="utf-8")
for picture in stand.SIZES:
    stand.render(picture, manual.DOCS / f"pictures/stand-{picture}.png")
card.render(manual.DOCS / "pictures/card.png")
