<game version="1">
  <title>Lift</title>
  <id>format-3-lift</id>
  <level>quay</level>
  <piece Name="Pickup" gives="Missiles"/>
  <piece Name="Lift" rise="20" speed="2" pause="0"/>
  <trigger Name="Exit" level="shaft"/>
  <character Name="Guard" sight="0" hearing="0"/>
</game>
