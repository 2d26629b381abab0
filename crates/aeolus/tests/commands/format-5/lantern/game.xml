<game version="1">
  <title>Lantern</title>
  <id>format-5-lantern</id>
</game>
