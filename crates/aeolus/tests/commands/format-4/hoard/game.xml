<game version="1">
  <title>Hoard</title>
  <id>format-4-hoard</id>
</game>
