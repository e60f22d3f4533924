from coinbowl.storage.settings import Settings
from hardware.drawings import builds, card, manual

for path, text in manual.wiring_files(Settings()).items():
    path.write_text(text, encoding="utf-8")
for picture in builds.SIZES:
    builds.render(picture, manual.DOCS / f"pictures/{picture}.png")
card.render(manual.DOCS / "pictures/card.png")
