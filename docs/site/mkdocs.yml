# scripts/site.sh copies this beside the pages.
site_name: wick
docs_dir: pages
use_directory_urls: false
theme:
  name: material
  font: false
  palette: {scheme: slate, primary: deep orange, accent: amber}
  features: [navigation.sections, search.highlight]
extra_css: [docs/site/site.css]
markdown_extensions: [pymdownx.highlight, pymdownx.superfences, {toc: {permalink: true}}]
nav:
  - Overview: README.md
  - In a game:
      - docs/getting-started.md
      - docs/worlds.md
      - docs/drawing.md
      - docs/control.md
      - docs/recipes.md
      - docs/time.md
      - docs/gpu.md
  - Making effects:
      - docs/editor.md
      - Open the editor: editor/index.html
      - assets/effects/README.md
      - docs/effect-files.md
      - docs/panel.md
      - docs/importing.md
      - docs/policies.md
      - docs/descriptions.md
  - Building:
      - docs/packages.md
      - docs/upgrading.md
      - docs/building.md
      - docs/performance.md
      - docs/architecture.md
  - Reference:
      - docs/modules.md
      - docs/import-formats.md
      - The C++ API: reference/namespacewick.html
