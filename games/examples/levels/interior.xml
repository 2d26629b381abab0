<definitions>
  <light Name="Torch" color="#ffcfa0" strength="6" flicker="0.3"/>
  <atmosphere Name="Dungeon" ambient="0.15" ambient_color="#9db4ff" fog="90" fog_color="#0a0c12" reverb="0.5" blend="1"/>
</definitions>
